"""What the autopilot makes of spells, and what each class has that is worth casting."""

import pytest

from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.play.deeds import free_slot
from battlemap.tactics.grid.heroes.deed_choice import best_deed
from battlemap.tactics.grid.heroes.spell_worth import best_aim
from battlemap.tactics.pilot import pilot_for
from tests.rules.grid.support import ARCHERS, to_round
from tests.support import Game, unit

ORCS = {"creatures": [{"name": "Orc", "count": 400}], "br": 14}
CASTERS = ("bard", "cleric", "druid", "paladin", "ranger", "sorcerer", "warlock", "wizard")


def field(*heroes, b=None, a=None, others=()):
    first = unit("a", "blue", 20, 20, facing="south", initiative=9, br=14) | (a or {})
    return Game(first, unit("b", "red", 20, 25, **ORCS) | (b or {}), *others, heroes=list(heroes))


def mage(*spells, **keys):
    return {
        "id": "mage",
        "unit": "a",
        "spell_dc": 15,
        "slots": [3] * 5,
        "spells": list(spells),
        "damage": 1,
    } | keys


def deed(game, key="mage"):
    table = GridTable(game.state, quiet=True)
    decision = best_deed(table, table.hero(key), slots=True)
    return decision and decision.order


def worth(game, spell, key="mage"):
    table = GridTable(game.state, quiet=True)
    hero, spell = table.hero(key), game.state.spells[spell]
    return best_aim(table, hero, spell, free_slot(hero, spell)).worth


@pytest.mark.parametrize("level", [5, 9, 13])
@pytest.mark.parametrize("name", CASTERS)
def test_every_casting_class_has_three_spells_that_are_worth_a_deed(name, level):
    archers = unit("c", "red", 28, 20, **ARCHERS)
    game = field(
        {"id": "mage", "unit": "a", "class": name, "level": level}, a={"current_br": 9}, others=[archers]
    )
    spells = [key for key in game.state.heroes["mage"].spells if game.state.spells[key].level]
    # A unit's own attack comes to about 1.5.
    assert len([key for key in spells if worth(game, key) >= 0.6]) >= 3


def test_an_area_that_lasts_is_worth_more_than_one_blow_and_is_not_cast_over():
    game = field(mage("cloudkill", "entangle"), b={"creatures": [{"name": "Guard", "count": 60}]})
    assert worth(game, "cloudkill") > 5 and worth(game, "entangle")
    game.do("cast", *[1] * 5, hero="mage", spell="cloudkill", at=[20, 25])
    assert worth(game, "cloudkill") == worth(game, "entangle") == 0
    game.do("place", unit="b", to=[26, 18])
    assert worth(game, "entangle")


def test_a_hero_who_is_down_is_healed_first():
    game = field(mage("healing word", "magic missile"), {"id": "knight", "unit": "a", "hp": 30})
    assert deed(game).spell == "magic-missile"
    game.do("wound", units="knight", amount=30)
    assert (deed(game).spell, deed(game).target) == ("healing-word", "knight")


def test_it_strikes_again_with_no_slot_left():
    game = field(mage("call lightning", slots=[0, 0, 1]), b={"at": [20, 27], "br": 80})
    game.do("cast", 1, 1, 1, hero="mage", spell="call lightning", at=[20, 27])
    to_round(game, 2)
    assert deed(game).spell == "call-lightning"


def test_it_summons_when_an_enemy_is_in_sight_and_the_enemy_dispels_that():
    shaman = mage("dispel magic", id="shaman", unit="b")
    game = field(mage("conjure animals"), shaman, b={"at": [20, 32]})
    assert not worth(game, "dispel-magic", "shaman")
    game.controller.give(deed(game))
    assert game["dire-wolves"]["at"] == [20, 25]
    game.end()
    assert deed(game, "shaman").target == "dire-wolves"


@pytest.mark.parametrize(("spell", "answer"), [("fireball", "yes"), ("magic missile", "no")])
def test_it_counters_all_but_a_trifle(spell, answer):
    game = field(mage(spell), mage("counterspell", id="shaman", unit="b"))
    game.controller.give(game.controller.read({"do": "cast", "hero": "mage", "spell": spell, "target": "b"}))
    assert pilot_for("grid", 1, 0).choose(game.state, game.controller.waiting.question) == answer
