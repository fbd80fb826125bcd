"""The events of rounds, turns and reserves."""

from battlemap.rules.core.events import Event, Who
from battlemap.rules.grid.model.geometry import Square


class BattleBegan(Event):
    pass


class InitiativeRolled(Event):
    """A unit, or a whole side, has rolled to break a tie."""

    who: Who
    initiative: int
    face: int


class InitiativeChanged(Event):
    """It has taken a new place in the order."""

    who: Who
    before: int
    after: int


class ArmyBroke(Event):
    """All of a side and its allies have routed, with so many percent of their strength left."""

    side: Who
    percent: int
    breaking_point: int


class Arrived(Event):
    who: Who
    at: Square
    br: int


class HeroArrived(Event):
    who: Who


class FoundNoRoom(Event):
    """A reserve could not arrive."""

    who: Who


class StoodGuard(Event):
    who: Who


class Disengaged(Event):
    who: Who
