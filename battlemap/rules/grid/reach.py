"""Where a unit can go, what it costs, and by which path."""

from collections.abc import Iterator

from battlemap.rules.grid.bitboard import Board
from battlemap.rules.grid.geometry import HALF, SPAN, SQUARE_FEET, Square, overlapping, straight_line
from battlemap.rules.grid.ramparts import Ramparts
from battlemap.rules.grid.state import Unit
from battlemap.rules.grid.table import GridTable

_AROUND = [(dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1) if dx or dy]


class Reach:
    """A search from `start` with so many feet to spend. Costs are counted in steps of 20 ft."""

    def __init__(self, table: GridTable, unit: Unit, feet: float, start: Square | None = None) -> None:
        self.table, self.unit, field = table, unit, table.battle.field
        self.start = x, y = start or unit.at
        steps = int(feet // SQUARE_FEET)
        right, bottom = field.width - HALF - 1, field.height - HALF - 1
        self.board = board = Board(
            max(HALF, x - steps), max(HALF, y - steps), min(right, x + steps), min(bottom, y + steps)
        )
        barred = board.cut(field.barred_rows)
        ramparts = Ramparts(table, unit, board, self.start, steps)
        through = table.turn_of(unit.id).through
        taken, walled, zones = ramparts.no_stopping, ramparts.closed, []
        for other in table.near(self.start, steps + SPAN):
            if other.id == unit.id or table.unseen(other, unit):
                continue
            footprint = 0 if other.id == through else board.around(other.at, SPAN - 1)
            taken |= footprint
            if table.hostile(unit, other):
                zones.append(board.around(other.at, SPAN) & ~ramparts.sheltered_from(other))
                # A unit that is on top of an enemy must be able to get off it.
                walled |= 0 if overlapping(other.at, unit.at) else footprint
        flying = unit.flying
        edges = board.all & ~board.box(HALF + 1, HALF + 1, right - 1, bottom - 1) if unit.routing else 0
        self._open = board.all if flying else board.all & ~barred & ~walled
        self._difficult = 0 if flying else board.cut(field.difficult_rows) | ramparts.rubble
        self._regions = [(board.all, 0)] if flying else self._contact(zones, edges)
        # By cost: the squares from which the unit may go on, and those where a step ends its move.
        self._going = [board.bit(self.start)]
        self._ending = [0]
        self.passes = self._search(steps)
        self.stops = self.passes & ~barred & ~taken & ~board.bit(self.start)

    def _contact(self, zones: list[int], edges: int) -> list[tuple[int, int]]:
        """Regions of the board, each with the squares where a step from it ends the move.

        Only the zones that the unit starts in can be walked along, and leaving one and coming
        back is new contact. So the board is split by which of those zones a square is in.
        """
        here = self.board.bit(self.start)
        always = edges
        for zone in zones:
            always |= 0 if zone & here else zone
        regions = [(self.board.all, always)]
        for zone in (zone for zone in zones if zone & here):
            split = [((area & zone, ends), (area & ~zone, ends | zone)) for area, ends in regions]
            regions = [region for pair in split for region in pair if region[0]]
        return regions

    def _search(self, steps: int) -> int:
        spread, slow = self.board.spread, self._difficult
        quick = ~slow
        unseen_going, unseen_ending = self._open & ~self._going[0], self._open & ~self._going[0]
        late_going = late_ending = 0
        for _ in range(steps):
            going = ending = 0
            for area, ends in self._regions:
                step = spread(self._going[-1] & area)
                going |= step & ~ends
                ending |= step & ends
            arriving = (going & quick | late_going) & unseen_going
            unseen_going ^= arriving
            halting = (ending & quick | late_ending) & unseen_ending & unseen_going
            unseen_ending ^= halting
            late_going, late_ending = going & slow, ending & slow
            self._going.append(arriving)
            self._ending.append(halting)
            if not (arriving or late_going or late_ending):
                break
        return self._open & ~(unseen_going & unseen_ending)

    def can_stop(self, square: Square) -> bool:
        return bool(self.stops & self.board.bit(square))

    def squares(self) -> Iterator[Square]:
        """Every square where the unit can end a move."""
        return self.board.squares(self.stops)

    def cost(self, square: Square) -> int | None:
        """In feet, to get there or to pass through."""
        bit = self.board.bit(square)
        for steps, (going, ending) in enumerate(zip(self._going, self._ending, strict=True)):
            if (going | ending) & bit:
                return steps * SQUARE_FEET
        return None

    def path(self, end: Square) -> tuple[Square, ...] | None:
        """Of the cheapest paths, the nearest to a straight line, without its first square."""
        cost = self.cost(end)
        if cost is None:
            return None
        steps = cost // SQUARE_FEET
        line = straight_line(self.start, end)
        return line if self._walks(line, steps) else self._straightest(end, steps)

    def _price(self, square: Square) -> int:
        return 2 if self._difficult & self.board.bit(square) else 1

    def _walks(self, line: tuple[Square, ...], steps: int) -> bool:
        spent, last = 0, self.start
        for square in line:
            if spent >= steps or not self._going[spent] & self.board.bit(last):
                return False
            if square != line[-1] and self._ends(last, square):
                return False
            spent, last = spent + self._price(square), square
        return spent == steps

    def _ends(self, before: Square, after: Square) -> bool:
        source, target = self.board.bit(before), self.board.bit(after)
        return any(area & source and ends & target for area, ends in self._regions)

    def _straightest(self, end: Square, steps: int) -> tuple[Square, ...]:
        """Work back from the end, keeping for each square the way on that strays least."""
        (x0, y0), dx, dy = self.start, end[0] - self.start[0], end[1] - self.start[1]
        layers: list[dict[Square, tuple[int, Square]]] = [{} for _ in range(steps + 1)]
        layers[steps][end] = (0, end)
        for spent in range(steps, 0, -1):
            for square, (strayed, _) in layers[spent].items():
                earlier = spent - self._price(square)
                for east, south in _AROUND:
                    before = x, y = square[0] + east, square[1] + south
                    if not self._going[earlier] & self.board.bit(before):
                        continue
                    if spent < steps and self._ends(before, square):
                        continue
                    stray = strayed + abs((x - x0) * dy - (y - y0) * dx)
                    if before not in layers[earlier] or stray < layers[earlier][before][0]:
                        layers[earlier][before] = (stray, square)
        path, square, spent = [], self.start, 0
        while spent < steps:
            square = layers[spent][square][1]
            spent += self._price(square)
            path.append(square)
        return tuple(path)
