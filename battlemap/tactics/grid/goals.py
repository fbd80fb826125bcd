"""What one unit is after, for one decision."""

from dataclasses import dataclass

from battlemap.rules.core.sides import Temper
from battlemap.rules.grid.model.geometry import Square
from battlemap.rules.grid.model.machine import Machine

RECKLESS = 100.0


@dataclass(slots=True)
class Goals:
    # How far against it, in BR, an exchange of blows may be for the unit still to charge.
    daring: float
    # It never moves; it waits for the enemy to come; it keeps out of the way of charges.
    rooted: bool = False
    patient: bool = False
    shy: bool = False
    # Whether it would stop to hold a narrow place, and stay within its own walls.
    wary: bool = False
    walled: bool = False
    # The squares to get to, and whether that comes before any fight.
    goal: int = 0
    urgent: bool = False
    # The enemies that matter most, and whether they alone do.
    quarry: tuple[str, ...] = ()
    single_minded: bool = False
    # A machine or wall that its stance sends it against.
    wreck: Machine | None = None
    purpose: str = ""
    # The most squares that it marches in a turn, so as to keep its place in a formation; 0 for no limit.
    pace: int = 0
    temper: Temper = Temper.CUNNING
    # It circles away from charges; it leaves a melee to get to its goal.
    evades: bool = False
    flees: bool = False
    # A friend's place that it stays behind, and the friends with a ram or a tower, for whom it leaves room.
    behind: Square | None = None
    rams: tuple[str, ...] = ()
