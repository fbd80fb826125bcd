"""Reach among walls, rubble and hidden units, against the plain Dijkstra of test_reach."""

import itertools
import random

import pytest

from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.movement.flight_and_charge import reach_of
from battlemap.rules.grid.movement.paths import plan
from tests.rules.grid.movement.test_reach import HEIGHT, WIDTH, World, apart
from tests.support import order

STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}


class Section:
    def __init__(self, rng, name, near):
        x, y = (
            max(2, min(size - 3, at + rng.randint(-4, 4)))
            for at, size in zip(near, (WIDTH, HEIGHT), strict=True)
        )
        facing, self.side = rng.choice(list(STEPS)), rng.choice(["blue", "red"])
        self.at, self.step = (x, y), STEPS[facing]
        self.state = rng.choice(["standing", "standing", "standing", "fallen", "open"])
        self.squares = [(x + n * self.step[1], y + n * self.step[0]) for n in range(-2, 3)]
        self.entry = {"id": name, "template": "gate", "at": self.at, "facing": facing, "side": self.side}
        self.entry |= {"open": self.state == "open", "current_hp": int(self.state != "fallen")}

    def under(self, centre, ahead=0):
        return any(
            apart(centre, (x + ahead * self.step[0], y + ahead * self.step[1])) <= 2 for x, y in self.squares
        )

    def faces(self, centre):
        return sum((c - a) * s for c, a, s in zip(centre, self.at, self.step, strict=True)) > 0


class WalledWorld(World):
    def __init__(self, seed):
        super().__init__(seed)
        rng, self.ladders, self.walls = random.Random(seed), seed % 4 == 1, []
        self.game.do("a edit", ladders=self.ladders)
        for number, near in enumerate(self.places * 2):
            section = Section(rng, f"w{number}", near)
            if section.side == "blue" or not section.under(self.start):
                self.game.controller.give(
                    self.game.controller.read(order("add-machine", machine=section.entry, force=True))
                )
                self.walls += [section] * (section.state == "standing")
                self.ground |= dict.fromkeys(
                    section.squares if section.state == "fallen" else (), "difficult"
                )
        self.solid = seed % 7 < 3 and not (self.ladders and not self.routing)
        self.game.do("house-rules", rules={"walls": "solid" if seed % 7 < 3 else "porous"})
        if apart(self.enemies[2], self.start) > 5:
            controller = self.game.controller
            controller.give(controller.read(order("u2 edit", hidden=True)), controller.roll)
        if self.game.state.units["u2"].hidden:
            self.places.remove(self.enemies.pop())
        self.on = {at: [each for each in self.walls if each.under(at)] for at in self.centres}

    def barred(self, square):
        return any(
            each.side == "red" and (not self.ladders or self.routing or any(map(each.under, self.enemies)))
            for each in self.on[square]
        )

    def price(self, square):
        price = super().price(square)
        if price and self.solid and not self.flying:
            for each in self.on[square]:
                astride = each.under(self.start) and each.under(self.start, ahead=1)
                if each.under(square, ahead=1) and not astride:
                    return None
        return None if price and not self.flying and self.barred(square) else price

    def melee(self, square, enemy):
        ours, theirs = self.on[square], self.on[enemy]
        if theirs and not ours and not self.ladders and any(each.faces(square) for each in theirs):
            return False
        if ours and not theirs and any(each.faces(enemy) for each in ours):
            return False
        return apart(square, enemy) <= 5

    def ends(self, before, after):
        met = any(self.melee(after, enemy) and not self.melee(before, enemy) for enemy in self.enemies)
        edge = after[0] in (2, WIDTH - 3) or after[1] in (2, HEIGHT - 3)
        return not self.flying and (met or (self.routing and edge))

    def stops(self):
        return {
            square: cost
            for square, cost in super().stops().items()
            if not self.barred(square) and not any(each.under(square, ahead=1) for each in self.on[square])
        }


@pytest.mark.parametrize("seed", range(30))
def test_reach_and_routes_among_walls(seed):
    world = WalledWorld(seed)
    table, mover = GridTable(world.game.state), world.game.state.units["a"]
    reach, stops = reach_of(table, mover), world.stops()
    assert {square: reach.cost(square) for square in reach.squares()} == stops
    for end in sorted(stops)[::9]:
        path, route = reach.path(end), plan(table, mover, end)
        assert not any(world.ends(*step) for step in list(itertools.pairwise([world.start, *path]))[:-1])
        assert route.objection is None
        assert route.path == (path[: len(route.path)] if route.surprises else path)
        assert route.cost == sum(map(world.price, route.path))
