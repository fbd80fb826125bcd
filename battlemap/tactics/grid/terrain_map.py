"""The whole map as sets of squares: ways across it, its heights and its narrow places."""

from collections.abc import Iterable
from functools import cached_property, lru_cache, reduce
from operator import or_

from battlemap.rules.grid.model.geometry import SPAN, Facing, Square
from battlemap.rules.grid.model.terrain import Battlefield

# A gap is narrow if a unit standing in it leaves no room to get by out of melee range.
_NARROW = SPAN + 1


def union(sets: Iterable[int]) -> int:
    """Return the squares that are in any of these sets."""
    return reduce(or_, sets, 0)


class TerrainMap:
    def __init__(self, field: Battlefield) -> None:
        self.field, self.board = field, field.board
        self.barred, self.difficult = field.masks(self.board)
        self.land = self.board.all & ~self.barred
        self.sides_of = lru_cache(maxsize=self.board.worth_keeping)(self._sides_of)

    def _sides_of(self, centre: Square) -> tuple[tuple[Facing, int], ...]:
        """Return where a unit stands to touch each side of the one at `centre`, corners left out."""
        found = []
        for side in Facing:
            east, south = side.step
            x, y, wide, high = centre[0] + east * SPAN, centre[1] + south * SPAN, abs(south), abs(east)
            found.append((side, self.board.box(x - 4 * wide, y - 4 * high, x + 4 * wide, y + 4 * high)))
        return tuple(found)

    @cached_property
    def heights(self) -> list[tuple[int, int]]:
        """Each height above the lowest, from the top down, with the squares that are so high."""
        field = self.field
        levels = sorted({ground.height for ground in field.grounds}, reverse=True)[:-1]
        return [
            (level, self.board.cut(field.rows_of([ground.height >= level for ground in field.grounds])))
            for level in levels[:: len(levels) // 8 + 1]
        ]

    def land_near(self, at: Square) -> Square:
        """Return the nearest square that a unit can stand on."""
        return self.board.nearest(self.land or self.board.all, self.board.clamp(at))

    def narrows(self, closed: int) -> int:
        """Return the open squares that have something in the way close by on both sides."""
        board, found = self.board, 0
        for stride in (1, board.stride):
            before = after = closed
            for _ in range(_NARROW):
                before, after = (before | before << stride) & board.all, (after | after >> stride) & board.all
            found |= before & after
        return found & ~closed

    @cached_property
    def natural_narrows(self) -> int:
        return self.narrows(self.barred)

    def flood(self, goal: int, passable: int, slow: int, until: int) -> tuple[int, int]:
        """Spread out from the goal, and return the first squares of `until` to be met and the steps taken."""
        stride, front, late, steps = self.board.stride, goal & passable, 0, 0
        passable ^= front
        while (front or late) and not front & until:
            front |= front << 1 | front >> 1
            front = (front | front << stride | front >> stride) & passable
            passable ^= front
            lagging = front & slow
            front, late, steps = front ^ lagging | late, lagging, steps + 1
        return front & until, steps

    def within(self, start: int, passable: int, steps: int) -> int:
        """Return the squares that are at most so many steps from `start`."""
        for _ in range(steps):
            start |= self.board.spread(start) & passable
        return start
