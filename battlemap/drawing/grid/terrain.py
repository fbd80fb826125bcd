"""Drawing the field as a map. Scene coordinates are feet."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import groupby, pairwise
from math import ceil, cos, floor, hypot, radians, sin
from typing import Any, TypeVar

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainterPath

from battlemap.drawing.grid.contours import Contour, Corner, curve_near, outline, relaxed, trace
from battlemap.drawing.grid.scenery import paint_scenery
from battlemap.drawing.ink import Ink, pen, width_of
from battlemap.drawing.palette import CREAM, INK, PAPER, Colour, faded, mix
from battlemap.rules.grid.model.geometry import SPAN, SQUARE_FEET
from battlemap.rules.grid.model.terrain import Battlefield, Going, Ground, Look, Row

T = TypeVar("T")

# Shapes are carried this many squares past the map's edge, so that they run off it unrounded.
_BLEED = 4
_MOST_CONTOURS = 8
# Painted terrain is a rule, so it shows; but the GM's picture shows through it.
_OVER_A_PICTURE = 0.5
_FURROWS_ACROSS = [QLineF(0, y, 76, y) for y in range(7, 56, 7)]
_FURROWS_DOWN = [QLineF(x, 0, x, 56) for x in range(7, 76, 7)]
_WET = (Look.WATER, Look.FORD, Look.BRIDGE)
_WASHES = {
    Look.SCRUB: "#D6D0A0",
    Look.MARSH: "#C3CDAA",
    Look.RUBBLE: "#D5CDB8",
    Look.HOUSES: "#E3D5B0",
    Look.ROCKS: "#A9A293",
    Look.WOODS: "#8FA56B",
}


@dataclass(frozen=True)
class _Hill:
    height: int
    outlines: list[Contour]
    summits: list[tuple[float, float]]


class TerrainArt:
    paper = PAPER

    def __init__(self, field: Battlefield, earlier: "TerrainArt | None" = None) -> None:
        """Trace the field's shapes, reusing those of the `earlier` art that have not changed."""
        self.field = field
        self._known: dict[Hashable, Any] = {}
        self._earlier = earlier._known if earlier else {}
        self.bounds = QRectF(0, 0, field.width * SQUARE_FEET, field.height * SQUARE_FEET)
        self._passes = 14 if sum(map(len, field.rows)) < 20_000 else 1
        looks = {ground.look for ground in field.grounds}
        self._washes = {look: self._outlines(self._look(look)) for look in _WASHES if look in looks}
        self._water = self._outlines(self._look(*_WET) if looks & {Look.WATER, Look.FORD} else [])
        self._ford = self._outlines(self._grown(self._look(Look.FORD), self._look(*_WET, within=False)))
        self._road = self._outlines(self._grown(self._look(Look.ROAD), self._look(*_WET)))
        self._crops = self._square_cut(self._look(Look.CROPS))
        self._bridges = [outline([loop]) for loop in self._traced(self._look(Look.BRIDGE))]
        heights = sorted({ground.height for ground in field.grounds} - {0}, key=abs)
        self._hills = [self._hill(height) for height in heights[:: ceil(len(heights) / _MOST_CONTOURS) or 1]]
        # Ground whose rule is not its look's usual one is hatched, so that the picture does not mislead.
        odd = self._rows(lambda g: g.kind is not g.look.going and g.kind is not Going.OPEN)
        self._odd = self._square_cut(odd)
        self._earlier = {}

    def _cached(self, key: Hashable, make: Callable[[], T]) -> T:
        found: T | None = self._known.get(key, self._earlier.get(key))
        self._known[key] = found = make() if found is None else found
        return found

    def changed_from(self, earlier: "TerrainArt") -> QRectF:
        """Return the part of the map that is drawn differently from the `earlier` art."""
        new, old = self.field, earlier.field

        def overall(art: TerrainArt) -> object:
            return art.bounds, art._passes, art._bridges, art.field.labels, [h.height for h in art._hills]

        if (
            overall(self) != overall(earlier)
            or new.grounds[: len(old.grounds)] != old.grounds[: len(new.grounds)]
        ):
            return self.bounds
        area = QRectF()
        for y, (row, was) in enumerate(zip(new.rows, old.rows, strict=True)):
            if row != was:
                left, right = (_common_start(row[::way], was[::way]) for way in (1, -1))
                area |= QRectF(left, y, new.width - left - right, 1)
        # Smoothing moves an outline for as many squares as it makes passes.
        area = area.adjusted(*(n * (self._passes + 6) for n in (-1, -1, 1, 1)))
        area = QRectF(area.topLeft() * SQUARE_FEET, area.size() * SQUARE_FEET)
        for hill, was_hill in zip(self._hills, earlier._hills, strict=True):
            for summit in {*hill.summits} ^ {*was_hill.summits}:
                area |= QRectF(-60, -30, 120, 60).translated(*summit)
        return area & self.bounds

    def _rows(self, wanted: Callable[[Ground], bool]) -> list[int]:
        digits = ["1" if wanted(ground) else "0" for ground in self.field.grounds]
        if "1" not in digits:
            return []
        bits = self._cached(("rows", *digits), dict[Row, int])
        for row in self.field.rows:
            if row not in bits:
                text = "".join([digits[index] * n for n, index in reversed(row)])
                bits[row] = int(text[0] * _BLEED + text + text[-1] * _BLEED, 2)
        rows = [bits[row] for row in self.field.rows]
        return rows[:1] * _BLEED + rows + rows[-1:] * _BLEED

    def _look(self, *looks: Look, within: bool = True) -> list[int]:
        return self._rows(lambda ground: (ground.look in looks) is within)

    @staticmethod
    def _grown(rows: list[int], into: list[int]) -> list[int]:
        """Add to the squares of `rows` those of `into` that they touch."""
        if not rows or not into:
            return rows
        wide = [0, *(row | row << 1 | row >> 1 for row in rows), 0]
        return [row | (wide[y] | wide[y + 1] | wide[y + 2]) & into[y] for y, row in enumerate(rows)]

    def _traced(self, rows: list[int]) -> list[tuple[Corner, ...]]:
        """Trace the loops round the squares, one band of rows at a time, as no loop crosses an empty row."""
        loops, top = [], -_BLEED
        for filled, run in groupby(rows, bool):
            band = tuple(run)
            if filled:
                loops += self._cached((band, top), partial(trace, band, -_BLEED, top))
            top += len(band)
        return loops

    def _square_cut(self, rows: list[int]) -> QPainterPath:
        return self._cached(("cut", *rows), lambda: outline(self._traced(rows)))

    def _outlines(self, rows: list[int]) -> list[Contour]:
        def smooth() -> list[Contour]:
            return [_smoothed(loop, self._passes) for loop in self._traced(rows)]

        return self._cached(("outlines", self._passes, *rows), smooth)

    def _hill(self, height: int) -> _Hill:
        outlines = self._outlines(self._rows(lambda ground: ground.height / height >= 1))
        summits = [
            spot for each in outlines if len(each.loop) > 16 and (spot := self._height_mark(each, height))
        ]
        return _Hill(height, outlines, summits)

    def _height_mark(self, contour: Contour, height: int) -> tuple[float, float] | None:
        """Find where to write a hill's height: just inside its southern end, or else its northern."""
        for (x, y), inward in zip(contour.ends, (-26, 26), strict=True):
            square = (floor(x / SQUARE_FEET), floor((y + inward) / SQUARE_FEET))
            if self.field.holds(square) and self.field[square].height == height:
                return x, y + inward
        return None

    def paint(self, ink: Ink, area: QRectF, zoom: float, *, pictured: bool) -> None:
        """Draw what lies in `area`, over the GM's picture if the map is `pictured`."""
        opacity = _OVER_A_PICTURE if pictured else 1
        with ink.aside(opacity=opacity):
            self.paint_land(ink, area)
        # A picture may be dark or light, so its grid is both.
        for colour, weight in ((CREAM, 1.6), (INK, 1.8)) if pictured else ((INK, 1),):
            self._paint_grid(ink, area, zoom, colour, weight)
        with ink.aside(opacity=opacity):
            self._paint_bridges(ink, area)
            self._paint_hatching(ink, area)
            if zoom * SQUARE_FEET >= 5:
                near = area.adjusted(-25, -25, 25, 25) & self.bounds
                columns, rows = _span(near.left(), near.right()), _span(near.top(), near.bottom())
                paint_scenery(ink, self.field, columns, rows, grass=not pictured)
        self._paint_names(ink, area)

    def paint_land(self, ink: Ink, area: QRectF) -> None:
        self._paint_hills(ink, area)
        self._paint_crops(ink, area)
        for look, shape in self._washes.items():
            ink.shape(curve_near(shape, area, 16), _WASHES[look], pen(faded(_WASHES[look], 0.4), 16))
        road = curve_near(self._road, area, 21)
        if not road.isEmpty():
            _banded(ink, road, "#E2CB98", [(faded("#B99B62", 0.55), 21), ("#E2CB98", 19)])
            ink.shape(road, None, pen("#B0935C", 1.5))
        self._paint_water(ink, area)

    def _paint_hills(self, ink: Ink, area: QRectF) -> None:
        near = area.adjusted(-12, -12, 12, 12)
        for level, hill in enumerate(self._hills):
            tint = mix("#E2D4A4", "#C4A465", min(1, level / 4)) if hill.height > 0 else QColor("#D5D0B4")
            if not (shape := curve_near(hill.outlines, area, 24)).isEmpty():
                ink.shape(shape, tint, pen("#A38B55", 1.2))
                hachures = [
                    line
                    for each in hill.outlines
                    if each.bounds.intersects(near)
                    for line in _hachures(each, hill.height)
                    if near.contains(line.p1())
                ]
                ink.lines(hachures, pen(faded("#8C7440", 0.6), 0.9))

    def _paint_crops(self, ink: Ink, area: QRectF) -> None:
        if not self._crops.intersects(area):
            return
        with ink.inside(self._crops):
            near = area & self._crops.boundingRect()
            for x in range(floor(near.left() / 80), ceil(near.right() / 80)):
                for y in range(floor(near.top() / 60), ceil(near.bottom() / 60)):
                    plot = QRectF(x * 80 + 2, y * 60 + 2, 76, 56)
                    ink.box(plot, ("#DBD59C", "#E3D3A0", "#CFD09A")[(x * 2 + y) % 3], 0, pen("#B5A970", 1))
                    furrows = _FURROWS_ACROSS if (x + y) % 2 else _FURROWS_DOWN
                    ink.lines(
                        (f.translated(plot.topLeft()) for f in furrows), pen(faded("#A39A5C", 0.5), 0.9)
                    )

    def _paint_water(self, ink: Ink, area: QRectF) -> None:
        water, ford = curve_near(self._water, area, 72), curve_near(self._ford, area, 44)
        if water.isEmpty():
            return
        ink.shape(water, None, pen(faded("#B9BC92", 0.6), 15))
        _banded(ink, water, "#7FABBA", [("#8BB4BF", 72), ("#9CC0C6", 34)])
        with ink.inside(water):
            for width in (44, 28, 12):
                ink.shape(ford, faded("#CBDDD2", 0.5), pen(faded("#CBDDD2", 0.22), width))
        ink.shape(water, None, pen("#5C8490", 1.7))

    def _paint_bridges(self, ink: Ink, area: QRectF) -> None:
        for bridge in self._bridges:
            deck = bridge.boundingRect()
            if not deck.adjusted(-9, -9, 9, 9).intersects(area):
                continue
            ink.shape(bridge.translated(3, 5), faded(INK, 0.25))
            ink.shape(bridge, "#C9AB78", pen("#6E5433", 1.5))
            breadth, length = sorted((deck.width(), deck.height()))
            with ink.inside(bridge):
                ink.painter.translate(deck.center())
                ink.painter.rotate(0 if deck.width() == length else 90)
                first = QLineF(-length / 2, -breadth / 2, -length / 2, breadth / 2)
                planks = (first.translated(n, 0) for n in range(0, int(length), 10))
                ink.lines(planks, pen(faded("#6E5433", 0.45), 0.9))
                for edge in (-breadth / 2, breadth / 2 - 7):
                    ink.box(QRectF(-length / 2, edge, length, 7), "#8B6B41", 0, pen("#5A4327", 1))

    def _paint_hatching(self, ink: Ink, area: QRectF) -> None:
        if self._odd.intersects(area):
            top, bottom = area.top(), area.bottom()
            sums = range(floor((area.left() + top) / 10) * 10, ceil(area.right() + bottom), 10)
            with ink.inside(self._odd):
                ink.lines([QLineF(n - top, top, n - bottom, bottom) for n in sums], pen(faded(INK, 0.3), 1.2))

    def _paint_grid(self, ink: Ink, area: QRectF, zoom: float, colour: str, weight: float) -> None:
        for every, strength in ((1, 0.075), (SPAN, 0.07)):
            gap = every * SQUARE_FEET
            alpha = weight * strength * min(1.4, (gap * zoom - 4) / 8)
            if alpha > 0:
                xs = range(ceil(area.left() / gap) * gap, floor(area.right()) + 1, gap)
                ys = range(ceil(area.top() / gap) * gap, floor(area.bottom()) + 1, gap)
                lines = [QLineF(x, area.top() - 9, x, area.bottom() + 9) for x in xs]
                lines += [QLineF(area.left() - 9, y, area.right() + 9, y) for y in ys]
                ink.lines(lines, pen(faded(colour, alpha), 1 / zoom))

    def _paint_names(self, ink: Ink, area: QRectF) -> None:
        names = [
            (f"{hill.height} ft", x, y, 0, 19, "#6E5A2E") for hill in self._hills for x, y in hill.summits
        ]
        for label in self.field.labels:
            colour = "#2F5866" if self.field[label.at].look in _WET else "#4A3F28"
            x, y = ((each + 0.5) * SQUARE_FEET for each in label.at)
            names.append((label.text, x, y, label.angle, 28, colour))
        for text, x, y, angle, size, colour in names:
            half = width_of(text, size, "italic") / 2
            across, down = (size + half * abs(part(radians(angle))) for part in (cos, sin))
            if area.adjusted(-across, -down, across, down).contains(x, y):
                with ink.aside(x, y, angle=angle):
                    ink.haloed(text, size, colour, faded(PAPER, 0.75), "italic")


