"""What happens in a war."""

import sys
from typing import NamedTuple

from battlemap.rules.core import common_events
from battlemap.rules.core.events import Event, GmEdit, Who, event_type, events_in
from battlemap.rules.war.state import Way


@event_type
class DayCame(Event):
    day: int


@event_type
class SetOut(Event):
    """Only its own side knows where it is going."""

    army: Who
    to: Who
    days: int

    def witnesses(self) -> tuple[str, ...]:
        return (self.army.side or "",)


@event_type
class Arrived(Event):
    army: Who
    place: Who
    day: int


@event_type
class Took(Event):
    army: Who
    place: Who
    day: int


@event_type
class Rejoined(Event):
    army: Who
    heads: int
    day: int


@event_type
class Met(Event):
    place: Who
    armies: tuple[Who, ...]


@event_type
class BattleJoined(Event):
    place: Who
    name: str


class Cost(NamedTuple):
    side: Who
    dead: int
    recovering: int
    captive: int


@event_type
class BattleDecided(Event):
    place: Who
    name: str
    winner: Who
    way: Way
    costs: tuple[Cost, ...]


@event_type
class FellBack(Event):
    army: Who
    to: Who


@event_type
class Surrendered(Event):
    army: Who


@event_type
class EngineTaken(Event):
    army: Who
    name: str


@event_type
class Regrouped(GmEdit):
    """`order` is the kind of order that changed these members of the army."""

    army: Who
    order: str
    members: tuple[str, ...]


@event_type
class RoadChanged(GmEdit):
    one: Who
    other: Who
    days: int


@event_type
class BackdropChanged(GmEdit):
    pass


EVENTS = events_in(common_events, sys.modules[__name__])
