"""Areas and their tolls, against counting each cell and rolling each creature's save."""

import random
from fractions import Fraction
from itertools import product
from math import ceil, hypot
from statistics import median

import pytest

from battlemap.files.library import shipped
from battlemap.rules.grid.definitions.vocabulary import Shape
from battlemap.rules.grid.model.areas import Area, cells_of
from battlemap.rules.grid.model.geometry import box_around
from battlemap.rules.grid.model.unit_card import MEDIANS, RATINGS
from tests.support import duel

EVERYWHERE = 0, 0, 59, 59


def holds(area, x, y):
    """Whether the area has the cell whose centre is at this point, in feet."""
    aim = [20 * n + 10 for n in area.centres[0]]
    if area.shape is Shape.SPHERE:
        return hypot(x - aim[0], y - aim[1]) <= area.size
    if area.shape is Shape.CUBE:
        return max(abs(x - aim[0]), abs(y - aim[1])) <= area.size / 2
    east, south = aim[0] - 610, aim[1] - 610
    out, length = 50 / max(abs(east), abs(south)), hypot(east, south)
    x, y = x - 610 - east * out, y - 610 - south * out
    along, aside = (x * east + y * south) / length, abs(x * south - y * east) / length
    return along <= area.size + 1e-9 and aside <= along / 2 + 1e-9


@pytest.mark.parametrize("seed", range(30))
def test_an_area_holds_the_cells_whose_centres_are_in_it(seed):
    rng = random.Random(seed)
    shape, aim = [Shape.SPHERE, Shape.CUBE, Shape.CONE][seed % 3], (rng.randint(22, 29), rng.randint(22, 38))
    area = Area(
        shape, rng.choice([5, 15, 20, 30, 60, 90]), (aim,), box_around((30, 30)) if seed % 3 == 2 else None
    )
    inside = [(i, j) for i, j in product(range(64, 180), repeat=2) if holds(area, 5 * i + 2.5, 5 * j + 2.5)]
    assert cells_of(area).count(EVERYWHERE) == len(inside)
    left, top, right, bottom = box = box_around((aim[0] + rng.randint(-3, 3), aim[1] + rng.randint(-3, 3)))
    assert cells_of(area).count(box) == sum(
        left <= i // 4 <= right and top <= j // 4 <= bottom for i, j in inside
    )


@pytest.mark.parametrize(
    ("area", "cells"),
    [
        (Area(Shape.SPHERE, 20, ((9, 9),)), 52),
        (Area(Shape.SPHERE, 20, ((9, 9), (9, 9))), 52),
        (Area(Shape.LINE, 100, ((9, 30),), box_around((9, 9))), 20),
        (Area(Shape.CUBE, 15, ((9, 30),), box_around((9, 9))), 12),
        (Area(Shape.WALL, 60, ((8, 9), (10, 9))), 12),
        (Area(Shape.SPHERE, 5, (), box_around((9, 9))), 84),
    ],
)
def test_how_many_cells(area, cells):
    assert cells_of(area).count(EVERYWHERE) == cells
    assert not area.source or not cells_of(area).count(area.source)


@pytest.mark.parametrize("seed", range(25))
def test_a_blast_is_what_rolling_each_save_comes_to(seed):
    rng = random.Random(seed)
    kinds = rng.sample(
        ["Orc", "Goblin", "Ogre", "Dretch", "Skeleton", "Hell Hound", "Troll"], rng.randint(1, 3)
    )
    groups = [(shipped("creatures")[name.lower().replace(" ", "-")], rng.randint(10, 30)) for name in kinds]
    game = duel(None, {"creatures": [{"name": c["name"], "count": n} for c, n in groups], "br": 900})
    damage, dc, size = rng.randint(5, 60), rng.randint(8, 22), rng.choice([10, 20, 30])
    kind, save = rng.choice(["fire", "poison", "cold"]), rng.choice(["dexterity", "constitution"])
    cells = sum(hypot(5 * i + 2.5, 5 * j + 2.5) <= size for i, j in product(range(-9, 9), repeat=2))
    share = min(1, Fraction(cells, max(200, sum(n * (4 if c["size"] == "large" else 1) for c, n in groups))))
    lost = 0
    for creature, count in groups:
        full = 0 if kind in creature["immune"] else damage // 2 if kind in creature["resists"] else damage
        # Each creature that is caught rolls every face in turn.
        for _, face in product(range(ceil(share * count)), range(1, 21)):
            taken = full // 2 if face + creature["saves"][save] >= dc else full
            lost += Fraction(min(taken, creature["hp"]), creature["hp"]) * RATINGS[creature["cr"]] / 20
    keys = {"size": size, "damage": damage, "type": kind, "save": save, "dc": dc}
    game.controller.give(game.controller.read({"do": "blast", "at": [20, 25]} | keys), game.controller.roll)
    assert abs(900 - game["b"]["br"] - 900 * lost / sum(n * RATINGS[c["cr"]] for c, n in groups)) <= 0.5


def test_the_usual_figures_are_the_bestiarys_medians():
    by_rating = {}
    for creature in shipped("creatures").values():
        by_rating.setdefault(creature["cr"], []).append(creature)
    found = {
        cr: tuple(int(median(c[key] for c in each)) for key in ("hp", "ac")) for cr, each in by_rating.items()
    }
    assert found == MEDIANS
