"""The orders that the grid rules list for the unit that is up."""

import random

import pytest

from battlemap.rules.core.generator import DiceGenerator
from battlemap.rules.grid.options import legal_orders
from tests.rules.grid.test_random_play import battle
from tests.rules.retracing import accepted
from tests.support import Game, duel, unit


def listed(game, who=None):
    """Each order but the moves and turns, as its verb and what it names."""
    found = (order.written() for order in legal_orders(game.state, who))
    return {
        " ".join(
            [
                each["do"],
                *(each[key] for key in ("target", "machine", "ability") if key in each),
                *each.get("use", ()),
            ]
        )
        for each in found
        if each["do"] not in ("move", "face")
    }


def test_a_unit_in_melee_may_attack_but_not_hide():
    assert listed(duel()) == {"attack b", "charge b", "guard", "disengage", "end"}


def test_a_unit_may_charge_what_it_can_reach_and_see():
    foes = unit("near", "red", 22, 10), unit("far", "red", 55, 10), unit("unseen", "red", 10, 22, hidden=True)
    game = Game(unit("a", "blue", 10, 10), *foes, rules={"spotting_range": 0}, start=None)
    game.controller.give(game.controller.read({"do": "start"}), lambda roll: roll.thrown)
    assert listed(game) == {"charge near", "guard", "hide", "disengage", "end"}


def test_abilities_are_listed_alone_and_with_an_attack():
    found = listed(duel({"commander": {"abilities": ["intimidate", "inspire"]}}))
    assert {"attack b", "attack b intimidate"} <= found
    assert any(each.startswith("use") and "inspire" in each for each in found)


def test_after_its_action_a_unit_may_only_move_turn_or_end():
    game = duel()
    game.do("a attack", 2, target="b")
    assert {order.do for order in legal_orders(game.state)} == {"move", "face", "end"}


def test_a_house_rule_that_forbids_leaving_melee_leaves_no_move():
    assert "move" not in {
        order.do for order in legal_orders(duel(rules={"leaving_melee": "forbidden"}).state)
    }


def test_nothing_is_listed_before_the_start_or_for_a_unit_that_is_not_up():
    assert legal_orders(duel(start=None).state) == []
    assert (listed(duel(), "b"), listed(duel(), "a")) == (set(), listed(duel()))


@pytest.mark.parametrize("seed", range(4))
def test_every_order_that_is_listed_is_accepted(seed):
    rng, dice = random.Random(seed), DiceGenerator(seed)
    game, kinds = battle(rng), set()
    state = accepted(game, game.state, game.controller.read({"do": "start"}), dice)
    for _ in range(60):
        by_kind = {}
        for order in legal_orders(state):
            by_kind.setdefault(order.do, []).append(order)
        # There may be a thousand moves.
        moves = by_kind.pop("move", [])
        by_kind |= {"move": rng.sample(moves, min(12, len(moves)))} if moves else {}
        after = [[accepted(game, state, order, dice) for order in each] for each in by_kind.values()]
        kinds |= by_kind.keys()
        # A challenge halts the battle, and then nothing is listed.
        state = rng.choice(rng.choice([each for each in after if not each[0].interlude]))
    assert {"move", "face", "attack", "charge", "guard", "end"} <= kinds
