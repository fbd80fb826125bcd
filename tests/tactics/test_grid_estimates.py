"""The autopilot's estimates in a grid battle are the rules' own odds."""

from dataclasses import replace
from itertools import product
from random import Random

import pytest

from battlemap.files.library import library
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.modifiers import Modifier, disadvantage
from battlemap.rules.core.odds import finish, mean
from battlemap.rules.grid.attacks.attack import ACTION, attack
from battlemap.rules.grid.attacks.odds import attack_odds
from battlemap.rules.grid.combat.targets import can_fire, require_target
from battlemap.rules.grid.definitions.vocabulary import Circumstance, Stat
from battlemap.rules.grid.model.condition import named_modifier
from battlemap.rules.grid.model.geometry import Facing
from battlemap.rules.grid.model.house_rules import HouseRules
from battlemap.rules.grid.model.state import Turn
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Morale, Status
from battlemap.tactics.grid import estimates, sieges
from battlemap.tactics.grid.estimates import Estimator
from battlemap.tactics.grid.known_field import KnownField
from battlemap.tactics.grid.terrain_map import TerrainMap
from battlemap.tactics.pilot import pilot_for
from tests.support import Game, duel, unit
from tests.tactics.house_rules import each_house_rule, label

TYPES = ["infantry", "spear", "skirmisher", "cavalry", ["cavalry", "skirmisher"]]
HOMEBREW = [
    {
        "name": "Thorns",
        "triggers": [{"when": "is-hit", "to": "other", "effects": [{"do": "casualties", "amount": 1}]}],
    },
    {"name": "Feed", "triggers": [{"when": "hits", "effects": [{"do": "heal", "amount": 2}]}]},
    {
        "name": "Dread",
        "triggers": [
            {
                "when": "hits",
                "to": "other",
                "effects": [{"do": "morale", "amount": -1}, {"do": "retreat-check"}],
            }
        ],
    },
    {"name": "Cornered", "modifiers": [{"stat": "all-rolls", "amount": 3, "only_if": "at-half"}]},
    {"name": "Parapet", "modifiers": [{"stat": "dr", "amount": 2, "only_if": "on-wall"}]},
    {"name": "Backstab", "modifiers": [{"stat": "casualties", "amount": "1d3", "only_if": "from-rear"}]},
    {"name": "Blunt", "modifiers": [{"stat": "casualties", "amount": -2}]},
]
# An estimate leaves out what is set off once the attack is over.
AFTERWARDS = {"necromancer", "bound-by-ritual"}
CENTRE = (30, 27)
# Where an attacker stands and faces, about a target at the centre that faces north. The last is out of melee.
PLACES = [((30, 22), "south"), ((35, 27), "west"), ((30, 32), "north"), ((30, 17), "south")]


def abilities(rng, holder):
    known = [key for key, each in library("abilities").items() if each.get("holder", "unit") == holder]
    known += [each["name"] for each in HOMEBREW if holder == "unit"]
    return rng.sample([key for key in known if key not in AFTERWARDS], rng.choice([0, 0, 1, 2]))


