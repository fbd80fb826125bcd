"""The events of moving and engaging."""

from dataclasses import dataclass

from battlemap.rules.core.events import Event, Who


@dataclass(frozen=True, slots=True)
class Relocated(Event):
    """For whatever reason, the unit now stands elsewhere."""

    who: Who
    # The location's id.
    to: str


@dataclass(frozen=True, slots=True)
class Moved(Event):
    who: Who
    origin: str
    to: str
    flying: bool = False


@dataclass(frozen=True, slots=True)
class Stalled(Event):
    who: Who


@dataclass(frozen=True, slots=True)
class CheckWaived(Event):
    secret = True


@dataclass(frozen=True, slots=True)
class Engaged(Event):
    who: Who
    target: Who


@dataclass(frozen=True, slots=True)
class Hastened(Event):
    who: Who
    friend: Who
