"""The events of moving and engaging."""

from battlemap.rules.core.events import Event, Who, event_type


@event_type
class Relocated(Event):
    """A unit now stands in another location, whether it moved, fled or was placed."""

    who: Who
    # The location's id.
    to: str


@event_type
class Moved(Event):
    who: Who
    origin: str
    to: str
    flying: bool = False


@event_type
class Stalled(Event):
    who: Who


@event_type
class CheckWaived(Event):
    secret = True


@event_type
class Engaged(Event):
    who: Who
    target: Who


@event_type
class Hastened(Event):
    who: Who
    friend: Who
