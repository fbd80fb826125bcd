"""Where a river runs: through its bridges and fords, between its banks, and round every other place."""

from collections import Counter
from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from itertools import accumulate, combinations, pairwise, product
from math import inf, sin, sqrt

from battlemap.drawing.locations.features import Feature
from battlemap.drawing.locations.sites import Line, Site, along, middle, rounded, stepped, unit

# The course is searched for on a lattice, which is coarser on a large map.
_STEP, _MOST_POINTS, _MARGIN = 70, 1500, 480
_WAYS = [complex(x, y) for x, y in product((-1, 0, 1), repeat=2) if x or y]
MOST_CROSSINGS = 12
# A point on the river, the way that it flows there, and for how far on either side it runs straight.
Reach = tuple[complex, complex, float]


def _reaches(sites: Sequence[Site], crossings: Sequence[Site]) -> list[Reach]:
    banks = [each for each in sites if Feature.BANK in each.features][:MOST_CROSSINGS]
    reaches = []
    for site in crossings:
        flow = site.across([each for each in site.neighbours if each not in crossings] or banks)
        reaches.append((site.at, flow, site.edge(flow) + 100))
    if reaches or not banks:
        return reaches
    if len(banks) > 1:
        one, other = min(combinations(banks, 2), key=lambda pair: abs(pair[0].at - pair[1].at))
        return [((one.at + other.at) / 2, 1j * unit(other.at - one.at), 200)]
    out = unit(banks[0].at - middle(sites))
    return [(banks[0].at + out * (banks[0].extent(out) + 30), 1j * out, 200)]


def _downstream(reaches: list[Reach]) -> list[Reach]:
    """Put the reaches in order from one end, each flowing on from the one before."""
    centre = sum(at for at, _, _ in reaches) / len(reaches)
    left, chain = list(reaches), list[Reach]()
    at, flow, straight = max(left, key=lambda each: abs(each[0] - centre))
    onward = centre - at
    while True:
        left.remove((at, flow, straight))
        chain.append((at, flow if along(onward, flow) >= 0 else -flow, straight))
        if not left:
            return chain
        last = at + chain[-1][1] * straight
        at, flow, straight = min(left, key=lambda each: abs(each[0] - last))
        onward = at - last


class _Lattice:
    """The ground round the places, with what it costs a river to pass each point."""

    def __init__(self, sites: Sequence[Site], obstacles: Sequence[Line]) -> None:
        xs, ys = [each.at.real for each in sites], [each.at.imag for each in sites]
        width, height = max(xs) - min(xs) + 2 * _MARGIN, max(ys) - min(ys) + 2 * _MARGIN
        self.step = max(_STEP, sqrt(width * height / _MOST_POINTS))
        self._low = self.near(complex(min(xs) - _MARGIN, min(ys) - _MARGIN))
        self._high = self.near(complex(max(xs) + _MARGIN, max(ys) + _MARGIN))
        self._tolls = Counter[complex]()
        for site in sites:
            span = range(-round(400 / self.step), round(400 / self.step) + 1)
            for point in (self.near(site.at) + complex(x, y) for x, y in product(span, span)):
                gap = site.gap(point * self.step)
                self._tolls[point] += 60 if gap < 50 else 3 if gap < 130 else 0
        for line in obstacles:
            points = {
                self.near(point) for point in stepped(line, max(self.step, abs(line[0] - line[-1]) / 30))
            }
            self._tolls.update(dict.fromkeys({point + way for point in points for way in (0, 1, 1j)}, 9))

    def near(self, point: complex) -> complex:
        return complex(round(point.real / self.step), round(point.imag / self.step))

    def outside(self, point: complex) -> bool:
        return not (
            self._low.real < point.real < self._high.real and self._low.imag < point.imag < self._high.imag
        )

    def course(self, start: complex, left: Callable[[complex], float]) -> Line:
        """Return the cheapest way to where nothing is `left` to go, without its ends."""
        here = self.near(start)
        costs, before, queue = {here: 0.0}, dict[complex, complex](), [(0.0, here.real, here.imag)]
        while queue and left(here := complex(*heappop(queue)[1:])) > 0:
            for way in _WAYS:
                there = here + way
                toll = 20 if self.outside(there) else self._tolls[there]
                if (cost := costs[here] + abs(way) * (1 + toll)) < costs.get(there, inf):
                    costs[there], before[there] = cost, here
                    heappush(queue, (cost + left(there), there.real, there.imag))
        points = []
        while (here := before.get(here, here)) in before:
            points.append(here)
        # A river does not run into itself.
        self._tolls.update(dict.fromkeys({point + way for point in points for way in _WAYS}, 6))
        return [point * self.step for point in reversed(points)]

    def between(self, start: complex, end: complex) -> Line:
        goal = self.near(end)
        return self.course(start, lambda point: abs(point - goal))

    def away(self, start: complex, way: complex, beyond: float) -> Line:
        """Return a course that leaves the places on the side that `way` points to, and winds on `beyond`."""
        side = unit(way.real if abs(way.real) > abs(way.imag) else way.imag * 1j)
        edge = max(along(self._low, side), along(self._high, side))
        line = [start, *self.course(start, lambda point: max(0, edge - along(point, side)))]
        return line + [line[-1] + side * (n + 90j * sin(n / 230)) for n in range(140, round(beyond), 140)]


def _winding(line: Line, source: complex) -> Line:
    """Return the line with gentle bends in it, which keep their places about `source`."""
    line = stepped(line, 30)
    lengths = [0, *accumulate(abs(b - a) for a, b in pairwise(line))]
    start = lengths[min(range(len(line)), key=lambda n: abs(line[n] - source))]
    return [
        a + 1j * unit(b - a) * 42 * sin((length - start) / 125)
        for a, b, length in zip(line, line[3:], lengths, strict=False)
    ]


def river(sites: Sequence[Site], crossings: Sequence[Site], walls: Sequence[Line], beyond: float) -> Line:
    """Return the course of the river, or nothing if no place is named for one."""
    if not (reaches := _reaches(sites, crossings)):
        return []
    roads = [
        [a.at, b.at] for a in sites for b in a.neighbours if (a.at.real, a.at.imag) < (b.at.real, b.at.imag)
    ]
    lattice, line = _Lattice(sites, [*roads, *walls]), Line()
    for at, flow, straight in _downstream(reaches):
        enters = at - flow * straight
        if not line:
            line = lattice.away(enters, -flow, beyond)[::-1][::2]
        elif abs(enters - line[-1]) > 200:
            line += lattice.between(line[-1], enters)[1::2]
        line += [at - flow * straight * 0.6, at, at + flow * straight]
    return _winding(rounded(line + lattice.away(line[-1], flow, beyond)[2::2], 2), reaches[0][0])
