"""What many play-outs say about a battle."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from math import sqrt
from typing import Any

from battlemap.controller.controller import Controller
from battlemap.rules.core.names import counted, few, listing
from battlemap.rules.core.odds import percent
from battlemap.rules.core.system import Json
from battlemap.tactics.pilot import pilot_for
from battlemap.tactics.playout import Ending
from battlemap.tactics.workers import Trial

# Standard deviations that take in 95%.
_SURE = 1.96
# Many units are tried as the one that decides, so it takes more than that to rule out luck.
_TELLING = 3
# A unit that fights in fewer of the play-outs than this is idle.
_SELDOM = 0.2
_FIGURES = ("losses", "breaks", "breaks_first", "fights")


def set_up_of(controller: Controller) -> Any:
    """Return the battle as it stood just before it started, preparations included."""
    starts = (n for n in range(1, controller.position + 1) if controller.step(n).order.get("do") == "start")
    start = next(starts, None)
    return controller.state if start is None else controller.store.state_at(controller.line[start - 1])


@dataclass(frozen=True, slots=True)
class Estimate:
    """A chance that was found from so many play-outs."""

    chance: float
    runs: int

    @property
    def range(self) -> tuple[float, float]:
        """Wilson's 95% interval, which lies within 0 and 1 and is never a single point."""
        share, room = self.chance, _SURE**2 / self.runs
        half = _SURE * sqrt(share * (1 - share) / self.runs + room / self.runs / 4)
        return max(0.0, (share + room / 2 - half) / (1 + room)), min(
            1.0, (share + room / 2 + half) / (1 + room)
        )

    @property
    def margin(self) -> float:
        """The distance to the farther end of the range."""
        return max(abs(end - self.chance) for end in self.range)

    @property
    def figure(self) -> str:
        """The chance and its range in words, such as "62% (55–69)"."""
        low, high = (round(100 * end) for end in self.range)
        return f"{percent(Fraction(self.chance))} ({min(low, 99)}–{max(high, 1)})"

    @property
    def rounded_range(self) -> list[float]:
        return [round(end, 4) for end in self.range]


@dataclass(frozen=True, slots=True)
class ArmyChance(Estimate):
    sides: tuple[str, ...]
    name: str
    wins: int


@dataclass(frozen=True, slots=True)
class UnitProspect:
    """What a unit can expect: the mean of its `strength` that it loses, and three chances."""

    id: str
    name: str
    side: str
    strength: int
    losses: float
    breaks: float
    breaks_first: float
    fights: float = 1


