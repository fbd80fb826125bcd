"""What an attack or a check is likely to come to. Every chance is got by running the real rules.

An estimate is the exact odds of the attack on the battle as it stands, bystanders included. Like those odds,
it takes no account of a sure kill, nor of a PC's reroll.

Running an attack takes milliseconds, so each run is kept in parts that serve other attacks too: the chance of
each result, by the dice; and the chance of each outcome given a result, by the defences that decide it.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import compress, count
from typing import NamedTuple

from battlemap.rules.core.modifiers import Edge, Modifier, net_edge, total
from battlemap.rules.core.odds import finish, outcomes
from battlemap.rules.core.questions import kept_totals
from battlemap.rules.locations.combat.attack import attack
from battlemap.rules.locations.combat.attack_modifiers import Matchup, Result, matchup_of
from battlemap.rules.locations.combat.checks import Check, armour_save, morale_check
from battlemap.rules.locations.combat.reasons import Reason, Why
from battlemap.rules.locations.model import figures
from battlemap.rules.locations.model.state import MOST_UNITS, Unit
from battlemap.rules.locations.model.table import LocationTable

# Breaking a unit, as a share of destroying it; and the worth of a unit that an Ambush brings.
_BREAKING, _AMBUSHERS = 0.45, 0.5
# Past so many match-ups, all that is kept is dropped.
MOST_KEPT = 20_000
# The reason given for a check that is only weighed, which nobody reads.
_WHY = Reason(Why.STRUCK)


class Estimate(NamedTuple):
    """The chances of what one attack may bring about."""

    destroys: float
    breaks: float
    attacker_destroyed: float
    ambush: float
    # That friendly fire destroys each of the units that are engaged with the target.
    friends_destroyed: tuple[float, ...]


_ESTIMATES: dict[Hashable, Estimate] = {}
_RESULTS: dict[Hashable, dict[str, float]] = {}
_OUTCOMES: dict[tuple[str, Hashable], float] = {}
_CHECKS: dict[tuple[int, int, Edge], float] = {}


def _figures(check: Check) -> tuple[int, int, Edge]:
    return check.target, total(check.modifiers), net_edge(check.modifiers)


def passes(check: Check | None) -> float:
    """Return the chance of passing the check, which is 1 if there is none."""
    if not check:
        return 1
    if (found := _CHECKS.get(key := _figures(check))) is None:
        if len(_CHECKS) >= MOST_KEPT:
            _CHECKS.clear()
        found = _CHECKS[key] = float(check.roll().chance() or 0)
    return found


@lru_cache(maxsize=1024)
def _deadliness(die: int, bonus: int) -> float:
    """Return the chance that such an attack, with nothing else bearing on it, calls for a save."""
    matchup = Matchup("", "", False, die, (Modifier("", bonus),), ())
    ways = kept_totals((die, die), Edge.NONE)
    deadly = (n for thrown, n in ways.items() if matchup.result(matchup.score(thrown)) is Result.DESTROYS)
    return sum(deadly) / sum(ways.values())


def worth(table: LocationTable, unit: Unit) -> float:
    """Return what the autopilot takes the unit to be worth. Infantry is worth about 1."""
    kind = table.kind(unit)
    bonus = max(kind.melee, kind.ranged + 1 if unit.range is not None else kind.melee)
    kills = _deadliness(figures.attack_die(table, unit), bonus) * figures.attacks(table, unit)
    return (0.5 + 1.2 * kills + 0.5 * unit.boss) * (0.6 if unit.broken else 1)


def _defences(table: LocationTable, unit: Unit, harder: tuple[Modifier, ...], *, dodging: bool) -> Hashable:
    """Return all that decides whether the unit is destroyed when an attack calls for its save."""
    save = armour_save(table, unit, _WHY, harder, dodging=dodging)
    return save and _figures(save), unit.advancements, unit.spent


def _friends_at_risk(table: LocationTable, target: Unit, *, ranged: bool) -> list[Unit]:
    return [table[key] for key in target.engaged] if ranged and table.battle.house_rules.friendly_fire else []


def estimate(table: LocationTable, unit: Unit, target: Unit, *, ranged: bool) -> Estimate:
    """Return the odds of an attack between two units as given, which may differ from those on the table."""
    matchup, battle = matchup_of(table, unit, target, ranged=ranged), table.battle
    friends, knacks = _friends_at_risk(table, target, ranged=ranged), (unit.advancements, unit.spent)
    bonus, edge = total(matchup.modifiers), net_edge(matchup.modifiers)
    dice = ranged, matchup.die, bonus, edge, table.kind(unit).rerolls_ones
    nerve = target.id in table.turn.sure_morale or _figures(morale_check(table, target, _WHY))
    # For each of an estimate's figures, all that decides it once the result is known.
    deciders = (
        ("destroys", _defences(table, target, matchup.harder, dodging=ranged and not target.engaged)),
        ("breaks", nerve, knacks),
        ("attacker destroyed", ranged or _defences(table, unit, (), dodging=False)),
        ("ambush", knacks, len(battle.units) + len(battle.reserves) < MOST_UNITS),
        *[("friend destroyed", _defences(table, each, matchup.harder, dodging=False)) for each in friends],
    )
    if found := _ESTIMATES.get((dice, deciders)):
        return found
    if len(_ESTIMATES) >= MOST_KEPT:
        for kept in (_ESTIMATES, _RESULTS, _OUTCOMES):
            kept.clear()
    results = _RESULTS.get(dice)
    if not results or any((result, each) not in _OUTCOMES for result in results for each in deciders):
        results = _RESULTS[dice] = _learn(table, matchup, [unit, target, *friends], deciders)
    destroys, breaks, attacker_destroyed, ambush, *others = (
        sum(chance * _OUTCOMES[result, each] for result, chance in results.items()) for each in deciders
    )
    found = _ESTIMATES[dice, deciders] = Estimate(destroys, breaks, attacker_destroyed, ambush, tuple(others))
    return found


def _learn(
    table: LocationTable, matchup: Matchup, units: list[Unit], deciders: Sequence[Hashable]
) -> dict[str, float]:
    """Run the attack and keep each outcome's chances. Returns the chance of each result, by its name."""
    (unit, target, *friends), trial = units, table.fork(table.answerer)
    trial.put(unit)
    trial.put(target)
    trial.then(attack, matchup)
    results, found = defaultdict[str, Fraction](Fraction), defaultdict[tuple[str, int], Fraction](Fraction)
    for end, chance in finish(outcomes(trial)).ends:
        result = matchup.result(next(score for score in range(2, 13) if ("score", score) in end.marks)).name
        results[result] += chance
        happened = (
            not end[target.id].on_field,
            ("broke", target.id) in end.marks,
            not end[unit.id].on_field,
            "ambush" in end.marks,
            *(not end[friend.id].on_field for friend in friends),
        )
        for place in compress(count(), happened):
            found[result, place] += chance
    for result, chance in results.items():
        for place, each in enumerate(deciders):
            _OUTCOMES[result, each] = float(found[result, place] / chance)
    return {result: float(results[result]) for result in sorted(results)}


def prospect(table: LocationTable, unit: Unit, target: Unit, *, ranged: bool) -> tuple[float, float]:
    """Return what one attack gains on average, in worth, and its chance of destroying the target."""
    odds = estimate(table, unit, target, ranged=ranged)
    gain = (odds.destroys + _BREAKING * odds.breaks) * worth(table, target) - _AMBUSHERS * odds.ambush
    if odds.attacker_destroyed:
        gain -= odds.attacker_destroyed * worth(table, unit)
    for friend, chance in zip(
        _friends_at_risk(table, target, ranged=ranged), odds.friends_destroyed, strict=True
    ):
        gain -= chance * worth(table, friend)
    return gain, odds.destroys
