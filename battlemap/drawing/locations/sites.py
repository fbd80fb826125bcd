"""The places of a map as the landscape sees them, and the geometry that its parts share."""

from cmath import phase, rect
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import ceil, hypot

from battlemap.drawing.locations.features import Feature, features_of, is_broken
from battlemap.rules.locations.model.region import Region

# Points and directions are complex numbers, x + yj, so multiplying by 1j turns a right angle.
Line = list[complex]


@dataclass(eq=False)
class Site:
    at: complex
    # From the middle to the corner of what is drawn over the place.
    half: complex
    features: frozenset[Feature]
    broken: bool = False
    neighbours: list["Site"] = field(default_factory=list)

    def gap(self, point: complex) -> float:
        """Return how far a point is from the edge of what is drawn over the place."""
        away = point - self.at
        return hypot(max(0, abs(away.real) - self.half.real), max(0, abs(away.imag) - self.half.imag))

    def edge(self, way: complex) -> float:
        """Return how far it is from the middle to the edge, in a direction."""
        return 1 / max(abs(way.real) / self.half.real, abs(way.imag) / self.half.imag)

    def extent(self, way: complex) -> float:
        """Return how far the farthest corner lies in a direction."""
        return abs(way.real) * self.half.real + abs(way.imag) * self.half.imag

    def across(self, others: Iterable["Site"]) -> complex:
        """Return the direction that cuts across the ways from here to the others."""
        # Squaring doubles each angle, so that opposite ways add up where they would cancel.
        total = sum(unit(each.at - self.at) ** 2 for each in others)
        return 1j * rect(1, phase(total) / 2) if abs(total) > 0.01 else 1j


def sites_of(region: Region, half: complex) -> list[Site]:
    sites = {
        key: Site(complex(*each.position), half, features_of(each), is_broken(each.name))
        for key, each in region.locations.items()
    }
    for one, other in (route.between for route in region.routes):
        sites[one].neighbours.append(sites[other])
        sites[other].neighbours.append(sites[one])
    return list(sites.values())


def groups(sites: Sequence[Site]) -> list[list[Site]]:
    """Divide the sites into those that routes join, without passing through any other."""
    left, found = dict.fromkeys(sites), []
    while left:
        group = [left.popitem()[0]]
        for site in group:
            for other in site.neighbours:
                if other in left:
                    del left[other]
                    group.append(other)
        found.append(group)
    return found


def middle(sites: Sequence[Site]) -> complex:
    return sum(each.at for each in sites) / max(1, len(sites))


def unit(way: complex) -> complex:
    return way / abs(way) if way else 1


def along(point: complex, way: complex) -> float:
    """Return how far a point lies in a direction."""
    return (point * way.conjugate()).real


def stepped(line: Sequence[complex], step: float) -> Line:
    """Return points along a line, its corners among them, that are at most `step` apart."""
    points = []
    for start, end in pairwise(line):
        count = ceil(abs(end - start) / step)
        points += [start + (end - start) * n / count for n in range(count)]
    return [*points, *line[-1:]]


def rounded(line: Line, passes: int) -> Line:
    """Cut a line's corners. One that ends where it began stays closed."""
    for _ in range(passes):
        cut = [a + (b - a) * share for a, b in pairwise(line) for share in (0.25, 0.75)]
        line = [*cut, cut[0]] if line[0] == line[-1] else [line[0], *cut, line[-1]]
    return line
