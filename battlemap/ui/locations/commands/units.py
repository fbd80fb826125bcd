"""The commands for a location battle's units: their actions, rulings on them, and selecting them."""

from functools import partial

from battlemap.rules.locations import orders
from battlemap.rules.locations.spotlight.reroll import no_reroll
from battlemap.ui.command_ids import EDIT_UNIT
from battlemap.ui.locations.command_ids import ACT, HASTEN, MOVE, PASS, REROLL
from battlemap.ui.locations.forms import units_and_places
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.locations.tools.choosing import pick_a_plan, toggle_waiver
from battlemap.ui.play.battle_commands import select_commands, selecting
from battlemap.ui.play.order_form import ask_for_ruling
from battlemap.ui.play.stance_form import stance_command
from battlemap.ui.widgets.commands import Command


def unit_commands(gm_map: LocationMap) -> list[Command]:
    game = gm_map.game

    turn = partial(Command, "Unit/turn")

    def choice(id_: str, label: str, keys: str, tip: str, icon: str, nothing: str) -> Command:
        def why_not() -> str | None:
            return game.busy() or gm_map.no_selection() or (None if gm_map.plans_for(id_) else nothing)

        return turn(id_, label, partial(pick_a_plan, gm_map, id_), keys, tip, icon=icon, why_not=why_not)

    def shift(step: int) -> None:
        unit = gm_map.selected.unit
        line = gm_map.view.line_ups.get((unit.at, unit.side), [])
        game.order(
            "place", unit=unit.id, place=max(1, line.index(unit.id) + 1 + step) if unit.id in line else None
        )

    def no_pass() -> str | None:
        return None if gm_map.view.up else "No side has a unit to activate"

    ask = partial(ask_for_ruling, gm_map)
    modifier = partial(ask, orders.Modify, "A timed modifier", "name", "test", "amount", "edge", "turns")
    ruling, edit = gm_map.unit_command("Unit/rulings"), gm_map.unit_command("Unit/edit")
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
        turn(
            "unit.waive-check",
            "Waive the next Move check",
            partial(toggle_waiver, gm_map),
            "V",
            checked=lambda: gm_map.planner.waive,
        ),
        turn(
            PASS,
            "Pass",
            lambda: game.order("pass", side=gm_map.view.up),
            "P",
            "This side sits out the rest of the phase",
            icon="effect",
            why_not=no_pass,
        ),
        turn(
            REROLL,
            "Spend a Reroll die",
            game.ordering("reroll"),
            "Ctrl+Shift+R",
            "Have a roll of the last order made again",
            icon="dice",
            why_not=lambda: no_reroll(gm_map.battle),
        ),
        ruling("ruling.morale-check", "Morale check", gm_map.order_selected("morale-check"), "K"),
        ruling("ruling.destroy", "Destroy…", partial(ask, orders.Destroy, "Destroy", "why", "save"), "C"),
        ruling("ruling.modifier", "Timed modifier…", modifier, "Shift+T"),
        ruling("ruling.break", "Break", gm_map.order_selected("break")),
        ruling("ruling.rally", "Rally", gm_map.order_selected("rally")),
        ruling("ruling.separate", "End its engagements", gm_map.order_selected("separate")),
        ruling("ruling.advance", "Roll an advancement", gm_map.order_selected("advance")),
        edit(EDIT_UNIT, "Edit the unit…", partial(units_and_places.edit, gm_map), "E"),
        edit("unit.place", "Place freely…", partial(units_and_places.place, gm_map), "Shift+M"),
        edit("unit.earlier", "Earlier in the line-up", partial(shift, -1), "Alt+Left", repeats=True),
        edit("unit.later", "Later in the line-up", partial(shift, 1), "Alt+Right", repeats=True),
        edit("unit.remove", "Remove from the battle", gm_map.order_selected("remove"), "Del"),
        selecting("select.next-to-act", "Select the next unit to act", partial(gm_map.next_to_act, 1), "]"),
        selecting(
            "select.previous-to-act", "Select the previous unit to act", partial(gm_map.next_to_act, -1), "["
        ),
        *select_commands(gm_map, lambda: list(gm_map.view.units), "PgDown", "PgUp"),
        stance_command(gm_map, partial(units_and_places.stance, gm_map)),
    ]
