"""Forms for the player characters' part in a battle: markers, and the interlude of ordinary combat."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF

from battlemap.drawing.grid.looks import centre_of, marker_look, square_at
from battlemap.rules.core.names import fresh_id
from battlemap.rules.grid.model.geometry import Facing, Square
from battlemap.rules.grid.model.markers import Marker, MarkerKind
from battlemap.rules.grid.views.gm import GridView
from battlemap.ui.grid.tools.dropping import PlacingProp
from battlemap.ui.widgets.forms import Form, Values

if TYPE_CHECKING:
    from battlemap.ui.grid.controls import GridControls

_KINDS = {
    MarkerKind.PC: "A player character",
    MarkerKind.NOTABLE: "A notable",
    MarkerKind.AREA: "A spell's area",
}
_MOST_IN_INTERLUDE = 6


def _written(marker: Marker) -> Values:
    return {key: getattr(marker, key) for key in ("id", "name", "kind", "at", "unit", "radius", "secret")}


def marker(mode: "GridControls", before: Marker | None = None) -> None:
    view: GridView = mode.game.view
    shown = before or Marker("", "", MarkerKind.PC, square_at(mode.canvas.centre), radius=20)
    form = Form(
        mode.canvas, "A marker", "It blocks nothing. Drag it anywhere, or onto a unit to ride with it."
    )
    form.text("name", "Name", shown.name, "such as Mira, or Fog cloud")
    form.choice("kind", "It marks", _KINDS, shown.kind)
    form.number("radius", "An area's radius, in feet", shown.radius or 20, 5, 6000)
    form.check("secret", "Only the GM sees it", shown.secret)

    def submit(values: Values) -> None:
        key = shown.id or fresh_id(values["name"] or "marker", [*view.units, *view.machines, *view.markers])
        radius = values["radius"] if values["kind"] is MarkerKind.AREA else 0
        made = Marker(key, values["name"], values["kind"], shown.at, shown.unit, radius, values["secret"])
        order = mode.game.controller.read({"do": "marker", "marker": _written(made)})
        mode.game.give(order) if before else move_marker(mode, made)

    form.offer("Apply" if before else "Place it", submit)


def move_marker(mode: "GridControls", moved: Marker, pressed: QPointF | None = None) -> None:
    def put(at: Square, _: Facing) -> None:
        rider = mode.canvas.battle_scene.token_at(centre_of(at))
        mode.game.order("marker", marker=_written(moved) | {"at": at, "unit": rider})

    start = moved.at if pressed is None else square_at(pressed)
    mode.canvas.take_up(PlacingProp(mode, marker_look(moved), start, put, pressed))
    mode.canvas.setFocus()


def begin_interlude(mode: "GridControls") -> None:
    """Between the selected units or, if only one is selected, it and its opponents."""
    units = list(mode.game.selection)
    if len(units) == 1:
        units += mode.game.view.units[units[0]].opponents
    mode.game.order("interlude", units=units)


def end_interlude(mode: "GridControls") -> None:
    view: GridView = mode.game.view
    present = [view.units[key].unit for key in (view.interlude.units if view.interlude else ())]
    form = Form(mode.canvas, "How the interlude ended", "The usual checks follow, and the battle goes on.")
    form.text("outcome", "What happened", hint="for the log")
    for unit in [each for each in present if each.on_field][:_MOST_IN_INTERLUDE]:
        form.text(f"casualties/{unit.id}", unit.name, hint="casualties, if any: 2, or 1d4")
        if unit.commander:
            form.check(f"fallen/{unit.id}", f"{unit.commander.title} fell")

    def submit(values: Values) -> None:
        losses = form.nested_changes().get("casualties", {})
        mode.game.submit(
            "interlude-end", outcome=values["outcome"], fallen=form.ticked("fallen"), casualties=losses
        )

    form.offer("Back to the battle", submit)
