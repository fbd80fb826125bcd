"""What an attack or a check is likely to come to. Every chance is got by running the real rules.

An estimate is the exact odds of the attack on the battle as it stands, bystanders included. Like those odds it
takes no account of a sure kill, nor of a PC's reroll.
"""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from battlemap.rules.core.modifiers import Edge, Modifier, net_edge, total
from battlemap.rules.core.odds import finish, outcomes
from battlemap.rules.core.questions import kept_totals
from battlemap.rules.locations.combat.attack import attack
from battlemap.rules.locations.combat.attack_modifiers import Matchup, Result, size_up
from battlemap.rules.locations.combat.checks import Check, armour_save, morale_check
from battlemap.rules.locations.model import figures
from battlemap.rules.locations.model.state import MOST_UNITS, Unit
from battlemap.rules.locations.model.table import LocationTable

# Breaking a unit, as a share of destroying it; and the worth of a unit that an Ambush brings.
_BREAKING, _AMBUSHERS = 0.45, 0.5
# Past so many match-ups, all that is kept is dropped.
MOST_KEPT = 20_000


class Estimate(NamedTuple):
    """The chances of what one attack may bring about."""

    destroys: float
    breaks: float
    attacker_destroyed: float
    ambush: float
    # That friendly fire destroys each of the units that are engaged with the target.
    friends_destroyed: tuple[float, ...]


_ESTIMATES: dict[Hashable, Estimate] = {}
_CHECKS: dict[tuple[int, int, Edge], float] = {}


def _figures(check: Check) -> tuple[int, int, Edge]:
    return check.target, total(check.modifiers), net_edge(check.modifiers)


def passes(check: Check | None) -> float:
    """The chance of passing the check. No check is a sure thing."""
    if not check:
        return 1
    if (found := _CHECKS.get(key := _figures(check))) is None:
        found = _CHECKS[key] = float(check.roll().chance() or 0)
    return found


@lru_cache(maxsize=1024)
def _deadliness(die: int, bonus: int) -> float:
    """The chance that such an attack, with nothing else bearing on it, calls for a save."""
    matchup, ways = (
        Matchup("", "", False, die, (Modifier("", bonus),), ()),
        kept_totals((die, die), Edge.NONE),
    )
    deadly = (
        count for thrown, count in ways.items() if matchup.result(matchup.score(thrown)) is Result.DESTROYS
    )
    return sum(deadly) / sum(ways.values())


def worth(table: LocationTable, unit: Unit) -> float:
    """What the autopilot takes the unit to be worth. Infantry is worth about 1."""
    kind = table.kind(unit)
    bonus = max(kind.melee, kind.ranged + 1 if unit.range is not None else kind.melee)
    kills = _deadliness(figures.attack_die(table, unit), bonus) * figures.attacks(table, unit)
    return (0.5 + 1.2 * kills + 0.5 * unit.boss) * (0.6 if unit.broken else 1)


def _defences(table: LocationTable, unit: Unit, harder: tuple[Modifier, ...], *, dodging: bool) -> Hashable:
    """All that decides whether the unit is destroyed when an attack calls for its save."""
    save = armour_save(table, unit, "", harder, dodging=dodging)
    return save and _figures(save), unit.advancements, unit.spent


def _friends_at_risk(table: LocationTable, target: Unit, *, ranged: bool) -> list[Unit]:
    return [table[key] for key in target.engaged] if ranged and table.battle.house_rules.friendly_fire else []


def estimate(table: LocationTable, unit: Unit, target: Unit, *, ranged: bool) -> Estimate:
    """The odds of an attack between two units as given, which need not be as they are on the table."""
    matchup, friends = (
        size_up(table, unit, target, ranged=ranged),
        _friends_at_risk(table, target, ranged=ranged),
    )
    key = (
        (
            ranged,
            matchup.die,
            total(matchup.modifiers),
            net_edge(matchup.modifiers),
            table.kind(unit).rerolls_ones,
        ),
        (unit.advancements, unit.spent) if ranged else _defences(table, unit, (), dodging=False),
        _defences(table, target, matchup.harder, dodging=ranged and not target.engaged),
        target.id in table.turn.sure_morale or _figures(morale_check(table, target, "")),
        len(table.battle.units) + len(table.battle.reserves) < MOST_UNITS,
        *(_defences(table, friend, matchup.harder, dodging=False) for friend in friends),
    )
    if not (found := _ESTIMATES.get(key)):
        if len(_ESTIMATES) >= MOST_KEPT:
            _ESTIMATES.clear()
        found = _ESTIMATES[key] = _run(table, unit, target, matchup, friends)
    return found


def _run(table: LocationTable, unit: Unit, target: Unit, matchup: Matchup, friends: list[Unit]) -> Estimate:
    trial = table.fork(table.answerer)
    trial.put(unit)
    trial.put(target)
    trial.then(attack, matchup)
    ends = finish(outcomes(trial))

    def destroyed(each: Unit) -> float:
        return float(ends.chance(lambda end: not end[each.id].on_field))

    return Estimate(
        destroyed(target),
        float(ends.chance(lambda end: ("broke", target.id) in end.marks)),
        destroyed(unit),
        float(ends.chance(lambda end: "ambush" in end.marks)),
        tuple(map(destroyed, friends)),
    )


def prospect(table: LocationTable, unit: Unit, target: Unit, *, ranged: bool) -> tuple[float, float]:
    """What one attack gains on average, in worth, and its chance of destroying the target."""
    odds = estimate(table, unit, target, ranged=ranged)
    gain = (odds.destroys + _BREAKING * odds.breaks) * worth(table, target) - _AMBUSHERS * odds.ambush
    if odds.attacker_destroyed:
        gain -= odds.attacker_destroyed * worth(table, unit)
    for friend, chance in zip(
        _friends_at_risk(table, target, ranged=ranged), odds.friends_destroyed, strict=True
    ):
        gain -= chance * worth(table, friend)
    return gain, odds.destroys
