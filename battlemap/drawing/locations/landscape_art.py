"""Drawing a landscape: the grid's ground, with trees, tents, peaks, bridges and walls upon it."""

from cmath import phase
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from math import degrees
from random import Random

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainterPath

from battlemap.drawing import scenery
from battlemap.drawing.grid.terrain import TerrainArt
from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.locations.features import Feature
from battlemap.drawing.locations.landscape import WATERS, Landscape, Square
from battlemap.drawing.locations.sites import Line, middle, stepped, unit
from battlemap.drawing.palette import PAPER, faded
from battlemap.rules.grid.model.geometry import SQUARE_FEET

F = Feature
Piece = Callable[[Ink, float, float, Random], None]
# For each cover: what stands on it, and on what share of its squares.
_PIECES: dict[Feature | None, tuple[Piece, float]] = {
    F.WOODS: (scenery.tree, 0.8),
    F.MARSH: (scenery.reeds, 0.45),
    F.GATE: (scenery.house, 0.85),
    F.HOUSES: (scenery.house, 0.6),
    F.TEMPLE: (scenery.house, 0.35),
    F.FARM: (scenery.house, 0.5),
    F.CASTLE: (scenery.house, 0.22),
    F.CAMP: (scenery.tent, 0.7),
    F.RUINS: (scenery.stone, 0.8),
    F.CAVE: (scenery.crag, 0.45),
    F.PEAKS: (scenery.peak, 0.95),
    F.HILLS: (scenery.mound, 0.6),
    F.CLIFFS: (scenery.bush, 0.07),
    F.PASS: (scenery.stone, 0.12),
    F.DUNES: (scenery.dune, 0.14),
    F.FORD: (scenery.pebble, 1),
    F.BEACH: (scenery.wave, 0.07),
}
# These need more than a square, so they stand on every other one.
_LARGE = (scenery.house, scenery.tent, scenery.peak, scenery.crag)
_SEEN_FROM = 0.12


def _point(at: complex) -> QPointF:
    return QPointF(at.real, at.imag)


def _traced(path: QPainterPath, step: float) -> Line:
    count = max(2, min(60, round(path.length() / step)))
    return [complex(p.x(), p.y()) for p in (path.pointAtPercent(n / count) for n in range(count + 1))]


