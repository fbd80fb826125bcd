"""What each result of the d20 does to the two units, learned from the rules a part at a time.

A whole attack takes milliseconds to run, and a battle has thousands of pairs of BR. But the casualties
rolled depend only on the dice, and the checks that follow only on how the target then stands. So each of
those is run once, and kept by all that it depends on.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.frozen import evolve
from battlemap.rules.core.modifiers import net_edge, total
from battlemap.rules.core.questions import Faces
from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.attacks.attack import resolve
from battlemap.rules.grid.attacks.attack_modifiers import Matchup, size_up
from battlemap.rules.grid.combat.events import Result
from battlemap.rules.grid.combat.morale import morale_modifiers, steadfast
from battlemap.rules.grid.definitions.vocabulary import EffectKind, Stat, When, Whom
from battlemap.rules.grid.derived.modifiers import Clash, modifiers_on
from battlemap.rules.grid.model.unit import Unit
from battlemap.tactics.grid.mock_fights import ATTACKER, TARGET, Encounter, MockFight, MockFights

# More BR than any roll takes.
_BOUNDLESS = 10**9
# What a hit's abilities may do to the target, and the most casualties they may add, in a run by parts.
_IN_PARTS, _MOST_ADDED = {EffectKind.CASUALTIES, EffectKind.RETREAT_CHECK, EffectKind.MORALE}, 12


class TargetLosses(NamedTuple):
    """What becomes of a target: its mean loss, and the chances that it routs and that it is destroyed."""

    loss: float
    routs: float
    destroyed: float
    # The mean of the BR that leaves the fight by routing.
    routed_br: float


@dataclass(eq=False, slots=True)
class LossOdds:
    """What one result costs units that have BR to spare. Each loss is with its chance, the least first."""

    # The target's losses also have faces that cause them.
    target: list[tuple[int, float, Faces]]
    attacker: list[tuple[int, float]]
    # The most that the target can lose, or None if the result leaves it alone.
    most: int | None


def casualties_of(mocks: MockFights, matchup: Matchup, result: Result) -> LossOdds:
    """Work out what one result of the d20 costs two units that have BR to spare."""
    mock = mocks.plain(_BOUNDLESS, _BOUNDLESS)
    plain = {"attacker": mock[ATTACKER], "target": mock[TARGET], "ambush": False}
    matchup = evolve(matchup, plain | {"clash": Clash(ATTACKER, TARGET, matchup.clash.manner)})
    faces: dict[int, Faces] = {}

    def strike(table: MockFight) -> None:
        resolve(table, matchup, result)
        faces[_BOUNDLESS - table[TARGET].br] = table.thrown

    ends = mock.ends_of(strike)
    theirs = ends.spread(lambda end: _BOUNDLESS - end[TARGET].br)
    ours = ends.spread(lambda end: _BOUNDLESS - end[ATTACKER].br)
    return LossOdds(
        [(lost, float(chance), faces[lost]) for lost, chance in theirs.items()],
        [(lost, float(chance)) for lost, chance in ours.items() if lost],
        max(theirs) if result.hit or max(theirs) else None,
    )


class Checks(NamedTuple):
    """All that decides what follows a target's casualties, but for its BR and morale."""

    flanked: bool
    ambushed: bool
    modifiers: Hashable
    # The triggers that a hit sets off, each by its ability and place, and the most casualties that they add.
    set_off: tuple[tuple[str, int], ...]
    added: int


def checks_after(mock: MockFight, encounter: Encounter, matchup: Matchup, unique: Hashable) -> Checks | None:
    """Describe the checks that follow this attack, or None if abilities do more than harm the target.

    `unique` stands for this encounter alone, and is used where its checks can be shared with no other.
    """
    ours, theirs = encounter.attacker.stand_in, encounter.target.stand_in
    unit, other, set_off, added = matchup.attacker, matchup.target, [], 0
    if any(When.IS_HIT in trigger.when for each in theirs.abilities for trigger in each.triggers):
        return None
    for ability in ours.abilities:
        for place, trigger in enumerate(ability.triggers):
            if When.HITS not in trigger.when:
                continue
            if trigger.to is not Whom.OTHER or any(each.do not in _IN_PARTS for each in trigger.effects):
                return None
            if triggers.reached(mock, unit, ability, trigger, other, matchup.clash):
                set_off.append((ability.id, place))
                harms = (each.amount for each in trigger.effects if each.do is EffectKind.CASUALTIES)
                added += sum(parse_dice(amount or "0").highest for amount in harms)
    modifiers = unique if ours.asks_about_half or theirs.asks_about_half else _check_modifiers(mock, other)
    checks = Checks(matchup.clash.flanking, matchup.ambush, modifiers, tuple(set_off), added)
    return checks if added <= _MOST_ADDED else None


def _check_modifiers(mock: MockFight, unit: Unit) -> Hashable:
    """Return all that bears on the unit's morale checks, but for its own level of morale."""
    _, *modifiers = morale_modifiers(mock, unit)
    levels = total(modifiers_on(mock, unit, Stat.MORALE_LEVEL))
    return (
        total(modifiers),
        net_edge(modifiers),
        levels,
        unit.last_line,
        unit.status,
        not steadfast(mock, unit),
    )


class Aftermaths:
    """What follows the casualties, for every attack after which the target is checked alike.

    `added` is the most casualties that the attacker's abilities then add.
    """

    def __init__(self, mocks: MockFights, added: int) -> None:
        self._mocks, self.added = mocks, added
        self._known: dict[Hashable, TargetLosses] = {}

    def fate(
        self, encounter: Encounter, result: Result, casualties: LossOdds, halved: int, outnumbered: int
    ) -> TargetLosses:
        """Work out the losses of a target that is at half strength, and outnumbered, at those BRs or less."""
        target, name, hit, added = encounter.target.like, result.name, result.hit, self.added
        loss = routs = destroyed = routed_br = 0.0
        for lost, chance, faces in casualties.target:
            if (left := target.br - lost) <= 0:
                loss, destroyed = loss + chance * target.br, destroyed + chance
            elif hit or lost:
                # How much more it can lose before each mark, where that is within the abilities' power.
                key: Hashable = name, target.morale, not lost, left <= halved, left <= outnumbered
                if added:
                    key = key, *(max(0, min(added + 1, left - mark)) for mark in (0, halved, outnumbered))
                if not (after := self._known.get(key)):
                    after = self._known[key] = self._learn(encounter, result, faces, left)
                loss += chance * (lost + after.loss)
                routs += chance * after.routs
                destroyed += chance * after.destroyed
                routed_br += chance * (after.routs * left + after.routed_br)
        return TargetLosses(loss, routs, destroyed, routed_br)

    def _learn(self, encounter: Encounter, result: Result, faces: Faces, left: int) -> TargetLosses:
        """Run the rest of an attack whose casualty dice show `faces`, counting losses from the BR `left`."""
        mock = self._mocks.between(encounter)
        unit, other = mock.units()
        matchup = size_up(mock, unit, other, firing=encounter.approach.firing)
        # The attacker's losses come last, and so change nothing for the target.
        matchup.spears, mock.loaded = [], faces
        ends = mock.ends_of(resolve, matchup, result)
        further = routs = destroyed = routed_br = Fraction()
        for end, chance in ends.ends:
            after = end[other.id]
            if after.br != left:
                further += chance * (left - after.br)
                destroyed += chance * (not after.br)
            if after.routing and not other.routing:
                routs += chance
                routed_br += chance * (after.br - left)
        return TargetLosses(float(further), float(routs), float(destroyed), float(routed_br))
