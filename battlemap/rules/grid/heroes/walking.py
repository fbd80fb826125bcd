"""Where a lone hero can go. They block nothing, and pass through friends."""

import heapq
from itertools import product

from battlemap.rules.grid.derived.figures import cannot_move
from battlemap.rules.grid.derived.zones import difficult_squares
from battlemap.rules.grid.model.geometry import HALF, SQUARE_FEET, Box, Square
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable, Piece, box_of
from battlemap.rules.grid.model.terrain import Going

# Straight steps come first, so that of two ways as short the straighter is found.
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))


def feet_left(table: GridTable, hero: Hero) -> int:
    if cannot_move(table, hero):
        return 0
    return max(0, round(10 * hero.speed - table.turn_of(hero.id).spent))


def _squares(box: Box) -> set[Square]:
    return set(product(range(box[0], box[2] + 1), range(box[1], box[3] + 1)))


class Walk:
    """The cheapest way to each square, round impassable ground and the enemy's walls and seen units."""

    def __init__(self, table: GridTable, hero: Hero) -> None:
        field, feet = table.battle.field, feet_left(table, hero)
        closed, slow = self._closed(table, hero, feet // SQUARE_FEET), set(difficult_squares(table))
        self.costs, self._before = {hero.at: 0}, dict[Square, Square]()
        queue = [(0, 0, hero.at)]
        while queue:
            cost, slants, here = heapq.heappop(queue)
            for east, south in _STEPS:
                there = here[0] + east, here[1] + south
                # A step's price depends only on the square entered, so the first way found is the cheapest.
                if there in self.costs or there in closed or not field.contains(there):
                    continue
                kind = field[there].kind
                price = cost + (2 * SQUARE_FEET if kind is Going.DIFFICULT or there in slow else SQUARE_FEET)
                if kind is not Going.IMPASSABLE and price <= feet:
                    self.costs[there], self._before[there] = price, here
                    heapq.heappush(queue, (price, slants + bool(east and south), there))

    @staticmethod
    def _closed(table: GridTable, hero: Hero, steps: int) -> set[Square]:
        """Return the squares of enemy units and walls, but for any that the hero must get out of."""
        pieces: list[Piece] = [u for u in table.near(hero.at, steps + HALF) if not table.unseen(u, hero)]
        pieces += [wall for wall in table.walls_near(hero.at, steps) if wall.blocks]
        covered = (_squares(box_of(each)) for each in pieces if table.hostile(hero, each))
        return set[Square]().union(*(each for each in covered if hero.at not in each))

    def path(self, to: Square) -> tuple[Square, ...]:
        """Return the steps to a square, without the one that the hero starts on."""
        steps = []
        while to in self._before:
            steps.append(to)
            to = self._before[to]
        return tuple(reversed(steps))
