"""Abilities and spells share their effects, and what a caster concentrates on ends with them."""

import pytest

from battlemap.rules.core.errors import BadInput
from battlemap.rules.grid.definitions.spellbook import read_spell
from battlemap.rules.grid.definitions.uses import read_ability
from battlemap.tactics.grid.estimates import Estimator
from tests.rules.grid.magic.test_spells import ORCS, cast, field
from tests.rules.grid.support import machine, to_round, told
from tests.support import duel, unit
from tests.tactics.test_each_field import compare

NEAR = {"at": [20, 25]}
FIRST = {"initiative": 9}
WAYS_TO_LOSE_IT = {
    "going down": lambda game: game.do("wound", units="mage", amount=99),
    "capture": lambda game: game.do("edit-hero", hero="mage", status="captured"),
    "removal": lambda game: game.do("remove", units="mage"),
    "another spell": lambda game: cast(game, "fog cloud", at=[24, 16]),
}


@pytest.mark.parametrize("way", WAYS_TO_LOSE_IT)
@pytest.mark.parametrize(
    ("spell", "where"),
    [
        ("web", NEAR),
        ("hypnotic pattern", NEAR),
        ("bless", {"target": "a"}),
        ("fog cloud", {"at": [16, 16]}),
        ("wall of stone", {"at": [20, 16]}),
    ],
)
def test_what_a_spell_leaves_ends_with_its_casters_concentration(spell, where, way):
    game = field(NEAR, rules={"deeds": 2})
    cast(game, spell, **where)
    left = set(game.state.conditions)
    assert left and game.controller.view.heroes["mage"].concentration.lower() == spell
    WAYS_TO_LOSE_IT[way](game)
    assert not {(c.name, c.area) for c in left} & {(c.name, c.area) for c in game.state.conditions}
    assert spell != "wall of stone" or machine(game, "wall-of-stone", "hp") == (0,)


def test_a_unit_that_is_freed_has_its_action_again():
    game = field(NEAR)
    cast(game, "hypnotic pattern", **NEAR)
    assert told(game.do("wound", units="mage", amount=99), "b shook off Hypnotic pattern")
    game.end()
    game.do("b guard")


def test_a_caster_stops_concentrating_when_the_spell_runs_out():
    game = field(NEAR)
    cast(game, "bless", target="a")
    to_round(game, 2)
    assert game.controller.view.heroes["mage"].concentration == ""


def test_a_wall_that_has_stood_its_time_stays():
    game = field()
    cast(game, "wall of stone", at=[20, 16])
    to_round(game, 11)
    game.do("wound", units="mage", amount=99)
    assert machine(game, "wall-of-stone", "hp") == (180,)


def test_a_power_ends_with_the_unit_that_concentrates_on_it():
    game = duel(FIRST | {"powers": "web"}, ORCS, unit("c", "blue", 50, 30))
    game.do("a power", power="web", **NEAR)
    assert "hindered" in game["b"]["conditions"]
    game.do("casualties", units="a", amount=10)
    assert "hindered" not in game["b"]["conditions"]


def test_both_parts_of_a_split_unit_are_still_held():
    game = field(NEAR)
    cast(game, "web", **NEAR)
    game.do("b split")
    assert [key for key, each in game.report["units"].items() if "hindered" in each["conditions"]] == [
        "b",
        "b-2",
    ]


@pytest.mark.parametrize(
    ("effect", "dice"),
    [
        ({"do": "casualties", "amount": "1d4"}, [3]),
        ({"do": "damage", "amount": "10d10", "type": "cold", "save": "dexterity"}, [9] * 10),
        ({"do": "morale", "amount": -2}, []),
        ({"do": "retreat-check"}, [2]),
        ({"do": "rout", "unless_check": True}, [2]),
        ({"do": "modifier", "stat": "dr", "amount": -2, "rounds": 1}, []),
        ({"do": "condition", "condition": "hindered", "save": "wisdom"}, []),
        ({"do": "hazard", "amount": 2}, []),
    ],
)
def test_an_effect_does_the_same_from_an_ability_and_from_a_spell(effect, dice):
    ability = {
        "name": "It",
        "triggers": [{"when": "chosen", "to": "an-enemy", "within": 60, "effects": [effect]}],
    }
    used = duel(FIRST | {"abilities": "it"}, ORCS, abilities=[ability])
    spell = duel(FIRST | {"powers": [{"name": "It", "range": 60, "effects": [effect]}]}, ORCS)
    before = used.state
    used.do("a use", *dice, ability="it", target="b")
    spell.do("a power", *dice, power="it", target="b")
    after = used.state.units["b"], used.state.conditions
    assert after == (spell.state.units["b"], spell.state.conditions) != (before.units["b"], ())


def test_a_spell_has_several_effects_on_each_unit_in_its_area_and_one_check_serves_them():
    effects = [{"do": "casualties", "amount": 5}, {"do": "retreat-check"}]
    roar = {"name": "Roar", "size": 40, "effects": effects}
    game = duel(FIRST | {"powers": [roar]}, None, unit("c", "red", 25, 20))
    game.do("a power", 20, 2, power="roar")
    assert [game.figures(key, "br status") for key in "abc"] == [
        (10, "fighting"),
        (5, "fighting"),
        (5, "routing"),
    ]


@pytest.mark.parametrize(
    "effect",
    [{"do": "damage", "amount": 200}, {"do": "condition", "condition": "hindered", "save": "wisdom"}],
)
def test_an_estimate_counts_an_abilitys_damage_and_saves(effect):
    burn = {"name": "Burn", "triggers": [{"when": "hits", "to": "other", "effects": [effect]}]}
    battle = duel(
        FIRST | {"abilities": "burn"}, {"creatures": [{"name": "Orc", "count": 60}]}, abilities=[burn]
    ).state
    assert compare(battle, Estimator(battle), False)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"size": 20, "damage": "0"}, "^damage: 0 can never"),
        ({"size": 20, "damge": "1"}, '"damage"'),
        ({"kind": "wound", "size": 20, "damage": "1"}, "size: does not go"),
        ({"kind": "heal", "damage": "1", "save": "wisdom"}, "save: does not go"),
        ({"kind": "heal", "effects": [{"do": "rally"}]}, 'unknown key "kind"'),
        ({"effects": [{"do": "volley"}]}, "goes with an ability"),
        ({"effects": [{"do": "thicket"}]}, "size: is missing"),
        ({"effects": [{"do": "condition", "condition": "wall"}]}, 'none called "wall"'),
    ],
)
def test_a_spell_that_makes_no_sense_is_refused(keys, message):
    with pytest.raises(BadInput, match=message):
        read_spell({"name": "X"} | keys)


def test_an_ability_cannot_change_the_ground():
    with pytest.raises(BadInput, match="needs the area of a spell"):
        read_ability({"name": "X", "triggers": [{"when": "chosen", "effects": [{"do": "thicket"}]}]})


def test_the_short_form_may_state_its_defaults_and_be_spelt_loosely():
    loose = {"Name": "X", "Size": 20, "Damage": "1d6", "Per level": "1d6", "rounds": 1, "modifiers": []}
    whole = {"name": "X", "size": 20, "effects": [{"do": "damage", "amount": "1d6", "per_level": "1d6"}]}
    assert read_spell(loose).written() == whole
