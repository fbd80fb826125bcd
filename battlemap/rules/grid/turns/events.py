"""The events of rounds, turns and reserves."""

from battlemap.rules.core.events import Event, Who, event_type
from battlemap.rules.grid.model.geometry import Square


@event_type
class BattleBegan(Event):
    pass


@event_type
class InitiativeRolled(Event):
    """A unit, or a whole side, has rolled to break a tie."""

    who: Who
    initiative: int
    face: int


@event_type
class InitiativeChanged(Event):
    """It has taken a new place in the order."""

    who: Who
    before: int
    after: int


@event_type
class Arrived(Event):
    who: Who
    at: Square
    br: int


@event_type
class HeroArrived(Event):
    who: Who


@event_type
class FoundNoRoom(Event):
    """A reserve could not arrive."""

    who: Who


@event_type
class StoodGuard(Event):
    who: Who


@event_type
class Disengaged(Event):
    who: Who
