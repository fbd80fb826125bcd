"""The autopilot's heroes dash out, weigh the risk, and go to where the fighting is."""

import pytest

from battlemap.tactics.pilot import Remit
from tests.rules.grid.heroes.test_heroes import played
from tests.support import duel, unit

BLUE = Remit(sides=frozenset({"blue"}))
STILL = {"speed": 0, "initiative": 9}


def turn(hero, south=31, *others, a=None):
    heroes = [{"id": "ash", "unit": "a", "hp": 40, "damage": 16} | hero]
    game = duel(STILL | (a or {}), {"at": [20, south], "br": 14}, *others, heroes=heroes)
    orders = [step.order for step in played(game, BLUE) if hasattr(step, "order")]
    return game, [each.do for each in orders if "ash" in each.written().values()]


def test_a_champion_sallies_to_fight_and_comes_back():
    game, done = turn({})
    assert (done, game["b"]["br"], game.state.heroes["ash"].unit) == (["fight"], 12, "a")


@pytest.mark.parametrize(("hero", "south"), [({"hp": 9}, 31), ({"leads": True}, 37)])
def test_nobody_throws_away_their_life_or_their_command(hero, south):
    assert "fight" not in turn(hero | {"damage": 12}, south)[1]


@pytest.mark.parametrize(("spell", "deed"), [("fireball", "cast"), ("magic missile", "fight")])
def test_a_spell_is_carried_into_range_only_if_it_beats_a_fight(spell, deed):
    assert turn({"slots": [1, 0, 1], "spells": spell, "range": 120}, 35)[1] == [deed]


@pytest.mark.parametrize("a", [{}, {"routing": True}])
def test_a_hero_leaves_an_idle_or_routing_unit_for_one_nearer_the_enemy(a):
    game, _ = turn({"charisma": -20}, 5, unit("c", "blue", 30, 14, speed=0), a=a | {"at": [45, 20]})
    assert game.state.heroes["ash"].unit == "c"


def test_a_hero_finishes_off_a_caster_who_is_at_their_last_gasp():
    lich = unit("c", "red", 30, 28, creatures=[{"name": "Lich", "count": 1}], current_hp=1)
    assert turn({"range": 600}, 31, lich)[0]["c"]["status"] == "destroyed"
