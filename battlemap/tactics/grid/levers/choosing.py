"""The levers of a grid battle, in the order that a GM would pull them: a clock, waves, levels, morale."""

from collections.abc import Callable, Collection, Iterator
from functools import cached_property, partial
from itertools import product
from math import log, sqrt

from battlemap.rules.core.names import mid_sentence
from battlemap.rules.grid.model.house_rules import InitiativeTies
from battlemap.rules.grid.model.measure import MOST_FITTED
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.unit import Unit
from battlemap.tactics.grid.levers import attrition, clock, morale, waves
from battlemap.tactics.grid.levers.army import LEVELS, Army, ours_and_theirs
from battlemap.tactics.levers import Change, Levers, Plan, Setting

# The rounds of a clock: those that make a good evening, and the limits when nothing else will do.
_USUAL_CLOCKS, _SHORTEST, _LONGEST = (9, 8, 10), 5, 11
# Waves move by so many rounds at a time, and morale by so many levels.
_STEP = 2
# The most levels of morale that are put between the armies.
_MOST_HEART = 6
# As logarithms: how much weaker an army is when it is outmatched, and how far both levels may drift together.
_OUTMATCHED, _DRIFT = 0.25, 0.16
# A battle that usually takes fewer rounds than this is made slower, by so many steps at most.
_SHORT, _SLOWEST = 5.75, -3
# Each step slower multiplies both levels and lowers the breaking point by so much, and raises morale.
_LEVELS_A_PACE, _POINTS_A_PACE = 1.15, 10
_LEAST_POINT, _MOST_POINT = 10, 60


