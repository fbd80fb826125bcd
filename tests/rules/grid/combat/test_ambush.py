"""Hiding, spotting and ambush, and what each side knows."""

import pytest

from battlemap.rules.grid.views.secrets import known_to
from tests.rules.grid.support import (
    ARCHERS,
    FAR,
    UNSEEN,
    ambuscade,
    battery,
    engine,
    first_roll,
    having,
    told,
)
from tests.support import duel, unit

NEAR = {"at": [20, 29]}


def hidden(game, name="a"):
    return "hidden" in game[name]["conditions"]


def test_it_is_tested_each_round_but_only_within_spotting_range():
    game = ambuscade()
    game.end()
    game.do("b move", to=[20, 29])
    game.do("b end", 10, 10)
    assert hidden(game)
    game.end()
    assert told(game.do("b end", 10, 11), "b spotted a")
    assert game["a"]["conditions"] == []
    assert hidden(ambuscade(None, NEAR, rules={"spotting_range": 280}))


@pytest.mark.parametrize(
    ("watcher", "faces", "stays"),
    [
        ({"perception": 2}, (9, 10), True),
        ({"perception": 2}, (9, 11), False),
        ({"alert": False, "passive_perception": 12}, (9,), True),
        ({"alert": False, "passive_perception": 13}, (9,), False),
        ({"commander": False}, (9, 20, 12), True),
        ({"commander": False, "alert": False, "passive_perception": 13}, (9,), False),
    ],
)
def test_only_a_higher_perception_reveals_it(watcher, faces, stays):
    assert hidden(ambuscade({"stealth": 3}, NEAR | watcher, start=faces)) == stays


@pytest.mark.parametrize(("x", "stays"), [(39, True), (38, False)], ids=["a tie", "the nearer"])
def test_the_nearest_enemy_opposes_it(x, stays):
    keen = unit("c", "red", x, 10, perception=10)
    assert hidden(ambuscade(None, NEAR, keen, start=(10, 5))) == stays


def test_hidden_units_are_tested_in_the_order_listed():
    second = unit("c", "blue", 26, 10, hidden=True, initiative=5)
    game = ambuscade(None, NEAR, second, start=(1, 10, 20, 10))
    assert (hidden(game), hidden(game, "c")) == (False, True)


def test_the_watchers_roll_is_the_gms():
    game = duel(None, FAR, sides=[{"id": "red", "dice": "typed"}])
    game.controller.give(game.controller.read({"do": "hide", "unit": "a"}))
    assert game.controller.waiting is None
    assert told([line for entry in game.controller.log() for line in entry.lines()], "against Perception")


def test_hide_is_an_action_tested_at_once_at_any_distance_and_not_in_combat():
    game = duel(None, {"at": [55, 35]})
    assert first_roll(game, "a hide").title == "Stealth: a"
    game.do("a hide", 12, 12)
    assert hidden(game)
    game.refuses("already took an action", "a guard")
    duel().refuses("cannot hide while in combat", "a hide")


def test_it_cannot_be_targeted():
    game = ambuscade(
        None, ARCHERS | {"initiative": 5}, machines=[engine(guard="a"), engine("own", guard="b")]
    )
    for verb, target in [("attack", "a"), ("attack", "gun"), ("fire", "a"), ("fire", "gun")]:
        game.refuses("hidden, and cannot be targeted", f"b {verb}", target=target)


def test_an_ambush_sprung_on_its_own_turn_lasts_that_turn_and_the_next():
    game = ambuscade(ARCHERS, {"br": 40})
    for test in (UNSEEN, ()):
        log = game.do("a attack", *test, 19, 19, 1, 2, 10, target="b")
        assert told(log, "ambushed")
        assert game["a"]["conditions"] == ["ambushing"]
        game.end(2)
    game.do("a attack", 19, 19, 1, target="b")
    assert (game["a"]["conditions"], game["b"]["br"]) == ([], 33)


