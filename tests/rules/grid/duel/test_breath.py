"""A great monster's breath in a duel."""

import pytest

from battlemap.rules.core.errors import BadInput
from tests.rules.grid.duel.support import DRAGON, called_out

BRAN = {"id": "bran", "name": "Bran", "player": "Bo", "hp": 50, "unit": "a"}


def breathe(game, *saves, **keys):
    """Breathe for 24, with these answers to the saves."""
    answers = [(2,) * 12, *saves]
    order = game.controller.read({"do": "duel-attack", "power": "acid breath"} | keys)
    game.controller.give(order, lambda _: answers.pop(0))
    assert not answers


def two_heroes():
    game = called_out(DRAGON, heroes=[BRAN])
    game.do("duel-join", hero="bran")
    return game


def hit_points(game):
    return [each["hp"] for each in game.report["heroes"].values()]


def test_it_is_rolled_once_and_each_hero_saves():
    breathe(game := two_heroes(), "no", "yes")
    assert hit_points(game) == [36, 38]
    told = game.controller.chronicle(players=True).story(game.controller.position)[0].text
    assert told == "Scorrath used Acid Breath, which dealt 24 damage to Ash and 12 damage to Bran"


def test_it_can_be_aimed_at_one_hero():
    breathe(game := two_heroes(), "no", hero="bran")
    assert hit_points(game) == [60, 26]


def test_it_is_spent_until_its_die_comes_up_as_a_round_begins():
    breathe(game := called_out(DRAGON), "yes")
    game.do("interlude-round", 4)
    game.refuses("Acid Breath: ", "duel-attack", power="acid breath")
    game.do("duel-attack", 5, damage=0, ends_round=True)
    game.do("interlude-round")
    breathe(game, "yes")
    assert hit_points(game) == [36]


def test_only_a_great_monsters_harmful_power_will_do():
    called_out().refuses("Grask has no powers", "duel-attack", power="acid breath")
    for keys in ({"power": "frightful presence"}, {"power": "acid breath", "damage": 3}):
        with pytest.raises(BadInput):
            called_out(DRAGON).do("duel-attack", **keys)
