"""What an attack on a unit is likely to come to. Every figure comes of the real rules, in a mock fight.

An estimate is the exact odds of the two units alone, with their own abilities, timed effects and machines,
and any wall under either. So it leaves out:

- every other unit: its auras, its share in outnumbering, and a shot that strays into it;
- abilities that are chosen with the attack, and those that are set off only once it is over;
- where a shot, a machine's fire or a guard's attack comes from, taken as the front, and as 120 ft off when
  out of melee; and which way the attacker faces, taken as towards the target. Only abilities ask.
"""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from battlemap.rules.core.frozen import evolve
from battlemap.rules.core.modifiers import Edge, net_edge
from battlemap.rules.core.questions import kept_totals
from battlemap.rules.grid.attacks.attack import ACTION, attack
from battlemap.rules.grid.attacks.attack_modifiers import Matchup, size_up
from battlemap.rules.grid.combat.events import Result
from battlemap.rules.grid.model.geometry import ahead_of
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.unit import Unit
from battlemap.tactics.grid.aftermaths import Aftermaths, LossOdds, TargetLosses, casualties_of, checks_after
from battlemap.tactics.grid.approaches import Approach
from battlemap.tactics.grid.check_estimates import CheckEstimator
from battlemap.tactics.grid.fighters import PRESENCE, Fighter, Roster
from battlemap.tactics.grid.machine_estimates import MachineEstimator
from battlemap.tactics.grid.mock_fights import Encounter, Entrant, MockFights, half_strength
from battlemap.tactics.grid.stand_ins import SPOTTING_FIELDS, StandIns

# Past so many estimates, all that is kept is dropped.
MOST_KEPT = 40_000
# The attacker's own losses count for more, as they bring its checks nearer; a routing enemy's, for little.
_OWN, _ROUTING = 1.3, 0.1
_DICE = attrgetter("dice", "amount", "factor")
_GIVEN_TO_A_MOCK = attrgetter("br", "raised", "morale", "card.br", *(f"card.{n}" for n in SPOTTING_FIELDS))


class Estimate(NamedTuple):
    """The odds of an attack, and its `gain`: what the autopilot takes it to be worth, in BR."""

    gain: float
    hit: float
    # The mean losses of the target and of the attacker.
    loss: float
    own_loss: float
    routs: float
    destroyed: float
    # The chance that the target leaves the fight either way.
    out: float


@dataclass(eq=False, slots=True)
class _Pairing:
    """All the attacks that have the same odds, given the same BRs and morale. `matchup` is one of them."""

    matchup: Matchup
    # The attack bonus less the DR, without what BR gives to each.
    lead: int
    edge: Edge
    # None where abilities make the parts depend on one another, so that the attack must be run whole.
    aftermaths: Aftermaths | None = None
    # It is shared by all the attacks that roll the same casualties.
    casualties: dict[Result, LossOdds] = field(default_factory=dict)
    estimates: dict[Hashable, Estimate] = field(default_factory=dict)


