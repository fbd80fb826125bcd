"""A new location battle: a map from the templates, and armies by unit type."""

from collections.abc import Mapping, Sequence
from math import ceil

import networkx as nx

from battlemap.rules.armies.line import ArmyLine, Entry
from battlemap.rules.armies.muster import Company, Role, names_for, shares
from battlemap.rules.armies.sides import armies_of, hand_out
from battlemap.rules.armies.troops import machine_named, on_shelf, troop_named
from battlemap.rules.armies.wish import FieldKind, Wish
from battlemap.rules.core.errors import BadInput, within
from battlemap.rules.core.names import Namer, fold
from battlemap.rules.core.schema import Library
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.unit_card import MOST_SPACE, RATINGS, Size
from battlemap.rules.locations.model.state import ENEMY, PARTY

# Up to this number before a unit type counts units. A larger one counts heads.
MOST_COUNTED = 20
# The larger army has about this many units, as each is moved by hand.
_UNITS = 12
_MAPS = {
    FieldKind.RIVER: "river-crossing",
    FieldKind.PASS: "mountain-pass",
    FieldKind.COAST: "coast",
    FieldKind.FORT: "fortress",
    FieldKind.TOWN: "walled-city",
}


def type_for(company: Company) -> str:
    """The unit type that is most like these creatures."""
    first = (company.keys.get("creatures") or [{"cr": "1/4"}])[0]
    rating, big = RATINGS[str(first["cr"])], Size(first.get("size", "medium")).space > 1
    if company.role is Role.ARTILLERY:
        return "siege-battery"
    if big and rating >= 1:
        return "dragon" if first.get("flying") and rating >= 5 else "ogre-warband"
    if company.role is Role.HORSE:
        return "cavalry"
    if company.role is Role.SHOOTERS:
        return "scouts" if company.keys.get("icon") == "spyglass" else "archers"
    by_rating = (("2", "veteran-company"), ("1/2", "heavy-infantry"), ("1/8", "infantry"))
    return next((kind for cr, kind in by_rating if rating >= RATINGS[cr]), "militia")


def heads_a_unit(lines: Sequence[ArmyLine]) -> int:
    return max(MOST_SPACE, ceil(max(sum(entry.count for entry in line.entries) for line in lines) / _UNITS))


def units_of(line: ArmyLine, size: int, types: Mapping[str, Json], library: Library) -> list[Json]:
    """Without ids, sides or places. `types` are the unit types, by folded name."""
    return [unit for entry in line.entries for unit in _units(entry, size, types, library)]


def _units(entry: Entry, size: int, types: Mapping[str, Json], library: Library) -> list[Json]:
    if kind := on_shelf(types, entry.name):
        key, counted = fold(kind["name"]), entry.count <= MOST_COUNTED
    elif machine_named(entry.name, library):
        key, counted = "siege-battery", True
        if entry.count > MOST_COUNTED:
            raise BadInput(f"{entry}: each is a unit of its own, and the most is {MOST_COUNTED}")
    else:
        troop = troop_named(entry.name, library)
        key, counted = type_for(Company(troop.keys(1), troop.weight)), False
    heads = [0] * entry.count if counted else shares(entry.count, ceil(entry.count / size))
    return [
        names_for(entry.name, number if len(heads) > 1 else 0)
        | {"type": key}
        | ({"count": count} if count else {})
        for number, count in enumerate(heads, start=1)
    ]


def map_for(kind: FieldKind, library: Library) -> Json:
    return dict(library("regions")[_MAPS.get(kind, "open-field")])


def homelands(region: Json) -> tuple[list[str], list[str]]:
    """The locations nearer to the first than to the last, and the other way about; the front first."""
    places = [each["id"] for each in region["locations"]]
    graph: nx.Graph[str] = nx.Graph(route["between"] for route in region.get("routes", ()))
    graph.add_nodes_from(places)
    ours, theirs = (nx.single_source_shortest_path_length(graph, home) for home in (places[0], places[-1]))

    def nearer(own: Mapping[str, int], other: Mapping[str, int]) -> list[str]:
        found = [place for place in own if own[place] < other.get(place, len(places))]
        return sorted(found, key=lambda place: other.get(place, 0)) or list(own)[:1]

    return nearer(ours, theirs), nearer(theirs, ours)


def stationed(armies: Sequence[Sequence[Json]], region: Json) -> list[Json]:
    namer, units = Namer(), []
    for army, side, places in zip(armies, (PARTY, ENEMY), homelands(region), strict=True):
        for number, unit in enumerate(army):
            named = {
                "id": namer.id_for(unit.get("id") or unit.get("short_name") or unit["name"]),
                "name": namer.name_for(unit["name"]),
            }
            units.append(named | unit | named | {"side": side, "at": places[number % len(places)]})
    return units


def new_battle(wish: Wish, library: Library) -> Json:
    lines, region, armies = armies_of(wish), map_for(wish.field, library), []
    types = {key: dict(each) for key, each in library("unit_types").items()}
    for line, which in zip(lines, ("first", "second"), strict=True):
        with within(line.name or f"the {which} army"):
            armies.append(units_of(line, heads_a_unit(lines), types, library))
    units = stationed(armies, region)
    hand_out(wish.players, units[: len(armies[0])])
    sides = [
        {"id": key, "name": line.name} for key, line in zip((PARTY, ENEMY), lines, strict=True) if line.name
    ]
    name = wish.name or f"The battle of the {region['name'].lower()}"
    return {"mode": "locations"} | region | {"name": name, "sides": sides, "units": units}
