"""The ground: what each square is, how high it stands and what it looks like."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import groupby
from operator import itemgetter

from battlemap.rules.core.names import Word
from battlemap.rules.grid.model.bitboard import Board
from battlemap.rules.grid.model.geometry import HALF, Square

MOST_SQUARES = 1000


class Going(Word):
    OPEN = "open"
    DIFFICULT = "difficult"
    IMPASSABLE = "impassable"


class Look(Word):
    PLAIN = "plain"
    ROAD = "road"
    BRIDGE = "bridge"
    CROPS = "crops"
    SCRUB = "scrub"
    WOODS = "woods"
    MARSH = "marsh"
    FORD = "ford"
    RUBBLE = "rubble"
    HOUSES = "houses"
    WATER = "water"
    ROCKS = "rocks"

    @property
    def going(self) -> Going:
        """The rule that goes with this look unless a scenario says otherwise."""
        if self in (Look.WATER, Look.ROCKS):
            return Going.IMPASSABLE
        return Going.OPEN if self in (Look.PLAIN, Look.ROAD, Look.BRIDGE, Look.CROPS) else Going.DIFFICULT


USUAL_LOOK = {Going.OPEN: Look.PLAIN, Going.DIFFICULT: Look.SCRUB, Going.IMPASSABLE: Look.ROCKS}


@dataclass(frozen=True, slots=True)
class Ground:
    kind: Going = Going.OPEN
    height: int = 0
    look: Look = Look.PLAIN


@dataclass(frozen=True, slots=True)
class Label:
    text: str
    at: Square
    angle: int = 0


Row = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class Battlefield:
    """The terrain of a map. Each row is a list of runs: how many squares, and the index of their ground."""

    width: int
    height: int
    grounds: tuple[Ground, ...]
    rows: tuple[Row, ...]
    labels: tuple[Label, ...] = ()

    def __post_init__(self) -> None:
        sized = 0 < self.width <= MOST_SQUARES and 0 < self.height == len(self.rows) <= MOST_SQUARES
        if not sized or not all(_fits(row, self.width, len(self.grounds)) for row in self.rows):
            raise ValueError("the terrain does not fit the map")

    @cached_property
    def _laid_out(self) -> dict[int, list[Ground]]:
        return {}

    def row(self, y: int) -> list[Ground]:
        """Return the ground of each square in a row. It is laid out on demand, as a field may be huge."""
        if (found := self._laid_out.get(y)) is None:
            found = self._laid_out[y] = [g for n, index in self.rows[y] for g in [self.grounds[index]] * n]
        return found

    def __getitem__(self, square: Square) -> Ground:
        return self.row(square[1])[square[0]]

    def contains(self, square: Square) -> bool:
        return 0 <= square[0] < self.width and 0 <= square[1] < self.height

    def holds(self, centre: Square) -> bool:
        """Return whether a unit centred here is wholly on the map."""
        return HALF <= centre[0] < self.width - HALF and HALF <= centre[1] < self.height - HALF

    def at_edge(self, centre: Square) -> bool:
        return centre[0] in (HALF, self.width - HALF - 1) or centre[1] in (HALF, self.height - HALF - 1)

    def bars(self, centre: Square) -> bool:
        """Return whether a unit centred here would have a part on impassable ground."""
        return bool(self.barred_rows[centre[1]] >> centre[0] & 1)

    @cached_property
    def difficult_rows(self) -> list[int]:
        """One integer a row, with bit x set where the square is difficult."""
        return self._rows_of(Going.DIFFICULT)

    @cached_property
    def impassable_rows(self) -> list[int]:
        return self._rows_of(Going.IMPASSABLE)

    @cached_property
    def barred_rows(self) -> list[int]:
        """One integer a row, with bit x set where a unit centred there would be on impassable ground."""
        wide = [m | m << 1 | m << 2 | m >> 1 | m >> 2 for m in self.impassable_rows]
        wide = [0, 0, *wide, 0, 0]
        return [wide[y] | wide[y + 1] | wide[y + 2] | wide[y + 3] | wide[y + 4] for y in range(self.height)]

    @property
    def small(self) -> bool:
        """Whether the field is so small that searching all of it is quicker than cutting out a part."""
        return self.width * self.height <= 10_000

    @cached_property
    def board(self) -> Board:
        """The board of every square on which a unit can be centred."""
        return Board(HALF, HALF, self.width - HALF - 1, self.height - HALF - 1)

    @cached_property
    def _masks(self) -> tuple[int, int]:
        return self.board.cut(self.barred_rows), self.board.cut(self.difficult_rows)

    def masks(self, board: Board) -> tuple[int, int]:
        """Return the board's centres that are barred, and its squares that are difficult."""
        if board is self.board:
            return self._masks
        return board.cut(self.barred_rows), board.cut(self.difficult_rows)

    def inland(self, board: Board) -> int:
        """Return the board's centres that are not at the map's edge."""
        return board.box(HALF + 1, HALF + 1, self.width - HALF - 2, self.height - HALF - 2)

    def _rows_of(self, kind: Going) -> list[int]:
        return self.rows_of([ground.kind is kind for ground in self.grounds])

    def rows_of(self, wanted: list[bool]) -> list[int]:
        """Return one integer a row, with bit x set where the square's ground is one of those `wanted`."""
        digits = "".join(["1" if each else "0" for each in wanted])
        return [_as_bits(row, digits) for row in self.rows]


@lru_cache(maxsize=2 * MOST_SQUARES)
def _fits(row: Row, width: int, grounds: int) -> bool:
    return sum(n for n, _ in row) == width and all(n > 0 and 0 <= index < grounds for n, index in row)


# A stroke of the brush makes a new field, most of whose rows are the old one's.
@lru_cache(maxsize=4 * MOST_SQUARES)
def _as_bits(row: Row, digits: str) -> int:
    return int("".join([digits[index] * n for n, index in reversed(row)]), 2)


def repainted(
    field: Battlefield, masks: Mapping[int, int], change: Callable[[Ground], Ground]
) -> Battlefield:
    """Return the field with `change` made to the squares in `masks`, which has a bit for each, by row."""
    grounds, rows = {ground: index for index, ground in enumerate(field.grounds)}, list(field.rows)
    order = list(field.grounds)

    @cache
    def changed(index: int) -> int:
        if (ground := change(order[index])) not in grounds:
            grounds[ground] = len(order)
            order.append(ground)
        return grounds[ground]

    def runs(row: Row, mask: int) -> Iterator[tuple[int, int]]:
        for length, index in row:
            under, mask = mask & (1 << length) - 1, mask >> length
            for bits in re.findall("0+|1+", f"{under:0{length}b}"[::-1]) if under else ["0" * length]:
                yield len(bits), changed(index) if bits[0] == "1" else index

    for y, mask in masks.items():
        alike = groupby(runs(rows[y], mask), key=itemgetter(1))
        rows[y] = tuple((sum(length for length, _ in run), index) for index, run in alike)
    if all(rows[y] == field.rows[y] for y in masks):
        return field
    return Battlefield(field.width, field.height, tuple(order), tuple(rows), field.labels)
