"""The GM's rulings on the selected units, and edits to them."""

from functools import partial

from battlemap.rules.grid import orders
from battlemap.ui.command_ids import EDIT_UNIT
from battlemap.ui.grid.command_ids import ARRIVE, COMMANDER
from battlemap.ui.grid.forms import units
from battlemap.ui.grid.forms.commander import commander
from battlemap.ui.grid.heroes.commands import heal_hero
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.placing import place_selected
from battlemap.ui.play.battle_commands import select_commands
from battlemap.ui.play.order_form import ask_for_ruling
from battlemap.ui.play.stance_form import stance_command
from battlemap.ui.widgets.commands import Command, submenu

_FAILURES = {"drop": "It drops a level", "rout": "It routs (a retreat check)", "nothing": "Nothing follows"}


def ruling_commands(gm_map: GridMap) -> list[Command]:
    game = gm_map.game

    def reorder(step: int) -> None:
        unit = game.selection[-1]
        game.order("reorder", unit=unit, place=max(1, game.view.order.index(unit) + 1 + step))

    def heal() -> None:
        if gm_map.hero:
            heal_hero(gm_map, gm_map.battle.heroes[gm_map.hero])
        else:
            ask(orders.Heal, "Healing", "amount", "why")

    ask = partial(ask_for_ruling, gm_map)
    morale_check = partial(ask, orders.MoraleCheck, "Morale check", "failure", "why", failure=_FAILURES)
    modifier = partial(ask, orders.Modify, "A timed modifier", "name", "stat", "amount", "edge", "rounds")
    ruling, edit = gm_map.unit_command("Unit/rulings"), gm_map.unit_command("Unit/edit")
    return [
        ruling(
            "ruling.casualties",
            "Casualties…",
            partial(ask, orders.Casualties, "Casualties", "amount", "why"),
            "C",
            "By number or dice; the usual checks follow",
        ),
        ruling(
            "ruling.heal", "Heal…", heal, "H", why_not=lambda: None if gm_map.hero else gm_map.no_selection()
        ),
        ruling("ruling.morale-check", "Morale check…", morale_check, "K"),
        ruling("ruling.modifier", "Timed modifier…", modifier, "T"),
        *submenu(
            "More rulings",
            ruling("ruling.rout", "Rout", gm_map.order_selected("rout")),
            ruling("ruling.rally", "Rally", gm_map.order_selected("rally")),
            ruling(ARRIVE, "Bring on from reserve", gm_map.order_selected("arrive")),
            ruling("ruling.break-ritual", "Break its ritual", gm_map.order_selected("break-ritual")),
        ),
        edit(EDIT_UNIT, "Edit the unit…", partial(units.edit, gm_map), "E"),
        edit(
            "unit.place",
            "Place freely",
            partial(place_selected, gm_map),
            "Shift+M",
            "Put it anywhere, at no cost. Or drag it with Shift held.",
        ),
        edit("unit.abilities", "Its abilities…", partial(units.abilities, gm_map)),
        *submenu(
            "Its commander",
            edit(COMMANDER, "Commander…", partial(commander, gm_map)),
            edit("commander.move", "Move the commander…", partial(units.move_commander, gm_map)),
            edit(
                "commander.kill",
                "Kill the commander",
                lambda: game.submit_all([{"do": "kill-commander", "unit": key} for key in game.selection]),
            ),
        ),
        *submenu(
            "Its place in the turn order",
            edit("unit.earlier", "Earlier in the turn order", partial(reorder, -1), "Alt+Up", repeats=True),
            edit("unit.later", "Later in the turn order", partial(reorder, 1), "Alt+Down", repeats=True),
        ),
        edit("unit.remove", "Remove from the battle", gm_map.order_selected("remove"), "Del"),
        *select_commands(gm_map, lambda: game.view.order, "] PgDown", "[ PgUp"),
        stance_command(gm_map, partial(units.stance, gm_map)),
    ]
