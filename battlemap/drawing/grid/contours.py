"""Outlines of sets of squares, square-cornered or smoothed."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from operator import itemgetter

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF

from battlemap.rules.grid.model.geometry import SQUARE_FEET

Corner = tuple[int, int]
Loop = list[tuple[float, float]]


def _bits(mask: int) -> Iterator[int]:
    while mask:
        low = mask & -mask
        yield low.bit_length() - 1
        mask ^= low


def trace(rows: Sequence[int], left: int = 0, top: int = 0) -> list[tuple[Corner, ...]]:
    """Trace the loops round the set bits of `rows`, corner by corner, with the inside on the right."""
    onward: dict[Corner, list[Corner]] = {}
    for y, (above, row) in enumerate(pairwise([0, *rows, 0])):
        for x in _bits(row & ~above):
            onward.setdefault((x, y), []).append((x + 1, y))
        for x in _bits(above & ~row):
            onward.setdefault((x + 1, y), []).append((x, y))
        for x in _bits(row & ~(row << 1)):
            onward.setdefault((x, y + 1), []).append((x, y))
        for x in _bits(row & ~(row >> 1)):
            onward.setdefault((x + 1, y), []).append((x + 1, y + 1))
    loops = []
    for start, ways in onward.items():
        while ways:
            loop, corner = [start], ways.pop()
            while corner != start:
                loop.append(corner)
                corner = onward[corner].pop()
            loops.append(tuple((x + left, y + top) for x, y in loop))
    return loops


def outline(loops: Sequence[Sequence[Corner]]) -> QPainterPath:
    path = QPainterPath()
    for loop in loops:
        around = zip([loop[-1], *loop], loop, [*loop[1:], loop[0]], strict=False)
        bends = [here for before, here, after in around if before[0] != after[0] and before[1] != after[1]]
        path.addPolygon(QPolygonF([QPointF(x * SQUARE_FEET, y * SQUARE_FEET) for x, y in bends]))
        path.closeSubpath()
    return path


def relaxed(loop: Sequence[Corner], passes: int) -> Loop:
    """Smooth a loop of corners, and return it in feet.

    No point moves by more than half a square, so the drawing agrees with the rules about a square's centre.
    """
    slack = 0.5 if len(loop) > 24 else 0.12
    axes = []
    for axis in (0, 1):
        values = anchors = [(a[axis] + b[axis]) / 2 for a, b in pairwise([*loop, loop[0]])]
        for _ in range(passes):
            near = zip([values[-1], *values], values, [*values[1:], values[0]], anchors, strict=False)
            values = [min(max((a + b + c) / 3, anchor - slack), anchor + slack) for a, b, c, anchor in near]
        axes.append([value * SQUARE_FEET for value in values])
    return list(zip(*axes, strict=True))


class Contour:
    """A smoothed loop, with its southern and northern ends."""

    def __init__(self, loop: Loop) -> None:
        self.loop, self.bounds = loop, QPolygonF([QPointF(*point) for point in loop]).boundingRect()
        self.ends = max(loop, key=itemgetter(1)), min(loop, key=itemgetter(1))


def curve_near(contours: Sequence[Contour], area: QRectF, stroke: float) -> QPainterPath:
    """Return a path that looks like the contours within `area`, filled or stroked up to `stroke` wide.

    Qt strokes all of a path however little shows, so each tile cuts its own.
    """
    out = stroke / 2 + SQUARE_FEET
    area, path = area.adjusted(-out, -out, out, out), QPainterPath()
    for loop in (_cut_short(each.loop, area) for each in contours if each.bounds.intersects(area)):
        path.moveTo((loop[-1][0] + loop[0][0]) / 2, (loop[-1][1] + loop[0][1]) / 2)
        for (x, y), (next_x, next_y) in pairwise([*loop, loop[0]]):
            path.quadTo(x, y, (x + next_x) / 2, (y + next_y) / 2)
        path.closeSubpath()
    return path


def _cut_short(loop: Loop, area: QRectF) -> Loop:
    """Shorten each run of the loop's points outside `area` to the two at either end."""
    left, top, right, bottom = area.left(), area.top(), area.right(), area.bottom()
    kept: Loop = []
    for beyond, points in groupby(loop, lambda p: (p[0] < left, p[0] > right, p[1] < top, p[1] > bottom)):
        run = list(points)
        kept += run[:2] + run[-2:] if any(beyond) and len(run) > 4 else run
    return kept


def region(ground: tuple[tuple[int, ...], int, int]) -> QPainterPath:
    """Return the outline of rows of squares, which are given with the square of their first bit."""
    return outline(trace(*ground))
