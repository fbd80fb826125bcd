"""The forms for places and roads."""

from PySide6.QtCore import QPointF

from battlemap.files.documents import naming
from battlemap.files.scenarios import read_scenario
from battlemap.rules.armies.wish import FieldKind
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fold, fresh_id
from battlemap.rules.core.system import Json
from battlemap.rules.locations.model.region import Landmark
from battlemap.rules.war.state import Fought, Place
from battlemap.ui.preferences import Preferences
from battlemap.ui.war.gm_map import WarMap
from battlemap.ui.widgets.file_dialogs import ask_for_file
from battlemap.ui.widgets.forms import Form, Values
from battlemap.ui.widgets.picture_progress import showing_progress

_FILE, _KEPT = "file", "kept"
_MODES = {Fought.GRID.value: "On the grid", Fought.LOCATIONS.value: "Among locations"}


def place(war_map: WarMap, preferences: Preferences, was: Place | QPointF) -> None:
    """Open the form that changes a place, or adds one at that point."""
    old, war = was if isinstance(was, Place) else None, war_map.war
    form = Form(war_map.canvas, old.name if old else "A new place")
    form.text("name", "Name", old.name if old else "", "Harrow Ford")
    form.choice(
        "holder",
        "Held by",
        {"": "Nobody"} | war_map.side_names,
        old and old.holder,
    )
    fields = {kind.value: kind.label for kind in FieldKind} | {_FILE: "A scenario of your own…"}
    own = bool(old and old.ground)
    form.choice(
        "field", "Its field", ({_KEPT: "Your own"} if own else {}) | fields, old and not own and old.field
    )
    form.choice("mode", "Battles are", _MODES, old and old.mode)
    form.enable("mode", "field", list(FieldKind))
    if old:
        form.choice("icon", "Icon", Landmark, old.icon)
        form.check("remove", "Take it off the map")

    def submit(values: Values) -> None:
        keys, remarks = form.changes() if old else values, list[str]()
        if old and keys.pop("remove", False):
            war_map.game.submit("remove-place", at=old.id)
            return
        if not values["name"]:
            raise BadInput("name: give it one")
        if keys.get("field") == _FILE:
            if not (path := ask_for_file(form, preferences, "A field", "Scenarios (*.toml *.json)")):
                raise BadInput("field: no scenario was chosen")
            with showing_progress(form, remarks.append), naming(path):
                keys["field"] = read_scenario(path)
        if isinstance(was, QPointF):
            keys["position"] = round(was.x()), round(was.y())
        war_map.game.submit(
            "place",
            place=keys | {"id": old.id if old else fresh_id(values["name"], [*war.places, *war.armies])},
        )
        if remarks:
            war_map.game.complain(remarks[0])

    form.offer("Apply" if old else "Add it", submit)


def road(war_map: WarMap, one: str, other: str) -> None:
    war = war_map.war
    form = Form(war_map.canvas, f"From {war.places[one].name} to {war.places[other].name}")
    form.number("days", "Days on foot", war.days_between.get((one, other), 2), 0, 365, "No road")
    form.offer("Apply", lambda values: war_map.game.submit("road", between=(one, other), **values))


def new_side(war_map: WarMap) -> None:
    form = Form(war_map.canvas, "Another side")
    form.text("name", "Name", hint="The Free Cities")
    form.choice("ally", "Allied to", {None: "Nobody"} | war_map.side_names)

    def submit(values: Values) -> None:
        war = war_map.war
        if fold(values["name"]) in (fold(side.name) for side in war.sides.values()):
            raise BadInput("name: another side has it")
        key = fresh_id(values["name"], war.sides)
        given: list[Json] = [{"do": "add-side", "side": {"id": key, "name": values["name"]}}]
        if values["ally"]:
            given.append({"do": "ally", "alliances": [*war.alliances, [values["ally"], key]]})
        war_map.game.submit_all(given)

    form.offer("Add it", submit)
