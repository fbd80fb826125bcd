"""The GM's changes to the places, the roads and the sides."""

from dataclasses import replace
from itertools import pairwise

import networkx as nx

from battlemap.rules.armies.force import Definitions
from battlemap.rules.armies.wish import FieldKind
from battlemap.rules.core.common_events import Added, Edited, Removed
from battlemap.rules.core.errors import BadInput, Refusal, require_at_most, within
from battlemap.rules.core.events import changes_between
from battlemap.rules.core.gm.preparing import side_named
from battlemap.rules.core.names import capitalised, fold
from battlemap.rules.core.pictures import Image
from battlemap.rules.core.sides import merge_alliances, with_sides
from battlemap.rules.locations.model.layout import lay_out
from battlemap.rules.locations.model.region import Landmark, Location, Region, Route
from battlemap.rules.war import orders
from battlemap.rules.war.events import AlliancesChanged, BackdropChanged, RoadChanged
from battlemap.rules.war.fighting.drawing_up import ground_of
from battlemap.rules.war.scenario_text import to_json
from battlemap.rules.war.specs import PlaceEntry
from battlemap.rules.war.state import MOST_PLACES, MOST_ROADS, Fought, Place, Road, War
from battlemap.rules.war.table import WarTable

_ICONS = {
    FieldKind.PLAIN: Landmark.FIELDS,
    FieldKind.RIVER: Landmark.BRIDGE,
    FieldKind.HILLS: Landmark.HILLS,
    FieldKind.FOREST: Landmark.WOODS,
    FieldKind.PASS: Landmark.HILLS,
    FieldKind.MARSH: Landmark.MARSH,
    FieldKind.COAST: Landmark.HARBOUR,
    FieldKind.VILLAGE: Landmark.HOUSES,
    FieldKind.FORT: Landmark.CASTLE,
    FieldKind.TOWN: Landmark.GATE,
}


def region_of(war: War) -> Region:
    """Return the map as a location battle would have it, to be drawn in the same way."""
    places = {
        key: Location(key, each.name, each.position, icon=each.icon) for key, each in war.places.items()
    }
    return Region(places, tuple(Route(road.between) for road in war.roads))


def _described(table: WarTable, place: Place, entry: PlaceEntry) -> Place:
    given = entry.given("name", "position", "field", "mode", "icon", "extent")
    if entry.field:
        given["ground"] = ""
        if entry.field is not place.field:
            given.setdefault("extent", None)
        if place.icon is _ICONS[place.field]:
            given.setdefault("icon", _ICONS[entry.field])
    if entry.ground:
        with within("field"):
            ground, pictures = ground_of(entry.ground, table.staff.library), dict[str, Image]()
        given |= {"ground": to_json(ground, pictures), "mode": Fought(ground["mode"])}
        table.amend(book=table.war.book | Definitions(pictures=pictures))
    if entry.holder is not None:
        holder = side_named(table, entry.holder) if entry.holder else None
        given |= {"holder": holder, "known_holder": holder} if holder != place.holder else {}
    if entry.known_holder is not None:
        given["known_holder"] = side_named(table, entry.known_holder) if entry.known_holder else None
    return replace(place, **given)


def _figures(place: Place) -> dict[str, object]:
    plain = {
        key: getattr(place, key) for key in ("name", "position", "holder", "known_holder", "mode", "icon")
    }
    return plain | {"field": "its own" if place.ground else place.field}


def set_place(table: WarTable, order: orders.SetPlace) -> None:
    entry, war = order.place, table.war
    if before := next((each for each in war.places.values() if fold(each.id) == fold(entry.id)), None):
        place = _described(table, before, entry)
        if place != before:
            table.record(Edited(place.who, changes_between(_figures(before), _figures(place))))
    else:
        require_at_most(MOST_PLACES, len(war.places) + 1, "places", holder="a war")
        if fold(entry.id) in map(fold, war.armies):
            raise BadInput(f'there is already an army "{entry.id}"')
        graph: nx.Graph[str] = nx.empty_graph([*war.places, entry.id])
        at = entry.position or lay_out(graph, {k: each.position for k, each in war.places.items()})[entry.id]
        place = _described(table, Place(entry.id, capitalised(entry.id), at, icon=Landmark.FIELDS), entry)
        table.record(Added((place.who,)))
    table.amend(places=war.places | {place.id: place})


def _set_roads(table: WarTable, roads: tuple[Road, ...]) -> None:
    """Replace the roads. An army whose way is cut goes as far as it still can."""
    table.amend(roads=roads)
    known = table.war.days_between
    for army in [each for each in table.war.armies.values() if each.way]:
        legs = [pair in known for pair in pairwise((army.at or army.behind or "", *army.way))]
        if not army.at and not legs[0]:
            raise Refusal(f"{army.name} is on that road", final=True)
        if not all(legs):
            table.keep(replace(army, way=army.way[: legs.index(False)]))


def set_road(table: WarTable, order: orders.SetRoad) -> None:
    one, other = map(table.place, order.between)
    if one is other:
        raise BadInput("a road joins two different places")
    rest = tuple(road for road in table.war.roads if set(road.between) != {one.id, other.id})
    require_at_most(MOST_ROADS, len(rest) + 1, "roads", holder="a war")
    if table.war.days_between.get((one.id, other.id), 0) != order.days:
        _set_roads(table, (*rest, Road((one.id, other.id), order.days)) if order.days else rest)
        table.record(RoadChanged(one.who, other.who, order.days))


def remove_place(table: WarTable, order: orders.RemovePlace) -> None:
    place = table.place(order.at)
    if army := next((each for each in table.war.armies.values() if each.at == place.id), None):
        raise Refusal(f"{army.name} is at {place.name}", final=True)
    _set_roads(table, tuple(road for road in table.war.roads if place.id not in road.between))
    table.keep(*(replace(army, behind=None) for army in table.war.armies.values() if army.behind == place.id))
    table.amend(places={key: each for key, each in table.war.places.items() if key != place.id})
    table.record(Removed(place.who))


def add_side(table: WarTable, order: orders.AddSide) -> None:
    if (sides := with_sides(table.war.sides, [order.side])) != table.war.sides:
        table.amend(sides=sides)
        table.record(Added((sides[order.side.id].who,)))


def ally(table: WarTable, order: orders.Ally) -> None:
    war = table.war
    if (alliances := merge_alliances(order.alliances, war.sides)) != war.alliances:
        table.require_no_battle()
        table.amend(alliances=alliances)
        table.record(AlliancesChanged(tuple(tuple(war.sides[s].who for s in allies) for allies in alliances)))


def edit_map(table: WarTable, order: orders.EditMap) -> None:
    if order.image != table.war.image:
        table.amend(image=order.image, frame=order.image and region_of(table.war).frame_for(order.image))
        table.record(BackdropChanged())
