"""Areas, counted in cells of 5 ft: 16 to a square, and 400 to a unit."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import ceil, cos, floor, hypot, pi, sin, sqrt

from battlemap.rules.grid.definitions.spell import CELL_FEET
from battlemap.rules.grid.definitions.vocabulary import Shape
from battlemap.rules.grid.model.geometry import SQUARE_FEET, Box, Square

ACROSS = SQUARE_FEET // CELL_FEET
# So that a point on a boundary falls the same way, however the arithmetic rounds.
_HAIR = 1e-7
Point = tuple[float, float]
# A row of cells, and the span in feet within which their centres lie.
_Run = tuple[int, float, float]


@dataclass(frozen=True, slots=True)
class Area:
    """A spell's area. With a `source`, it starts at the edge of those squares and is aimed at `centres`."""

    shape: Shape
    size: int
    centres: tuple[Square, ...] = ()
    source: Box | None = None
    # Of a wall.
    depth: int = CELL_FEET


class Cells:
    """The cells of an area, as an integer for each row with a bit for each cell."""

    def __init__(self, runs: Iterable[_Run]) -> None:
        self._rows: dict[int, int] = {}
        whole = 0
        for row, west, east in runs:
            first, last = max(0, _first_cell(west)), _last_cell(east)
            if row >= 0 and first <= last:
                self._rows[row] = self._rows.get(row, 0) | (bits := (2 << last) - (1 << first))
                whole |= bits
        top, bottom = min(self._rows, default=0), max(self._rows, default=0)
        left, right = max(0, (whole & -whole).bit_length() - 1), max(0, whole.bit_length() - 1)
        self.box: Box = left // ACROSS, top // ACROSS, right // ACROSS, bottom // ACROSS

    def count(self, box: Box) -> int:
        """Return how many of the cells are in these squares."""
        left, top, right, bottom = max(0, box[0]), max(self.box[1], box[1]), box[2], min(self.box[3], box[3])
        if top > bottom or left > self.box[2] or right < self.box[0]:
            return 0
        mask, rows = (1 << ACROSS * (right + 1)) - (1 << ACROSS * left), self._rows
        return sum([(rows.get(y, 0) & mask).bit_count() for y in range(ACROSS * top, ACROSS * (bottom + 1))])

    def squares(self) -> list[Square]:
        """Return the squares of which it covers half or more."""
        left, top, right, bottom = self.box
        every = ((x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))
        return [at for at in every if 2 * self.count((*at, *at)) >= ACROSS**2]


def _first_cell(feet: float) -> int:
    return ceil(feet / CELL_FEET - 0.5 - _HAIR)


def _last_cell(feet: float) -> int:
    return floor(feet / CELL_FEET - 0.5 + _HAIR)


def _rows(top: float, bottom: float) -> Iterator[tuple[int, float]]:
    return ((row, (row + 0.5) * CELL_FEET) for row in range(_first_cell(top), _last_cell(bottom) + 1))


def middle(square: Square) -> Point:
    return (square[0] + 0.5) * SQUARE_FEET, (square[1] + 0.5) * SQUARE_FEET


def _in_feet(box: Box) -> tuple[float, float, float, float]:
    return box[0] * SQUARE_FEET, box[1] * SQUARE_FEET, (box[2] + 1) * SQUARE_FEET, (box[3] + 1) * SQUARE_FEET


def _way_out(source: Box, aim: Square) -> tuple[Point, Point]:
    """Return where the way from the middle of the squares to the aim leaves them, and its direction."""
    left, top, right, bottom = _in_feet(source)
    x, y = (left + right) / 2, (top + bottom) / 2
    east, south = middle(aim)[0] - x, middle(aim)[1] - y
    out, length = (right - x) / max(abs(east), abs(south)), hypot(east, south)
    return (x + east * out, y + south * out), (east / length, south / length)


def _cores(area: Area) -> list[tuple[float, float, float, float]]:
    """Return the rectangles, in feet, that a sphere's radius is measured from."""
    return [_in_feet(area.source)] if area.source else [(*middle(at), *middle(at)) for at in area.centres]


