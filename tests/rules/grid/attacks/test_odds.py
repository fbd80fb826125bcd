"""The odds against every face of the real resolver, and against a separate model in icepool."""

import itertools
from collections import Counter
from fractions import Fraction
from math import prod

import pytest
from icepool import Die, d4, d20

from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.odds import finish, outcomes, percent
from battlemap.rules.core.questions import Unanswered
from battlemap.rules.core.table import nobody
from battlemap.rules.grid.attacks.odds import ability_odds, attack_odds, attack_table
from battlemap.rules.grid.rulebook import rehearse
from tests.rules.grid.support import ARCHERS, FAR, battery, engine, having, led, wall
from tests.support import duel, order, unit


def every_ending(queued, answers=(), chance=Fraction(1)):
    """Runs the rules once for each face of each die, with no bands and no merging."""
    left = list(answers)
    table = queued.fork(lambda question: left.pop(0) if left else nobody(question))
    try:
        table.run()
    except Unanswered as stop:
        thrown = stop.question.thrown
        for faces in itertools.product(*(range(1, sides + 1) for sides in thrown)):
            yield from every_ending(queued, (*answers, faces), chance / prod(thrown))
    else:
        yield table, chance


def assert_equal_to_brute_force(queued):
    odds = finish(attack_odds(queued, "a", "b"))
    counted = Counter()
    for table, chance in every_ending(queued):
        counted["hit"] += chance * (("hit", "a", "b") in table.marks)
        for name in "ab":
            counted[name, queued[name].br - table[name].br] += chance
            counted[name, table[name].status.value] += chance
    assert odds.exact
    assert odds.hit == counted["hit"] > 0
    for name, fate in [("a", odds.attacker), ("b", odds.target)]:
        assert fate.casualties == {lost: counted[name, lost] for lost in range(99) if counted[name, lost]}
        assert (fate.routs, fate.destroyed) == (counted[name, "routing"], counted[name, "destroyed"])


@pytest.mark.parametrize(
    ("a", "b", "rules"),
    [
        ({"current_br": 7}, {"current_br": 7}, {}),
        ({"br": 3}, {"current_br": 6, "facing": "east"}, {}),
        ({"types": "cavalry", "br": 30}, {"types": "spear", "br": 1}, {}),
        ({"types": "skirmisher"}, {"at": [20, 30], "br": 1}, {"ranged_retaliation": False}),
        ({"br": 4}, {"br": 5}, {"failed_attack": "contest"}),
    ],
    ids=["even", "flank", "cavalry on spears", "shot", "contest"],
)
def test_odds_equal_brute_force(a, b, rules):
    assert_equal_to_brute_force(attack_table(duel(a, b, rules=rules).state, "a", "b")[0])


def test_the_odds_of_a_charge_include_the_attack_that_it_draws():
    game = duel({"br": 1}, {"at": [35, 20], "br": 1, "facing": "west"}, unit("c", "red", 20, 15, br=20))
    charge = game.controller.read(order("a charge", target="b", to=[30, 20]))
    assert_equal_to_brute_force(rehearse(game.state, charge))


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (having("monstrous-attack", "worg-cavalry", types="cavalry"), {"br": 3}),
        (led("merciless") | having("born-warriors"), having("undead", br=6)),
        ({"br": 2}, having("thorns", br=2)),
    ],
    ids=["further losses", "undead", "struck back"],
)
def test_odds_with_abilities_equal_brute_force(a, b):
    sting = {"when": "is-hit", "to": "other", "effects": [{"do": "casualties", "amount": "1d2+1"}]}
    game = duel(
        a | {"br": 40} if "br" not in a else a, b, abilities=[{"name": "Thorns", "triggers": [sting]}]
    )
    assert_equal_to_brute_force(attack_table(game.state, "a", "b")[0])


def test_the_odds_of_a_volley_equal_brute_force():
    # With no commander, a shot takes one d20, which keeps the brute force small.
    second = unit("c", "blue", 26, 20, commander=False, br=40, **ARCHERS)
    caller = ARCHERS | led("synchronized-volley") | having("unorganized-unit", br=40)
    game = duel(caller, FAR | having("undead", br=3), second, rules={"ranged_retaliation": False})
    assert_equal_to_brute_force(attack_table(game.state, "a", "b")[0])


@pytest.mark.parametrize("use", [[], ["quick-load"]])
def test_the_odds_against_a_wall_equal_brute_force(use):
    gun = having("quick-load", damage="1d3+2", bonus=-5)
    game = battery(gun, machines=[wall(at=[30, 25], hp=7, abilities="bound-by-nature")])
    queued = rehearse(game.state, game.controller.read(order("a fire", target="wall", use=use)))
    lost = Counter()
    for table, chance in every_ending(queued):
        lost[7 - table.machines["wall"].hp] += chance
    odds = finish(attack_odds(queued, "a", "wall"))
    assert (odds.exact, odds.target.casualties, odds.target.destroyed) == (True, lost, lost[7])
    assert odds.hit == 1 - Fraction(17, 20) ** (1 + len(use))


