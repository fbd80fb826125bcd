"""A hurt unit's heads stay exact through splits and merges, although each part's BR is rounded."""

import random

import pytest

from battlemap.rules.grid.combat.survivors import survivors
from tests.support import Game, unit


def orcs(key, x, count, **keys):
    return unit(key, "red", x, 5, creatures=[{"name": "Orc", "count": count}], **keys)


def heads(game):
    left = [each for own in game.state.units.values() if own.side == "red" for each in survivors(own)]
    return sum(each.standing for each in left), sum(each.escaped for each in left)


@pytest.mark.parametrize("seed", range(10))
def test_no_head_is_made_or_lost(seed):
    rng = random.Random(seed)
    hurt = orcs("a", 5, rng.randint(200, 290), current_br=rng.randint(2, 7))
    game = Game(
        hurt,
        orcs("b", 15, 100, current_br=3),
        unit("foe", "blue", 35, 30),
        house_rules={"scale": 5, "initiative_ties": "listed"},
    )
    before = heads(game)
    game.do("split", unit="a", count=rng.randint(40, 150))
    assert heads(game) == before
    game.do("merge", units=["b", "a-2"])
    assert heads(game) == before


def test_later_losses_and_healing_count_from_the_heads_that_each_part_had():
    game = Game(orcs("a", 5, 400, current_br=5), unit("foe", "blue", 35, 30), house_rules={"scale": 10})
    game.do("split", unit="a", count=200)
    assert (game.state.units["a"].br, heads(game)) == (3, (250, 15))
    game.do("edit", unit="a", current_br=0)
    assert heads(game) == (125, 27)
    game.do("edit", unit="a-2", current_br=4)
    assert survivors(game.state.units["a-2"])[0].standing == 200
