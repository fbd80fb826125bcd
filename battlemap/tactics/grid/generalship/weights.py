"""How the autopilot weighs one thing against another. docs/performance.md says how these were tuned."""

from dataclasses import dataclass


@dataclass
class Weights:
    # How far against it, in BR, an exchange may be for a unit still to charge; and how that grows each round.
    daring: float = -5.0
    impatience: float = 0.3
    # How much faster it grows for an army that gains nothing by waiting, as it does not outshoot the enemy.
    haste: float = 0.9
    # A side that is not cunning is this much quicker to charge.
    rashness: float = 5.0
    # An enemy's answer counts for less than a blow struck now, as much can happen first.
    later: float = 0.8
    # In BR, for each enemy more than there are friends about the target.
    alone: float = 0.5
    # How much more a blow counts against shooters, and how much less against a unit that has lost everything.
    shooters: float = 2.6
    spent: float = 0.8
    # The rounds for which foot holds a narrow place in any battle.
    narrows: int = 4


WEIGHTS = Weights()