def test_odds_fire_the_machine_when_it_is_named_or_its_guard_cannot_reach():
    game = battery(machines=[engine("idle", at=[9, 9])])
    hits = [game.controller.system.odds_report(game.state, name, "b")["hit"] for name in ("a", "gun")]
    assert hits == ["11/20", "11/20"]
    with pytest.raises(Refusal, match="unmanned"):
        attack_table(game.state, "idle", "b")


def test_the_odds_of_a_chosen_ability():
    game = battery(having("hot-oil"), None, {"at": [20, 25], "br": 12, "current_br": 9})
    queued = rehearse(game.state, game.controller.read(order("a use", ability="hot-oil")))
    fate = finish(ability_odds(queued, ["b"])).fates["b"]
    assert (fate.casualties, fate.routs, fate.shaken) == ({3: 1}, Fraction(9, 20), 1)


def model(ours, theirs, start, roll, *, flank, spears):
    """(hit, the target's losses, it routs, the attacker's losses), for two lone units in melee."""
    morale = {0: 0, -1: -2, -2: -4}

    def hit(lost, critical, retaliation):
        lost = min(lost, theirs)
        left = theirs - lost
        level = -1 if ours >= 2 * left else 0
        if not left or not (flank or 2 * left <= start):
            return Die([(True, lost, False, retaliation)])
        levels = (d20 + morale[level] >= 10).if_else(level, level - 1) if critical else Die([level])
        return levels.map(lambda now: d20 + morale[now] < 10).map(
            lambda routs: (True, lost, routs, retaliation)
        )

    def resolve(face, retaliation):
        margin = face + ours // 5 - (10 + theirs // 5)
        extra = d4 if flank else Die([0])
        if face == 1:
            return d4.map(lambda more: (False, 0, False, retaliation + more))
        if face == 20:
            return (5 + extra).map(lambda lost: hit(lost, True, retaliation))
        if margin > 0 or (margin == 0 and ours > theirs):
            return (d4 + extra).map(lambda lost: hit(lost, False, retaliation))
        return (False, 0, False, retaliation)

    return roll.map(lambda face: (d4 if spears else Die([0])).map(lambda back: resolve(face, back)))


@pytest.mark.parametrize(("ours", "theirs", "start"), [(12, 9, 14), (9, 22, 22), (30, 7, 7), (4, 11, 12)])
@pytest.mark.parametrize("facing", ["north", "east"])
@pytest.mark.parametrize(
    ("kind", "enemy", "roll"),
    [
        ("infantry", "infantry", d20),
        ("infantry", "spear", d20.highest(2)),
        ("cavalry", "spear", d20.lowest(2)),
    ],
    ids=["plain", "advantage", "disadvantage"],
)
def test_odds_equal_icepool(ours, theirs, start, facing, kind, enemy, roll):
    game = duel(
        {"br": ours, "types": kind}, {"br": start, "current_br": theirs, "types": enemy, "facing": facing}
    )
    odds = finish(attack_odds(*attack_table(game.state, "a", "b")))
    die = model(
        ours, theirs, start, roll, flank=facing == "east", spears=(kind, facing) == ("cavalry", "north")
    )

    def spread(marginal):
        return {value: Fraction(ways, marginal.denominator()) for value, ways in marginal.items() if ways}

    hit, lost, routs, back = (die.marginals[index] for index in range(4))
    assert odds.hit == spread(hit)[True]
    assert odds.target.casualties == spread(lost)
    assert odds.target.routs == spread(routs).get(True, 0)
    assert odds.target.destroyed == spread(lost).get(theirs, 0)
    assert odds.attacker.casualties == spread(back.map(lambda n: min(n, ours)))


def test_too_many_dice_give_a_labelled_estimate():
    game = duel({"types": "cavalry"}, {"types": "spear", "br": 11}, rules={"spear_retaliation": "3d1000"})
    report = game.controller.system.odds_report(game.state, "a", "b")
    assert report["exact"] is False
    assert float(Fraction(report["hit"])) == pytest.approx(0.25, abs=0.04)


def test_too_many_runs_give_the_same_estimate_each_time():
    table, *_ = attack_table(duel({"br": 11}).state, "a", "b")
    first, second = (finish(outcomes(table, most_runs=3)) for _ in range(2))
    assert not first.exact
    assert first.spread(lambda end: end["b"].br) == second.spread(lambda end: end["b"].br)
    assert float(first.chance(lambda end: end["b"].br < 10)) == pytest.approx(0.55, abs=0.04)


def test_odds_are_given_out_of_turn_but_not_out_of_reach():
    game = duel({"br": 11}, None, unit("c", "red", 50, 30))
    assert game.controller.system.odds_report(game.state, "b", "a")["hit"] == "1/2"
    with pytest.raises(Refusal, match="melee range"):
        attack_table(game.state, "a", "c")


def test_a_percentage_never_rounds_to_certainty():
    chances = [Fraction(n, 1000) for n in (0, 1, 550, 999, 1000)]
    assert list(map(percent, chances)) == ["0%", "<1%", "55%", ">99%", "100%"]
