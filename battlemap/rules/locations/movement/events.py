"""The events of moving and engaging."""

from battlemap.rules.core.events import Event, Who


class Relocated(Event):
    """A unit now stands in another location, whether it moved, fled or was placed."""

    who: Who
    # The location's id.
    to: str


class Moved(Event):
    who: Who
    origin: str
    to: str
    flying: bool = False


class Stalled(Event):
    who: Who


class CheckWaived(Event):
    secret = True


class Engaged(Event):
    who: Who
    target: Who


class Hastened(Event):
    who: Who
    friend: Who
