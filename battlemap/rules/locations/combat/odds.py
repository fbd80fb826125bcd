"""The odds of an attack, from the rules that would resolve it, and of the Final Confrontation."""

from dataclasses import dataclass
from fractions import Fraction

from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.core.odds import Job, outcomes
from battlemap.rules.locations.combat.attack import attack, require_target
from battlemap.rules.locations.combat.attack_modifiers import matchup_of
from battlemap.rules.locations.model.state import LocationBattle, Phase, Play
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.spotlight.critical_events import EVENTS_A_TURN
from battlemap.rules.locations.turns import phases


@dataclass(frozen=True, slots=True)
class AttackOdds:
    """The chances of each result of an attack. A broken unit counts as `broken` only if it breaks again."""

    target_destroyed: Fraction
    target_broken: Fraction
    attacker_destroyed: Fraction
    attacker_broken: Fraction
    ambush: Fraction
    # The chance of each modified total; 12 stands for any more too.
    scores: dict[int, Fraction]
    exact: bool


def attack_odds(battle: LocationBattle, attacker: str, target: str) -> Job[AttackOdds]:
    """Work out the odds of an attack now, whoever is up: in melee if the two are engaged, else a shot."""
    table = LocationTable(battle, quiet=True)
    unit, enemy = table.find_pair(attacker, target)
    ranged = enemy.id not in unit.engaged and unit.range is not None
    require_target(table, unit, enemy, ranged=ranged)
    table.then(attack, matchup_of(table, unit, enemy, ranged=ranged))
    ends = yield from outcomes(table)
    return AttackOdds(
        target_destroyed=ends.chance(lambda end: not end[enemy.id].on_field),
        target_broken=ends.chance(lambda end: ("broke", enemy.id) in end.marks),
        attacker_destroyed=ends.chance(lambda end: not end[unit.id].on_field),
        attacker_broken=ends.chance(lambda end: ("broke", unit.id) in end.marks),
        ambush=ends.chance(lambda end: "ambush" in end.marks),
        scores=ends.spread(lambda end: next(n for n in range(2, 13) if ("score", n) in end.marks)),
        exact=ends.exact,
    )


@dataclass(frozen=True, slots=True)
class Outlook:
    """The points and the chance of the Final Confrontation, if this turn ended now."""

    event_points: int
    victory_points: int
    modifiers: tuple[Modifier, ...]
    # On the 3d6; None where no roll is needed.
    needed: int | None
    chance: Fraction


def outlook(battle: LocationBattle) -> Outlook:
    """Score the turn as if it ended now. Events still to be played do not count against the party."""
    table, turn = LocationTable(battle, quiet=True), battle.turn
    played = sum(scene.outcome is not None for scene in turn.scenes)
    if turn.phase is Phase.SPOTLIGHT and (played >= EVENTS_A_TURN or phases.events_won(turn)):
        phases.score_events(table)
    if turn.phase is not Phase.FINAL and Play.UNITS in battle.play:
        phases.score_losses(table)
    after = table.commit()
    roll = None if turn.phase is Phase.FINAL else phases.confrontation_roll(after)
    return Outlook(
        after.event_points,
        after.victory_points,
        tuple(phases.confrontation_modifiers(after)),
        roll.needed if roll else None,
        (roll.chance() or Fraction()) if roll else Fraction(1),
    )
