"""Forms for the player characters' part in a battle: markers, and the interlude of ordinary combat."""

from dataclasses import replace

from battlemap.drawing.grid.looks import square_at
from battlemap.rules.core.names import fresh_id
from battlemap.rules.grid.model.interlude import FoeKind
from battlemap.rules.grid.model.markers import Marker, MarkerKind
from battlemap.rules.grid.scenario.machine_specs import MarkerEntry
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.placing import marker_keys, move_marker
from battlemap.ui.widgets.forms import Form, Values

_KINDS = {
    MarkerKind.PC: "A player character",
    MarkerKind.NOTABLE: "A notable",
    MarkerKind.AREA: "A spell's area",
}
_MOST_IN_INTERLUDE = 6


def marker(gm_map: GridMap, before: Marker | None = None) -> None:
    shown = before or Marker("", "", MarkerKind.PC, square_at(gm_map.canvas.centre), radius=20)
    form = Form(
        gm_map.canvas, "A marker", "It blocks nothing. Drag it anywhere, or onto a unit to ride with it."
    )
    form.derive(MarkerEntry, shown)
    form.field("name", hint="such as Mira, or Fog cloud")
    form.field("kind", "It marks", options=_KINDS)
    form.number("radius", "An area's radius, in feet", shown.radius or 20, 5, 6000)
    form.field("secret", "Only the GM sees it")

    def submit(values: Values) -> None:
        key = shown.id or fresh_id(values["name"] or "marker", gm_map.battle.piece_ids())
        values |= {"id": key, "radius": values["radius"] if values["kind"] is MarkerKind.AREA else 0}
        made = replace(shown, **values)
        order = gm_map.game.controller.read({"do": "marker", "marker": marker_keys(made)})
        gm_map.game.require_free()
        gm_map.game.give(order) if before else move_marker(gm_map, made)

    form.offer("Apply" if before else "Place it", submit)


def begin_interlude(gm_map: GridMap) -> None:
    """Begin an interlude between the selected units, or between the only one and its opponents."""
    units = list(gm_map.game.selection)
    if len(units) == 1:
        units += gm_map.view.units[units[0]].opponents
    gm_map.game.order("interlude", units=units)


def end_interlude(gm_map: GridMap) -> None:
    view = gm_map.view
    present = [view.units[key].unit for key in (view.interlude.units if view.interlude else ())]
    form = Form(gm_map.canvas, "How the interlude ended", "The usual checks follow, and the battle goes on.")
    form.text("outcome", "What happened", hint="for the log")
    duel = view.duel if view.duel and view.duel.kind is not FoeKind.COMMANDER else None
    if duel:
        fates = (
            {"down": "Down", "captured": "Captured", "dead": "Dead"} if duel.champion else {"dead": "Slain"}
        )
        form.choice("fate", duel.name, {None: "As the duel stands"} | fates)
    for unit in [each for each in present if each.on_field][:_MOST_IN_INTERLUDE]:
        form.text(f"casualties/{unit.id}", unit.name, hint="casualties, if any: 2, or 1d4")
        if (commander := view.units[unit.id].commander) and not (duel and duel.unit == unit.id):
            form.check(f"fallen/{unit.id}", f"{commander.title} fell")

    def submit(_: Values) -> None:
        changes = form.nested_changes()
        gm_map.game.submit("interlude-end", **changes | {"fallen": list(changes.get("fallen", ()))})

    form.offer("Back to the battle", submit)
