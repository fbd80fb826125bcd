"""Exact odds, by running the real rules once for each band of each roll."""

from collections import defaultdict
from collections.abc import Callable, Generator, Hashable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import prod
from typing import Generic, TypeVar

from battlemap.rules.core.dice import faces_making
from battlemap.rules.core.generator import DiceGenerator
from battlemap.rules.core.questions import Answer, Choice, Question, Roll, kept_totals
from battlemap.rules.core.table import Table

T = TypeVar("T", bound=Table)
R = TypeVar("R")
# Work that yields after each run of the rules, so that a window can do it a slice at a time.
Job = Generator[None, None, R]

MOST_RUNS = 6000
# With this many states between two stages, the runs still to come would pass that number too.
MOST_STATES = 400
SAMPLES = 500
# Counting the ways to make each total of more pips than this costs more than sampling does.
MOST_PIPS = 2000


@dataclass(frozen=True)
class Outcomes(Generic[T]):
    """Each way in which an order can end, with its chance."""

    ends: list[tuple[T, Fraction]]
    exact: bool

    def chance(self, happened: Callable[[T], object]) -> Fraction:
        """Return the chance of the ends in which something `happened`."""
        return sum((chance for end, chance in self.ends if happened(end)), Fraction())

    def spread(self, measure: Callable[[T], int]) -> dict[int, Fraction]:
        """Return the chance of each value of a measure, in rising order."""
        found = defaultdict[int, Fraction](Fraction)
        for end, chance in self.ends:
            found[measure(end)] += chance
        return dict(sorted(found.items()))


def mean(spread: dict[int, Fraction]) -> Fraction:
    weight = sum(spread.values())
    return sum((value * chance for value, chance in spread.items()), Fraction()) / (weight or 1)


def finish(job: Generator[object, None, R]) -> R:
    """Run a job to its end, and return its result."""
    while True:
        try:
            next(job)
        except StopIteration as done:
            result: R = done.value
            return result


def outcomes(table: T, most_runs: int = MOST_RUNS) -> Job[Outcomes[T]]:
    """Work out every end of the stages queued on `table` or, past `most_runs`, estimate them."""
    try:
        return Outcomes((yield from _enumerate(table, most_runs)), exact=True)
    except _TooMany:
        return Outcomes((yield from _sample(table)), exact=False)


class _TooMany(Exception):
    pass


def _enumerate(table: T, most_runs: int) -> Job[list[tuple[T, Fraction]]]:
    ends: dict[Hashable, tuple[T, Fraction]] = {}
    going = [(table, Fraction(1))]
    runs = 0
    while going:
        merged: dict[Hashable, tuple[T, Fraction]] = {}
        for start, chance in going:
            for end, ways, out_of in _branches(start):
                share = Fraction(chance.numerator * ways, chance.denominator * out_of)
                _merge(merged if end.agenda else ends, end, share)
                runs += 1
                if runs > most_runs:
                    raise _TooMany
                yield
        going = list(merged.values())
        if len(going) > MOST_STATES:
            raise _TooMany
    return list(ends.values())


def _merge(found: dict[Hashable, tuple[T, Fraction]], table: T, chance: Fraction) -> None:
    key = table.key()
    earlier = found.get(key)
    found[key] = (table, chance + earlier[1] if earlier else chance)


class _Branch:
    """Gives set answers, then takes each new roll's first band and leaves the others for later."""

    def __init__(self, answers: list[Answer], ways: int, out_of: int, later: list["_Branch"]) -> None:
        self.answers, self.ways, self.out_of, self.later = answers, ways, out_of, later
        self.asked = 0

    def __call__(self, question: Question) -> Answer:
        if self.asked == len(self.answers):
            self.answers.append(_first(question) if isinstance(question, Choice) else self._split(question))
        self.asked += 1
        return self.answers[self.asked - 1]

    def _split(self, roll: Roll) -> Answer:
        (faces, ways), *others = _bands(roll)
        self.out_of *= prod(roll.thrown)
        self.later += [_Branch([*self.answers, f], self.ways * w, self.out_of, self.later) for f, w in others]
        self.ways *= ways
        return faces


def _branches(start: T) -> Iterator[tuple[T, int, int]]:
    """Run the next stage once for each way that its dice can fall, and yield each with its odds."""
    later: list[_Branch] = []
    later.append(_Branch([], 1, 1, later))
    while later:
        branch = later.pop()
        table = start.fork(branch)
        if table.agenda:
            table.run_stage()
        yield table, branch.ways, branch.out_of


def _bands(roll: Roll) -> list[tuple[Answer, int]]:
    """Return faces that stand for each band of a roll, with the number of ways to land in it."""
    if sum(roll.dice) > MOST_PIPS or (roll.face_band and prod(roll.thrown) > MOST_RUNS):
        raise _TooMany
    if roll.face_band:
        alike: dict[Hashable, list[Answer]] = {}
        for faces in product(*(range(1, sides + 1) for sides in roll.thrown)):
            alike.setdefault(roll.face_band(faces), []).append(faces)
        return [(throws[0], len(throws)) for throws in alike.values()]
    bands: dict[Hashable, list[int]] = {}
    for total, ways in kept_totals(roll.dice, roll.edge).items():
        bands.setdefault(roll.band(total) if roll.band else total, [total, 0])[1] += ways
    throws = len(roll.thrown) // len(roll.dice)
    return [(faces_making(total, roll.dice) * throws, ways) for total, ways in bands.values()]


def _first(choice: Choice) -> str:
    return next(iter(choice.options))


def _sample(start: T) -> Job[list[tuple[T, Fraction]]]:
    # A fixed seed: the same hover always shows the same estimate.
    dice = DiceGenerator(seed=0)
    ends: dict[Hashable, tuple[T, Fraction]] = {}
    for _ in range(SAMPLES):
        table = start.fork(lambda asked: _first(asked) if isinstance(asked, Choice) else dice.roll(asked))
        table.run()
        _merge(ends, table, Fraction(1, SAMPLES))
        yield
    return list(ends.values())


def percent(chance: Fraction) -> str:
    """Write a chance as a whole percentage, but never round it to 0% or 100%."""
    whole = round(chance * 100)
    return "<1%" if whole == 0 and chance else ">99%" if whole == 100 and chance < 1 else f"{whole}%"