class Forecast:
    """The figures from one play-out or more, taken in any order."""

    def __init__(self, trial: Trial, endings: Collection[Ending]) -> None:
        self.trial, self.runs = trial, len(endings)
        pilot, battle, runs = pilot_for(trial.mode), trial.battle, self.runs
        self.period, self.plays_events, self.words = pilot.period, pilot.plays_events, pilot.forecast_words
        winners = Counter(ending.winner for ending in endings)
        self.undecided, self.at_limit = winners[None], sum(ending.at_limit for ending in endings)
        self.armies = []
        for sides in pilot.armies(battle):
            wins, name = sum(winners[side] for side in sides), listing(battle.sides[s].name for s in sides)
            self.armies.append(ArmyChance(wins / runs, runs, sides, name, wins))
        # How many ended in each round.
        self.lengths = dict(sorted(Counter(e.round for e in endings if not e.at_limit).items()))
        lost, broke, first, fought = (Counter[str]() for _ in range(4))
        for ending in endings:
            lost.update(ending.losses)
            fought.update(ending.fought | {key for key, loss in ending.losses.items() if loss})
            broke.update(ending.broke.keys())
            first.update(list(ending.broke)[:1])
        self.units = [
            UnitProspect(
                key, u.name, u.side, left, *(each[key] / runs for each in (lost, broke, first, fought))
            )
            for key, u in battle.units.items()
            if (left := pilot.strength(u)) and u.status != "fled"
        ]
        self.idle = [unit for unit in self.units if unit.fights < _SELDOM]
        self.decider = self._decider(endings)

    def _decider(self, endings: Collection[Ending]) -> str:
        """Return a sentence about the unit whose early breaking clearly changes the odds most, if any."""
        best = max(self.armies, key=lambda army: army.wins, default=None)
        if not best or not self.mean_rounds or not 0 < best.wins < self.runs:
            return ""
        by, fell, won = round(self.mean_rounds * 0.6), Counter[str](), Counter[str]()
        for ending in endings:
            early = [key for key, when in ending.broke.items() if when <= by]
            fell.update(early)
            if ending.winner in best.sides:
                won.update(early)
        rated = [(0.0, "")]
        for unit in (each for each in self.units if 0 < fell[each.id] < self.runs):
            times, others = fell[unit.id], self.runs - fell[unit.id]
            broken, whole = won[unit.id] / times, (best.wins - won[unit.id]) / others
            spread = sqrt(best.chance * (1 - best.chance) * (1 / times + 1 / others))
            words = (
                f"Most hangs on {unit.name}. If it breaks by {self.period} {by}, {best.name} has {broken:.0%}"
            )
            rated.append((abs(broken - whole) / spread, f"{words}; if not, {whole:.0%}."))
        sureness, words = max(rated)
        return words if sureness >= _TELLING else ""

    @property
    def remarks(self) -> list[str]:
        """What decides the battle, and who never gets to fight."""
        remarks = [self.decider] if self.decider else []
        if self.idle:
            remarks.append(f"Seldom or never in the fight: {few([u.name for u in self.idle], 'units')}.")
        return remarks

    def losses_of(self, unit: UnitProspect) -> str:
        """Return the unit's mean losses in words, to stand under `words.losses_heading`."""
        return self.words.losses.format(losses=unit.losses, strength=unit.strength)

    @property
    def mean_rounds(self) -> float | None:
        """The mean length of the play-outs that came to an end."""
        ended = sum(self.lengths.values())
        return sum(length * count for length, count in self.lengths.items()) / ended if ended else None

    def length_within(self, share: float) -> int:
        """Return the round by which that share of the play-outs that ended had done so."""
        left = share * sum(self.lengths.values())
        return next(length for length, count in self.lengths.items() if (left := left - count) <= 0)

    @property
    def headline(self) -> str:
        if self.mean_rounds is None:
            return f"Undecided: no play-out ended within {counted(self.trial.rounds, self.period)}."
        best, length = max(self.armies, key=lambda army: army.wins, default=None), round(self.mean_rounds)
        weakest = max(self.units, key=lambda unit: unit.breaks_first, default=None)
        first = (
            f"; the first to break is most often {weakest.name}" if weakest and weakest.breaks_first else ""
        )
        when = {"length": length, "rounds": counted(length, self.period)}
        if not best or not best.wins:
            return f"{self.words.not_won.format(**when)}{first}."
        verb = "win" if len(best.sides) > 1 else "wins"
        return f"{self.words.won.format(army=best.name, wins=verb, figure=best.figure, **when)}{first}."

    @property
    def assumptions(self) -> str:
        text = "It assumes that the autopilot plays every unit, the players' too."
        if self.words.assumes:
            text += " " + self.words.assumes.format(event_chance=self.trial.event_chance)
        return f"{text} A battle still going after {counted(self.trial.rounds, self.period)} is undecided."

    def report(self) -> Json:
        """Return the forecast as JSON. Allies win together, so each has the wins of both."""
        by_side = {side: army for army in self.armies for side in army.sides}
        report = {
            "runs": self.runs,
            "wins": {side: army.wins for side, army in by_side.items()},
            "undecided": self.undecided,
            "margins": {side: round(army.margin, 4) for side, army in by_side.items()},
            "ranges": {side: army.rounded_range for side, army in by_side.items()},
            "seed": self.trial.seed,
            "round_limit": self.trial.rounds,
            "at_limit": self.at_limit,
            "mean_rounds": None if self.mean_rounds is None else round(self.mean_rounds, 2),
            "rounds": {str(length): count for length, count in self.lengths.items()},
            "units": {
                unit.id: {"side": unit.side, "strength": unit.strength}
                | {key: round(getattr(unit, key), 4) for key in _FIGURES}
                for unit in self.units
            },
            "headline": self.headline,
            "remarks": self.remarks,
            "assumes": self.assumptions,
        }
        return report | ({"event_chance": self.trial.event_chance} if self.plays_events else {})
