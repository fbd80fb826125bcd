"""Where a hero can go, on foot or flying. They block nothing, and pass through friends."""

from functools import cached_property
from itertools import accumulate
from operator import or_

from battlemap.rules.grid.conditions.perils import perils_to
from battlemap.rules.grid.derived.figures import cannot_move
from battlemap.rules.grid.derived.zones import difficult_squares
from battlemap.rules.grid.model.bitboard import Board
from battlemap.rules.grid.model.geometry import HALF, SQUARE_FEET, Box, Square, box_around, row_across
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.house_rules import Walls
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit

FLYING_SPEED = 60


def feet_left(table: GridTable, hero: Hero) -> int:
    if cannot_move(table, hero):
        return 0
    turn = table.turn
    spent = turn.spent if hero.id == turn.active else sum(ft for key, ft in turn.walked if key == hero.id)
    speed = max(hero.speed, FLYING_SPEED) if table.flies(hero) else hero.speed
    speed *= max((each.rules.pace for each in table.conditions_on(hero)), default=1)
    return max(0, round(10 * speed - spent))


def setting_out(table: GridTable, hero: Hero) -> Box:
    """Return the squares that the hero's next move may start from: any of their unit's, until they move."""
    home, turn = table.home_of(hero), table.turn
    # One who has only just joined another unit does not cross it for nothing.
    own = home and home.at == hero.at and (home.id == turn.active or hero.id not in turn.heroes)
    return box_around(hero.at, HALF if own else 0)


class Walk:
    """The cheapest way to each square, round impassable ground and the enemy's walls and seen units.

    Sets of squares are those of `board`. A `wary` walk also goes round the areas that would harm the hero.
    """

    def __init__(self, table: GridTable, hero: Hero, *, wary: bool = False) -> None:
        self.hero, self.start = hero, setting_out(table, hero)
        self.steps = feet_left(table, hero) // SQUARE_FEET
        field, (x, y), far = table.battle.field, hero.at, self.steps + HALF + 1
        self.board = board = Board(
            max(0, x - far), max(0, y - far), min(field.width - 1, x + far), min(field.height - 1, y + far)
        )
        start, closed = board.box(*self.start), board.cut(field.impassable_rows)
        self._slow = board.cut(field.difficult_rows)
        for square in difficult_squares(table) if table.conditions else ():
            self._slow |= board.bit(square)
        for squares in perils_to(table, hero, board).values() if wary else ():
            closed |= 0 if squares & board.bit(hero.at) else squares
        for unit in table.near(hero.at, far + HALF):
            if table.hostile(hero, unit) and not table.unseen(unit, table.home_of(hero) or hero):
                # A hero who is in an enemy's midst must be able to get out.
                closed |= 0 if (squares := board.around(unit.at, HALF)) & board.bit(hero.at) else squares
        self._atop = self._stairs = 0
        if table.battle.wall_blocks:
            closed |= self._survey_walls(table, far)
        if table.flies(hero):
            closed = self._slow = self._atop = 0
        self._open = board.all & ~closed
        # By its cost in steps of 20 ft, the squares that the hero can get to.
        self.rings = self._spread_from(start & self._open | board.bit(hero.at))
        self.reached = self.within(self.steps)

    def _survey_walls(self, table: GridTable, far: int) -> int:
        """Note the solid walls, which are climbed only from behind. Return the squares that walls close."""
        board, solid = self.board, table.battle.house_rules.walls is Walls.SOLID
        closed = behind = before = 0
        for wall in table.walls_near(self.hero.at, far):
            if wall.blocks:
                squares = board.box(*wall.box)
                if table.hostile(self.hero, wall) and not squares & board.bit(self.hero.at):
                    closed |= squares
                elif solid:
                    self._atop |= squares
                behind |= board.box(*row_across(wall.at, wall.facing, -1))
                before |= board.box(*wall.front)
        self._stairs = self._atop | behind & ~before
        # Nobody slips between two sections that meet only at a corner.
        walls, down = closed | self._atop, board.stride
        falling = walls & walls >> down + 1 & ~(walls >> 1 | walls >> down)
        rising = walls & walls >> down - 1 & ~(walls << 1 | walls >> down)
        return closed | (falling << 1 | rising >> 1 | (falling | rising) << down) & ~behind

    def beside(self, squares: int) -> int:
        """Return these squares and those that are one step from them, with no solid wall between."""
        spread, atop = self.board.spread, self._atop
        if not atop:
            return spread(squares)
        return spread(squares & ~atop) & ~atop | spread(squares & self._stairs) & self._stairs

    def _spread_from(self, start: int) -> list[int]:
        rings, unseen, late = [start], self._open & ~start, 0
        while len(rings) <= self.steps and (rings[-1] or late):
            front = self.beside(rings[-1]) & unseen
            unseen ^= front
            slowed = front & self._slow
            rings.append(front ^ slowed | late)
            late = slowed
        return rings

    def within(self, steps: int) -> int:
        """Return the squares that cost no more than so many steps."""
        return self._within[min(steps, len(self.rings) - 1)]

    @cached_property
    def _within(self) -> list[int]:
        return list(accumulate(self.rings, or_))

    def touching(self, unit: Unit) -> int:
        """Return the squares from which the hero can join the unit."""
        return self.beside(self.board.around(unit.at, HALF))

    def there_and_back(self, unit: Unit) -> int:
        """Return the squares that the hero can get to, and still go on to join the unit."""
        found, near, earlier = 0, self.touching(unit), 0
        # Each time round, `near` is the squares from which it takes one step more to touch the unit.
        for spare in range(self.steps + 1):
            found |= near & self.within(self.steps - spare)
            entered = (near & ~self._slow | earlier & self._slow) & self._open
            if (further := near | self.beside(entered)) == earlier:
                break
            near, earlier = further, near
        return found

    def cost(self, square: Square) -> int | None:
        """Return the feet that it takes to get to the square, or None if it is out of reach."""
        bit = self.board.bit(square)
        return next((steps * SQUARE_FEET for steps, ring in enumerate(self.rings) if ring & bit), None)

    def nearest(self, squares: int, towards: Square) -> Square | None:
        """Return the cheapest of these squares to get to and, of several, the nearest to `towards`."""
        found = next((ring & squares for ring in self.rings if ring & squares), 0)
        return self.board.nearest(found, towards) if found else None

    def squares(self) -> list[Square]:
        return list(self.board.squares(self.reached))

    def path(self, to: Square) -> tuple[Square, ...]:
        """Return the way to a square, from the one that it starts on. There is none to one out of reach."""
        if (cost := self.cost(to)) is None:
            return ()
        board, steps, way, (left, top, right, bottom) = self.board, cost // SQUARE_FEET, [to], self.start
        x, y = min(max(to[0], left), right), min(max(to[1], top), bottom)
        while steps:
            steps -= 2 if self._slow & board.bit(way[-1]) else 1
            # Of the squares that it may have come from, the one nearest to the straight line.
            share = steps * SQUARE_FEET / cost
            on_line = round(x + (to[0] - x) * share), round(y + (to[1] - y) * share)
            way.append(board.nearest(self.beside(board.bit(way[-1])) & self.rings[steps], on_line))
        return tuple(reversed(way))
