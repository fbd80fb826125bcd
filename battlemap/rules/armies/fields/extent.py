"""The size that a field is generated for, and more land round a field that has to stay as it is."""

from collections.abc import Iterator
from itertools import groupby
from typing import Annotated

from pydantic import Field

from battlemap.rules.core.schema import Schema, Whole
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.geometry import SPAN, Square
from battlemap.rules.grid.model.terrain import MOST_SQUARES, Battlefield, Going, Ground

_Depth = Annotated[Whole, Field(ge=SPAN, le=MOST_SQUARES)]
_Count = Annotated[Whole, Field(ge=0, le=MOST_SQUARES)]


class Extent(Schema):
    """All that the armies decide about a generated field. With the same seed, it gives the same ground."""

    abreast: _Count
    # In squares: the ground behind each front.
    depths: tuple[_Depth, _Depth]
    # Of the front wall, if there is one.
    sections: _Count = 0
    # How many smaller fields were tried first.
    attempt: _Count = 0
    # Whether its fords, its pass and the ground before its wall have room for so many abreast.
    broad: bool = False


def with_margins(ground: Json, field: Battlefield, west: int, east: int, rows: int) -> Json:
    """Add so many squares to the west and the east of a field, and `rows` to both its north and its south.

    Water, rocks and roads run on to the new edge, and so do the side walls of a stronghold.
    """
    width, height = field.width + west + east, field.height + 2 * rows

    def moved(at: Square) -> Square:
        return at[0] + west, at[1] + rows

    def shifted(entry: Json) -> Json:
        squares = {key: moved(entry[key]) for key in entry.keys() & {"at", "from", "to"}}
        return entry | squares | {k: list(map(moved, entry[k])) for k in entry.keys() & {"along", "around"}}

    def wall(entry: Json) -> Json:
        if entry["facing"] == "east":
            return shifted(entry)
        x, y = entry["at"]
        return entry | {"at": (x, y + rows), "sections": entry["sections"] + west // SPAN}

    beyond = []
    for x, left, right in ((0, 0, west), (field.width - 1, width - east - 1, width - 1)):
        for first, last, keys in _runs([field[x, y] for y in range(field.height)], rows):
            beyond.append({"from": (left, first), "to": (right, last)} | keys)
    for y, top, bottom in ((0, 0, rows), (field.height - 1, height - rows - 1, height - 1)):
        row = field.row(y)
        for first, last, keys in _runs([*row[:1] * west, *row, *row[-1:] * east], 0):
            beyond.append({"from": (first, top), "to": (last, bottom)} | keys)
    return ground | {
        "map": {"width": width, "height": height},
        "terrain": [*map(shifted, ground["terrain"]), *beyond],
        "labels": list(map(shifted, ground["labels"])),
        "machines": list(map(wall, ground["machines"])),
    }


def _runs(edge: list[Ground], start: int) -> Iterator[tuple[int, int, Json]]:
    """Yield the first and last square, and the keys, of each stretch of an edge that must run on."""
    for ground, run in groupby(edge):
        length = len(list(run))
        if ground.kind is Going.IMPASSABLE or ground.look == "road":
            yield start, start + length - 1, {"look": ground.look, "height": ground.height}
        start += length