class GridLevers(Levers):
    battle: GridBattle

    def __init__(self, battle: GridBattle, helped: Collection[str]) -> None:
        super().__init__(battle, helped)
        self.ours, self.theirs = ours_and_theirs(battle, helped)
        self._own_clock = clock.own_clock(battle)

    @property
    def effort(self) -> float:
        if not (self.ours.units and self.theirs.units):
            return 0
        pieces = sum(len(army.units) + 3 * len(army.heroes) for army in (self.ours, self.theirs))
        return float(pieces**1.6) / 750

    @cached_property
    def _host(self) -> Army:
        """The army that can be delayed."""
        larger, other = sorted((self.theirs, self.ours), key=lambda army: -len(army.units))
        return other if waves.due(other.units) and not waves.due(larger.units) else larger

    def _waves(self, delay: int) -> list[list[Unit]]:
        """Return the later waves that the host would make, if it has none yet."""
        enemy = self.theirs if self._host is self.ours else self.ours
        return waves.later_waves(self.battle, self._host.units, enemy.units, hard=delay > _STEP)

    def _mean_delay(self, delay: int) -> float:
        """Return the rounds by which the host's units come later, on average."""
        late = len(waves.due(self._host.units)) + sum(n * len(w) for n, w in enumerate(self._waves(delay), 1))
        return delay * late / len(self._host.units)

    def _guesser(self, plan: Plan) -> Callable[[float, float], attrition.Guess]:
        """Return a function that guesses at the battle under this plan, from the two armies' BRs."""
        we, they = (
            army.might(shift, self._mean_delay(plan.delay) if army is self._host else 0)
            for army, shift in zip((self.ours, self.theirs), morale.shifts(plan), strict=True)
        )
        left, we_hold = plan.clock and max(1, plan.clock - self.battle.turn.round), plan.holder in self.helped
        point = self._breaking_point(plan)
        return lambda ours, theirs: attrition.guess(
            we._replace(br=ours), they._replace(br=theirs), point, left, we_hold=we_hold
        )

    def _lean(self, plan: Plan) -> float:
        """Guess at the odds under this plan, with every BR as it is."""
        return self._guesser(plan)(self.ours.br, self.theirs.br).lean

    def _breaking_point(self, plan: Plan) -> int:
        own = self.battle.house_rules.breaking_point
        if plan.clock and abs(plan.heart) == _MOST_HEART and (plan.holder in self.helped) is (plan.heart > 0):
            # The last resort is a stand to the last unit.
            return 0
        return max(min(own, _LEAST_POINT), min(max(own, _MOST_POINT), own + _POINTS_A_PACE * plan.pace))

    def _could_hold_out(self, army: Army) -> bool:
        """Whether a clock would suit the story. A horde does not wait for relief from a few defenders."""
        return army is not max(self.ours, self.theirs, key=lambda each: each.heads) or army.walled

    def _holding(self, army: Army, rounds: int) -> Plan:
        """Return the plan in which that army holds out, against waves if the enemy is a host."""
        return Plan(army.sides[0], rounds, _STEP if self._host is not army and self._waves(_STEP) else 0)

    @property
    def own_plan(self) -> Plan | None:
        if own := self._own_clock:
            return Plan(own.side, own.round or 0)
        # Only a generated battle has a breaking point from the start.
        return None if self.battle.house_rules.breaking_point else Plan()

    def first(self, lean: float, error: float = 0) -> Plan:
        def short(plan: Plan) -> float:
            return lean - error - self._lean(plan)

        own, clear = (
            self.own_plan or Plan(),
            _OUTMATCHED * sqrt(len(self.ours.units) + len(self.theirs.units)),
        )
        if own.clock and abs(short(own)) > clear:
            soonest = min(own.clock, max(_SHORTEST, self.battle.turn.round + 1, own.clock - _STEP))
            latest = max(own.clock, min(_LONGEST, own.clock + _STEP))
            return min(
                (own._replace(clock=n) for n in range(soonest, latest + 1)), key=lambda p: abs(short(p))
            )
        if not clock.has_room_for_one(self.battle):
            return own
        now = self._lean(own) + error
        holder = (
            self.ours if now < min(0, lean) - clear else self.theirs if now > max(0, lean) + clear else None
        )
        holder = holder if holder and self._could_hold_out(holder) else None
        if holder or not self.own_plan:
            # A siege that nobody need hurry goes on all night.
            holder = next((army for army in (self.ours, self.theirs) if army.walled), holder)
        if not holder:
            return own
        return min((self._holding(holder, n) for n in _USUAL_CLOCKS), key=lambda plan: abs(short(plan)))

    def further(self, plan: Plan, *, helping: bool) -> Plan | None:
        aided, host, later = self.ours if helping else self.theirs, self._host, self._waves(2 * _STEP)
        next_to_try = abs(plan.heart) == _MOST_HEART or (not plan.heart and self._could_hold_out(aided))
        if not plan.clock and next_to_try and clock.has_room_for_one(self.battle):
            return self._holding(aided, _USUAL_CLOCKS[0])._replace(heart=plan.heart, pace=plan.pace)
        heart = max(-_MOST_HEART, min(_MOST_HEART, plan.heart + (_STEP if helping else -_STEP)))
        delay, rounds = 0, plan.clock
        if later or waves.due(host.units):
            sooner = max(0 if later else -_STEP, plan.delay - _STEP)
            delay = sooner if host is aided else min(2 * _STEP, plan.delay + _STEP)
        if rounds and (plan.holder in self.helped) is helping:
            rounds = min(rounds, max(_SHORTEST, self.battle.turn.round + 1, rounds - 1))
        elif rounds:
            rounds = max(rounds, min(_LONGEST, rounds + 1))
        further = Plan(plan.holder, rounds, delay, heart, plan.pace)
        if further == plan and rounds and not self._own_clock and (plan.holder in self.helped) is not helping:
            # Those who hold out however late the relief is do not need it.
            return Plan(delay=delay, heart=heart, pace=plan.pace)
        return further

    def paced(self, plan: Plan, rounds: float) -> Plan | None:
        # A battle that is fought to the last unit is as long as its GM made it.
        if self.battle.turn.round or not self.battle.house_rules.breaking_point:
            return None
        if rounds < _SHORT:
            return plan._replace(pace=max(_SLOWEST, plan.pace - 1))
        if rounds <= _LONGEST or plan.clock:
            return None
        if plan.pace < 1 or not clock.has_room_for_one(self.battle):
            return plan._replace(pace=min(1, plan.pace + 1))
        weaker = self.ours if self._lean(plan) <= 0 else self.theirs
        return self._holding(weaker, max(_USUAL_CLOCKS))._replace(pace=plan.pace)

    def _levels(self, pace: int) -> Iterator[tuple[float, float, float]]:
        """Yield each pair of levels, ours and theirs, that is worth trying, with its strain."""
        usual = sqrt(self.ours.level * self.theirs.level) * _LEVELS_A_PACE**-pace
        least = self.ours.least, self.theirs.least
        for ours, theirs in product(LEVELS, repeat=2):
            # Both levels keep to their usual mean, unless that would put one too low or too high.
            lift = max(usual / sqrt(ours * theirs), least[0] / ours, least[1] / theirs)
            strain = abs(log(min(lift, MOST_FITTED / max(ours, theirs))))
            if strain <= _DRIFT and ours >= least[0] and theirs >= least[1]:
                yield ours, theirs, strain

    def settings(self, plan: Plan) -> Iterator[Setting]:
        guesser = self._guesser(plan)
        for ours, theirs, strain in self._levels(plan.pace):
            lean, rounds = guesser(self.ours.br_at(ours, theirs), self.theirs.br_at(theirs, ours))
            yield Setting(lean, strain, partial(self._change, plan, (ours, theirs)), rounds)
        if not plan.pace:
            lean, rounds = guesser(self.ours.br, self.theirs.br)
            yield Setting(lean, -1, partial(self._change, plan, None), rounds)

    def _change(self, plan: Plan, levels: tuple[float, float] | None) -> Change:
        holder = self.ours if plan.holder in self.helped else self.theirs
        story = [clock.clock_set(self.battle, plan, ours=holder is self.ours, walled=holder.walled)]
        story += [self._delayed(plan.delay)] if plan.delay else []
        figures = [self._levelled(*levels)] if levels else []
        figures += [
            morale.heartened((self.ours, self.theirs), plan),
            self._breaking(plan),
            self._turn_order(),
        ]
        if plan.clock and not self._own_clock and not self._could_hold_out(holder):
            who = "your army" if holder is self.ours else "the enemy"
            figures.append(
                Change(f"This clock is a last resort: with more troops, {who} would need none.", [])
            )
        words, details = (" ".join(part.words for part in parts if part.words) for parts in (story, figures))
        return Change(words, [order for part in (*story, *figures) for order in part.orders], details)

    def _delayed(self, delay: int) -> Change:
        host = self._host
        if later := self._waves(delay):
            known = any(u.player for u in host.units) or any(hero.player for hero in host.heroes)
            # A side that the GM has not named goes by its colour.
            unnamed = "Your army" if host is self.ours else "The enemy"
            who = unnamed if host.name in ("Blue", "Red") else host.name
            return waves.in_waves(later, delay, who, announced=known)
        return waves.shifted(waves.due(host.units), delay, self.battle.turn.round, host.name)

    def _breaking(self, plan: Plan) -> Change:
        if (point := self._breaking_point(plan)) == self.battle.house_rules.breaking_point:
            return Change("", [])
        order = {"do": "house-rules", "rules": {"breaking_point": point}}
        words = f"An army breaks below {point}% of its strength." if point else "They fight to the last unit."
        return Change(words, [order])

    def _turn_order(self) -> Change:
        """Settle a new battle's ties beforehand. Rolling them could move its odds by 20 points."""
        if (
            self.own_plan
            or self.battle.turn.round
            or self.battle.house_rules.initiative_ties is InitiativeTies.LISTED
        ):
            return Change("", [])
        return Change("", [{"do": "house-rules", "rules": {"initiative_ties": "listed"}}])

    def _levelled(self, ours: float, theirs: float) -> Change:
        levels = dict.fromkeys(self.ours.sides, ours) | dict.fromkeys(self.theirs.sides, theirs)
        first, second = (
            f"{int(level + 0.5)} for {mid_sentence(army.name)}"
            for level, army in ((ours, self.ours), (theirs, self.theirs))
        )
        words = f"The usual BR is {first}, and {second}."
        return Change(words, [{"do": "fit", "levels": levels}])
