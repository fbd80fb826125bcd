"""Terrain as a scenario describes it: rectangles, lines and outlines, laid down in order."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import ceil, floor, hypot
from typing import Annotated, Self

import pydantic
from pydantic import model_validator

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.pictures import Frame, Picture
from battlemap.rules.core.schema import Name, Schema, Whole
from battlemap.rules.grid.model.geometry import SPAN, SQUARE_FEET, Square, spot
from battlemap.rules.grid.model.terrain import (
    MOST_SQUARES,
    USUAL_LOOK,
    Battlefield,
    Going,
    Ground,
    Label,
    Look,
)
from battlemap.rules.grid.scenario.unit_specs import SquareEntry

# Rows painted, over all the entries. It keeps the worst scenario to a second or two.
MOST_STROKES = 400_000
MOST_LABELS = 500
Extent = Annotated[Whole, pydantic.Field(ge=SPAN, le=MOST_SQUARES)]
Angle = Annotated[Whole, pydantic.Field(ge=-180, le=180)]
Height = Annotated[Whole, pydantic.Field(ge=-10_000, le=10_000)]
Point = tuple[float, float]
Points = Annotated[tuple[SquareEntry, ...], pydantic.Field(max_length=200)]


class MapEntry(Schema):
    width: Extent = 60
    height: Extent = 40
    image: Picture | None = None
    frame: Frame | None = None

    def sized(self) -> "MapEntry":
        """Return the entry fitted to its picture: a missing size follows its shape, and it covers the map."""
        if not self.image:
            return self.model_copy(update={"frame": None})
        width, height, shape = self.width, self.height, self.image.height / self.image.width
        if "height" not in self.model_fields_set:
            height = max(SPAN, min(MOST_SQUARES, round(width * shape)))
        elif "width" not in self.model_fields_set:
            width = max(SPAN, min(MOST_SQUARES, round(height / shape)))
        frame = self.frame or (0, 0, width * SQUARE_FEET, height * SQUARE_FEET)
        return self.model_copy(update={"width": width, "height": height, "frame": frame})


class LabelEntry(Schema):
    text: Name
    at: SquareEntry
    angle: Angle = 0


def painted(ground: Ground, look: Look | None, kind: Going | None, height: int | None) -> Ground:
    """Return the ground with what is given painted over it. A look brings its kind, and a kind its look."""
    going = kind or (look.going if look else ground.kind)
    look = look or (USUAL_LOOK[kind] if kind else ground.look)
    return Ground(going, ground.height if height is None else height, look)


class TerrainEntry(Schema):
    corner: SquareEntry | None = pydantic.Field(None, alias="from")
    to: SquareEntry | None = None
    along: Points = ()
    width: Annotated[Whole, pydantic.Field(ge=1, le=100)] = 2
    around: Points = ()
    kind: Going | None = None
    look: Look | None = None
    height: Height = 0

    @model_validator(mode="after")
    def _one_shape(self) -> Self:
        if sum(map(bool, (self.corner, self.along, self.around))) != 1 or (self.to and not self.corner):
            raise ValueError('give one shape: "from" and "to", "along", or "around"')
        if len(self.along) == 1 or len(self.around) in (1, 2):
            raise ValueError('"along" needs two squares or more, and "around" three')
        if "width" in self.model_fields_set and not self.along:
            raise ValueError('"width" goes with "along"; a rectangle has the corners "from" and "to"')
        return self

    def outlines(self) -> Iterator[Sequence[Point]]:
        """Yield polygons that together cover the centres of the entry's squares."""
        if self.corner:
            xs, ys = zip(self.corner, self.to or self.corner, strict=True)
            left, top, right, bottom = min(xs) - 0.5, min(ys) - 0.5, max(xs) + 0.5, max(ys) + 0.5
            yield [(left, top), (right, top), (right, bottom), (left, bottom)]
        if self.around:
            yield _curve(self.around, closed=True)
        if self.along:
            yield from _ribbon(_curve(self.along, closed=False), self.width / 2)


def _curve(points: Sequence[Square], *, closed: bool) -> list[Point]:
    """Return a Catmull-Rom curve through the points."""
    padded = [points[-1], *points, *points[:2]] if closed else [points[0], *points, points[-1]]

    def between(a: int, b: int, c: int, d: int, t: float) -> float:
        return b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2

    curve = []
    for index in range(len(padded) - 3):
        (ax, ay), (bx, by), (cx, cy), (dx, dy) = padded[index : index + 4]
        curve += [(between(ax, bx, cx, dx, n / 6), between(ay, by, cy, dy, n / 6)) for n in range(6)]
    return curve if closed else [*curve, points[-1]]


def _ribbon(line: Sequence[Point], half: float) -> Iterator[Sequence[Point]]:
    """Yield quadrilaterals that meet edge to edge along the line."""
    edges = []
    for index, (x, y) in enumerate(line):
        (ax, ay), (bx, by) = line[max(0, index - 1)], line[min(len(line) - 1, index + 1)]
        length = hypot(bx - ax, by - ay) or 1
        east, south = (bx - ax) / length, (by - ay) / length
        # The ends reach past the centres of their squares, so as to cover them.
        past = -0.5 if index == 0 else 0.5 if index == len(line) - 1 else 0
        x, y = x + east * past, y + south * past
        edges.append(((x - south * half, y + east * half), (x + south * half, y - east * half)))
    for (left, right), (next_left, next_right) in pairwise(edges):
        yield [left, next_left, next_right, right]


def _crossings(outline: Sequence[Point], height: int) -> Iterator[tuple[int, float]]:
    for (x0, y0), (x1, y1) in pairwise([*outline, outline[0]]):
        for y in range(max(0, ceil(min(y0, y1))), min(height, ceil(max(y0, y1)))):
            yield y, x0 + (x1 - x0) * (y - y0) / (y1 - y0)


def lay_out(size: MapEntry, terrain: Sequence[TerrainEntry], labels: Sequence[LabelEntry]) -> Battlefield:
    """Return the field that these entries paint, in order."""
    grounds = {Ground(): 0}
    rows = [array("H", [0]) * size.width for _ in range(size.height)]
    strokes = 0
    for number, entry in enumerate(terrain, start=1):
        for corner in filter(None, (entry.corner, entry.to)):
            _require_within(size, corner, f"terrain #{number}")
        ground = painted(Ground(), entry.look, entry.kind, entry.height)
        paint = array("H", [grounds.setdefault(ground, len(grounds))])
        for outline in entry.outlines():
            crossings = sorted(_crossings(outline, size.height))
            strokes += 2 + len(crossings) // 2
            if strokes > MOST_STROKES:
                raise BadInput(f"terrain #{number}: the entries paint more than {MOST_STROKES:,} rows in all")
            for (y, left), (_, right) in zip(crossings[::2], crossings[1::2], strict=True):
                first, last = max(0, floor(left) + 1), min(size.width - 1, floor(right))
                if first <= last:
                    rows[y][first : last + 1] = paint * (last + 1 - first)
    for number, label in enumerate(labels, start=1):
        _require_within(size, label.at, f"labels #{number}")
    runs = tuple(tuple((len(list(run)), index) for index, run in groupby(row)) for row in rows)
    names = tuple(Label(label.text, label.at, label.angle) for label in labels)
    return Battlefield(size.width, size.height, tuple(grounds), runs, names)


def _require_within(size: MapEntry, square: Square, place: str) -> None:
    if not (0 <= square[0] < size.width and 0 <= square[1] < size.height):
        last = spot((size.width - 1, size.height - 1))
        raise BadInput(f"{place}: {spot(square)} is off the map, whose last square is {last}")
