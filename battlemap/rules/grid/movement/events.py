"""The events of moving and turning."""

from battlemap.rules.core.events import Event, Who
from battlemap.rules.grid.model.geometry import Facing, Square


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


class NeverGotAway(Event):
    """An opportunity attack has stopped the move."""

    who: Who


class Turned(Event):
    who: Who
    to: Facing
    quarters: int
    speed: int
    cost: float
    left: float


class TookWall(Event):
    who: Who
    wall: Who


class Fled(Event):
    who: Who
