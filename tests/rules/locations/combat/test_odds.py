"""The odds against icepool, with the rules modelled afresh from the tables."""

from fractions import Fraction

import pytest
from icepool import d, d6, highest, lowest

from tests.rules.locations.support import Battle, ally, melee, volley

FATES = ("target_destroyed", "target_broken", "attacker_destroyed", "attacker_broken", "ambush")


def between(die, low, high=99):
    return Fraction(sum(n for total, n in die.items() if low <= total <= high), die.denominator())


def edged(die, edge):
    return die if not edge else (highest if edge > 0 else lowest)(die, die)


def fails(number, edge=0):
    return Fraction(1) if number is None else between(edged(2 @ d6, edge), 0, number - 1)


def heavy(sides):
    return d(sides).reroll([1], depth=1)


def odds(game):
    report = game.controller.system.odds_report(game.state, "a", "b")
    assert report["exact"]
    return tuple(Fraction(report[fate]) for fate in FATES)


# The keys, one die, the modifier, its Armour and Morale, and how much harder it makes a save.
ATTACKERS = [
    ({"type": "militia"}, d6, -1, None, 10, 0),
    ({"type": "infantry", "footing": -1}, d6, 0, 9, 8, 0),
    ({"type": "cavalry"}, d6, 1, 8, 6, 1),
    ({"type": "heavy-infantry"}, heavy(6), 1, 8, 7, 0),
    ({"type": "heavy-infantry", "advancements": "weaponmasters"}, heavy(8), 1, 8, 7, 0),
    ({"type": "ogre-warband"}, d6, 2, 7, 7, 0),
    ({"type": "dragon"}, d(10), 1, 5, 3, 0),
]


@pytest.mark.parametrize(("keys", "die", "bonus", "armour", "morale", "harder"), ATTACKERS)
@pytest.mark.parametrize(("ours", "theirs"), [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_melee(keys, die, bonus, armour, morale, harder, ours, theirs):
    score = edged(2 @ die, theirs - ours) + bonus
    assert odds(melee(keys | {"broken": bool(ours)}, {"broken": bool(theirs)})) == (
        between(score, 9) * fails(9 + harder, -theirs),
        between(score, 8, 8) * fails(8, -theirs),
        between(score, -9, 3) * fails(armour, -ours),
        between(score, 4, 4) * fails(morale, -ours),
        0,
    )


@pytest.mark.parametrize(
    ("shooter", "target", "bonus", "armour", "morale"),
    [
        ("archers", "infantry", 0, 9, 8),
        ("archers", "militia", 0, None, 10),
        ("archers", "scouts", 0, 7, 6),
        ("siege-battery", "cavalry", 2, 9, 6),
        ("siege-battery", "dragon", 1, 6, 3),
    ],
)
@pytest.mark.parametrize(("cover", "broken"), [(0, 0), (1, 0), (1, 1)])
def test_ranged(shooter, target, bonus, armour, morale, cover, broken):
    game = volley(
        {"type": shooter}, {"type": target, "broken": bool(broken)}, places={"front": {"cover": bool(cover)}}
    )
    score = edged(2 @ d6, broken) + bonus - cover
    hits = between(score, 9) * fails(armour, -broken), between(score, 8, 8) * fails(morale, -broken)
    assert odds(game) == (*hits, 0, 0, between(score, -9, 4))


def test_advancements_and_numbers():
    ours = {"advancements": ["no-mercy", "proven-tactics", "heroic-aura"]}
    game = melee(ours, {"advancements": "lucky-mascot"}, ally("c"), engagements=[["a", "b"], ["c", "b"]])
    score = 2 @ d6 + 1
    assert odds(game) == (0, between(score, 8, 8), 0, between(score, 4, 4) * fails(8, 1), 0)


@pytest.mark.parametrize("points", [0, 3, 7, 13, 20])
@pytest.mark.parametrize(
    ("wins", "gain"), [([], 0), ([False], 0), ([False, False], -1), ([True], 1), ([True, True], 2)]
)
def test_the_final_confrontation_by_events(points, wins, gain):
    game = Battle(play="spotlight", event_points=points)
    for won in wins:
        game.do("event", number=7)
        game.do("outcome", won=won)
    assert Fraction(game.report["final_confrontation"]) == between(3 @ d6 + max(0, points + gain), 18)


@pytest.mark.parametrize(("lost", "gain"), [("", 1), ("a", 0), ("b", 2), ("ab", 1)])
def test_the_final_confrontation_by_losses(lost, gain):
    game = melee(victory_points=5, event_points=4)
    for unit in lost:
        game.do("destroy", units=unit, save=False)
    assert Fraction(game.report["final_confrontation"]) == between(3 @ d6 + 5 + gain, 18)
