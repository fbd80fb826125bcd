"""Sets of squares as the bits of one integer, so that a whole frontier takes a step at once."""

from collections.abc import Iterator, Sequence

from battlemap.rules.grid.model.geometry import HALF, Box, Facing, Square

_KEPT_BITS = 64_000_000
# Up to this many squares, taking them off one by one is quicker than reading every digit.
_FEW = 40


class Board:
    """A rectangle of the map. Each row has one spare bit, so that shifts never wrap."""

    def __init__(self, left: int, top: int, right: int, bottom: int) -> None:
        self.left, self.top, self.right, self.bottom = left, top, right, bottom
        self.stride = right - left + 2
        self._row = (1 << self.stride - 1) - 1
        self._column = ((1 << self.stride * (bottom - top + 1)) - 1) // ((1 << self.stride) - 1)
        self.all = self._row * self._column
        self._around: dict[tuple[Square, int], int] = {}
        # How many sets of squares fit in a few megabytes.
        self.worth_keeping = _KEPT_BITS // (self.all.bit_length() + 1000)

    def __reduce__(self) -> tuple[type["Board"], Box]:
        return Board, (self.left, self.top, self.right, self.bottom)

    def clamp(self, square: Square) -> Square:
        return min(max(square[0], self.left), self.right), min(max(square[1], self.top), self.bottom)

    def bit(self, square: Square) -> int:
        x, y = square
        if self.left <= x <= self.right and self.top <= y <= self.bottom:
            return 1 << (y - self.top) * self.stride + x - self.left
        return 0

    def index(self, square: Square) -> int:
        """Return the number of the bit that stands for a square of the board."""
        return (square[1] - self.top) * self.stride + square[0] - self.left

    def box(self, left: int, top: int, right: int, bottom: int) -> int:
        left, right = left if left > self.left else self.left, right if right < self.right else self.right
        top, bottom = top if top > self.top else self.top, bottom if bottom < self.bottom else self.bottom
        if left > right or top > bottom:
            return 0
        column = self._column & (1 << self.stride * (bottom - top + 1)) - 1
        return (column << right - left + 1) - column << (top - self.top) * self.stride + left - self.left

    def around(self, centre: Square, squares: int) -> int:
        found = self._around.get((centre, squares))
        if found is None:
            if len(self._around) > self.worth_keeping:
                self._around.clear()
            x, y = centre
            found = self._around[centre, squares] = self.box(
                x - squares, y - squares, x + squares, y + squares
            )
        return found

    def covering(self, box: Box) -> int:
        """Return the centres from which a unit would cover some of the box."""
        return self.box(box[0] - HALF, box[1] - HALF, box[2] + HALF, box[3] + HALF)

    def beyond(self, origin: Square, facing: Facing) -> int:
        """Return every square ahead of `origin`."""
        (x, y), (east, south) = origin, facing.step
        left, right = (x + 1 if east > 0 else self.left), (x - 1 if east < 0 else self.right)
        return self.box(left, y + 1 if south > 0 else self.top, right, y - 1 if south < 0 else self.bottom)

    def cut(self, rows: Sequence[int]) -> int:
        """Return this board's part of a whole map that is given as one integer a row."""
        mask = 0
        for row in reversed(rows[self.top : self.bottom + 1]):
            mask = mask << self.stride | row >> self.left & self._row
        return mask

    def spread(self, mask: int) -> int:
        """Return these squares and their eight neighbours."""
        mask |= mask << 1 | mask >> 1
        return (mask | mask << self.stride | mask >> self.stride) & self.all

    def joined(self, start: int, land: int) -> int:
        """Return the squares of `land` that can be walked to from those of `start`."""
        while (further := self.spread(start) & land) != start:
            start = further
        return start

    def nearest(self, squares: int, point: Square) -> Square:
        """Return the one of these squares that is nearest to the point."""
        if squares & self.bit(point):
            return point
        x, y = point
        if squares.bit_count() > 24:
            near, far = 0, max(self.right, self.bottom) + abs(x) + abs(y)
            while near < far:
                middle = (near + far) // 2
                near, far = (near, middle) if squares & self.around(point, middle) else (middle + 1, far)
            squares &= self.around(point, near)
        return min(self.squares(squares), key=lambda at: (at[0] - x) ** 2 + (at[1] - y) ** 2)

    def squares(self, mask: int) -> Iterator[Square]:
        if mask.bit_count() <= _FEW:
            found = []
            while mask:
                y, x = divmod(index := mask.bit_length() - 1, self.stride)
                found.append((x + self.left, y + self.top))
                mask ^= 1 << index
            return reversed(found)
        return self._many_squares(mask)

    def _many_squares(self, mask: int) -> Iterator[Square]:
        digits = f"{mask:b}"[::-1]
        index = digits.find("1")
        while index >= 0:
            y, x = divmod(index, self.stride)
            yield x + self.left, y + self.top
            index = digits.find("1", index + 1)
