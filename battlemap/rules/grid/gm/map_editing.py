"""Preparing the field: its size, its picture, its terrain and its labels."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby, pairwise
from math import isqrt
from typing import Annotated

import pydantic

from battlemap.rules.core.errors import BadInput, Refusal, require_at_most
from battlemap.rules.core.pictures import Frame, Picture
from battlemap.rules.core.schema import Line, Order, Whole
from battlemap.rules.grid.gm.events import Labelled, MapChanged, Painted
from battlemap.rules.grid.model.geometry import SQUARE_FEET, Square, spot, squares_apart, straight_line
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.terrain import Battlefield, Going, Ground, Label, Look, repainted
from battlemap.rules.grid.scenario.machine_specs import require_on_field
from battlemap.rules.grid.scenario.terrain_specs import (
    MOST_LABELS,
    MOST_STROKES,
    Angle,
    Extent,
    Height,
    painted,
)
from battlemap.rules.grid.scenario.unit_specs import SquareEntry

MOST_POINTS = 5000


class Paint(Order, do="paint"):
    """Paints a stroke of a round brush. A look leaves the height as it is, and a height the look."""

    along: Annotated[tuple[SquareEntry, ...], pydantic.Field(min_length=1, max_length=MOST_POINTS)]
    width: Annotated[Whole, pydantic.Field(ge=1, le=100)] = 3
    look: Look | None = None
    kind: Going | None = None
    height: Height | None = None


class SetLabel(Order, do="label"):
    """Adds a label, or changes the one that is `at` that square. Blank text removes it."""

    at: SquareEntry
    text: Line | None = None
    to: SquareEntry | None = None
    angle: Angle | None = None


class EditMap(Order, do="map"):
    """Changes the map's size or its picture. An `image` of none takes the picture away."""

    width: Extent | None = None
    height: Extent | None = None
    image: Picture | None = None
    frame: Frame | None = None


def brushed(along: Sequence[Square], width: int, field: Battlefield) -> dict[int, int]:
    """Return the squares that a stroke covers: by row, with bit x set for each."""
    if (1 + sum(squares_apart(a, b) for a, b in pairwise(along))) * width > MOST_STROKES:
        raise BadInput("that stroke is too long: paint it in parts")
    # In half squares from the brush's middle, which for an even width is a corner.
    even, whole = 1 - width % 2, (1 << field.width) - 1
    reaches = {
        south: isqrt(width**2 - (2 * south - even) ** 2)
        for south in range(-((width - 1) // 2), width // 2 + 1)
    }
    rows: dict[int, int] = {}
    for x, y in {along[0], *(each for a, b in pairwise(along) for each in straight_line(a, b))}:
        for south, reach in reaches.items():
            first, last = max(0, x - (reach - even) // 2), x + (reach + even) // 2
            if 0 <= y + south < field.height and first <= last:
                rows[y + south] = rows.get(y + south, 0) | ((2 << last) - (1 << first)) & whole
    return rows


def paint(table: GridTable, order: Paint) -> None:
    if not (order.look or order.kind) and order.height is None:
        raise BadInput('give a "look", a "kind" or a "height" to paint')
    before = table.battle.field
    stroke = brushed(order.along, order.width, before)
    after = repainted(before, stroke, lambda ground: painted(ground, order.look, order.kind, order.height))
    if after is before:
        return
    for unit in table.units():
        if unit.on_field and after.bars(unit.at) and not before.bars(unit.at):
            table.refuse(f"{unit.name} would stand on impassable ground")
    table.amend(field=after)
    table.record(Painted(order.look, order.kind, order.height))


def set_label(table: GridTable, order: SetLabel) -> None:
    field = table.battle.field
    before = next((label for label in field.labels if label.at == order.at), None)
    if not before and not order.text:
        raise BadInput(f"a label needs some text, and there is none at {spot(order.at)}")
    was = before or Label("", order.at)
    after = Label(
        was.text if order.text is None else order.text,
        order.to or order.at,
        was.angle if order.angle is None else order.angle,
    )
    require_on_field(table, "the label", after.at)
    others = tuple(label for label in field.labels if label is not before)
    if after.text and any(label.at == after.at for label in others):
        raise BadInput(f"there is already a label at {spot(after.at)}")
    require_at_most(MOST_LABELS, len(others) + 1, "labels", holder="a map")
    if after != before:
        table.amend(field=replace(field, labels=(*others, after) if after.text else others))
        table.record(Labelled(after.text or was.text, removed=not after.text))


def _resized(field: Battlefield, width: int, height: int) -> Battlefield:
    """Return the field cut or extended to this size, with its north-west corner where it was."""

    def runs(y: int) -> Iterable[tuple[int, Ground]]:
        left = width
        for length, index in field.rows[y] if y < field.height else ():
            if left:
                yield min(length, left), field.grounds[index]
                left -= min(length, left)
        if left:
            yield left, Ground()

    # Like runs are joined, and ground that is no longer used is dropped.
    grounds, rows = {Ground(): 0}, []
    for y in range(height):
        alike = groupby(runs(y), key=lambda run: grounds.setdefault(run[1], len(grounds)))
        rows.append(tuple((sum(length for length, _ in run), index) for index, run in alike))
    labels = tuple(each for each in field.labels if each.at[0] < width and each.at[1] < height)
    return Battlefield(width, height, tuple(grounds), tuple(rows), labels)


def _require_all_within(table: GridTable, field: Battlefield) -> None:
    battle = table.battle
    off = [unit.name for unit in battle.units.values() if not field.holds(unit.at)]
    off += [m.name for m in map(table.machine, table.machines) if not field.contains(m.box[2:])]
    for people in (battle.markers, battle.heroes):
        off += [each.name for each in people.values() if not each.unit and not field.contains(each.at)]
    if any(e.area and not field.contains(e.area[2:]) for e in battle.plot.objectives):
        off.append("The objective's area")
    if off:
        size = f"{field.width} × {field.height} squares"
        raise Refusal(f"{off[0]} would be off a map of {size}. Move it first", final=True)


def edit_map(table: GridTable, order: EditMap) -> None:
    before = table.battle
    field, size = before.field, (order.width or before.field.width, order.height or before.field.height)
    if size != (field.width, field.height):
        field = _resized(field, *size)
        _require_all_within(table, field)
    image = order.image if "image" in order.model_fields_set else before.image
    kept = before.frame if image == before.image else None
    whole = (0, 0, field.width * SQUARE_FEET, field.height * SQUARE_FEET)
    frame = (order.frame or kept or whole) if image else None
    if (field, image, frame) != (before.field, before.image, before.frame):
        table.amend(field=field, image=image, frame=frame)
        table.record(MapChanged(field.width, field.height, image is not None))
