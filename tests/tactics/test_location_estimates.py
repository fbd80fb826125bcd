"""The autopilot's estimates in a location battle are the rules' own odds."""

from dataclasses import replace
from random import Random

import pytest

from battlemap.files.library import library
from battlemap.rules.core.modifiers import Edge
from battlemap.rules.core.odds import finish
from battlemap.rules.locations.combat.odds import attack_odds
from battlemap.rules.locations.model import state
from battlemap.rules.locations.model.house_rules import HouseRules
from battlemap.rules.locations.model.table import LocationTable
from battlemap.tactics.locations import estimates
from battlemap.tactics.locations.estimates import estimate
from tests.rules.locations.support import Battle, ally, foe
from tests.tactics.house_rules import each_house_rule, label

ADVANCEMENTS = [each.value for each in state.Advancement if each is not state.Advancement.OWN_TRAIT]


def armies(rng, rules):
    """Two allies engaged with `b`, and `c` free to shoot."""
    kinds = library("unit_types")
    shooters = [key for key, each in kinds.items() if "range" in each]
    units = [
        side(key, rng.choice(among), advancements=rng.sample(ADVANCEMENTS, rng.randint(0, 2)))
        for side, key, among in (
            (ally, "a", [*kinds]),
            (ally, "friend", [*kinds]),
            (ally, "c", shooters),
            (foe, "b", [*kinds]),
            (foe, "d", [*kinds]),
        )
    ]
    keys = {"engagements": [["a", "b"], ["friend", "b"]], "places": {"front": {"cover": rng.random() < 0.5}}}
    return Battle(*units, house_rules=rules, play=["units"], **keys).state


def worn(rng, unit):
    effect = state.Effect("Omen", rng.choice(list(state.Test)), rng.randint(-1, 1), rng.choice(list(Edge)))
    return replace(
        unit,
        footing=rng.randint(-1, 1),
        status=state.Status.BROKEN if rng.random() < 0.15 else unit.status,
        effects=(effect,) if rng.random() < 0.3 else (),
        spent=unit.advancements[:1] if rng.random() < 0.2 and "lucky-mascot" in unit.advancements[:1] else (),
    )


def attacks(rng, rules, count):
    for _ in range(count):
        battle = armies(rng, rules)
        turn = replace(battle.turn, sure_morale=("b",) if rng.random() < 0.1 else ())
        battle = replace(
            battle, units={key: worn(rng, each) for key, each in battle.units.items()}, turn=turn
        )
        for attacker, target in ("ab", "ba", "cb", "cd"):
            yield battle, attacker, target


def figures(battle, attacker, target):
    table = LocationTable(battle, quiet=True)
    return estimate(table, table[attacker], table[target], ranged=attacker == "c")


def forget(monkeypatch):
    for name in ("_ESTIMATES", "_RESULTS", "_OUTCOMES"):
        monkeypatch.setattr(estimates, name, {})


@pytest.mark.parametrize("rules", each_house_rule(HouseRules), ids=label)
def test_an_estimate_is_the_exact_odds(rules):
    for battle, attacker, target in attacks(Random(label(rules)), rules, 5):
        odds, found = finish(attack_odds(battle, attacker, target)), figures(battle, attacker, target)
        exact = odds.target_destroyed, odds.target_broken, odds.attacker_destroyed, odds.ambush
        assert odds.exact
        assert (found.destroys, found.breaks, found.attacker_destroyed, found.ambush) == pytest.approx(exact)


def test_friendly_fire_is_as_deadly_to_a_friend_as_to_a_like_target():
    units, keys = (ally("c", "archers"), ally("a"), foe("b")), {"engagements": [["a", "b"]]}
    usual, risky = (
        figures(Battle(*units, house_rules={"friendly_fire": on}, **keys).state, "c", "b")
        for on in (False, True)
    )
    assert usual.friends_destroyed == ()
    assert risky.friends_destroyed == (risky.destroys,) != (0,)


def test_neither_the_order_of_questions_nor_a_full_cache_changes_a_figure(monkeypatch):
    questions = list(attacks(Random(1), {"friendly_fire": True}, 8))
    forget(monkeypatch)
    forwards = [figures(*each) for each in questions]
    forget(monkeypatch)
    monkeypatch.setattr(estimates, "MOST_KEPT", 20)
    assert [figures(*each) for each in reversed(questions)] == forwards[::-1]
    assert len(estimates._ESTIMATES) <= 20
