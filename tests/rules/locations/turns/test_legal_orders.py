"""The orders that the location rules list for the units that are up."""

import random

import pytest

from battlemap.rules.core.generator import DiceGenerator
from battlemap.rules.locations.turns.options import legal_orders
from tests.rules.locations.support import Battle, ally, foe
from tests.rules.locations.test_random_play import battle
from tests.rules.retracing import accepted

UNITS = {"play": ["units"]}


def listed(game, who=None):
    return [" ".join(order.written().values()) for order in legal_orders(game.state, who)]


def test_archers_may_shoot_at_what_is_in_range():
    game = Battle(
        ally("a", "archers", "keep"), ally("foot"), foe("b", at="rear"), foe("far", at="hills"), **UNITS
    )
    assert listed(game) == ["shoot a b", "pass party", "next"]


def test_scouts_may_engage_move_or_hasten():
    game = Battle(ally("a", "scouts"), ally("foot"), foe("b"), phase="movement", **UNITS)
    assert listed(game, "a") == ["engage a b", "move a rear", "move a camp", "hasten a foot"]
    assert listed(game, "b") == []


def test_nothing_is_listed_before_the_start():
    assert listed(Battle(ally("a"), foe("b"), start=False)) == []


@pytest.mark.parametrize("seed", range(4))
def test_every_order_that_is_listed_is_accepted(seed):
    rng, dice = random.Random(seed), DiceGenerator(seed)
    game, kinds = battle(rng), set()
    state = accepted(game, game.state, game.controller.read({"do": "start"}), dice)
    for _ in range(60):
        if not (orders := legal_orders(state)):
            break
        kinds |= {order.do for order in orders}
        state = rng.choice([accepted(game, state, order, dice) for order in orders])
    assert {"move", "engage", "attack", "pass", "next"} <= kinds
