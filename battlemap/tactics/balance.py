"""Finding changes that give an army the chance that the GM wants.

Each lever has a search of its own. It fits an S-shaped curve of chance against steps to its play-outs so far,
and plays the next at the step that looks right, so nearly all of them end up testing the answer itself.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import exp, log
from typing import Any, NamedTuple

from battlemap.controller.systems import rule_system
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.system import Json
from battlemap.tactics.forecast import Estimate
from battlemap.tactics.levers import Change, Lever
from battlemap.tactics.pilot import pilot_for
from battlemap.tactics.playout import PlayOut
from battlemap.tactics.workers import Trial

# Play-outs for all the levers together, and how many go by before the curve is fitted again.
_BUDGET, _BATCH = 360, 4
_MOST_LEVERS = 4
# How far from the chance asked for a proposal may be, and still count as reaching it.
NEAR = 0.1
_SLOPES = (0.05, 0.1, 0.18, 0.3, 0.5, 0.8, 1.3, 2.2)
_CENTRES = 41


class Sample(NamedTuple):
    lever: int
    # Negative for steps that help the enemy.
    step: int
    won: bool


@dataclass(frozen=True, slots=True)
class Proposal(Estimate):
    change: Change


class _Curve:
    """What is known of how one lever's steps bear on the chance."""

    def __init__(self, steps: range) -> None:
        self.steps = steps
        low, span = 1.5 * steps[0] - 2, 1.5 * (steps[-1] - steps[0]) + 4
        centres: set[float] = {round(low + span * n / (_CENTRES - 1)) for n in range(_CENTRES)}
        centres |= {n / 2 for n in range(-12, 13)}
        self._shapes = list(product(_SLOPES, sorted(centres)))
        self._tally: dict[int, list[int]] = {}

    def note(self, step: int, won: bool) -> None:
        self._tally.setdefault(step, [0, 0])[won] += 1

    def nearest(self, wanted: float) -> tuple[int, float, int]:
        """Return the step whose chance is nearest to `wanted`, that chance, and the play-outs behind it."""
        fits = [self._fit(*shape) for shape in self._shapes]
        best = max(fits)
        likely = [
            (exp(fit - best), *shape) for fit, shape in zip(fits, self._shapes, strict=True) if fit > best - 6
        ]
        whole = sum(weight for weight, _, _ in likely)
        chances = {
            step: sum(weight * _chance(slope, centre, step) for weight, slope, centre in likely) / whole
            for step in self.steps
        }
        step = min(chances, key=lambda each: (round(abs(chances[each] - wanted), 2), abs(each)))
        # The curve is only a guide, so the step's own play-outs count for more as they grow.
        lost, won = self._tally.get(step, (0, 0))
        guide = min(30, sum(sum(self._tally.get(step + way, ())) for way in (-1, 1))) + 1
        return step, (won + guide * chances[step]) / (lost + won + guide), lost + won + guide

    def _fit(self, slope: float, centre: float) -> float:
        """Return the log-likelihood of the play-outs so far, on a curve of that shape."""
        total = 0.0
        for step, (lost, won) in self._tally.items():
            chance = _chance(slope, centre, step)
            total += won * log(chance) + lost * log(1 - chance)
        return total


def _chance(slope: float, centre: float, step: int) -> float:
    return 0.01 + 0.98 / (1 + exp(max(-30, min(30, slope * (centre - step)))))


