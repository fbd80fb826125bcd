"""The measure by which a side's BRs are fitted to the dice."""

from dataclasses import dataclass

# The BR of a side's median unit, unless its level is given.
USUAL_LEVEL = 14
# Where the dice work. A fitted BR is within these.
LEAST_FITTED, MOST_FITTED = 8, 30
# A battle needs no fitting if no BR is under this, or over the most.
LEAST_THAT_STANDS = 6
# A great monster has at least so many times the stronger side's level.
MONSTER_TO_LEVEL = 1.5


@dataclass(frozen=True, slots=True)
class Measure:
    """A unit with the `median` BR by the book, at a scale of 1, is fitted to the `level`."""

    level: float
    median: float
    # No unit is fitted lower than this.
    least: int = LEAST_FITTED
