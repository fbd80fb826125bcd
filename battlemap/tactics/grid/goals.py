"""What one unit is after, for one decision. Its directive sets these, and its behaviours read them."""

from dataclasses import dataclass

from battlemap.rules.core.sides import Temper
from battlemap.rules.grid.model.geometry import Square
from battlemap.rules.grid.model.machine import Machine

RECKLESS = 100.0


@dataclass(slots=True)
class Goals:
    # How far against it, in BR, an exchange of blows may be for the unit still to charge.
    daring: float
    temper: Temper
    avoids_charges: bool
    holds_narrows: bool
    stays_put: bool = False
    keeps_to_walls: bool = False
    # It waits for the enemy to come.
    patient: bool = False
    # It circles away from charges.
    evades: bool = False
    # The squares to get to, whether that comes before any fight, and whether it leaves a melee for them.
    goal: int = 0
    urgent: bool = False
    flees: bool = False
    # The enemies that matter most, and whether they alone do.
    quarry: tuple[str, ...] = ()
    single_minded: bool = False
    # A machine or a wall that it has been sent against.
    wreck: Machine | None = None
    # The goal, or what it is waiting for, in words.
    purpose: str = ""
    # The most squares that it marches in a turn, so as to keep its place in a formation; 0 for no limit.
    pace: int = 0
    # A friend's place that it stays behind.
    behind: Square | None = None
    # The friends with a ram or a tower, for whom it leaves room.
    rams: tuple[str, ...] = ()
