"""The autopilot's estimate of an attack follows every field of a unit, of its card and of its commander.

The values to try come from the fields' types, so a new field is covered without being listed here.
"""

from dataclasses import replace

import pytest

from battlemap.rules.core.odds import finish, mean
from battlemap.rules.grid.attacks.odds import attack_odds
from battlemap.rules.grid.model.state import Turn
from battlemap.tactics.grid.estimates import Estimator
from tests.rules.grid.unit_fields import FIELDS, values_for, with_field
from tests.support import duel
from tests.tactics.test_grid_estimates import HOMEBREW, estimate, queued

# These make fields count that a plain attack never reads: names, Strength, and being at half strength.
ABILITIES = [
    *HOMEBREW,
    {"name": "Feud", "modifiers": [{"stat": "attack", "amount": 4, "only_if": "known-enemy"}]},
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


@pytest.mark.parametrize("path", FIELDS, ids=".".join)
@pytest.mark.parametrize("who", "ab")
def test_an_estimate_is_the_exact_odds_with_a_field_changed(scenes, who, path):
    compared = 0
    for name, battle in scenes.items():
        # It has met the unchanged units, so whatever it wrongly keeps of them shows too.
        estimator, firing = Estimator(battle), name == "engine"
        estimate(battle, "b", estimator, firing=firing)
        for value in values_for(path):
            if (after := with_field(battle, who, path, value)) != battle:
                print(name, value)
                compared += compare(after, estimator, firing)
    assert compared or (who, *path) in FORBID_THE_ATTACK