class LandscapeArt:
    def __init__(self, land: Landscape, roads: Iterable[tuple[QPainterPath, bool]]) -> None:
        """Lay out what stands on the land. Each road comes with whether it is good enough to have bridges."""
        self.land, self._ground = land, TerrainArt(land.field())
        self._scale = land.side / SQUARE_FEET
        # The squares that are left bare, and each bridge and boat with the way that it points.
        self._bare: set[Square] = set()
        self.bridges: list[tuple[complex, complex]] = []
        for path, bridged in roads:
            line = _traced(path, land.side / 2)
            self._clear(line, 18)
            self.bridges += self._spans(line) if bridged else []
        for wall in land.walls:
            self._clear(stepped(wall.line, land.side / 2), 28)
        for site in land.sites:
            inner = site.half - (80 + 30j)
            self._bare.update(square for square, _ in land.within(site.at - inner, site.at + inner))
        self.bridges += self._own_bridges(broken=False)
        self.broken_bridges = list(self._own_bridges(broken=True))
        self._boats = list(self._moorings())

    def _clear(self, line: Line, room: float) -> None:
        self._bare.update(self.land.square(at + way * room) for at in line for way in (1, -1, 1j, -1j))

    def _spans(self, road: Line) -> list[tuple[complex, complex]]:
        """Return a bridge for where a road crosses the river, away from any place."""
        land = self.land
        wet = [n for n, point in enumerate(road) if land.cover.get(land.square(point)) is F.RIVER]
        if not wet or wet[-1] - wet[0] > 10 or any(not s.gap(road[wet[0]]) for s in land.sites):
            return []
        return [((road[wet[0]] + road[wet[-1]]) / 2, unit(road[wet[-1]] - road[wet[0] - 1]))]

    def _own_bridges(self, *, broken: bool) -> Iterator[tuple[complex, complex]]:
        """Yield a bridge beside each place that is one, since the place itself hides the water."""
        land = self.land
        for sites, course in ((land.crossings, land.river), (land.on_moat, land.moat)):
            steps, centre = list(pairwise(stepped(course, 14))), middle(land.sites)
            for site in (
                each for each in sites if each.features & {F.BRIDGE, F.CAUSEWAY} and each.broken == broken
            ):
                if beside := [(a, b) for a, b in steps if abs(a - site.at) < 400 and 46 < site.gap(a) < 62]:
                    at, onward = min(
                        beside, key=lambda pair: (land.square(pair[0]) in self._bare, abs(pair[0] - centre))
                    )
                    yield at, 1j * unit(onward - at)

    def _moorings(self) -> Iterator[tuple[complex, complex]]:
        for sea in self.land.seas:
            for site in (each for each in sea.shores if each.features & {F.HARBOUR, F.CAMP}):
                for aside, out in ((-130, 78), (-10, 104), (120, 84)):
                    at = site.at + sea.way * (site.extent(sea.way) + out + aside * 1j)
                    if self.land.cover.get(self.land.square(at)) is F.BEACH:
                        yield at, sea.way * unit(0.5 + aside / 400 + 1j)

    def paint(self, ink: Ink, area: QRectF, zoom: float) -> None:
        origin, scale = _point(self.land.origin), self._scale
        with ink.aside(origin.x(), origin.y(), scale=scale):
            self._ground.paint_land(ink, QRectF((area.topLeft() - origin) / scale, area.size() / scale))
            if zoom > _SEEN_FROM:
                self._paint_pieces(ink, area)
        near = area.adjusted(-130, -130, 130, 130)
        spans = (scenery.bridge, self.bridges), (scenery.broken_bridge, self.broken_bridges)
        for paint, things in (*spans, (scenery.boat, self._boats)):
            for at, way in things:
                if near.contains(_point(at)):
                    with ink.aside(at.real, at.imag, angle=degrees(phase(way)), scale=2):
                        paint(ink)
        # A veil keeps the scenery from competing with the battle.
        ink.painter.fillRect(area.adjusted(-9, -9, 9, 9), faded(PAPER, 0.24))
        for wall in self.land.walls:
            _paint_wall(ink, wall.line, near)

    def _paint_pieces(self, ink: Ink, area: QRectF) -> None:
        """Draw the area's scenery. It depends on position alone, so every tile and export draws it alike."""
        land, luck, reach = self.land, Random(), self.land.side * (2 + 2j)
        corners = complex(area.left(), area.top()) - reach, complex(area.right(), area.bottom()) + reach
        for (x, y), at in land.within(*corners):
            piece, share = _PIECES.get(land.cover.get((x, y)), (scenery.tuft, 0.04))
            if (x, y) in self._bare or (piece in _LARGE and (x + y) % 2):
                continue
            if piece in (scenery.peak, scenery.mound) and (y % 2 or (x + y) % 4):
                continue
            if piece is scenery.tuft and land.cover.get((x, y)) in (*WATERS, F.FIELDS):
                continue
            seed = (round(at.real) * 73_856_093 ^ round(at.imag) * 19_349_663) * 2_654_435_761 >> 12
            if seed % 1000 < share * 1000:
                luck.seed(seed)
                east, south = luck.uniform(0.3, 0.7), luck.uniform(0.3, 0.7)
                piece(ink, (x + east) * SQUARE_FEET, (y + south) * SQUARE_FEET, luck)


def _paint_wall(ink: Ink, line: Sequence[complex], area: QRectF) -> None:
    stretches = [
        QLineF(_point(a), _point(b))
        for a, b in pairwise(line)
        if QRectF(_point(a), _point(b)).normalized().adjusted(-1, -1, 1, 1).intersects(area)
    ]
    for stone in (pen("#6B6558", 24), pen("#BDB7A8", 19), pen("#857E6F", 5, (0.6, 2.6))):
        ink.lines(stretches, stone)
    last = None
    for tower in stepped(line, 300) if stretches else ():
        if last is None or abs(tower - last) > 110:
            last = tower
            if area.contains(_point(tower)):
                ink.disc(_point(tower), 23, "#C8C2B3", pen("#6B6558", 2.5))
                ink.disc(_point(tower), 13, "#A9A293", pen("#857E6F", 1.5))
