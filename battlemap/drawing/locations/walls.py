"""Where walls run: through their gates, and round what they guard."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from battlemap.drawing.locations.features import LAND, SHORES, WET, WORKS, Feature
from battlemap.drawing.locations.sites import Line, Site, along, groups, middle, rounded, unit

_OUTDOORS = (LAND | WET | {Feature.CAMP, Feature.FARM, Feature.BANK}) - {Feature.CAVE, Feature.HARBOUR}
_INDOORS = frozenset({Feature.HOUSES, Feature.TEMPLE, Feature.CASTLE})


@dataclass(frozen=True)
class Wall:
    # It ends where it began, unless it only bars the way.
    line: Line
    sites: Sequence[Site]
    # Whether it holds streets, or only a castle's yard.
    town: bool = False


def _hull(points: Line) -> Line:
    hull, ordered = Line(), sorted(points, key=lambda point: (point.real, point.imag))
    for half in (ordered, ordered[::-1]):
        base = len(hull)
        for point in half:
            while len(hull) - base > 1 and along(point - hull[-2], (hull[-1] - hull[-2]) * 1j) <= 0:
                hull.pop()
            hull.append(point)
        hull.pop()
    return hull


def _ring(inside: Sequence[Site], on_it: Sequence[Site], room: float) -> Line:
    """Return a closed line that passes through some places, and leaves `room` round the others."""
    centre = middle(inside)
    # A wall comes down to its harbour, and does not wade round it.
    on_it = [*on_it, *(each for each in inside if each.features & SHORES)]
    points, inside = (
        [each.at for each in on_it],
        [each for each in inside if not each.features & SHORES] or inside,
    )
    for site in inside:
        x, y = site.half.real + room, site.half.imag + room
        corners = (complex(x, y - room), complex(x - room, y))
        points += [
            site.at + complex(c.real * i, c.imag * j) for c in corners for i in (1, -1) for j in (1, -1)
        ]
    for site in on_it:
        # Shoulders, so that the wall shows on both sides of the place.
        out = unit(site.at - centre)
        points += [site.at - out * 70 + way * (site.edge(way) + 70) for way in (out * 1j, out * -1j)]
    ring = _hull(points)
    ring.append(ring[0])
    for at in (each.at for each in on_it if each.at not in ring):
        detours = [abs(a - at) + abs(at - b) - abs(a - b) for a, b in pairwise(ring)]
        ring.insert(detours.index(min(detours)) + 1, at)
    return ring


def _barrier(works: Sequence[Site]) -> Line:
    """Return a line through walls and gates that have nothing to go round."""
    way = works[0].across(each for each in works[0].neighbours if each not in works)
    line = sorted((each.at for each in works), key=lambda point: along(point, way))
    return [line[0] - way * 560, *line, line[-1] + way * 560]


def _outdoors(site: Site) -> bool:
    return bool(site.features & _OUTDOORS and not site.features & _INDOORS)


def _guarded(group: Sequence[Site]) -> list[Site]:
    """Return those that lie within the walls, of a group of places that no wall divides."""
    built = [each for each in group if each.features & _INDOORS]
    if any(Feature.CAMP in each.features for each in group):
        # The besiegers have a way in, or else this is their side of the wall.
        if not any(Feature.CASTLE in each.features for each in group):
            return []
    elif len(built) > sum(map(_outdoors, group)):
        return [each for each in group if not _outdoors(each)]
    return built if any(Feature.CASTLE in each.features for each in group) else []


def walls(sites: Sequence[Site], *, walled: bool, town: bool) -> list[Wall]:
    """Return the walls of a battlefield. One that is `walled` has a ring even if it names no wall."""
    works = [each for each in sites if each.features & WORKS]
    rest = [each for each in sites if each not in works]
    inside = [each for group in groups(rest) for each in _guarded(group)] if works else []
    if walled and (inside := inside or [each for each in rest if not _outdoors(each)]):
        return [Wall(_ring(inside, works, 52), [*inside, *works], town)]
    found = []
    for group in groups([*inside, *works]):
        own, held = [each for each in group if each in works], [each for each in group if each not in works]
        if own:
            streets = any(Feature.HOUSES in each.features for each in held)
            found.append(Wall(_ring(held, own, 52) if held else _barrier(own), group, streets))
    ringed = {each for wall in found for each in wall.sites}
    return found + lone_walls([each for each in rest if each not in ringed], 52)


def lone_walls(sites: Sequence[Site], room: float) -> list[Wall]:
    """Return a wall round each of these places that is a whole castle or town by itself."""
    return [
        Wall(_ring([each], [], room), [each], Feature.GATE in each.features)
        for each in sites
        if each.features & {Feature.CASTLE, Feature.GATE}
    ]


def moat(sites: Sequence[Site], found: Sequence[Wall]) -> tuple[Line, list[Site]]:
    """Return the course of any moat, which goes round the nearest wall, and the places that lie on it."""
    ditches = [each for each in sites if Feature.MOAT in each.features]
    if not ditches or not found:
        return [], []
    wall = min(found, key=lambda wall: abs(middle(wall.sites) - ditches[0].at))
    ditches += [
        each
        for each in sites
        if each.features & {Feature.BRIDGE, Feature.CAUSEWAY} and {*each.neighbours} & {*wall.sites}
    ]
    return rounded(_ring(wall.sites, ditches, 190), 2), ditches
