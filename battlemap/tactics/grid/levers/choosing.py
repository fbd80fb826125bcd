"""The levers of a grid battle, in the order that a GM would pull them: a clock, waves and levels."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cached_property, partial
from itertools import product
from math import log, sqrt
from statistics import median

from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.names import listing, mid_sentence
from battlemap.rules.grid.fitting import fitted, fitted_card
from battlemap.rules.grid.model.measure import LEAST_FITTED, MOST_FITTED
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.unit import Status, Unit
from battlemap.tactics.grid.levers import attrition, clock, waves
from battlemap.tactics.levers import Change, Levers, Plan, Setting

_LEVELS = [half / 2 for half in range(2 * LEAST_FITTED, 2 * MOST_FITTED + 1)]
# The rounds of a clock: those that make a good evening, and the limits when nothing else will do.
_USUAL_CLOCKS, _SHORTEST, _LONGEST = (9, 8, 10), 5, 11
# Clocks and waves move by so many rounds at a time.
_STEP = 2
# As logarithms: how much weaker an army is when it is outmatched, and how far both levels may drift together.
_OUTMATCHED, _DRIFT = 0.45, 0.16
# A shot seldom deals more than so many times its average.
_HEAVY_SHOT = 1.7


class _Army:
    """One army's units, and its BR at each level."""

    def __init__(self, battle: GridBattle, sides: Collection[str]) -> None:
        present = (Status.FIGHTING, Status.RESERVE)
        self.units = [unit for unit in battle.mustered() if unit.side in sides and unit.status in present]
        self.sides = list(dict.fromkeys(unit.side for unit in self.units))
        self.name = listing(battle.sides[side].name for side in self.sides) if self.sides else ""
        self.heroes = [
            hero
            for hero in battle.heroes.values()
            if (battle.units[hero.unit].side if hero.unit else hero.side) in sides and hero.fighting
        ]
        machines = [each for each in battle.machines.values() if each.side in sides and each.hp]
        self.might = attrition.Might.of(self.units, self.heroes, walled=any(each.wall for each in machines))
        shots = (parse_dice(each.casualties).average for each in machines if each.casualties)
        self.heaviest_shot = _HEAVY_SHOT * max(shots, default=0)
        self.br = sum(unit.br for unit in self.units)
        # By level: the BR of its great monsters, of the rest, and of the weakest of the rest.
        self.monsters, self.troops, self.weakest = Counter[float](), Counter[float](), dict[float, int]()

    @property
    def level(self) -> float:
        ordinary = [unit.card.br for unit in self.units if not unit.card.great_monster]
        return min(MOST_FITTED, max(LEAST_FITTED, median(ordinary or [u.card.br for u in self.units])))

    def measure(self, by_level: dict[float, GridBattle]) -> None:
        """Work out its BR in each of these battles, which differ only in their level."""
        kinds: dict[object, tuple[Unit, float]] = {}
        for unit in self.units:
            key = unit.side, unit.card.book, bool(unit.card.great_monster)
            kinds[key] = unit, kinds.get(key, (unit, 0))[1] + unit.br / unit.card.br
        for (level, battle), (unit, count) in product(by_level.items(), kinds.values()):
            br = fitted_card(battle, unit.side, unit.card).br
            if unit.card.great_monster:
                self.monsters[level] += round(br * count)
            else:
                self.troops[level] += round(br * count)
                self.weakest[level] = min(br, self.weakest.get(level, br))

    def br_at(self, level: float, other: float) -> int:
        return max(1, self.troops[level] + self.monsters[max(level, other)])

    def safe_level(self, shot: float) -> float:
        """Return the lowest level at which such a shot would seldom destroy a fresh unit."""
        return next((each for each in _LEVELS if self.weakest.get(each, each) > shot or each > shot + 4), 30)


