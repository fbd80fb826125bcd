"""The autopilot's estimate follows every field of a unit, its card and its leader, and every condition.

The values to try come from the fields' types, so a new field is covered without being listed here.
"""

from dataclasses import replace

import pytest

from battlemap.rules.core.modifiers import Edge
from battlemap.rules.core.odds import finish, mean
from battlemap.rules.grid.attacks.odds import attack_odds
from battlemap.rules.grid.definitions.conditions import CONDITIONS, Adjustment
from battlemap.rules.grid.definitions.vocabulary import Circumstance, Stat
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.state import Turn
from battlemap.tactics.grid.estimates import Estimator
from tests.rules.grid.unit_fields import FIELDS, values_for, with_field
from tests.support import duel
from tests.tactics.test_grid_estimates import HOMEBREW, estimate, queued

VENOM = [
    {"do": "damage", "amount": 20, "type": "poison", "save": "constitution", "dc": 15},
    {"do": "condition", "condition": "hindered", "save": "strength", "dc": 15},
]
# These make fields count that a plain attack never reads: names, creatures, Strength and half strength.
ABILITIES = [
    *HOMEBREW,
    {"name": "Feud", "modifiers": [{"stat": "attack", "amount": 4, "only_if": "known-enemy"}]},
    {"name": "Venom", "triggers": [{"when": "hits", "to": "other", "effects": VENOM}]},
    {"name": "Brute", "holder": "commander", "modifiers": [{"grants": "strength-for-charisma"}]},
]
GIFTED = {"abilities": ["feud", "cornered"], "commander": {"abilities": "brute"}, "known_enemies": ["word"]}
TRAINED = {"creatures": [{"name": "Goblin", "count": 100}], "types": "infantry"}
WALL = {"id": "wall", "template": "palisade", "side": "red", "at": [20, 23]}
# The attacker, the target, and the rest of the scenario.
SCENES = {
    "melee": ({"types": "cavalry"}, {}, {}),
    "abilities": (GIFTED, GIFTED, {}),
    "ambush": (TRAINED | {"hidden": True, "types": "skirmisher", "at": [20, 15]}, {}, {}),
    "venom": ({"abilities": "venom"}, TRAINED, {}),
    "engine": ({"at": [20, 15]}, {}, {"machines": [{"id": "m", "template": "trebuchet", "guard": "a"}]}),
    "wall": ({"ladders": True}, {}, {"machines": [WALL]}),
}
FORBID_THE_ATTACK = {("a", "status"), ("b", "hidden"), ("b", "cloak")}


@pytest.fixture(scope="module")
def scenes():
    made = {}
    for name, (attacker, target, keys) in SCENES.items():
        spare = {"id": "spare", "template": "mantlet", "at": [50, 30]}
        keys = keys | {"machines": [*keys.get("machines", ()), spare]}
        bystander = {"id": "c", "side": "green", "at": [55, 5], "br": 1, "abilities": ["thorns", "dread"]}
        bystander["commander"] = {"abilities": "brute"}
        battle = duel(attacker, target, bystander, abilities=ABILITIES, start=None, **keys).state
        made[name] = replace(battle, turn=Turn(1, "a", battle.units["a"].at))
    return made


def compare(battle, estimator, firing):
    """Assert that the estimate of a's attack on b is the exact odds. Return whether it may attack at all."""
    if not battle.units["a"].fighting or not (table := queued(battle, "b", firing=firing)):
        return False
    odds, found = finish(attack_odds(table, "a", "b")), estimate(battle, "b", estimator, firing=firing)
    theirs, ours = odds.target, odds.attacker
    exact = odds.hit, mean(theirs.casualties), mean(ours.casualties), theirs.routs, theirs.destroyed
    assert odds.exact
    assert (found.hit, found.loss, found.own_loss, found.routs, found.destroyed) == pytest.approx(exact)
    return True


def compare_each(scenes, variants_of):
    """Compare each variant of each scene, and return how many of them allowed the attack."""
    compared = 0
    for name, battle in scenes.items():
        # It has met the unchanged units, so whatever it wrongly keeps of them shows too.
        estimator, firing = Estimator(battle), name == "engine"
        estimate(battle, "b", estimator, firing=firing)
        for variant in variants_of(battle):
            if variant != battle:
                print(name, variant.units, variant.characters, variant.conditions)
                compared += compare(variant, estimator, firing)
    return compared


@pytest.mark.parametrize("path", FIELDS, ids=".".join)
@pytest.mark.parametrize("who", "ab")
def test_an_estimate_is_the_exact_odds_with_a_field_changed(scenes, who, path):
    compared = compare_each(
        scenes, lambda battle: [with_field(battle, who, path, v) for v in values_for(path)]
    )
    assert compared or (who, *path) in FORBID_THE_ATTACK


@pytest.mark.parametrize("kind", [key for key, kind in CONDITIONS.items() if not kind.on_ground])
@pytest.mark.parametrize("who", "ab")
def test_an_estimate_is_the_exact_odds_under_each_kind_of_condition(scenes, who, kind):
    laid = (Condition(kind, "Web", who, turns=1),)
    assert compare_each(scenes, lambda battle: [replace(battle, conditions=laid)]) == len(scenes)


@pytest.mark.parametrize("stat", [stat for stat in Stat if stat is not Stat.SOAK])
@pytest.mark.parametrize("who", "ab")
def test_an_estimate_is_the_exact_odds_with_each_figure_modified(scenes, who, stat):
    plain = Condition("modifier", "Charm", who, adjustment=Adjustment(stat, 2))
    edged = replace(plain, adjustment=Adjustment(stat, edge=Edge.DISADVANTAGE)) if stat.takes_edge else plain
    laid = {plain, edged, replace(plain, only_if=(Circumstance.IN_COMBAT,))}
    assert compare_each(scenes, lambda battle: [replace(battle, conditions=(each,)) for each in laid])
