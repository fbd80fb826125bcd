"""The location battle's part of the table of actions."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from battlemap.rules.locations import orders
from battlemap.rules.locations.model.state import PARTY, Phase
from battlemap.rules.locations.spotlight.reroll import no_reroll
from battlemap.rules.locations.turns.activation import not_in_play
from battlemap.ui.command_ids import EDIT_UNIT, GO_ON, SURVIVORS
from battlemap.ui.locations.command_ids import (
    ACT,
    ADD_PC,
    AGAIN,
    CONFRONT,
    DECLINED,
    DEFIANCE,
    FAILURE,
    HASTEN,
    LOST,
    MOVE,
    PASS,
    PICK_EVENT,
    PLAN_EVENTS,
    REROLL,
    ROLL_ADVANCEMENTS,
    ROLL_SURVIVORS,
    STAGE,
    SUCCESS,
    TWIST,
    WON,
)
from battlemap.ui.locations.forms import spotlight, units_and_places
from battlemap.ui.play import battle_forms
from battlemap.ui.widgets.commands import Command, submenu

if TYPE_CHECKING:
    from battlemap.ui.locations.controls import LocationControls


def _spotlight(mode: "LocationControls") -> list[Command]:
    game = mode.game

    def in_scene(
        id_: str, label: str, run: Callable[[], object], keys: str, tip: str, icon: str = ""
    ) -> Command:
        return Command("Battle/event", id_, label, run, keys, tip, icon, mode.no_scene)

    def no_outcome() -> str | None:
        return None if mode.phase is Phase.FINAL else mode.no_scene()

    def no_spotlight() -> str | None:
        return None if mode.phase is Phase.SPOTLIGHT else "Events are played in the spotlight phase"

    def no_party() -> str | None:
        return None if mode.view.battle.party else "The party has no PCs yet"

    outcome = partial(game.order, "outcome", tolls=True)
    in_play = [
        in_scene(
            SUCCESS,
            "Success",
            partial(game.order, "tally", success=True),
            "Y",
            "Count one in the Party Challenge",
            "check",
        ),
        in_scene(
            FAILURE,
            "Failure",
            partial(game.order, "tally", success=False),
            "N",
            "Count one in the Party Challenge",
            "cross",
        ),
        Command(
            "Battle/event",
            WON,
            "Won",
            partial(mode.decide, won=True),
            "W",
            "The party won it",
            "victory",
            no_outcome,
        ),
        Command(
            "Battle/event",
            LOST,
            "Lost",
            partial(mode.decide, won=False),
            "L",
            "The party lost it",
            "destroyed",
            no_outcome,
        ),
        in_scene(
            DECLINED,
            "Declined",
            partial(outcome, won=False, declined=True),
            "",
            "The PCs will not try, which loses it",
            "run",
        ),
        in_scene(
            DEFIANCE,
            "Won in defiance",
            partial(outcome, won=True, bonus=True),
            "",
            "The PC stood in the open, and made the save",
            "banner",
        ),
        in_scene(
            TWIST,
            "Sudden Twist",
            partial(game.order, "twist"),
            "T",
            "Sudden Twist: for the first natural 1 or 20 that a PC rolls",
            "twist",
        ),
        in_scene(
            AGAIN,
            "Roll the event again",
            partial(game.order, "event", again=True, numbers=True),
            "R",
            "Roll another event in its place",
            "dice",
        ),
        in_scene("event.numbers", "Roll the scene's numbers", partial(game.order, "numbers"), "Shift+R", ""),
        in_scene(STAGE, "Place and PCs…", partial(spotlight.stage, mode), "", ""),
        in_scene("event.pick-twist", "Pick a twist…", partial(spotlight.pick_twist, mode), "", ""),
    ]
    return [
        *submenu("This event", *in_play),
        Command(
            "Battle/event",
            PICK_EVENT,
            "Pick an event…",
            partial(spotlight.pick_event, mode),
            why_not=no_spotlight,
        ),
        Command(
            "Battle/event",
            PLAN_EVENTS,
            "Plan the events…",
            partial(spotlight.plan_events, mode),
            tip="Queue some, and strike out others",
        ),
        Command("Edit/party", "party.show", "Show the party", mode.show_party, "O"),
        Command("Edit/party", ADD_PC, "Add a PC…", partial(spotlight.add_hero, mode)),
        Command("Edit/party", "party.edit-pc", "Edit a PC…", partial(spotlight.hero, mode), why_not=no_party),
        Command(
            "Edit/party",
            "party.peril",
            "PCs incapacitated or in peril…",
            partial(spotlight.peril, mode),
            "I",
            why_not=no_party,
        ),
    ]


def _units(mode: "LocationControls") -> list[Command]:
    game = mode.game

    def rule(do: str) -> Callable[[], None]:
        return lambda: game.order(do, units=game.selection)

    def choice(id_: str, label: str, keys: str, tip: str, icon: str, nothing: str) -> Command:
        def why_not() -> str | None:
            return game.busy() or mode.no_selection() or (None if mode.plans_for(id_) else nothing)

        return Command("Unit/turn", id_, label, partial(mode.choose, id_), keys, tip, icon, why_not)

    def shift(step: int) -> None:
        unit = mode.view.units[game.selection[-1]].unit
        line = mode.view.line_ups.get((unit.at, unit.side), [])
        game.order(
            "place", unit=unit.id, place=max(1, line.index(unit.id) + 1 + step) if unit.id in line else None
        )

    def no_pass() -> str | None:
        return None if mode.view.up else "No side has a unit to activate"

    ruling = partial(Command, "Unit/rulings", why_not=mode.no_selection)
    edit = partial(Command, "Unit/edit", why_not=mode.no_selection)
    return [
        choice(
            ACT,
            "Shoot, engage or attack",
            "A",
            "Pick a target by key, or just click one",
            "attack",
            "It has no target now",
        ),
        choice(
            MOVE, "Move", "M", "Pick a location by key, or just drag the token", "move", "It cannot move now"
        ),
        choice(
            HASTEN,
            "Hasten a friend",
            "H",
            "Scouts let a friend here or next door move twice",
            "spyglass",
            "It can hasten nobody now",
        ),
        Command(
            "Unit/turn",
            "unit.waive-check",
            "Waive the next Move check",
            mode.toggle_waiver,
            "V",
            checked=lambda: mode.planner.waive,
        ),
        Command(
            "Unit/turn",
            PASS,
            "Pass",
            lambda: game.order("pass", side=mode.view.up),
            "P",
            "This side sits out the rest of the phase",
            "effect",
            no_pass,
        ),
        Command(
            "Unit/turn",
            REROLL,
            "Spend a Reroll die",
            partial(game.order, "reroll"),
            "Ctrl+Shift+R",
            "Have a roll of the last order made again",
            "dice",
            lambda: no_reroll(mode.view.battle),
        ),
        ruling("ruling.morale-check", "Morale check", rule("morale-check"), "K"),
        ruling("ruling.destroy", "Destroy…", partial(units_and_places.destroy, mode), "C"),
        ruling("ruling.modifier", "Timed modifier…", partial(units_and_places.modifier, mode), "Shift+T"),
        ruling("ruling.break", "Break", rule("break")),
        ruling("ruling.rally", "Rally", rule("rally")),
        ruling("ruling.separate", "End its engagements", rule("separate")),
        ruling("ruling.advance", "Roll an advancement", rule("advance")),
        edit(EDIT_UNIT, "Edit the unit…", partial(units_and_places.edit, mode), "E"),
        edit("unit.place", "Place freely…", partial(units_and_places.place, mode), "Shift+M"),
        edit("unit.earlier", "Earlier in the line-up", partial(shift, -1), "Alt+Left", repeats=True),
        edit("unit.later", "Later in the line-up", partial(shift, 1), "Alt+Right", repeats=True),
        edit("unit.remove", "Remove from the battle", rule("remove"), "Del"),
        Command(
            "Edit/select",
            "select.next-to-act",
            "Select the next unit to act",
            partial(mode.next_to_act, 1),
            "]",
        ),
        Command(
            "Edit/select",
            "select.previous-to-act",
            "Select the previous unit to act",
            partial(mode.next_to_act, -1),
            "[",
        ),
        Command(
            "Edit/select",
            "select.next-unit",
            "Select the next unit",
            lambda: mode.select_next(list(mode.view.units), 1),
            "PgDown",
        ),
        Command(
            "Edit/select",
            "select.previous-unit",
            "Select the previous unit",
            lambda: mode.select_next(list(mode.view.units), -1),
            "PgUp",
        ),
    ]


def location_commands(mode: "LocationControls") -> list[Command]:
    game = mode.game

    def no_map() -> str | None:
        return None if mode.view.battle.region.locations else "This battle has no map"

    def deserving() -> list[str]:
        units = (shown.unit for shown in mode.view.units.values())
        return [unit.id for unit in units if unit.side == PARTY and unit.on_field and not unit.earned]

    return [
        Command("Battle/turn", GO_ON, "Go on", mode.go_on, "Space", "Whatever comes next", why_not=game.busy),
        Command(
            "Battle/turn", "battle.end-phase", "End the phase", partial(game.order, "next"), "Shift+Space"
        ),
        *_spotlight(mode),
        *_units(mode),
        *battle_forms.set_up_commands(mode),
        Command(
            "Battle/set-up",
            "battle.terrain",
            "Terrain and cover…",
            lambda: units_and_places.location(mode, mode.pointed),
            why_not=no_map,
        ),
        Command(
            "Battle/set-up",
            "battle.reinforce",
            "Reinforcements…",
            partial(units_and_places.reinforce, mode),
            "Ctrl+R",
            why_not=no_map,
        ),
        Command("Edit/party", "party.points", "Points…", partial(units_and_places.points, mode)),
        Command(
            "Battle/end",
            CONFRONT,
            "Begin the Final Confrontation",
            partial(game.order, "confront"),
            icon="crown",
            why_not=lambda: not_in_play(mode.planner.table),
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
            partial(game.order, "play-on"),
            why_not=lambda: None if mode.view.battle.verdict else "The battle is not over",
        ),
        Command("Battle/end", SURVIVORS, "Survivors", mode.toggle_survivors, "S", "Who is left"),
        Command(
            "Unit/after",
            ROLL_SURVIVORS,
            "Roll survivors",
            partial(game.order, "survivors"),
            "",
            "A d4 for each destroyed unit",
            "dice",
            lambda: mode.objection(orders.RollSurvivors()),
            overrulable=True,
        ),
        Command(
            "Unit/after",
            ROLL_ADVANCEMENTS,
            "Roll advancements",
            lambda: game.order("advance", units=deserving()),
            tip="A d10 for each of the party's units that survived",
            icon="dice",
            why_not=lambda: None if deserving() else "No unit of the party's is waiting for one",
        ),
    ]
