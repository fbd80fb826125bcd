"""What an attack is likely to come to. Every figure is got by running the real rules on a duel.

An estimate is the exact odds of the two units alone on level ground, with their own abilities, timed effects
and machines. So it leaves out:

- every other unit: its auras, the abilities that it would answer with, its share in outnumbering, and a shot
  that strays into it;
- walls under either unit, and so ladders' disadvantage and any ability that asks for a wall;
- abilities that are chosen with the attack;
- the true distance and side of a shot, taken as 120 ft from the front; the side of a guard's attack, taken as
  the front; and which way the attacker faces, taken as towards the target. Only abilities ask about those.

A whole attack takes milliseconds to run, so its parts are kept apart, each by all that it depends on: the
chance of each result of the d20, the losses that a result brings, and the chance that a loss ends in a rout.
Where the attack may set off an ability they depend on one another, and the attack is run whole.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from battlemap.rules.core.frozen import evolve
from battlemap.rules.core.modifiers import Edge, net_edge
from battlemap.rules.core.odds import Outcomes, finish, mean, outcomes
from battlemap.rules.core.questions import kept_totals
from battlemap.rules.grid.abilities.definition import modifier_of
from battlemap.rules.grid.combat import casualties, morale
from battlemap.rules.grid.combat.attack_modifiers import Matchup, Result, size_up
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.unit import Morale, Unit
from battlemap.tactics.grid.duels import ATTACKER, TARGET, Approach, Duel, Duels, StandIn, at_half_strength
from battlemap.tactics.grid.fighters import PRESENCE, Fighter, Roster

# Past so many estimates, all that is kept is dropped.
MOST_KEPT = 40_000
# Past so many runs of the rules for one attack, its odds are sampled.
_MOST_RUNS = 1500
# Dice with more pips than this have too many totals to keep apart.
_MOST_PIPS = 60
# The attacker's own losses count for more, as they bring its checks nearer; a routing enemy's, for little.
_OWN, _ROUTING = 1.3, 0.1


class Estimate(NamedTuple):
    """The odds of an attack, and its `gain`: what the autopilot takes it to be worth, in BR."""

    gain: float
    hit: float
    # The mean losses of the target and of the attacker.
    loss: float
    own_loss: float
    routs: float
    destroyed: float

    @property
    def out(self) -> float:
        """The chance that the target leaves the fight."""
        return self.routs + self.destroyed


class MachineEstimate(NamedTuple):
    hit: float
    # In hit points: the mean loss, and the same were there no end to them.
    loss: float
    damage: float
    destroyed: float


@dataclass(eq=False, slots=True)
class _Pairing:
    """Two stand-ins and an approach, sized up once for every BR and morale."""

    matchup: Matchup
    # The attack bonus and the DR, less what BR gives to each.
    bonus: int
    dr: int
    edge: Edge
    whole: bool
    # Shared with every pairing that has the same dice, and with every one whose target checks morale alike.
    losses: dict[tuple[str, int], list[tuple[int, float]]]
    own_losses: dict[tuple[str, int], float]
    routs: dict[Hashable, float]
    estimates: dict[Hashable, Estimate] = field(default_factory=dict)


class _Attack(NamedTuple):
    attacker: Fighter
    target: Fighter
    approach: Approach
    guarded: bool
    charged: bool


class Estimator:
    """Keeps the odds for one battle's abilities and house rules. What it has kept never alters an answer."""

    def __init__(self, battle: GridBattle) -> None:
        self.roster, self._duels = Roster(battle), Duels(battle)
        self._lore, self._house_rules, self._count = battle.lore, battle.house_rules, 0
        self._pairings: dict[Hashable, _Pairing] = {}
        self._losses: dict[Hashable, dict[tuple[str, int], list[tuple[int, float]]]] = {}
        self._own_losses: dict[Hashable, dict[tuple[str, int], float]] = {}
        self._routs: dict[Hashable, dict[Hashable, float]] = {}
        self._results: dict[Hashable, list[tuple[str, int, bool, float]]] = {}
        self._br_modifier, self._outnumbered = cache(self._duels.br_modifier), cache(self._duels.outnumbered)
        self._machines: dict[Hashable, tuple[float, list[tuple[int, float]]]] = {}
        self._lone: dict[Hashable, float] = {}

    def suits(self, battle: GridBattle) -> bool:
        """Whether it can serve this battle, and is not yet full."""
        return (
            battle.lore is self._lore and battle.house_rules is self._house_rules and self._count < MOST_KEPT
        )

    def attack(
        self,
        attacker: Fighter,
        target: Fighter,
        approach: Approach,
        guarded: bool = False,
        charged: bool = False,
    ) -> Estimate:
        """`guarded` is whether the target guards, and `charged` whether the attacker moves first."""
        ours, theirs = (
            attacker.stand_in or self._stand_in(attacker),
            target.stand_in or self._stand_in(target),
        )
        unit, other = attacker.unit, target.unit
        # Only a condition asks about these.
        conditions = (
            None if ours.plain and theirs.plain else (charged, unit.at_half_strength, other.at_half_strength)
        )
        if not (pairing := self._pairings.get(key := (ours, theirs, approach, guarded, conditions))):
            pairing = self._pairings[key] = self._pair(_Attack(attacker, target, approach, guarded, charged))
        state = unit.br, other.br, other.card.br, other.morale, pairing.whole and (unit.card.br, unit.morale)
        if not (found := pairing.estimates.get(state)):
            attack = _Attack(attacker, target, approach, guarded, charged)
            found = pairing.estimates[state] = (
                self._whole(attack) if pairing.whole else self._in_parts(pairing, attack)
            )
            self._count += 1
        return found

    def _stand_in(self, fighter: Fighter) -> StandIn:
        if not fighter.stand_in:
            fighter.stand_in = self._duels.stand_in(self.roster.battle, fighter.unit)
        return fighter.stand_in

    def _enter(self, fighter: Fighter, role: str, *, guarding: bool = False) -> tuple[StandIn, Unit]:
        unit = fighter.unit
        return self._duels.enter(
            self._stand_in(fighter), role, unit.br, unit.card.br, unit.morale, guarding=guarding
        )

    def _duel(self, attack: _Attack) -> Duel:
        entered = (
            self._enter(attack.attacker, ATTACKER),
            self._enter(attack.target, TARGET, guarding=attack.guarded),
        )
        return self._duels.between(*entered, attack.approach, charged=attack.charged)

    def _run(self, attack: _Attack, face: int = 0) -> tuple[Unit, Unit, Outcomes[Duel]]:
        duel = self._duel(attack)
        unit, other = duel.units()
        table = duel.attacking(other.id, firing=attack.approach.firing, face=face)
        return unit, other, finish(outcomes(table, _MOST_RUNS))

    def _whole(self, attack: _Attack) -> Estimate:
        unit, other, ends = self._run(attack)
        hit = loss = own_loss = routs = routed_br = destroyed = 0.0
        for end, exact in ends.ends:
            chance, after = float(exact), end[other.id]
            hit += chance * (("hit", unit.id, other.id) in end.marks)
            loss += chance * max(0, other.br - after.br)
            own_loss += chance * max(0, unit.br - end[unit.id].br)
            destroyed += chance * (not after.br)
            if after.routing and not other.routing:
                routs, routed_br = routs + chance, routed_br + chance * after.br
        return _valued(attack.target, hit, loss, own_loss, routs, routed_br, destroyed)

    def _pair(self, attack: _Attack) -> _Pairing:
        duel, ours, theirs = (
            self._duel(attack),
            self._stand_in(attack.attacker),
            self._stand_in(attack.target),
        )
        unit, other = duel.units()
        matchup = size_up(duel, unit, other, firing=attack.approach.firing)
        pool, spears = (matchup.own, *matchup.extra), tuple(matchup.spears)
        many = sum(sum(part.dice) for part in (*pool, *spears)) > _MOST_PIPS
        nerve: Hashable = object()
        if ours.plain and theirs.plain:
            steady = evolve(other, {"morale": Morale.NORMAL, "at": (0, 0)})
            nerve = (
                other.status,
                matchup.clash.flanking,
                matchup.ambush,
                *morale.morale_modifiers(duel, steady),
            )
        self._count += 1
        return _Pairing(
            matchup,
            matchup.bonus - self._br_modifier(unit.br),
            matchup.dr - self._br_modifier(other.br),
            net_edge(matchup.to_hit),
            ours.triggered_attacking or theirs.triggered_attacked or many,
            self._losses.setdefault(pool, {}),
            self._own_losses.setdefault((spears, matchup.melee), {}),
            self._routs.setdefault(nerve, {}),
        )

    def _chances(self, pairing: _Pairing, unit: Unit, other: Unit) -> list[tuple[str, int, bool, float]]:
        """Each result of the d20, as its name, a face that gives it, whether it hits, and its chance."""
        bonus, dr = pairing.bonus + self._br_modifier(unit.br), pairing.dr + self._br_modifier(other.br)
        key = bonus, dr, pairing.edge, unit.br > other.br, unit.br < other.br
        if not (found := self._results.get(key)):
            matchup = evolve(pairing.matchup, {"attacker": unit, "target": other, "bonus": bonus, "dr": dr})
            ways, faces = kept_totals((20,), pairing.edge), dict[Result, list[int]]()
            for face in ways:
                faces.setdefault(matchup.judge(face), []).append(face)
            found = self._results[key] = [
                (result.name, each[0], result.hit, sum(map(ways.__getitem__, each)) / sum(ways.values()))
                for result, each in faces.items()
            ]
        return found

    def _in_parts(self, pairing: _Pairing, attack: _Attack) -> Estimate:
        unit, other = attack.attacker.unit, attack.target.unit
        hit = loss = own_loss = routs = routed_br = destroyed = 0.0
        for result, face, hits, chance in self._chances(pairing, unit, other):
            if (result, other.br) not in pairing.losses or (result, unit.br) not in pairing.own_losses:
                self._learn(pairing, attack, result, face)
            hit += chance * hits
            own_loss += chance * pairing.own_losses[result, unit.br]
            for lost, share in pairing.losses[result, other.br]:
                loss += (share := share * chance) * lost
                if not (left := other.br - lost):
                    destroyed += share
                elif hits or lost:
                    if (
                        key := (result, other.morale, not lost, self._plight(attack, left))
                    ) not in pairing.routs:
                        self._learn(pairing, attack, result, face)
                    routs += (share := share * pairing.routs[key])
                    routed_br += share * left
        return _valued(attack.target, hit, loss, own_loss, routs, routed_br, destroyed)

    def _learn(self, pairing: _Pairing, attack: _Attack, result: str, face: int) -> None:
        """Run the attack with the d20 set, and keep each part of what comes of it."""
        unit, other, ends = self._run(attack, face)
        losses, routs, own_loss = dict[int, Fraction](), dict[int, Fraction](), Fraction()
        for end, chance in ends.ends:
            lost = other.br - end[other.id].br
            losses[lost] = losses[lost] + chance if lost in losses else chance
            if end[other.id].routing and not other.routing:
                routs[lost] = routs[lost] + chance if lost in routs else chance
            if end[unit.id].br != unit.br:
                own_loss += chance * (unit.br - end[unit.id].br)
        pairing.losses[result, other.br] = [(lost, float(losses[lost])) for lost in sorted(losses)]
        pairing.own_losses[result, unit.br] = float(own_loss)
        for lost in losses.keys() - {other.br}:
            key = result, other.morale, not lost, self._plight(attack, other.br - lost)
            pairing.routs[key] = float(routs.get(lost, 0) / losses[lost])

    def _plight(self, attack: _Attack, br: int) -> tuple[bool, bool]:
        """All that BR does to the checks of a target that is left with so much."""
        close = attack.approach is not Approach.SHOT and attack.approach is not Approach.FIRE
        return at_half_strength(br, attack.target.unit.card.br), close and self._outnumbered(
            br, attack.attacker.br
        )

    def attack_on_machine(
        self, attacker: Fighter, target: Machine, *, firing: bool, touching: bool, manned: bool, cloaked: bool
    ) -> MachineEstimate:
        """The odds of an attack on a machine or a wall, which leave out those who would fall with it."""
        ours, unit = self._stand_in(attacker), attacker.unit
        bare = self._duels.bare_machine(target, self.roster.battle.turn.round)
        strength = (
            (unit.br, unit.card.br, unit.morale) if ours.triggered_attacking else self._br_modifier(unit.br)
        )
        key = ours, strength, unit.at_half_strength, bare, firing, touching, manned, cloaked
        if not (found := self._machines.get(key)):
            entered = self._enter(attacker, ATTACKER)
            duel = self._duels.against_machine(
                entered, bare, touching=touching, manned=manned, cloaked=cloaked
            )
            ends = finish(outcomes(duel.attacking(bare.id, firing=firing), _MOST_RUNS))
            damage = ends.spread(lambda end: bare.hp - end.machines[bare.id].hp)
            hit = ends.chance(lambda end: ("hit", entered[1].id, bare.id) in end.marks)
            found = self._machines[key] = (
                float(hit),
                [(lost, float(chance)) for lost, chance in damage.items()],
            )
            self._count += len(damage)
        return MachineEstimate(
            found[0],
            sum(chance * min(lost, target.hp) for lost, chance in found[1]),
            sum(chance * lost for lost, chance in found[1]),
            sum(chance for lost, chance in found[1] if lost >= target.hp),
        )

    def fails_check(self, fighter: Fighter) -> float:
        """The chance that the unit, alone, fails a morale check."""
        return self._alone(fighter, _check, "", lambda end, unit: "failed" in end.marks)

    def routs_on_check(self, fighter: Fighter) -> float:
        """The chance that the unit, alone, routs when it is made to take a retreat check."""
        return self._alone(fighter, _retreat_check, "", lambda end, unit: end[unit.id].routing > unit.routing)

    def loss_from(self, fighter: Fighter, amount: str) -> float:
        """What the unit loses on average to so many casualties."""
        return self._alone(fighter, _suffer, amount, lambda end, unit: unit.br - end[unit.id].br)

    def _alone(
        self,
        fighter: Fighter,
        rule: Callable[[Duel, str, str], None],
        amount: str,
        measure: Callable[[Duel, Unit], int],
    ) -> float:
        key = self._stand_in(fighter), fighter.br, fighter.unit.card.br, fighter.unit.morale, rule, amount
        if (found := self._lone.get(key)) is None:
            duel = self._duels.table([self._enter(fighter, TARGET)])
            (unit,) = duel.units()
            duel.then(rule, unit.id, amount)
            ends = finish(outcomes(duel, _MOST_RUNS))
            found = self._lone[key] = float(mean(ends.spread(lambda end: measure(end, unit))))
            self._count += 1
        return found


def _check(table: Duel, unit: str, _: str) -> None:
    if not morale.morale_check(table, unit, ""):
        table.mark("failed")


def _retreat_check(table: Duel, unit: str, _: str) -> None:
    morale.owe_check(table, unit, "an ability")
    morale.check_owed(table, unit)


def _suffer(table: Duel, unit: str, amount: str) -> None:
    casualties.suffer(table, unit, [modifier_of("", amount)], None)


def _valued(
    target: Fighter,
    hit: float,
    loss: float,
    own_loss: float,
    routs: float,
    routed_br: float,
    destroyed: float,
) -> Estimate:
    """`routed_br` is the mean BR that leaves the fight by routing."""
    gain = loss + routed_br + PRESENCE * (routs + destroyed) if target.fighting else _ROUTING * loss
    return Estimate(gain - _OWN * own_loss, hit, loss, own_loss, routs, destroyed)
