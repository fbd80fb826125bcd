"""Where a unit can go, what it costs, and by which path."""

from collections.abc import Collection, Iterator
from functools import lru_cache, reduce
from operator import or_

from battlemap.rules.core.table import nobody
from battlemap.rules.grid.derived.zones import difficult_squares
from battlemap.rules.grid.model.bitboard import Board
from battlemap.rules.grid.model.geometry import HALF, SPAN, SQUARE_FEET, Square, overlapping, straight_line
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.movement.routing import refuges
from battlemap.rules.grid.movement.walls import Ramparts

_AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]


class Reach:
    """A search from `start` with so many feet to spend. Costs are counted in steps of 20 ft.

    It never enters `avoid`, which is squares of `board`.
    """

    def __init__(
        self,
        table: GridTable,
        unit: Unit,
        feet: float,
        start: Square | None = None,
        *,
        board: Board | None = None,
        avoid: int = 0,
    ) -> None:
        self.table, self.unit, field = table, unit, table.battle.field
        self.start = x, y = start or unit.at
        self.steps = steps = int(feet // SQUARE_FEET)
        if not board and not field.small:
            board = Board(
                *field.board.clamp((x - steps, y - steps)), *field.board.clamp((x + steps, y + steps))
            )
        self.board = board = board or field.board
        barred, difficult = field.masks(board)
        ramparts = Ramparts(table, unit, board, self.start, steps) if table.battle.wall_blocks else None
        taken, walled, zones = self._others(ramparts)
        # By cost: the squares from which the unit may go on, and those where a step ends its move.
        self._going, self._ending = [board.bit(self.start)], [0]
        if unit.flying:
            passable, self._difficult, self._regions = board.all, 0, [(board.all, 0)]
        else:
            passable = board.all ^ (barred | walled | avoid)
            self._difficult = difficult | ramparts.rubble if ramparts else difficult
            for square in difficult_squares(table) if table.conditions else ():
                self._difficult |= board.box(*square, *square)
            self._regions = self._contact(zones, board.all ^ field.inland(board) if unit.routing else 0)
        passes = self._search(passable ^ passable & self._going[0])
        self.stops = passes ^ passes & (barred | taken | avoid)
        if unit.routing:
            self.stops = refuges(table, unit, board, self.stops)

    def _others(self, ramparts: Ramparts | None) -> tuple[int, int, list[int]]:
        """Return where the unit cannot stop, where it cannot pass, and each enemy's melee range."""
        table, unit, around = self.table, self.unit, self.board.around
        taken, walled = (ramparts.no_stopping, ramparts.closed) if ramparts else (0, 0)
        through, zones = table.turn_of(unit.id).through, []
        for other in table.near(self.start, self.steps + SPAN):
            hostile = other.side != unit.side and table.hostile(unit, other)
            if other.id == unit.id or (hostile and table.unseen(other, unit)):
                continue
            footprint = 0 if other.id == through else around(other.at, SPAN - 1)
            taken |= footprint
            if hostile:
                zone = around(other.at, SPAN)
                zones.append(zone & ~ramparts.sheltered_from(other) if ramparts else zone)
                # A unit that is on top of an enemy must be able to get off it.
                walled |= 0 if overlapping(other.at, unit.at) else footprint
        return taken, walled, zones

    def _contact(self, zones: list[int], edges: int) -> list[tuple[int, int]]:
        """Split the board into regions, each with the squares where a step from it ends the move.

        Only the zones that the unit starts in can be walked along, and leaving one and coming
        back is new contact. So the board is split by which of those zones a square is in.
        """
        here, always, inside = self._going[0], edges, []
        for zone in zones:
            if zone & here:
                inside.append(zone)
            else:
                always |= zone
        regions = [(self.board.all, always)]
        for zone in inside:
            split = [((area & zone, ends), (area & ~zone, ends | zone)) for area, ends in regions]
            regions = [region for pair in split for region in pair if region[0]]
        return regions

    def _search(self, unseen: int) -> int:
        """Spread from the start, and return the squares reached. `a ^ a & b` is a quicker `a & ~b`."""
        if len(self._regions) == 1:
            return self._search_in_the_open(unseen)
        stride, slow, arriving = self.board.stride, self._difficult, self._going[0]
        unseen_going = unseen_ending = unseen
        late_going = late_ending = 0
        for _ in range(self.steps):
            going = ending = 0
            for area, ends in self._regions:
                if step := arriving & area:
                    step |= step << 1 | step >> 1
                    step |= step << stride | step >> stride
                    stopped = step & ends
                    going, ending = going | step ^ stopped, ending | stopped
            slowed_going, slowed_ending = going & slow, ending & slow
            arriving = (going ^ slowed_going | late_going) & unseen_going
            unseen_going ^= arriving
            halting = (ending ^ slowed_ending | late_ending) & unseen_ending & unseen_going
            unseen_ending ^= halting
            late_going, late_ending = slowed_going, slowed_ending
            self._going.append(arriving)
            self._ending.append(halting)
            if not (arriving or late_going or late_ending):
                break
        return unseen ^ unseen_going & unseen_ending

    def _search_in_the_open(self, passable: int) -> int:
        """Search more quickly for a unit out of melee, whose way to a square cannot matter."""
        stride, slow, ends = self.board.stride, self._difficult, self._regions[0][1]
        going, ending, front, unseen, late = self._going, self._ending, self._going[0], passable, 0
        for _ in range(self.steps):
            front |= front << 1 | front >> 1
            front = (front | front << stride | front >> stride) & unseen
            unseen ^= front
            slowed = front & slow
            front, late = front ^ slowed | late, slowed
            ending.append(halting := front & ends)
            going.append(front := front ^ halting)
            if not (front or late):
                break
        return passable ^ unseen ^ late

    def can_stop(self, square: Square) -> bool:
        return bool(self.stops & self.board.bit(square))

    def within(self, feet: float) -> int:
        """Return the squares that cost no more than so many feet to get to or pass through."""
        steps = max(0, int(feet // SQUARE_FEET) + 1)
        return reduce(or_, self._going[:steps] + self._ending[:steps], 0)

    def squares(self) -> Iterator[Square]:
        """Yield every square where the unit can end a move."""
        return self.board.squares(self.stops)

    def cost(self, square: Square) -> int | None:
        """Return the feet that it takes to get to the square, or None if it is out of reach."""
        bit = self.board.bit(square)
        for steps, (going, ending) in enumerate(zip(self._going, self._ending, strict=True)):
            if (going | ending) & bit:
                return steps * SQUARE_FEET
        return None

    def path(self, end: Square) -> tuple[Square, ...] | None:
        """Return the straightest of the cheapest paths to `end`, without the start. None if out of reach."""
        cost = self.cost(end)
        if cost is None:
            return None
        steps = cost // SQUARE_FEET
        line = straight_line(self.start, end)
        return line if self._walks(line, steps) else self._straightest(end, steps)

    def _walks(self, line: tuple[Square, ...], steps: int) -> bool:
        """Return whether the straight line can be walked in exactly so many steps."""
        board, going, slow, split = self.board, self._going, self._difficult, len(self._regions) > 1
        stride, corner = board.stride, board.index((0, 0))
        spent, last = 0, board.index(self.start)
        for left, (x, y) in enumerate(line, start=1 - len(line)):
            index = corner + y * stride + x
            if spent >= steps or not going[spent] >> last & 1 or (split and left and self._ends(last, index)):
                return False
            spent, last = spent + 1 + (slow >> index & 1), index
        return spent == steps

    def _ends(self, before: int, after: int) -> bool:
        return any(area >> before & 1 and ends >> after & 1 for area, ends in self._regions)

    def _straightest(self, end: Square, steps: int) -> tuple[Square, ...]:
        """Find the cheapest path that strays least from a straight line, working back from its end."""
        board, slow, split = self.board, self._difficult, len(self._regions) > 1
        stride, first, last = board.stride, board.index(self.start), board.index(end)
        dx, dy, (window, neighbours) = end[0] - self.start[0], end[1] - self.start[1], _neighbours(stride)
        # For each square: how far the way on strays, its next square, and its own offset from the line.
        layers: list[dict[int, tuple[int, int, int]]] = [{} for _ in range(steps + 1)]
        layers[steps][last] = (0, last, 0)
        going = [mask << stride + 1 for mask in self._going[:steps]]
        for spent in range(steps, 0, -1):
            for square, (strayed, _, offset) in layers[spent].items():
                earlier = spent - 1 - (slow >> square & 1)
                layer = layers[earlier]
                for shift, east, south in neighbours[going[earlier] >> square & window]:
                    before = square + shift
                    if split and spent < steps and self._ends(before, square):
                        continue
                    aside = offset + east * dy - south * dx
                    stray = strayed + abs(aside)
                    if before not in layer or stray < layer[before][0]:
                        layer[before] = (stray, square, aside)
        path, square, spent = [], first, 0
        while spent < steps:
            square = layers[spent][square][1]
            spent += 1 + (slow >> square & 1)
            path.append((square % stride + board.left, square // stride + board.top))
        return tuple(path)


@lru_cache(maxsize=64)
def _neighbours(stride: int) -> tuple[int, dict[int, list[tuple[int, int, int]]]]:
    """Return the mask of a square's eight neighbours, and for each subset of it the steps to them."""
    found: dict[int, list[tuple[int, int, int]]] = {0: []}
    for east, south in _AROUND:
        shift = south * stride + east
        found |= {
            bits | 1 << shift + stride + 1: [*moves, (shift, east, south)] for bits, moves in found.items()
        }
    return max(found), found


# The last search of a battle as it stands. Whoever plans a move has just made the one that the move needs.
_latest: list[tuple[float, Reach]] = []


def reach_with(table: GridTable, unit: Unit, feet: float) -> Reach:
    """Find where the unit can go with so many feet, reusing the last search if it was the same."""
    battle = table.battle
    if table.changed or table.machines is not battle.machines or table.turn.through != battle.turn.through:
        return Reach(table, unit, feet)
    for had, reach in _latest:
        if reach.table.battle is battle and reach.unit is unit and had == feet:
            return reach
    _latest[:] = [(feet, Reach(table.fork(nobody), unit, feet))]
    return _latest[0][1]


# A row of bits for each row of squares, and the square of the first bit.
Rows = tuple[tuple[int, ...], int, int]


def covered_rows(reach: Reach) -> Rows:
    """Return all the ground that the unit's body could cover at the end of a move."""
    board = reach.board
    rows = [0] * (board.bottom - board.top + SPAN)
    centres = reach.stops | board.bit(reach.start)
    for y in range(board.bottom - board.top + 1):
        mask = centres >> y * board.stride & (1 << board.stride) - 1
        for row in range(y, y + SPAN):
            rows[row] |= mask | mask << 1 | mask << 2 | mask << 3 | mask << 4
    return tuple(rows), board.left - HALF, board.top - HALF


def rows_of(squares: Collection[Square]) -> Rows:
    top = min(y for _, y in squares)
    rows = [0] * (max(y for _, y in squares) - top + 1)
    for x, y in squares:
        rows[y - top] |= 1 << x
    return tuple(rows), 0, top
