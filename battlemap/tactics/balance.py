"""The search for the change that gives an army the chance that the GM wants.

A mode's `Levers` guess at a plan, such as a clock and waves, and give a ladder of finer settings for it. The
search fits a curve to its play-outs so far and plays the next at the setting that looks right, so nearly all
of them test the answer itself. It takes another plan only if the ladder ends too soon, or if the battle
is too long or too short.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import Any, NamedTuple

from battlemap.controller.systems import rule_system
from battlemap.rules.core.system import Json
from battlemap.tactics.advice import NEAR, Advice, Proposal
from battlemap.tactics.curve import Curve, log_odds
from battlemap.tactics.forecast import Estimate
from battlemap.tactics.levers import Change, Levers, Plan, Setting
from battlemap.tactics.pilot import pilot_for
from battlemap.tactics.playout import PlayOut
from battlemap.tactics.workers import Trial

# The number of play-outs follows from the battle and not from the clock, so that a seed gives one answer.
_SECONDS, _FEWEST_RUNS, _MOST_RUNS = 115, 16, 280
# How many go by before the curve is fitted again.
_BATCH = 4
# Nothing is changed for the sake of less than this.
_NEAR_ENOUGH = 0.04
# A new battle that is not won within so many rounds is no good as an evening.
_EVENING = 20
# The play-outs that it takes to give a plan up, and what they count for under the next.
_CONVINCING, _CARRIED_OVER = 12, 0.1
# Settings that lean more alike than this are not worth telling apart.
_GRAIN = 0.12
# A first plan should be able to lean so much further either way, in case the guess is wrong.
_SPARE = 0.5


class Task(NamedTuple):
    run: int
    plan: Plan
    # The setting's place on the plan's ladder.
    rung: int


class Sample(NamedTuple):
    task: Task
    won: bool
    rounds: int


@dataclass(frozen=True)
class Search:
    """A job for `Workers`, which looks for the change that gives `side` the `wanted` chance."""

    trial: Trial
    side: str
    wanted: float

    def __reduce__(self) -> tuple[Any, ...]:
        return Search, (self.trial, self.side, self.wanted)

    @cached_property
    def army(self) -> tuple[str, ...]:
        armies = pilot_for(self.trial.mode).armies(self.trial.battle)
        return next((army for army in armies if self.side in army), ())

    @cached_property
    def levers(self) -> Levers:
        return pilot_for(self.trial.mode).levers(self.trial.battle, self.army)

    @cached_property
    def runs(self) -> int:
        effort = self.levers.effort
        return max(_FEWEST_RUNS, min(_MOST_RUNS, round(_SECONDS / effort))) if effort else 0

    @cached_property
    def _ladders(self) -> dict[Plan, list[Setting]]:
        return {}

    def ladder(self, plan: Plan) -> list[Setting]:
        """Return a plan's settings, from the worst for the army to the best."""
        if plan not in self._ladders:
            easiest_last = sorted(self.levers.settings(plan), key=lambda each: -each.strain)
            kept = {round(each.lean / _GRAIN): each for each in easiest_last}
            self._ladders[plan] = [kept[key] for key in sorted(kept)]
        return self._ladders[plan]

    def _guessed_plan(self, error: float = 0) -> Plan:
        """Return the plan that the search would come to, if the levers' guesses were only so much too low."""
        lean = log_odds(self.wanted) - error
        plan, tried = self.levers.first(log_odds(self.wanted), error), set[Plan]()
        while True:
            ladder = self.ladder(plan)
            other = self.levers.paced(plan, min(ladder, key=lambda each: abs(each.lean - lean)).rounds)
            if not ladder[0].lean + _SPARE <= lean <= ladder[-1].lean - _SPARE:
                other = self.levers.further(plan, helping=2 * lean > ladder[0].lean + ladder[-1].lean)
            tried.add(plan)
            if not other or other in tried:
                return plan
            plan = other

    def _best(self, plan: Plan, samples: Collection[Sample], tested: int = 0) -> tuple[int, Estimate]:
        results = (
            (self.ladder(task.plan)[task.rung].lean, won, 1 if task.plan == plan else _CARRIED_OVER)
            for task, won, _ in samples
        )
        ladder = self.ladder(plan)
        curve = Curve([each.lean for each in ladder], results)
        for rung in (n for n, each in enumerate(ladder) if each.strain < 0):
            if abs((found := curve.estimate(ladder[rung].lean)).chance - self.wanted) < _NEAR_ENOUGH:
                return rung, found
        return curve.nearest(self.wanted, tested)

    def _better_plan(self, plan: Plan, samples: Sequence[Sample]) -> Plan | None:
        """Return another plan if the play-outs show that this one will not do."""
        own = [each for each in samples if each.task.plan == plan]
        if len(own) < _CONVINCING:
            return None
        rung, found = self._best(plan, samples)
        if plan == self.levers.own_plan:
            other = self._guessed_plan(log_odds(found.chance) - self.ladder(plan)[rung].lean)
            if other != plan:
                return other
        short, end = self.wanted - found.chance, len(self.ladder(plan)) - 1
        if abs(short) > NEAR / 2 + found.margin / 2 and rung == (end if short > 0 else 0):
            return self.levers.further(plan, helping=short > 0)
        return self.levers.paced(plan, median(each.rounds for each in own[-4 * _CONVINCING :]))

    def tasks(self, results: Mapping[int, Sample], /) -> Iterator[Task | None]:
        """Set each play-out by those that were set well before it, so that several can be played at once."""
        if not self.runs:
            return
        tried, rung = [self.levers.own_plan or self._guessed_plan()], 0
        for run in range(self.runs):
            if not run % _BATCH:
                known = range(max(0, run - 2 - run // 8))
                while not all(each in results for each in known):
                    yield None
                samples = [results[each] for each in known]
                # A plan needs play-outs enough to settle on a setting.
                other = self._better_plan(tried[-1], samples) if run < 0.55 * self.runs else None
                if other and other not in tried:
                    tried.append(other)
                rung = self._best(tried[-1], samples)[0]
            yield Task(run, tried[-1], rung)

    def endings(self, tasks: Iterator[Task], /) -> Iterator[tuple[int, Sample]]:
        trial, battles = self.trial, dict[tuple[Plan, int], Any]()
        system, pilot = rule_system(trial.mode), pilot_for(trial.mode, event_chance=trial.event_chance)
        # A battle whose story the GM has written is not hastened, so it is played as a forecast plays it.
        rounds = trial.rounds if self.levers.own_plan else min(trial.rounds, _EVENING)
        for task in tasks:
            if (key := (task.plan, task.rung)) not in battles:
                battles[key] = changed(trial, self.ladder(task.plan)[task.rung].change())
            pilot.seed = (trial.seed + 2 << 64) + task.run
            ending = PlayOut(system, pilot, battles[key], pilot.seed).finish(rounds)
            yield task.run, Sample(task, ending.winner in self.army, ending.round)

    def advice(self, samples: Collection[Sample]) -> Advice:
        """Return the best change so far. With no play-outs, it is the levers' own guess."""
        if not self.runs:
            return Advice(self.side, "", self.wanted, None, settled=True)
        plans = [each.task.plan for each in sorted(samples)] or [self._guessed_plan()]
        plan, settled = plans[-1], len(samples) == self.runs
        # One BR can move the odds more than the curve allows, so the answer must have been played.
        tested = _CONVINCING if settled else 0
        bests = {each: self._best(each, samples, tested) for each in dict.fromkeys(plans)}
        if settled and abs(bests[plan][1].chance - self.wanted) > NEAR:
            plan = min(bests, key=lambda each: abs(bests[each][1].chance - self.wanted))
        rung, found = bests[plan]
        change = self.ladder(plan)[rung].change()
        name = self.trial.battle.sides[self.side].name
        return Advice(self.side, name, self.wanted, Proposal(found.chance, found.runs, change), settled)


def changed(trial: Trial, change: Change) -> Any:
    """Return the battle with the change made."""
    system = rule_system(trial.mode)
    play = PlayOut(system, pilot_for(trial.mode), trial.battle, trial.seed)
    for order in change.orders:
        # A change names only what the battle has already.
        play.give(system.read_order(order, lambda _: {}))
    return play.battle


def changed_scenario(scenario: Json, trial: Trial, change: Change) -> Json:
    """Return the scenario that the trial was set up from, with only those keys rewritten that change."""
    before, after = map(rule_system(trial.mode).written, (trial.battle, changed(trial, change)))
    kept = {key: value for key, value in scenario.items() if key in after or key not in before}
    return kept | {key: value for key, value in after.items() if value != before.get(key)}