def _cubes(area: Area) -> list[list[Point]]:
    half, centres = area.size / 2, [middle(at) for at in area.centres]
    if area.source:
        (x, y), (east, south) = _way_out(area.source, area.centres[0])
        across = abs(east) > abs(south)
        way = half if (east if across else south) > 0 else -half
        centres = [(x + way, y) if across else (x, y + way)]
    corners = ((-half, -half), (half, -half), (half, half), (-half, half))
    return [[(x + east, y + south) for east, south in corners] for x, y in centres]


def _course(area: Area) -> tuple[Point, Point, float]:
    """Return the start, direction and length of a cone, a line or a wall."""
    if area.shape is not Shape.WALL and area.source:
        return *_way_out(area.source, area.centres[0]), area.size
    (x, y), end = middle(area.centres[0]), middle(area.centres[-1])
    apart = hypot(end[0] - x, end[1] - y)
    east, south = ((end[0] - x) / apart, (end[1] - y) / apart) if apart else (1, 0)
    # A wall runs on to the far sides of its two end squares, if it is long enough.
    spare = max(0, min(SQUARE_FEET, area.size - apart))
    return (x - east * spare / 2, y - south * spare / 2), (east, south), apart + spare


def _filled(corners: list[Point]) -> Iterator[_Run]:
    """Yield the runs of cells that fill a convex shape."""
    edges = [(a, b) for a, b in zip(corners, corners[1:] + corners[:1], strict=True) if a[1] != b[1]]
    for row, y in _rows(min(y for _, y in corners), max(y for _, y in corners)):
        crossed = [
            a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])
            for a, b in edges
            if min(a[1], b[1]) - _HAIR <= y <= max(a[1], b[1]) + _HAIR
        ]
        if crossed:
            yield row, min(crossed), max(crossed)


def _runs(area: Area) -> Iterator[_Run]:
    if area.shape is Shape.SPHERE:
        for left, top, right, bottom in _cores(area):
            for row, y in _rows(top - area.size, bottom + area.size):
                wide = sqrt(max(0, area.size**2 - max(0, top - y, y - bottom) ** 2))
                if area.source and top < y < bottom:
                    yield from ((row, left - wide, left), (row, right, right + wide))
                else:
                    yield row, left - wide, right + wide
    elif area.shape in (Shape.LINE, Shape.WALL):
        (x, y), (east, south), length = _course(area)
        deep = area.depth // CELL_FEET
        for step, rank in product(range(round(length / CELL_FEET)), range(deep)):
            along, aside = (step + 0.5) * CELL_FEET, (rank - (deep - 1) / 2) * CELL_FEET
            point = x + east * along - south * aside, y + south * along + east * aside
            column, row = (floor(each / CELL_FEET + _HAIR) for each in point)
            yield row, (column + 0.5) * CELL_FEET, (column + 0.5) * CELL_FEET
    else:
        for corners in outlines(area):
            yield from _filled(corners)


@lru_cache(maxsize=512)
def cells_of(area: Area) -> Cells:
    return Cells(_runs(area))


def outlines(area: Area) -> list[list[Point]]:
    """Return the corners, in feet, of each shape that the area is drawn as."""
    if area.shape is Shape.CUBE:
        return _cubes(area)
    if area.shape is Shape.SPHERE:
        turns = [(cos(pi * (n + 0.5) / 24), sin(pi * (n + 0.5) / 24)) for n in range(48)]
        return [
            [
                ((right if x > 0 else left) + x * area.size, (bottom if y > 0 else top) + y * area.size)
                for x, y in turns
            ]
            for left, top, right, bottom in _cores(area)
        ]
    (x, y), (east, south), length = _course(area)
    half = area.depth / 2
    ends = [(0, -half), (length, -half), (length, half), (0, half)]
    if area.shape is Shape.CONE and area.source:
        ends = [(0, 0), (length, length / 2), (length, -length / 2)]
    return [[(x + east * along - south * aside, y + south * along + east * aside) for along, aside in ends]]
