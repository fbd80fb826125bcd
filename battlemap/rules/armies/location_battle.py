"""A new location battle: a map from the templates, and armies by unit type."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import ceil

import networkx as nx

from battlemap.rules.armies.fields.location_maps import map_for
from battlemap.rules.armies.lines.doubts import require_understood
from battlemap.rules.armies.lines.entries import Entry
from battlemap.rules.armies.lines.lexicon import lexicon_of
from battlemap.rules.armies.lines.line import ArmyLine
from battlemap.rules.armies.lines.naming import names_for, stems_for
from battlemap.rules.armies.lines.troop_names import machine_named, on_shelf, troop_named
from battlemap.rules.armies.muster import MOST_COUNTED, is_ladders, require_a_count, shares, type_for
from battlemap.rules.armies.party.among_locations import with_party
from battlemap.rules.armies.sides import armies_of
from battlemap.rules.armies.wish import Wish
from battlemap.rules.core.errors import BadInput, within
from battlemap.rules.core.gm.preparing import filled
from battlemap.rules.core.gm.unit_names import UnitNamer
from battlemap.rules.core.names import Namer, fold
from battlemap.rules.core.schema import Library
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.unit_card import MOST_SPACE
from battlemap.rules.locations.model.state import ENEMY, PARTY

# The larger army has about this many units, as each is moved by hand.
_UNITS = 12
# The icons of the locations that besiegers must fight for.
_WORKS = ("wall", "gate", "castle")
_BAD_GROUND = ("very-difficult", "impassable")


def heads_a_unit(lines: Sequence[ArmyLine]) -> int:
    return max(MOST_SPACE, ceil(max(sum(entry.count for entry in line.entries) for line in lines) / _UNITS))


def units_of(
    line: ArmyLine, size: int, types: Mapping[str, Json], library: Library, taken: Iterable[str] = ()
) -> list[Json]:
    """Return a line's units, as yet without sides or places. `types` are by folded name.

    Their names are not among those `taken`, but their ids may be.
    """
    require_understood(line.entries, library, types)
    namer, lexicon = UnitNamer(taken), lexicon_of(library)
    # No rule of a location battle asks who has ladders.
    entries = [entry for entry in line.entries if not is_ladders(entry, lexicon)]
    return [unit for entry in entries for unit in _units(entry, size, types, library, namer)]


def _units(
    entry: Entry, size: int, types: Mapping[str, Json], library: Library, namer: UnitNamer
) -> list[Json]:
    lexicon, counted, machine = lexicon_of(library), entry.of == "bodies", None
    if found := on_shelf(types, entry.name):
        key = kind = fold(found["name"])
        counted = counted or (entry.of != "heads" and entry.count <= MOST_COUNTED)
    elif machine := machine_named(entry.name, library):
        key, kind, counted = "siege-battery", "machine", True
    else:
        troop = troop_named(entry.name, library)
        key, kind = type_for(troop), troop.what_it_is
    if counted and entry.count > MOST_COUNTED:
        raise BadInput(f"{entry}: each is a unit of its own, and the most is {MOST_COUNTED}")
    if not counted:
        require_a_count(entry, lexicon)
    heads = [0] * entry.count if counted else shares(entry.count, ceil(entry.count / size))
    many = not machine and key != "dragon" if counted else entry.count > len(heads)
    # Each dragon is a unit, and so is named in the singular.
    named = replace(entry, name=found["name"]) if found and not many else entry
    names = names_for(named, len(heads), kind, namer, lexicon, many=many)
    return [
        filled({"id": fold(stem)[:60], "name": name, "type": key, "count": count})
        for stem, name, count in zip(stems_for(entry, len(heads)), names, heads, strict=True)
    ]


def homelands(region: Json) -> tuple[list[str], list[str]]:
    """Divide the locations between the holders of the first and of the last, each with its front first.

    Each has those that are nearer to it, but the first has all walls and gates, and what lies behind them.
    Nobody starts in a mire or a sewer if there is better ground. Outer walls are listed twice, so that
    they get a double share of the defenders.
    """
    places = [each["id"] for each in region["locations"]]
    graph: nx.Graph[str] = nx.Graph(route["between"] for route in region.get("routes", ()))
    graph.add_nodes_from(places)
    ours, theirs = (nx.single_source_shortest_path_length(graph, home) for home in (places[0], places[-1]))
    works = {each["id"] for each in region["locations"] if each.get("icon") in _WORKS}
    # On a GM's own map, the last location may be the stronghold.
    outside = graph if places[-1] in works else graph.subgraph(set(places) - works)
    open_to_them = nx.node_connected_component(outside, places[-1])

    def nearer(own: Mapping[str, int], other: Mapping[str, int]) -> list[str]:
        return [place for place in own if own[place] < other.get(place, len(places))]

    held = nearer(ours, theirs)
    first = [place for place in ours if place in held or place not in open_to_them]
    last = [place for place in nearer(theirs, ours) if place in open_to_them]
    bad = {each["id"] for each in region["locations"] if each.get("terrain") in _BAD_GROUND} - works

    def front_first(own: Sequence[str], other: Mapping[str, int]) -> list[str]:
        return sorted(
            [place for place in own if place not in bad] or own, key=lambda place: other.get(place, 0)
        )

    first, last = front_first(first, theirs) or places[:1], front_first(last, ours) or places[-1:]
    return [place for place in first if place in works and place != places[0]] + first, last


def stationed(armies: Sequence[Sequence[Json]], region: Json) -> list[Json]:
    namer, units = Namer(), []
    for army, side, places in zip(armies, (PARTY, ENEMY), homelands(region), strict=True):
        for number, unit in enumerate(army):
            units.append(
                unit | {"id": namer.id_for(unit["id"]), "side": side, "at": places[number % len(places)]}
            )
    return units


def new_battle(wish: Wish, library: Library) -> Json:
    lines, region, armies = (
        armies_of(wish, library, library("unit_types")),
        map_for(wish.field, wish.seed, library),
        list[list[Json]](),
    )
    types = {key: dict(each) for key, each in library("unit_types").items()}
    for line, which in zip(lines, ("first", "second"), strict=True):
        with within(line.name or f"the {which} army"):
            taken = [unit["name"] for army in armies for unit in army]
            armies.append(units_of(line, heads_a_unit(lines), types, library, taken))
    units = stationed(armies, region)
    sides = [
        {"id": key, "name": line.name} for key, line in zip((PARTY, ENEMY), lines, strict=True) if line.name
    ]
    name = wish.name or f"The battle of the {region['name'].lower()}"
    scenario = {"mode": "locations"} | region | {"name": name, "sides": sides, "units": units}
    return with_party(scenario, wish.players, library)
