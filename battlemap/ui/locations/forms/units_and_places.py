"""Forms about units and locations."""

from battlemap.rules.core.names import fresh_id, names_of
from battlemap.rules.core.system import Json
from battlemap.rules.locations import orders
from battlemap.rules.locations.model.figures import ADVANCEMENTS
from battlemap.rules.locations.model.region import Terrain
from battlemap.rules.locations.model.state import ENEMY, PARTY, Advancement
from battlemap.rules.locations.scenario.unit_specs import UnitEntry
from battlemap.rules.locations.spotlight.wording import range_text
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.play.order_form import EditForm, OrderForm
from battlemap.ui.play.stance_form import ask_for_stance
from battlemap.ui.widgets.field_specs import labels
from battlemap.ui.widgets.forms import Form, Values

_ONCE = (Advancement.PATHFINDERS, Advancement.LUCKY_MASCOT)


def places(gm_map: LocationMap) -> dict[str, str]:
    return names_of(gm_map.battle.region.locations)


def units_of(gm_map: LocationMap, side: str) -> dict[str, str]:
    """Return the names of a side's units on the field, by their ids."""
    return {
        key: each.name for key, each in gm_map.battle.units.items() if each.on_field and each.side == side
    }


def _enemies(gm_map: LocationMap) -> dict[str, str]:
    return units_of(gm_map, ENEMY if gm_map.selected.unit.side == PARTY else PARTY)


def _add_side_and_type(form: Form, gm_map: LocationMap) -> None:
    form.field("side", options=gm_map.side_names)
    form.field("type", options=names_of(gm_map.battle.book.unit_types))


def edit(gm_map: LocationMap) -> None:
    unit = gm_map.selected.unit
    form = EditForm(gm_map, "Edit {}", "Figures are before advancements. Changes set off no checks.")
    form.derive(orders.Edit, unit)
    if len(gm_map.game.selection) == 1:
        form.add("name")
        form.field("short_name", value=unit.token)
    _add_side_and_type(form, gm_map)
    form.field("count", blank="not counted")
    form.add("trait", "notes")
    form.column()
    form.add("status")
    form.text("armour", "Armour", str(unit.armour or "none"))
    form.add("move", "morale")
    form.text("range", "Range", range_text(unit.range), "routes, any or none")
    form.add("footing", "own_footing", "boss")
    form.column()
    form.checks("advancements", "", labels(Advancement), unit.advancements, tips=ADVANCEMENTS)
    form.checks("spent", "", {each.value: f"{each.label} used" for each in _ONCE}, unit.spent)
    form.give_changes(advancements=lambda each: each.advancements, spent=lambda each: each.spent)


def place(gm_map: LocationMap) -> None:
    unit = gm_map.selected.unit
    form = OrderForm(
        gm_map, orders.Place, f"Place {unit.name}", "No cost, and no checks. Or drag it with Shift held."
    )
    form.field("to", "Location", options=places(gm_map), value=unit.at)
    form.field("place", "In the line-up", blank="as it comes")
    form.field("engage", "Engaged with", options=_enemies(gm_map), blank="Nobody new")
    form.give_changes("Place", unit=unit.id)


def reinforce(gm_map: LocationMap) -> None:
    form = Form(gm_map.canvas, "Reinforcements")
    form.derive(UnitEntry)
    form.field("name", hint="its type, if left blank")
    _add_side_and_type(form, gm_map)
    form.field("at", "Location", options=places(gm_map), value=gm_map.pointed)

    def submit(values: Values) -> None:
        name = values["name"] or gm_map.battle.book.unit_types[values["type"]].name
        gm_map.game.submit("reinforce", unit=values | {"id": fresh_id(name, gm_map.view.units), "name": name})

    form.offer("Bring them on", submit)


def location(gm_map: LocationMap, key: str | None) -> None:
    if key is None:
        chooser = Form(gm_map.canvas, "Which location?", "Or click its name on the map.")
        chooser.choice("at", "Location", places(gm_map))
        chooser.offer("Next", lambda values: location(gm_map, values["at"]))
        return
    region = gm_map.battle.region
    intro = "Terrain includes what the battle has done to a place."
    form = OrderForm(gm_map, orders.EditLocation, region[key].name, intro, of=region[key])
    form.add("terrain", "cover", "name")
    for number, other in enumerate(region.neighbours(key)[:60]):
        if number % 14 == 11:
            form.column()
        form.choice(f"routes/{other}", f"Route to {region[other].name}", Terrain, region.route(key, other))
    form.give_changes(at=key)


def points(gm_map: LocationMap) -> None:
    form = OrderForm(gm_map, orders.Points, "Points", of=gm_map.battle)
    form.add("event_points", "victory_points")
    form.give_changes()


def stance(gm_map: LocationMap) -> None:
    def give(chosen_units: list[str], chosen: Json | None) -> None:
        gm_map.game.submit_all([{"do": "edit", "unit": key, "stance": chosen} for key in chosen_units])

    ask_for_stance(gm_map, _enemies(gm_map), places(gm_map), give)
