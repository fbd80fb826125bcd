"""The house rules that bring back the original's letter, and those for walls and great hosts."""

import pytest

from battlemap.rules.grid.options import Planner
from tests.rules.grid.support import FAR, aim, assault, wall
from tests.support import Game, duel, saved_and_read, unit

HORSE_ARCHERS = {"types": ["cavalry", "skirmisher"]}


def goblins(count, **keys):
    return unit("a", "blue", 9, 9, creatures=[{"name": "Goblin", "count": count}], **keys)


def test_by_the_book_is_one_switch_and_any_may_still_be_given():
    rules = duel(rules={"By the book": True, "survivors": "proportion"}).state.house_rules
    assert (rules.failed_attack, rules.types_at_range, rules.survivors) == ("contest", True, "proportion")
    game = duel(rules={"by_the_book": True})
    game.do("house-rules", rules={"by_the_book": False})
    assert game.state.house_rules == duel().state.house_rules


@pytest.mark.parametrize(("on", "edge"), [(False, ", advantage"), (True, "")])
def test_types_at_range(on, edge):
    game = duel(HORSE_ARCHERS, FAR | {"types": "spear"}, rules={"types_at_range": on})
    assert aim(game) == f"+2 against DR 12{edge}"


@pytest.mark.parametrize(("way", "left"), [("proportion", 119), ("table", 110)])
def test_counting_survivors(way, left):
    assert Game(goblins(119), rules={"survivors": way}, start=None)["a"]["survivors"] == left


def test_scale_divides_what_comes_from_creatures_even_in_mid_battle():
    game = Game(goblins(400, current_br=20), unit("b", "red", 30, 30, br=12))
    game.do("house-rules", rules={"scale": 4})
    assert [(each.br, each.card.br) for each in game.state.units.values()] == [(5, 10), (12, 12)]
    assert Game(goblins(10), rules={"scale": 9}, start=None)["a"]["br"] == 1


def routing(**rules):
    game = Game(unit("a", "blue", 30, 20, speed=200, routing=True), unit("b", "red", 22, 20), rules=rules)
    assert game.state.turn.active == "a"
    return game


def test_by_default_a_routing_unit_may_sidestep_or_stay():
    routing().do("a move", to=[30, 21])
    (game := routing()).do("a end")
    assert game["a"]["at"] == [30, 20]


def test_by_the_book_a_routing_unit_flees_as_far_as_it_can():
    game = routing(by_the_book=True)
    assert {x for x, _ in Planner(game.state).reach.squares()} == {40}
    for square in ([30, 21], [39, 20], [30, 30]):
        game.refuses("as far as it can", "a move", to=square)
    game.refuses("must flee before it turns", "a face", to="south")
    game.do("a move", to=[40, 23])
    routing(by_the_book=True).do("a move", to=[30, 21], force=True)


def test_by_the_book_ending_the_turn_does_not_spare_it_the_flight():
    (game := routing(by_the_book=True)).do("a end")
    assert (game["a"]["at"][0], game.state.turn.active) == (40, "b")


@pytest.mark.parametrize(("walls", "crosses"), [("porous", True), ("solid", False), (None, False)])
def test_a_side_leaves_its_solid_wall_from_behind_only(walls, crosses):
    game = Game(
        unit("b", "red", 20, 30, initiative=5),
        unit("a", "blue", 50, 5),
        machines=[wall(at=[2, 23], sections=12)],
        rules={"walls": walls} if walls else {},
    )
    assert saved_and_read(game).house_rules.walls == (walls or "solid")
    game.do("b move", to=[20, 25])
    if crosses:
        game.do("b move", to=[20, 18])
    else:
        game.refuses("from behind only", "b move", to=[20, 18])
    assert game["b"]["at"] == [20, 18 if crosses else 25]


@pytest.mark.parametrize(("types", "crosses"), [("infantry", True), ("cavalry", False)])
def test_ladders_take_no_horse_over_a_solid_wall(types, crosses):
    climber = {"ladders": True, "types": types}
    game = assault(
        climber, {"at": [50, 35]}, section={"at": [2, 23], "sections": 12}, rules={"walls": "solid"}
    )
    if crosses:
        game.do("a move", to=[20, 28])
    else:
        game.refuses("from behind only", "a move", to=[20, 28])
    assert game["a"]["at"] == [20, 28 if crosses else 20]
