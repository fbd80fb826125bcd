"""The commands that recount, split and merge units, and that form and command brigades."""

from functools import partial

from battlemap.rules.core.directives import Tactic
from battlemap.rules.core.errors import BadInput
from battlemap.rules.grid.gm.brigades import FormBrigade
from battlemap.rules.grid.gm.regrouping import Recount, heads_of
from battlemap.rules.grid.views.brigades import BrigadeView
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.commanding import Commanding
from battlemap.ui.play.order_form import OrderForm
from battlemap.ui.widgets.commands import Command, submenu
from battlemap.ui.widgets.forms import Form

_ORDERS = {
    Tactic.ATTACK: "Attack…",
    Tactic.ADVANCE: "Advance to…",
    Tactic.SCREEN: "Screen a line…",
    Tactic.FALL_BACK: "Fall back to…",
    Tactic.HOLD: "Hold",
    None: "As the autopilot sees fit",
}


def _recount(gm_map: GridMap) -> None:
    unit = gm_map.selected.unit
    if not (heads := heads_of(unit.card)):
        raise BadInput(f"{unit.name} has no creatures to count. Edit its BR")
    intro = "Its BR follows, and it keeps its share of losses."
    form = OrderForm(gm_map, Recount, f"Head count of {unit.name}", intro)
    form.field("count", "At full strength", value=heads)
    form.give("Change it", unit=unit.id)


def _split(gm_map: GridMap) -> None:
    unit = gm_map.selected.unit
    whole, what = (heads_of(unit.card), "Heads") if unit.card.groups else (unit.card.br, "BR")
    size = f"It has {whole:,}."
    if unit.br < unit.card.br:
        size = f"It had {whole:,} at full strength, and each part takes its share of the losses."
        what += " at full strength"
    form = Form(gm_map.canvas, f"Split {unit.name}", f"{size} The new unit stands beside it.")
    form.number("count", f"{what} in the new unit", max(1, whole // 2), 1, max(1, whole - 1))
    form.offer("Split it", lambda values: gm_map.game.submit("split", unit=unit.id, **values))


def _form_brigade(gm_map: GridMap) -> None:
    unit = gm_map.selected.unit
    known = [each.name for each in gm_map.view.brigades if each.side.id == unit.side]
    intro = "Drag its banner to give it an order. A blank name takes the units out."
    form = OrderForm(gm_map, FormBrigade, "Brigade", intro)
    form.text("name", "Name", unit.brigade.name if unit.brigade else "Vanguard", known=known)
    form.give("Form it", units=gm_map.game.selection)


def _brigade(gm_map: GridMap) -> BrigadeView | None:
    chosen = gm_map.game.selection[-1:]
    return next((each for each in gm_map.view.brigades if chosen and chosen[0] in each.units), None)


def _command(gm_map: GridMap, tactic: Tactic | None) -> None:
    brigade = _brigade(gm_map)
    assert brigade
    if tactic in (None, Tactic.HOLD):
        gm_map.game.order("command", brigade=brigade.name, side=brigade.side.id, order=tactic)
    else:
        gm_map.canvas.start_tool(Commanding(gm_map, brigade, tactic))


def regrouping_commands(gm_map: GridMap) -> list[Command]:
    game = gm_map.game
    edit = gm_map.unit_command("Unit/edit")

    def order(tactic: Tactic | None, label: str) -> Command:
        return Command(
            "Unit/brigade",
            f"brigade.{tactic or 'free'}",
            label,
            partial(_command, gm_map, tactic),
            why_not=lambda: None if _brigade(gm_map) else "Select a brigade, or one of its units",
            caption=lambda: label if game.view.brigades else "",
        )

    return [
        *submenu(
            "Regroup",
            edit("unit.recount", "Head count…", partial(_recount, gm_map)),
            edit("unit.split", "Split…", partial(_split, gm_map)),
            edit(
                "unit.merge",
                "Merge",
                gm_map.order_selected("merge"),
                tip="The first that you selected takes in the others",
                why_not=lambda: None if len(game.selection) > 1 else "Select two units or more, with Ctrl",
            ),
            edit("unit.brigade", "Brigade…", partial(_form_brigade, gm_map)),
        ),
        *submenu("The brigade's order", *(order(*each) for each in _ORDERS.items())),
    ]
