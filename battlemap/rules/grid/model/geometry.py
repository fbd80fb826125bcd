"""Squares, facings, distances and arcs."""

from battlemap.rules.core.names import Word

Square = tuple[int, int]
# Left, top, right and bottom, all included.
Box = tuple[int, int, int, int]

SQUARE_FEET = 20
# A unit covers 5×5 squares: two on each side of its centre.
HALF = 2
SPAN = 2 * HALF + 1


class Facing(Word):
    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"

    @property
    def step(self) -> Square:
        return _STEPS[self]

    @property
    def quarters(self) -> int:
        """Quarter turns clockwise from north."""
        return _QUARTERS[self]

    def turned(self, quarters: int) -> "Facing":
        return _CLOCKWISE[(_QUARTERS[self] + quarters) % 4]

    def turns_to(self, other: "Facing") -> int:
        return (0, 1, 2, 1)[_QUARTERS[other] - _QUARTERS[self]]


_CLOCKWISE = list(Facing)
_QUARTERS = {facing: place for place, facing in enumerate(_CLOCKWISE)}
_STEPS = dict(zip(_CLOCKWISE, [(0, -1), (1, 0), (0, 1), (-1, 0)], strict=True))


class Arc(Word):
    FRONT = "front"
    SIDE = "side"
    REAR = "rear"


def squares_apart(a: Square, b: Square) -> int:
    across, down = abs(a[0] - b[0]), abs(a[1] - b[1])
    return across if across > down else down


def feet_between(a: Square, b: Square) -> int:
    """Return the distance between the nearest squares of the units centred on `a` and `b`."""
    return max(0, squares_apart(a, b) - 2 * HALF) * SQUARE_FEET


def touching(a: Square, b: Square) -> bool:
    return squares_apart(a, b) <= SPAN


def overlapping(a: Square, b: Square) -> bool:
    return squares_apart(a, b) < SPAN


def squares_for(feet: int) -> int:
    """Return how far apart the centres of two units may be for them to be within so many feet."""
    return feet // SQUARE_FEET + 2 * HALF


def box_around(centre: Square, half: int = HALF) -> Box:
    return centre[0] - half, centre[1] - half, centre[0] + half, centre[1] + half


def row_across(centre: Square, facing: Facing, ahead: int = 0) -> Box:
    """Return the five squares in a line across the facing, so many squares ahead of `centre`."""
    east, south = _STEPS[facing]
    x, y = centre[0] + east * ahead, centre[1] + south * ahead
    return (x, y - HALF, x, y + HALF) if east else (x - HALF, y, x + HALF, y)


def feet_apart(a: Box, b: Box) -> int:
    return max(0, a[0] - b[2], b[0] - a[2], a[1] - b[3], b[1] - a[3]) * SQUARE_FEET


def shared_squares(a: Box, b: Box) -> int:
    return max(0, min(a[2], b[2]) - max(a[0], b[0]) + 1) * max(0, min(a[3], b[3]) - max(a[1], b[1]) + 1)


def ahead_of(origin: Square, facing: Facing, square: Square) -> int:
    east, south = _STEPS[facing]
    return (square[0] - origin[0]) * east + (square[1] - origin[1]) * south


def arc_of(other: Square, centre: Square, facing: Facing) -> Arc:
    """Return whether `other` lies to the front, side or rear of a unit at `centre`."""
    (east, south), dx, dy = _STEPS[facing], other[0] - centre[0], other[1] - centre[1]
    ahead, aside = dx * east + dy * south, abs(dx * south - dy * east)
    if ahead >= aside:
        return Arc.FRONT
    return Arc.REAR if -ahead > aside else Arc.SIDE


def facing_towards(origin: tuple[float, float], point: tuple[float, float]) -> Facing:
    dx, dy = point[0] - origin[0], point[1] - origin[1]
    if abs(dx) > abs(dy):
        return Facing.EAST if dx > 0 else Facing.WEST
    return Facing.SOUTH if dy > 0 else Facing.NORTH


def straight_line(start: Square, end: Square) -> tuple[Square, ...]:
    """Return the steps from `start` to `end` over open ground, without `start`."""
    steps = squares_apart(start, end)
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    twice = 2 * steps
    return tuple(
        [(x + (dx * n + steps) // twice, y + (dy * n + steps) // twice) for n in range(2, twice + 1, 2)]
    )


def feet(distance: float) -> str:
    return f"{distance:g} ft"


def spot(square: Square) -> str:
    return f"{square[0]}, {square[1]}"