@lru_cache(maxsize=4096)
def _smoothed(corners: tuple[Corner, ...], passes: int) -> Contour:
    return Contour(relaxed(corners, passes))


def _common_start(row: Row, other: Row) -> int:
    """Count the squares at the start of two rows that are alike."""
    squares = 0
    for (length, ground), (other_length, other_ground) in zip(row, other, strict=False):
        if ground == other_ground:
            squares += min(length, other_length)
        if (length, ground) != (other_length, other_ground):
            break
    return squares


def _span(low: float, high: float) -> range:
    return range(floor(low / SQUARE_FEET), ceil(high / SQUARE_FEET))


def _banded(ink: Ink, shape: QPainterPath, fill: str, bands: list[tuple[Colour, float]]) -> None:
    """Fill a shape, with bands that follow its edge on the inside."""
    ink.shape(shape, fill)
    with ink.inside(shape):
        for colour, width in bands:
            ink.shape(shape, None, pen(colour, width))


@lru_cache(maxsize=2048)
def _hachures(contour: Contour, height: int) -> list[QLineF]:
    """Return the short strokes that run downhill from a contour."""
    strokes, loop = [], contour.loop
    for (x0, y0), (x1, y1) in pairwise([*loop, loop[0]]):
        length = hypot(x1 - x0, y1 - y0) or 1
        east, south = (y1 - y0) / length, (x0 - x1) / length
        for share, reach in ((0.25, 11), (0.75, 6.5)):
            x, y, out = x0 + (x1 - x0) * share, y0 + (y1 - y0) * share, reach if height > 0 else -reach
            strokes.append(QLineF(x, y, x + east * out, y + south * out))
    return strokes