class GridLevers(Levers):
    battle: GridBattle

    def __init__(self, battle: GridBattle, helped: Collection[str]) -> None:
        super().__init__(battle, helped)
        self.ours, self.theirs = _Army(battle, helped), _Army(battle, battle.sides.keys() - helped)
        self._own_clock = clock.own_clock(battle)

    @property
    def effort(self) -> float:
        if not (self.ours.units and self.theirs.units):
            return 0
        pieces = sum(len(army.units) + 3 * len(army.heroes) for army in (self.ours, self.theirs))
        return pieces * (1 + pieces / 150) / 90

    @cached_property
    def _host(self) -> tuple[_Army, list[list[Unit]]]:
        """The army that can be delayed, and the waves that it would make if it has none yet."""
        larger, other = sorted((self.theirs, self.ours), key=lambda army: -len(army.units))
        if waves.due(other.units) and not waves.due(larger.units):
            return other, []
        return larger, waves.later_waves(self.battle, larger.units, other.units)

    def _lasting(self, plan: Plan, ours: float, theirs: float) -> tuple[float, float]:
        """Guess how long each army has, with those BRs."""
        we, they, delayed = self.ours.might, self.theirs.might, self._host[0]
        times = [
            attrition.lasts(we, ours, they, theirs, plan.delay * (delayed is self.theirs)),
            attrition.lasts(they, theirs, we, ours, plan.delay * (delayed is self.ours)),
        ]
        if plan.clock:
            hurried = plan.holder in self.helped
            times[hurried] = attrition.against_the_clock(times[hurried], plan.clock - self.battle.turn.round)
        return times[0], times[1]

    def _lean(self, plan: Plan, ours: float, theirs: float) -> float:
        units = len(self.ours.units) + len(self.theirs.units)
        return attrition.lean(*self._lasting(plan, ours, theirs), units)

    def _holding(self, army: _Army, rounds: int) -> Plan:
        """Return the plan in which that army holds out, against waves if the enemy is a host."""
        host, later = self._host
        return Plan(army.sides[0], rounds, _STEP if later and host is not army else 0)

    def first(self, lean: float) -> Plan:
        def short(plan: Plan) -> float:
            return lean - self._lean(plan, self.ours.br, self.theirs.br)

        if own := self._own_clock:
            return Plan(own.side, own.round or 0)
        if not clock.has_room_for_one(self.battle):
            return Plan()
        gap = short(Plan()) / sqrt(len(self.ours.units) + len(self.theirs.units))
        # A siege that nobody need hurry goes on all night.
        holder = next((army for army in (self.ours, self.theirs) if army.might.walled), None)
        if not holder and abs(gap) < _OUTMATCHED:
            return Plan()
        holder = holder or (self.ours if gap > 0 else self.theirs)
        return min((self._holding(holder, n) for n in _USUAL_CLOCKS), key=lambda plan: abs(short(plan)))

    def further(self, plan: Plan, *, helping: bool) -> Plan | None:
        aided, (host, later) = self.ours if helping else self.theirs, self._host
        holds = (plan.holder in self.helped) is helping
        if not plan.clock and clock.has_room_for_one(self.battle):
            return self._holding(aided, _USUAL_CLOCKS[0])
        if later or waves.due(host.units):
            sooner = max(0 if later else -_STEP, plan.delay - _STEP)
            delay = sooner if host is aided else min(2 * _STEP, plan.delay + _STEP)
        else:
            delay = 0
        if not plan.clock:
            return plan._replace(delay=delay)
        if holds:
            soonest = min(plan.clock, max(_SHORTEST, self.battle.turn.round + 1))
            return Plan(plan.holder, max(soonest, plan.clock - _STEP), delay)
        if plan.clock < _LONGEST or self._own_clock:
            return Plan(plan.holder, max(plan.clock, min(_LONGEST, plan.clock + _STEP)), delay)
        return Plan(delay=delay)

    def quicker(self, plan: Plan) -> Plan | None:
        if plan.clock or not clock.has_room_for_one(self.battle):
            return None
        weaker = self.ours if self._lean(plan, self.ours.br, self.theirs.br) <= 0 else self.theirs
        return self._holding(weaker, max(_USUAL_CLOCKS))

    @cached_property
    def _levels(self) -> list[tuple[float, float, float]]:
        """Each pair of levels, ours and theirs, that is worth trying, with its strain."""
        measures = fitted(self.battle, {}).measures
        by_level = {
            level: replace(self.battle, measures={s: replace(m, level=level) for s, m in measures.items()})
            for level in _LEVELS
        }
        for army in (self.ours, self.theirs):
            army.measure(by_level)
        usual = sqrt(self.ours.level * self.theirs.level)
        least = (
            self.ours.safe_level(self.theirs.heaviest_shot),
            self.theirs.safe_level(self.ours.heaviest_shot),
        )
        found = []
        for ours, theirs in product(_LEVELS, repeat=2):
            # Both levels keep to their usual mean, unless that would put one too low or too high.
            lift = max(usual / sqrt(ours * theirs), least[0] / ours, least[1] / theirs)
            strain = log(min(lift, MOST_FITTED / max(ours, theirs)))
            too_low = (ours < least[0] or theirs < least[1]) and max(ours, theirs) < MOST_FITTED
            if abs(strain) <= _DRIFT and not too_low:
                found.append((ours, theirs, abs(strain)))
        return found

    def settings(self, plan: Plan) -> Iterator[Setting]:
        for ours, theirs, strain in self._levels:
            lean = self._lean(plan, self.ours.br_at(ours, theirs), self.theirs.br_at(theirs, ours))
            yield Setting(lean, strain, partial(self._change, plan, (ours, theirs)))
        yield Setting(self._lean(plan, self.ours.br, self.theirs.br), -1, partial(self._change, plan, None))

    def _change(self, plan: Plan, levels: tuple[float, float] | None) -> Change:
        holder = self.ours if plan.holder in self.helped else self.theirs
        parts = [
            clock.clock_set(self.battle, plan, ours=holder is self.ours, walled=holder.might.walled),
            *([self._delayed(plan.delay)] if plan.delay else ()),
            *([self._levelled(*levels)] if levels else ()),
        ]
        words = " ".join(part.words for part in parts if part.words)
        return Change(words, [order for part in parts for order in part.orders])

    def _delayed(self, delay: int) -> Change:
        host, later = self._host
        if later:
            known = any(u.player for u in host.units) or any(hero.player for hero in host.heroes)
            return waves.in_waves(later, delay, host.name, announced=known)
        return waves.shifted(waves.due(host.units), delay, self.battle.turn.round, host.name)

    def _levelled(self, ours: float, theirs: float) -> Change:
        levels = dict.fromkeys(self.ours.sides, ours) | dict.fromkeys(self.theirs.sides, theirs)
        first, second = (
            f"{int(level + 0.5)} for {mid_sentence(army.name)}"
            for level, army in ((ours, self.ours), (theirs, self.theirs))
        )
        words = f"The usual BR is {first}, and {second}."
        return Change(words, [{"do": "fit", "levels": levels}])
