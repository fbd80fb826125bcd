"""The events of rounds, turns and reserves."""

from dataclasses import dataclass

from battlemap.rules.core.events import Event, Who
from battlemap.rules.grid.model.geometry import Square


@dataclass(frozen=True, slots=True)
class BattleBegan(Event):
    pass


@dataclass(frozen=True, slots=True)
class InitiativeRolled(Event):
    """A unit, or a whole side, has rolled to break a tie."""

    who: Who
    initiative: int
    face: int


@dataclass(frozen=True, slots=True)
class Arrived(Event):
    who: Who
    at: Square
    br: int


@dataclass(frozen=True, slots=True)
class FoundNoRoom(Event):
    """A reserve could not arrive."""

    who: Who


@dataclass(frozen=True, slots=True)
class StoodGuard(Event):
    who: Who


@dataclass(frozen=True, slots=True)
class Disengaged(Event):
    who: Who