def armies(rng, rules):
    """Twelve units, three with machines, and a wall at the centre."""
    units = [
        unit(f"u{n}", ("blue", "red")[n % 2], 3 + 5 * (n % 11), 3 + 5 * (n // 11), br=rng.randint(3, 24))
        | {"types": rng.choice(TYPES), "ladders": rng.random() < 0.5, "last_line": rng.random() < 0.1}
        | {"abilities": abilities(rng, "unit")}
        | {"commander": rng.random() < 0.9 and {"charisma": n % 3, "abilities": abilities(rng, "commander")}}
        for n in range(12)
    ]
    kinds = [key for key, each in library("machines").items() if each["kind"] != "wall"]
    machines = [
        {"id": f"m{n}", "template": kind, "guard": f"u{n}"} for n, kind in enumerate(rng.sample(kinds, 3))
    ]
    for each in units[:3]:
        each["types"] = rng.choice(TYPES[:3])
    machines.append({"id": "wall", "template": "palisade", "side": "red", "at": list(CENTRE)})
    return Game(*units, machines=machines, abilities=HOMEBREW, rules=rules, start=None).state


def worn(rng, fresh, **place):
    br = rng.choice([fresh.br, min(fresh.br, 6), rng.randint(1, fresh.br)])
    return replace(fresh, br=br, morale=rng.choice(list(Morale)[2:6]), **place)


def meeting(rng, battle):
    """Two of its units, worn by battle, with the rest gone. The first is up."""
    one = rng.randrange(12)
    a, b = battle.units[f"u{one}"], battle.units[f"u{(one + rng.randrange(1, 12, 2)) % 12}"]
    at, facing = rng.choice(PLACES)
    a = worn(rng, a, at=at, facing=Facing(facing), ambush=int(rng.random() < 0.15))
    status = Status.ROUTING if rng.random() < 0.1 and not b.machine else Status.FIGHTING
    b = worn(rng, b, at=CENTRE, status=status, guarding=status is Status.FIGHTING and rng.random() < 0.2)
    gone = {key: replace(each, status=Status.FLED) for key, each in battle.units.items()}
    wall = replace(battle.machines["wall"], open=rng.random() < 0.7)
    conditions = [
        named_modifier(a.id, Stat.ATTACK, Modifier("Blessed", 2)),
        named_modifier(b.id, Stat.MORALE, disadvantage("Afraid"), only_if=(Circumstance.IN_COMBAT,)),
    ]
    return (
        replace(
            battle,
            units=gone | {a.id: a, b.id: b},
            machines=battle.machines | {"wall": wall},
            conditions=tuple(each for each in conditions if rng.random() < 0.15),
            turn=Turn(1, a.id, rng.choice([at, PLACES[3][0]]), covered=rng.choice([0, 100])),
        ),
        b.id,
    )


def knowing(battle, estimator=None):
    return KnownField(battle, TerrainMap(battle.field), estimator or Estimator(battle), battle.turn.active)


def estimate(battle, target, estimator=None, *, firing=False):
    known = knowing(battle, estimator)
    foe = known.estimator.roster.fighters[target]
    approach = known.approach_to(foe, firing=firing)
    return known.estimate(known.me, foe, approach, foe.unit.guarding, battle.turn.covered > 0)


def queued(battle, target, *, firing):
    """A table with the active unit's attack on it, if the rules allow that."""
    table = GridTable(battle, quiet=True)
    attacker = table[battle.turn.active]
    try:
        require_target(table, attacker, table.piece(target), firing=firing)
    except Refusal:
        return None
    table.then(attack, attacker.id, target, ACTION, firing)
    return table


def as_assumed(battle, target, *, firing):
    """An estimate takes any shot or fire to come from the front, and from 120 ft if out of melee."""
    me = battle.units[battle.turn.active]
    if not GridTable(battle).in_melee(me, battle.units[target]):
        return me.at == PLACES[-1][0]
    return not firing or me.at == PLACES[0][0]


def attacks(rng, battle, count):
    while count:
        now, target = meeting(rng, battle)
        firing = can_fire(GridTable(now), now.units[now.turn.active]) and rng.random() < 0.6
        if as_assumed(now, target, firing=firing) and (table := queued(now, target, firing=firing)):
            count -= 1
            yield now, target, firing, table


def check_against_the_odds(seed, rules, count):
    rng = Random(seed)
    battle = armies(rng, rules)
    # One for them all, so that anything left out of a key shows as a wrong figure.
    estimator = Estimator(battle)
    for now, target, firing, table in attacks(rng, battle, count):
        odds, found = (
            finish(attack_odds(table, now.turn.active, target)),
            estimate(now, target, estimator, firing=firing),
        )
        theirs, ours = odds.target, odds.attacker
        exact = odds.hit, mean(theirs.casualties), mean(ours.casualties), theirs.routs, theirs.destroyed
        assert odds.exact
        assert (found.hit, found.loss, found.own_loss, found.routs, found.destroyed) == pytest.approx(exact)


@pytest.mark.parametrize("rules", each_house_rule(HouseRules), ids=label)
def test_an_estimate_is_the_exact_odds(rules):
    check_against_the_odds(label(rules), rules, 45)


@pytest.mark.parametrize("rules", each_house_rule(HouseRules), ids=label)
def test_an_estimate_against_a_machine_or_wall_is_the_exact_odds(rules):
    rng, tried = Random(label(rules)), 0
    battle = armies(rng, rules)
    estimator = Estimator(battle)
    while tried < 6:
        now, foe = meeting(rng, battle)
        target = now.units[foe].machine or "wall"
        machines = now.machines | {target: replace(now.machines[target], hp=rng.randint(1, 30))}
        now, me = replace(now, machines=machines), now.turn.active
        if target == "wall":
            away = replace(now.units[foe], status=Status.FLED)
            now = replace(
                now,
                units=now.units | {foe: away, me: replace(now.units[me], at=(30, 24), facing=Facing.SOUTH)},
            )
        firing = can_fire(GridTable(now), now.units[me])
        if (firing or target == "wall") and (table := queued(now, target, firing=firing)):
            known, odds = knowing(now, estimator), finish(attack_odds(table, me, target))
            found = sieges.estimate_on(known, known.table.machine(target), firing=firing)
            exact = odds.hit, mean(odds.target.casualties), odds.target.destroyed
            assert (found.hit, found.loss, found.destroyed) == pytest.approx(exact)
            tried += 1


def test_a_contest_costs_the_weaker_attacker():
    usual, contest = (
        estimate(duel({"br": 10}, {"br": 14}, rules={"failed_attack": rule}).state, "b")
        for rule in ("miss", "contest")
    )
    assert (usual.own_loss, contest.own_loss) == pytest.approx((0.125, 1.25))
    assert contest.gain < usual.gain - 1


def test_the_order_of_questions_changes_no_figure():
    battle = armies(rng := Random(1), {"failed_attack": "contest"})
    questions = list(attacks(rng, battle, 150))
    forwards, backwards = (
        [estimate(now, target, estimator, firing=firing) for now, target, firing, _ in questions[::step]]
        for step, estimator in ((1, Estimator(battle)), (-1, Estimator(battle)))
    )
    assert forwards == backwards[::-1]


def test_a_hidden_enemy_changes_no_figure():
    lurker = unit("c", "red", 25, 25, br=40, hidden=True, commander={"abilities": "frightful-presence"})
    alone, watched = (duel({}, {}, *others, start=None).state for others in ((), (lurker,)))
    up = Turn(1, "a")
    assert estimate(replace(alone, turn=up), "b") == estimate(replace(watched, turn=up), "b")


def test_what_is_kept_is_bounded(monkeypatch):
    monkeypatch.setattr(estimates, "MOST_KEPT", 20)
    battle = armies(rng := Random(1), {})
    estimator = Estimator(battle)
    assert estimator.suits(battle)
    for now, target, firing, _ in attacks(rng, battle, 20):
        estimate(now, target, estimator, firing=firing)
    assert not estimator.suits(battle)


def test_one_pilot_heeds_a_change_of_house_rules():
    pilot, game = pilot_for("grid"), duel({"br": 5}, {"br": 20})
    contested = replace(game.state, house_rules=HouseRules(failed_attack="contest"))
    assert pilot.decide(contested) == pilot_for("grid").decide(contested) != pilot.decide(game.state)


def test_a_check_has_the_chance_that_the_rules_give_it():
    known = knowing(duel({}, {"morale": "shaken", "br": 3}).state)
    checks, foe = known.estimator.checks, known.foes[0][1]
    assert (checks.fails_check(foe), checks.routs_on_check(foe)) == pytest.approx((0.55, 0.55))
    assert checks.loss_from(foe, "1d4") == pytest.approx(2.25)


@pytest.mark.parametrize("traits", [True, False])
def test_estimates_follow_what_creatures_bring(traits):
    kinds = {"Orc": 50, "Skeleton": 100, "Young Red Dragon": 1, "Iron Golem": 1}
    units = [
        unit(f"{side}{n}", side, 3 + 6 * n, y, creatures=[{"name": name, "count": count}], br=10)
        for side, y in (("blue", 3), ("red", 9))
        for n, (name, count) in enumerate(kinds.items())
    ]
    battle = Game(*units, rules={"traits": traits}, start=None).state
    estimator = Estimator(battle)
    for one, other, (at, facing) in product(range(4), range(4), PLACES[:3:2]):
        a = replace(battle.units[f"blue{one}"], at=at, facing=Facing(facing))
        b = replace(battle.units[f"red{other}"], at=CENTRE, br=7)
        now = replace(battle, units=battle.units | {a.id: a, b.id: b}, turn=Turn(1, a.id, at))
        odds = finish(attack_odds(queued(now, b.id, firing=False), a.id, b.id))
        found = estimate(now, b.id, estimator)
        exact = mean(odds.target.casualties), mean(odds.attacker.casualties), odds.target.routs
        assert (found.loss, found.own_loss, found.routs) == pytest.approx(exact)
