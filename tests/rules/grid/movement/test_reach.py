"""Reach and paths against a plain Dijkstra that shares no code with them."""

import heapq
import itertools
import random

import pytest

from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.movement.flight_and_charge import flight, reach_of
from tests.support import Game, duel, patch, unit

WIDTH, HEIGHT = 34, 26


def apart(a, b):
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


class World:
    def __init__(self, seed):
        rng = random.Random(seed)
        self.flying, self.routing = seed % 5 == 0, seed % 3 == 0
        self.speed = rng.choice([110, 300, 500])
        self.ground, terrain = {}, []
        for kind, size in [("difficult", 9)] * 7 + [("impassable", 2)] * 3:
            x, y = rng.randrange(WIDTH), rng.randrange(HEIGHT)
            right, bottom = min(WIDTH - 1, x + rng.randrange(size)), min(HEIGHT - 1, y + rng.randrange(size))
            terrain.append(patch(x, y, right, bottom, kind))
            self.ground |= dict.fromkeys(itertools.product(range(x, right + 1), range(y, bottom + 1)), kind)
        centres = itertools.product(range(2, WIDTH - 2), range(2, HEIGHT - 2))
        rocks = [square for square, kind in self.ground.items() if kind == "impassable"]
        self.centres = {centre: all(apart(centre, rock) > 2 for rock in rocks) for centre in centres}
        self.places = []
        for number in range(6):
            free = [
                c for c, clear in self.centres.items() if clear and all(apart(c, p) > 4 for p in self.places)
            ]
            # Half of the movers start in melee.
            close = [c for c in free if seed % 2 and number in (1, 2) and apart(c, self.places[0]) == 5]
            self.places.append(rng.choice(close or free))
        self.start, self.enemies = self.places[0], self.places[1:4]
        self.game = Game(
            unit("a", "blue", *self.start, speed=self.speed, flying=self.flying, routing=self.routing),
            *(unit(f"u{n}", "red" if n < 3 else "blue", *at) for n, at in enumerate(self.places[1:])),
            map={"width": WIDTH, "height": HEIGHT},
            terrain=terrain,
        )

    def price(self, square):
        """None where the mover cannot go."""
        if square not in self.centres:
            return None
        if self.flying:
            return 20
        if not self.centres[square] or any(apart(square, enemy) < 5 for enemy in self.enemies):
            return None
        return 40 if self.ground.get(square) == "difficult" else 20

    def ends(self, before, after):
        met = any(apart(after, enemy) <= 5 < apart(before, enemy) for enemy in self.enemies)
        edge = after[0] in (2, WIDTH - 3) or after[1] in (2, HEIGHT - 3)
        return not self.flying and (met or (self.routing and edge))

    def nearer(self, square):
        edge = square[0] in (2, WIDTH - 3) or square[1] in (2, HEIGHT - 3)
        gaps = [min(apart(each, enemy) for enemy in self.enemies) for each in (square, self.start)]
        return gaps[0] < gaps[1] and not edge

    def stops(self):
        costs, seen, queue = {}, set(), [(0, False, self.start)]
        while queue:
            cost, ended, here = heapq.heappop(queue)
            if cost > self.speed or (here, ended) in seen:
                continue
            seen.add((here, ended))
            costs.setdefault(here, cost)
            for dx, dy in () if ended else itertools.product((-1, 0, 1), repeat=2):
                there = here[0] + dx, here[1] + dy
                if there != here and (price := self.price(there)):
                    heapq.heappush(queue, (cost + price, self.ends(here, there), there))
        return {
            square: cost
            for square, cost in costs.items()
            if square != self.start
            and self.centres[square]
            and not (self.routing and self.nearer(square))
            and all(apart(square, p) > 4 for p in self.places[1:])
        }


@pytest.mark.parametrize("seed", range(45))
def test_reach_paths_and_flight_on_a_random_map(seed):
    world = World(seed)
    table, mover = GridTable(world.game.state), world.game.state.units["a"]
    reach, stops = reach_of(table, mover), world.stops()
    assert {square: reach.cost(square) for square in reach.squares()} == stops
    for end in sorted(stops)[::7]:
        path = reach.path(end)
        steps = list(itertools.pairwise([world.start, *path]))
        assert path[-1] == end
        assert all(apart(*step) == 1 for step in steps)
        assert not any(world.ends(*step) for step in steps[:-1])
        assert sum(map(world.price, path)) == stops[end]

    def safety(square):
        return min(apart(square, enemy) for enemy in world.enemies)

    safest = max(map(safety, stops), default=0)
    if safest > safety(world.start):
        assert flight(table, mover) in [square for square in stops if safety(square) == safest]


def test_of_the_cheapest_paths_it_takes_the_straightest():
    state = duel(b={"at": [55, 35]}, terrain=[patch(23, 20, 23, 21, "difficult")]).state
    reach = reach_of(GridTable(state), state.units["a"])
    assert reach.path((26, 20)) == ((21, 20), (22, 20), (23, 19), (24, 20), (25, 20), (26, 20))
    assert reach.path((18, 14)) == ((20, 19), (19, 18), (19, 17), (19, 16), (18, 15), (18, 14))
