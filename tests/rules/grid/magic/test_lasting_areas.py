"""A lasting area strikes whoever enters it, stays in it or is overtaken by it, once a round."""

import pytest

from battlemap.rules.grid.model.areas import cells_of
from tests.rules.grid.magic.test_spells import ORCS, cast, field
from tests.rules.grid.support import to_round, told
from tests.support import unit

NEAR = {"at": [20, 25]}


def test_a_cloud_strikes_once_a_round_with_fresh_dice():
    game = field()
    cast(game, "cloudkill", *[1] * 5, at=[20, 28])
    game.end()
    # Stepping out and back is no second blow.
    game.do("b move", to=[20, 28], via=[[20, 33]])
    game.end()
    before = game["b"]["br"]
    assert told(game.do("a end", *[8] * 5), "b began the turn in Cloudkill")
    assert before - game["b"]["br"] == 9


def test_a_unit_that_dies_in_a_cloud_as_its_turn_starts_can_only_end_it():
    game = field({"current_br": 30}, unit("c", "red", 50, 30, initiative=-5))
    cast(game, "cloudkill", *[1] * 5, at=[20, 28])
    game.end(3)
    game.do("casualties", 20, units="b", amount=game["b"]["br"] - 1)
    game.do("a end", *[8] * 5)
    game.do("b end")
    assert (game["b"]["status"], game.state.turn.active) == ("destroyed", "c")


def test_spirit_guardians_strike_those_whom_their_casters_unit_comes_up_to():
    game = field({"at": [20, 30]}, unit("c", "red", 40, 30, **ORCS))
    cast(game, "spirit guardians", 1, 1, 1)
    assert told(game.do("a move", 8, 8, 8, to=[20, 25]), "Spirit guardians swept over b")
    assert (game["a"]["br"], game["b"]["br"], game["c"]["br"]) == (10, 29, 40)


def test_a_lone_hero_and_one_who_rides_are_struck_as_their_turns_start():
    game = field()
    game.do("add-hero", hero={"id": "scout", "side": "red", "at": [26, 26], "hp": 50, "initiative": -9})
    game.do("add-hero", hero={"id": "chief", "unit": "b", "hp": 50})
    thorns = {
        "name": "Thorns",
        "kind": "lasting",
        "range": 500,
        "size": 10,
        "centres": 2,
        "damage": "7",
        "rounds": 5,
    }
    game.do("define-spell", spell=thorns, give="mage")
    cast(game, "thorns", at=[[26, 26], [20, 28]])
    to_round(game, 3)
    assert [game.report["heroes"][key]["hp"] for key in ("scout", "chief")] == [36, 36]


@pytest.mark.parametrize(("ends", "cells"), [([[19, 26], [21, 26]], 36), ([[22, 25], [22, 27]], 36)])
def test_a_wall_of_fire_is_three_cells_deep(ends, cells):
    game = field({"at": [50, 30]})
    cast(game, "wall of fire", *[1] * 5, at=ends)
    assert cells_of(game.state.conditions[0].area).count((0, 0, 59, 39)) == cells


def test_a_web_holds_a_unit_until_it_ends_a_turn_outside():
    game = field(NEAR)
    cast(game, "web", **NEAR)
    to_round(game, 4)
    game.end()
    game.do("b disengage")
    game.do("b move", to=[20, 30])
    assert "hindered" in game["b"]["conditions"]
    assert told(game.do("b end"), "b shook off Web")
    game.end()
    assert told(game.do("b move", to=NEAR["at"]), "Web held up b")
    game.do("dispel", **NEAR)
    assert game.state.conditions == ()


def test_a_hindrance_of_a_minute_lasts_until_its_casters_next_turn():
    game = field(NEAR, unit("c", "red", 50, 30, initiative=-5))
    cast(game, "entangle", **NEAR)
    game.end(2)
    assert "hindered" in game["b"]["conditions"]
    assert told(game.do("c end"), "b shook off Entangle")
