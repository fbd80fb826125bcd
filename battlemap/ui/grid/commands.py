"""The grid's part of the table of actions."""

from collections.abc import Callable
from functools import partial
from itertools import combinations
from typing import TYPE_CHECKING

from battlemap.rules.grid import orders
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.scenario.reading import merge_alliances
from battlemap.ui.command_ids import EDIT_UNIT, GO_ON, SURVIVORS
from battlemap.ui.grid.command_ids import ALLIANCES, ARRIVE, ATTACK, COMMANDER, DISENGAGE, GUARD, TURN_RIGHT
from battlemap.ui.grid.forms import units
from battlemap.ui.grid.piece_commands import piece_commands
from battlemap.ui.grid.tools.gestures import Ruler
from battlemap.ui.play import battle_forms
from battlemap.ui.widgets.commands import Command, submenu
from battlemap.ui.widgets.forms import Form

if TYPE_CHECKING:
    from battlemap.ui.grid.controls import GridControls


def _turn_commands(mode: "GridControls") -> list[Command]:
    order = mode.turn_command

    def face(quarters: int) -> Callable[[Unit], orders.UnitOrder]:
        return lambda unit: orders.Face(unit=unit.id, to=unit.facing.turned(quarters))

    turning = "A turn of 90° costs a quarter of the unit's speed. Or drag the handle at its front."
    return [
        Command(
            "Unit/turn",
            "unit.move",
            "Move",
            mode.steer,
            "M",
            "Steer with the arrow keys, or just drag the token",
            why_not=mode.no_active_unit,
        ),
        Command(
            "Unit/turn",
            ATTACK,
            "Attack or charge",
            partial(mode.aim, False),
            "A",
            "Pick a target by key, or just click one",
            "attack",
            partial(mode.no_target, False),
        ),
        order(TURN_RIGHT, "Turn right", face(1), "R", turning, "turn"),
        order("unit.turn-left", "Turn left", face(-1), "Shift+R", turning),
        order(
            GUARD,
            "Guard",
            lambda unit: orders.Guard(unit=unit.id),
            "G",
            "Until its next turn: attacks on it have disadvantage,"
            " and it strikes each enemy that arrives or ends a turn in melee range",
            "guard",
        ),
        order(
            DISENGAGE,
            "Disengage",
            lambda unit: orders.Disengage(unit=unit.id),
            "D",
            "No opportunity attacks against it this turn",
            "disengage",
        ),
        Command(
            "Unit/turn",
            GO_ON,
            "End the turn",
            mode.go_on,
            "Space",
            "A routing unit first makes its proposed flight",
        ),
    ]


def _unit_commands(mode: "GridControls") -> list[Command]:
    game = mode.game

    def reorder(step: int) -> None:
        unit = game.selection[-1]
        game.order("reorder", unit=unit, place=max(1, game.view.order.index(unit) + 1 + step))

    ruling = partial(Command, "Unit/rulings", why_not=mode.no_selection)
    edit = partial(Command, "Unit/edit", why_not=mode.no_selection)
    return [
        ruling(
            "ruling.casualties",
            "Casualties…",
            partial(units.casualties, mode),
            "C",
            "By number or dice; the usual checks follow",
        ),
        ruling("ruling.heal", "Heal…", partial(units.heal, mode), "H"),
        ruling("ruling.morale-check", "Morale check…", partial(units.morale_check, mode), "K"),
        ruling("ruling.modifier", "Timed modifier…", partial(units.modifier, mode), "T"),
        *submenu(
            "More rulings",
            ruling("ruling.rout", "Rout", lambda: game.order("rout", units=game.selection)),
            ruling("ruling.rally", "Rally", lambda: game.order("rally", units=game.selection)),
            ruling(ARRIVE, "Bring on from reserve", lambda: game.order("arrive", units=game.selection)),
            ruling(
                "ruling.break-ritual",
                "Break its ritual",
                lambda: game.order("break-ritual", units=game.selection),
            ),
        ),
        edit(EDIT_UNIT, "Edit the unit…", partial(units.edit, mode), "E"),
        edit(
            "unit.place",
            "Place freely",
            mode.place,
            "Shift+M",
            "Put it anywhere, at no cost. Or drag it with Shift held.",
        ),
        edit("unit.abilities", "Its abilities…", partial(units.abilities, mode)),
        *submenu(
            "Its commander",
            edit(COMMANDER, "Commander…", partial(units.commander, mode)),
            edit("commander.move", "Move the commander…", partial(units.move_commander, mode)),
            edit(
                "commander.kill",
                "Kill the commander",
                lambda: game.order("kill-commander", unit=game.selection[-1]),
            ),
        ),
        *submenu(
            "Its place in the turn order",
            edit("unit.earlier", "Earlier in the turn order", partial(reorder, -1), "Alt+Up", repeats=True),
            edit("unit.later", "Later in the turn order", partial(reorder, 1), "Alt+Down", repeats=True),
        ),
        edit(
            "unit.remove", "Remove from the battle", lambda: game.order("remove", units=game.selection), "Del"
        ),
        Command(
            "Edit/select",
            "select.next-unit",
            "Select the next unit",
            lambda: mode.select_next(game.view.order, 1),
            "] PgDown",
        ),
        Command(
            "Edit/select",
            "select.previous-unit",
            "Select the previous unit",
            lambda: mode.select_next(game.view.order, -1),
            "[ PgUp",
        ),
    ]


def _alliances(mode: "GridControls") -> None:
    battle: GridBattle = mode.game.controller.state
    form = Form(
        mode.canvas, "Alliances", "Allies count as one side in every rule, so the ally of an ally is an ally."
    )
    pairs = list(combinations(battle.sides.values(), 2))
    for number, (one, other) in enumerate(pairs):
        if number and number % 20 == 0:
            form.column()
        form.check(
            str(number), f"{one.name} and {other.name}", battle.armies[one.id] == battle.armies[other.id]
        )
    form.offer(
        "Apply",
        lambda chosen: mode.game.submit(
            "ally",
            alliances=merge_alliances(
                [(a.id, b.id) for n, (a, b) in enumerate(pairs) if chosen[str(n)]], battle.sides
            ),
        ),
    )


def grid_commands(mode: "GridControls") -> list[Command]:
    game = mode.game
    return [
        *_turn_commands(mode),
        *mode.unit_actions.commands(),
        *_unit_commands(mode),
        Command("View/tools", "view.ruler", "Ruler", lambda: mode.canvas.take_up(Ruler(mode)), "L"),
        *battle_forms.set_up_commands(mode),
        Command("Battle/set-up", ALLIANCES, "Alliances…", partial(_alliances, mode)),
        Command(
            "Battle/set-up",
            "battle.reinforce",
            "Reinforcements…",
            partial(units.reinforce, mode, mode.bring_on),
            "Ctrl+R",
        ),
        *piece_commands(mode),
        Command(
            "Battle/end",
            SURVIVORS,
            "Survivors",
            mode.toggle_survivors,
            "S",
            "Who would be left, were it over now",
        ),
        Command(
            "Battle/end",
            "battle.finish",
            "End the battle…",
            partial(battle_forms.finish, mode, "End the battle"),
        ),
        Command(
            "Battle/end",
            "battle.play-on",
            "Play on",
            mode.play_on,
            why_not=lambda: None if game.view.over else "The battle is not over",
        ),
    ]
