"""The events of moving and turning."""

from dataclasses import dataclass

from battlemap.rules.core.events import Event, Who
from battlemap.rules.grid.model.geometry import Facing, Square


@dataclass(frozen=True, slots=True)
class Moved(Event):
    who: Who
    # From where it stood.
    path: tuple[Square, ...]
    # In feet, as is what is left.
    cost: int
    left: float
    met: tuple[Who, ...] = ()
    flying: bool = False
    routing: bool = False


@dataclass(frozen=True, slots=True)
class NeverGotAway(Event):
    """An opportunity attack has stopped the move."""

    who: Who


@dataclass(frozen=True, slots=True)
class Turned(Event):
    who: Who
    to: Facing
    quarters: int
    speed: int
    cost: float
    left: float


@dataclass(frozen=True, slots=True)
class RanIntoHazard(Event):
    who: Who
    hazard: str


@dataclass(frozen=True, slots=True)
class TookWall(Event):
    who: Who
    wall: Who


@dataclass(frozen=True, slots=True)
class Fled(Event):
    who: Who