class Estimator:
    """Keeps the odds for one battle's abilities and house rules. What it has kept never alters an answer."""

    def __init__(self, battle: GridBattle) -> None:
        self._book, self._house_rules, self._count = battle.book, battle.house_rules, 0
        stand_ins = StandIns(battle.book)
        self.roster, self._mocks = Roster(battle, stand_ins), MockFights(battle, stand_ins.book)
        self.machines = MachineEstimator(self.roster, self._mocks)
        self.checks = CheckEstimator(self.roster, self._mocks)
        self._br_modifier = cache(self._mocks.br_modifier)
        self._most_outnumbered = cache(self._mocks.most_outnumbered)
        self._by_stand_ins: dict[Hashable, _Pairing] = {}
        self._pairings: dict[Hashable, _Pairing] = {}
        self._fates: dict[Hashable, TargetLosses] = {}
        self._casualties: dict[Hashable, dict[Result, LossOdds]] = {}
        self._aftermaths: dict[Hashable, Aftermaths] = {}
        self._ambushes: dict[Hashable, Estimate] = {}
        self._chances: dict[Hashable, dict[Result, float]] = {}

    def suits(self, battle: GridBattle) -> bool:
        """Return whether it was made for this battle's abilities and house rules, and is not yet full."""
        same = battle.book is self._book and battle.house_rules is self._house_rules
        return same and self._count + len(self.machines.kept) + len(self.checks.kept) < MOST_KEPT

    def attack(
        self,
        attacker: Fighter,
        target: Fighter,
        approach: Approach,
        guarded: bool = False,
        charged: bool = False,
    ) -> Estimate:
        """Estimate an attack on a target that may be `guarded`, by a unit that may have `charged`."""
        ours = attacker.stand_in or self.roster.stand_in(attacker)
        theirs = target.stand_in or self.roster.stand_in(target)
        unit, other = attacker.unit, target.unit
        charged = charged and (ours.asks_about_charge or theirs.asks_about_charge)
        asks_about_half = ours.asks_about_half or theirs.asks_about_half
        halves = asks_about_half and (unit.at_half_strength, other.at_half_strength)
        scaling = theirs.on_wall and self._scales(attacker, target, approach)
        key = ours, theirs, approach, guarded, charged, scaling, halves
        state: Hashable = unit.br, other.br, other.card.br, other.morale
        untested = unit.hidden and unit.tested != self.roster.battle.turn.round
        pairing = self._by_stand_ins.get(key)
        if pairing and not untested and (found := pairing.estimates.get(state)):
            return found
        entrants = Entrant(ours, unit), Entrant(theirs, other)
        encounter = Encounter(*entrants, approach, guarded, charged, scaling)
        if untested:
            return self._after_stealth_roll(encounter, target, key)
        if not pairing:
            pairing = self._by_stand_ins[key] = self._pair(encounter, key)
            self._count += 1
        if not pairing.aftermaths:
            state = state, unit.card.br, unit.morale, unit.raised, other.raised
        if not (found := pairing.estimates.get(state)):
            found = pairing.estimates[state] = self._in_parts(pairing, encounter) or self._whole(encounter)
            self._count += 1
        return found

    def _after_stealth_roll(self, encounter: Encounter, target: Fighter, kind: Hashable) -> Estimate:
        """Estimate the attack of a hidden unit, which is an ambush only if the target fails to spot it."""
        unit, how = encounter.attacker.like, (encounter.approach, encounter.guarded, encounter.charged)
        key = kind, unit.ambush, _GIVEN_TO_A_MOCK(unit), _GIVEN_TO_A_MOCK(target.unit)
        if not (found := self._ambushes.get(key)):
            chance, table = self._mocks.chance_unspotted(encounter), self.roster.table
            unseen, spotted = (
                self.attack(Fighter(table, evolve(unit, change)), target, *how)
                for change in ({"tested": table.turn.round}, {"hidden": False})
            )
            found = self._ambushes[key] = Estimate(
                *(chance * a + (1 - chance) * b for a, b in zip(unseen, spotted, strict=True))
            )
            self._count += 1
        return found

    def _scales(self, attacker: Fighter, target: Fighter, approach: Approach) -> bool:
        """Return whether the attacker strikes from the foot of the wall that the target is on."""
        if approach.from_afar or attacker.walls:
            return False
        outside = any(ahead_of(wall.at, wall.facing, attacker.at) > 0 for wall in target.walls)
        return outside and self.roster.table.reaches_walls(attacker.unit)

    def _pair(self, encounter: Encounter, key: Hashable) -> _Pairing:
        """Size the attack up, and find or make the pairing of all attacks with the same odds."""
        mock = self._mocks.between(encounter)
        unit, other = mock.units()
        matchup = size_up(mock, unit, other, firing=encounter.approach.firing)
        lead = matchup.bonus - self._br_modifier(unit.br) - matchup.dr + self._br_modifier(other.br)
        edge, checks = net_edge(matchup.to_hit), checks_after(mock, encounter, matchup, key)
        if not checks:
            return _Pairing(matchup, lead, edge)
        pools = (matchup.own,), matchup.extra, matchup.spears
        dice = matchup.melee, matchup.fumbles, *(tuple(map(_DICE, pool)) for pool in pools)
        aftermaths = self._aftermaths.setdefault(checks, Aftermaths(self._mocks, checks.added))
        pairing = _Pairing(matchup, lead, edge, aftermaths, self._casualties.setdefault(dice, {}))
        return self._pairings.setdefault((lead, edge, encounter.approach.from_afar, dice, checks), pairing)

    def _results(self, pairing: _Pairing, unit: Unit, other: Unit) -> dict[Result, float]:
        """Return the chance of each result of the d20, as the rules judge the faces."""
        lead = pairing.lead + self._br_modifier(unit.br) - self._br_modifier(other.br)
        key = lead, pairing.edge, pairing.matchup.fumbles, unit.br > other.br, unit.br < other.br
        if not (found := self._chances.get(key)):
            matchup = evolve(pairing.matchup, {"attacker": unit, "target": other, "bonus": lead, "dr": 0})
            ways = Counter[Result]()
            for face, count in kept_totals((20,), pairing.edge).items():
                ways[matchup.judge(face)] += count
            found = self._chances[key] = {result: count / ways.total() for result, count in ways.items()}
        return found

    def _in_parts(self, pairing: _Pairing, encounter: Encounter) -> Estimate | None:
        """Estimate an attack from the kept odds of its d20, its casualties and its checks, if it can be."""
        if not (aftermaths := pairing.aftermaths):
            return None
        unit, other = encounter.attacker.like, encounter.target.like
        br, halved = other.br, half_strength(other.card.br)
        outnumbered = 0 if encounter.approach.from_afar else self._most_outnumbered(unit.br)
        hit = loss = own_loss = routs = destroyed = routed_br = 0.0
        for result, chance in self._results(pairing, unit, other).items():
            if not (casualties := pairing.casualties.get(result)):
                casualties = pairing.casualties[result] = casualties_of(self._mocks, pairing.matchup, result)
            if casualties.attacker:
                own_loss += chance * sum(share * min(unit.br, lost) for lost, share in casualties.attacker)
            if casualties.most is None:
                continue
            # A mark that no loss can take it to, or that it is past, is alike wherever it lies.
            least = br - casualties.most - aftermaths.added
            half = 0 if halved < least else halved if halved < br else br
            outdone = 0 if outnumbered < least else outnumbered if outnumbered < br else br
            key = aftermaths, casualties, br, other.morale, half, outdone
            if not (fate := self._fates.get(key)):
                fate = self._fates[key] = aftermaths.fate(encounter, result, casualties, half, outdone)
            hit += chance * result.hit
            loss += chance * fate.loss
            routs += chance * fate.routs
            destroyed += chance * fate.destroyed
            routed_br += chance * fate.routed_br
        return _valued(other, hit, own_loss, TargetLosses(loss, routs, destroyed, routed_br))

    def _whole(self, encounter: Encounter) -> Estimate:
        """Estimate an attack by running all of it."""
        mock = self._mocks.between(encounter)
        unit, other = mock.units()
        hit = loss = own_loss = routs = routed_br = destroyed = 0.0
        for end, exact in mock.ends_of(attack, unit.id, other.id, ACTION, encounter.approach.firing).ends:
            chance, after = float(exact), end[other.id]
            hit += chance * (("hit", unit.id, other.id) in end.marks)
            loss += chance * max(0, other.br - after.br)
            own_loss += chance * max(0, unit.br - end[unit.id].br)
            destroyed += chance * (not after.br)
            if after.routing and not other.routing:
                routs, routed_br = routs + chance, routed_br + chance * after.br
        return _valued(other, hit, own_loss, TargetLosses(loss, routs, destroyed, routed_br))


def _valued(target: Unit, hit: float, own_loss: float, losses: TargetLosses) -> Estimate:
    """Make the estimate of these odds, with the gain that the autopilot sees in them."""
    loss, routs, destroyed, routed_br = losses
    out = routs + destroyed
    gain = loss + routed_br + PRESENCE * out if target.fighting else _ROUTING * loss
    gain -= _OWN * own_loss
    return Estimate(gain, hit=hit, loss=loss, own_loss=own_loss, routs=routs, destroyed=destroyed, out=out)
