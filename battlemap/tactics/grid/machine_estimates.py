"""What an attack on a machine or wall is likely to come to, from the real rules on a mock fight."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from battlemap.rules.core.modifiers import Modifier, net_edge
from battlemap.rules.core.questions import kept_totals
from battlemap.rules.grid.attacks.wall_attacks import size_up_machine
from battlemap.rules.grid.combat import machine_damage
from battlemap.rules.grid.combat.machine_damage import soak_of
from battlemap.rules.grid.combat.targets import clash_of
from battlemap.rules.grid.model.machine import Machine
from battlemap.tactics.grid.fighters import Fighter, Roster
from battlemap.tactics.grid.mock_fights import Entrant, MockFight, MockFights


class MachineEstimate(NamedTuple):
    hit: float
    # In hit points: the mean loss, and the same were there no end to them.
    loss: float
    damage: float
    destroyed: float


class _Damage:
    """What a pool of dice does to a machine that has hit points to spare."""

    def __init__(self, chances: dict[int, Fraction]) -> None:
        self.amounts = list(chances)
        # For each amount, and one more: the chance of that or more, and the mean's share from lesser ones.
        self.at_least = [float(1 - below) for below in accumulate(chances.values(), initial=Fraction())]
        self.sums = list(accumulate((float(amount * each) for amount, each in chances.items()), initial=0.0))


class _Battering(NamedTuple):
    hit: float
    # Each kind of hit, after its chance.
    outcomes: list[tuple[float, _Damage]]


class MachineEstimator:
    """Keeps the odds of attacks on machines and walls. They leave out those who would fall with one."""

    def __init__(self, roster: Roster, mocks: MockFights) -> None:
        self._roster, self._mocks = roster, mocks
        self.kept: dict[Hashable, _Battering] = {}
        self._damage: dict[Hashable, _Damage] = {}

    def attack(
        self, attacker: Fighter, target: Machine, *, firing: bool, touching: bool, manned: bool, cloaked: bool
    ) -> MachineEstimate:
        roster, unit = self._roster, attacker.unit
        ours = roster.stand_in(attacker)
        bare = roster.stand_ins.bare_machine(target, roster.battle.turn.round)
        key = ours, unit.br, unit.at_half_strength, bare, firing, touching, manned, cloaked
        if not (found := self.kept.get(key)):
            mock = self._mocks.against_machine(
                Entrant(ours, unit), bare, touching=touching, manned=manned, cloaked=cloaked
            )
            found = self.kept[key] = self._batter(mock, mock.machine(bare.id), firing=firing)
        loss = damage = destroyed = 0.0
        for chance, dealt in found.outcomes:
            # How many of its amounts leave the target standing.
            borne = bisect_left(dealt.amounts, target.hp)
            loss += chance * (dealt.sums[borne] + dealt.at_least[borne] * target.hp)
            damage += chance * dealt.sums[-1]
            destroyed += chance * dealt.at_least[borne]
        return MachineEstimate(found.hit, loss, damage, destroyed)

    def _batter(self, mock: MockFight, target: Machine, *, firing: bool) -> _Battering:
        sized = size_up_machine(mock, clash_of(mock, next(mock.units()), target, firing=firing))
        faces, soak = kept_totals((20,), net_edge(sized.to_hit)), soak_of(mock, target)
        pools = Counter[tuple[Modifier, ...]]()
        for face in range(sized.needed, 21):
            pools[tuple(sized.damage(face))] += faces[face]
        throws, outcomes = sum(faces.values()), []
        for pool, ways in pools.items():
            if not (damage := self._damage.get((pool, soak))):
                ends = mock.ends_of(machine_damage.damage, target.id, pool, None)
                spread = ends.spread(lambda end: target.hp - end.machines[target.id].hp)
                damage = self._damage[pool, soak] = _Damage(spread)
            outcomes.append((ways / throws, damage))
        return _Battering(pools.total() / throws, outcomes)