@dataclass(frozen=True)
class Search:
    """A search for changes that give `side` the `wanted` chance. Each task for `Workers` is one lever."""

    trial: Trial
    side: str
    wanted: float

    def __reduce__(self) -> tuple[Any, ...]:
        return Search, (self.trial, self.side, self.wanted)

    @cached_property
    def army(self) -> tuple[str, ...]:
        return next(
            army for army in pilot_for(self.trial.mode).armies(self.trial.battle) if self.side in army
        )

    @cached_property
    def levers(self) -> list[tuple[Lever, Lever]]:
        """Each lever that helps the army, paired with the one of its kind that helps the enemy."""
        pilot, battle = pilot_for(self.trial.mode), self.trial.battle
        ours, theirs = (
            list(pilot.levers(battle, sides)) for sides in (self.army, battle.sides.keys() - self.army)
        )
        pairs = zip(ours, theirs, strict=False)
        return [pair for pair in pairs if max(pair[0].most, pair[1].most) > 0][:_MOST_LEVERS]

    @property
    def tasks(self) -> int:
        return len(self.levers)

    @property
    def runs(self) -> int:
        return _BUDGET if self.levers else 0

    def _curve(self, lever: int) -> _Curve:
        ours, theirs = self.levers[lever]
        return _Curve(range(-max(0, theirs.most), max(0, ours.most) + 1))

    def _change(self, lever: int, step: int) -> Change:
        return self.levers[lever][step < 0].change(abs(step))

    def endings(self, tasks: Iterator[int]) -> Iterator[tuple[int, Sample]]:
        """Play each lever's share of the play-outs, each at the step that looks best so far."""
        trial, share = self.trial, self.runs // max(1, self.tasks)
        system, pilot = rule_system(trial.mode), pilot_for(trial.mode, event_chance=trial.event_chance)
        for lever in tasks:
            curve, battles, step = self._curve(lever), {0: trial.battle}, 0
            for run in range(lever * share, (lever + 1) * share):
                if run % share and not run % _BATCH:
                    step = curve.nearest(self.wanted)[0]
                while step not in battles:
                    try:
                        battles[step] = changed(trial, self._change(lever, step))
                    except (Refusal, BadInput):
                        # The rules will not have so many steps, as when a limit is reached.
                        low, high = curve.steps.start, curve.steps.stop
                        curve.steps = range(low, step) if step > 0 else range(step + 1, high)
                        step -= 1 if step > 0 else -1
                pilot.seed = (trial.seed + 2 << 64) + run
                ending = PlayOut(system, pilot, battles[step], pilot.seed).finish(trial.rounds)
                curve.note(step, won := ending.winner in self.army)
                yield run, Sample(lever, step, won)

    def advice(self, samples: Collection[Sample]) -> "Advice":
        """Return each lever's best step as a proposal, the most promising first."""
        found, unchanged = list[Proposal](), list[float]()
        for lever in range(self.tasks):
            own = [each for each in samples if each.lever == lever]
            if not own:
                continue
            curve = self._curve(lever)
            # Only a step that has been played is proposed.
            curve.steps = range(min(each.step for each in own), max(each.step for each in own) + 1)
            for each in own:
                curve.note(each.step, each.won)
            step, chance, runs = curve.nearest(self.wanted)
            if step:
                found.append(Proposal(chance, runs, self._change(lever, step)))
            else:
                unchanged.append(chance)
        found.sort(key=lambda each: abs(each.chance - self.wanted) + each.margin / 2)
        return Advice(self, found, sum(unchanged) / len(unchanged) if unchanged else None)


def changed(trial: Trial, change: Change) -> Any:
    """Return the battle with the change made."""
    system = rule_system(trial.mode)
    play = PlayOut(system, pilot_for(trial.mode), trial.battle, trial.seed)
    for order in change.orders:
        # A change names only what the battle has already.
        play.give(system.read_order(order, lambda _: {}))
    return play.battle


class Advice:
    """The proposals that a search has found. `as_it_is` is the chance with no change, if that did best."""

    def __init__(self, search: Search, found: list[Proposal], as_it_is: float | None) -> None:
        self.search, wanted, name = search, search.wanted, search.trial.battle.sides[search.side].name
        near = [each for each in found if abs(each.chance - wanted) <= NEAR]
        already = as_it_is is not None and abs(as_it_is - wanted) <= NEAR
        self.reached = bool(near) or already
        self.proposals = near if self.reached else sorted(found, key=lambda e: abs(e.chance - wanted))[:1]
        if not search.levers:
            self.headline = "There is nothing to balance until both sides have units."
        elif already:
            self.headline = f"{name} has about {as_it_is:.0%} already."
        elif near:
            self.headline = f"{'Any one of these' if near[1:] else 'This'} gives {name} about {wanted:.0%}."
        else:
            nearest = " This is the nearest." if found else ""
            self.headline = f"No one change gives {name} {wanted:.0%}.{nearest}"

    def report(self) -> Json:
        proposals = [
            {
                "change": each.change.words,
                "chance": round(each.chance, 4),
                "margin": round(each.margin, 4),
                "range": each.rounded_range,
                "orders": each.change.orders,
            }
            for each in self.proposals
        ]
        asked = {"side": self.search.side, "wanted": self.search.wanted}
        return asked | {"reached": self.reached, "headline": self.headline, "proposals": proposals}