def test_moving_into_melee_springs_it_and_a_miss_forces_nothing():
    game = ambuscade()
    game.do("a move", *UNSEEN, to=[20, 25])
    assert "ambushing" in game["a"]["conditions"]
    game.do("a attack", 2, target="b")
    assert game["b"]["br"] == 24


def test_an_enemy_that_walks_into_it_stops_there_and_it_has_two_whole_turns():
    game = ambuscade(None, {"speed": 600, "initiative": 5})
    game.do("b move", *UNSEEN, to=[20, 9])
    assert game["b"]["at"] == [20, 15]
    game.refuses("ends its movement", "b move", to=[20, 16])
    game.end(3)
    assert "ambushing" in game["a"]["conditions"]
    game.end()
    assert "ambushing" not in game["a"]["conditions"]


def test_with_no_room_where_it_meets_one_it_stops_at_the_last_free_square():
    game = ambuscade(None, {"speed": 600, "initiative": 5, "flying": True})
    game.do("b move", *UNSEEN, to=[20, 10])
    assert (game["b"]["at"], hidden(game)) == ([20, 15], False)
    game = ambuscade(None, {"speed": 600, "initiative": 5}, unit("c", "red", 24, 16), start=(20, 1))
    game.do("b move", to=[20, 9])
    assert (game["b"]["at"], hidden(game)) == ([20, 21], False)


def test_a_chosen_ability_used_on_an_enemy_gives_it_away():
    game = ambuscade(
        {"commander": {"abilities": "inspire"}}, machines=[engine(guard="a", abilities="intimidating-shot")]
    )
    game.do("a use", ability="inspire", target="a")
    assert hidden(game)
    game.do("a use", *UNSEEN, 10, ability="intimidating-shot", target="b")
    assert game["a"]["conditions"] == ["ambushing"]


def test_a_side_knows_nothing_of_the_enemys_hidden_units_nor_of_any_secret_reserve():
    game = ambuscade(
        having("spikes"),
        None,
        unit("late", "blue", 50, 10, reserve=True),
        unit("ally", "green", 5, 35),
        alliances=[["blue", "green"]],
        machines=[engine(guard="a")],
        markers=[{"id": "hero", "unit": "a"}, {"id": "trap", "at": [9, 9], "secret": True}],
        objective={"kind": "destroy", "side": "red", "unit": "a"},
    )
    game.do("modify", units="a", name="Bless", stat="attack", amount=1)
    red = known_to(game.state, ["red"])
    game.controller.system.check(red)
    assert (list(red.units), red.order, red.turn.active) == (["b", "ally"], ("b", "ally"), None)
    assert not (red.machines or red.markers or red.conditions or red.plot.objectives)
    green = known_to(game.state, ["green"])
    assert (game.state.units.keys() - green.units.keys(), list(green.markers)) == ({"late"}, ["hero"])
    assert list(known_to(game.state, []).units) == ["b", "ally"]


def test_a_side_knows_of_a_cloaked_unit_once_one_of_its_own_has_pinpointed_it():
    game = battery(having("invisibility-cloak"), None, None, unit("c", "green", 50, 10))
    game.do("a fire", 2, target="b")
    game.end()
    assert "a" not in known_to(game.state, ["red"]).units
    game.do("b pinpoint", 10, target="a")
    assert ["gun" in known_to(game.state, [side]).machines for side in ("red", "green")] == [True, False]


@pytest.mark.parametrize(
    ("commander", "source"),
    [({"stealthy": True}, "Stealth"), ({}, "Dexterity, as its commander lacks Stealth")],
)
def test_the_roll_says_when_a_commander_costs_the_unit_its_stealth(commander, source):
    game = duel(
        {"creatures": [{"name": "Goblin", "count": 50}], "commander": commander, "initiative": 9}, FAR
    )
    game.do("a hide", 10, 10)
    assert f"({source})" in str([entry.workings for entry in game.controller.log()])
