"""The events of the GM's rulings and edits."""

from battlemap.rules.core.events import Change, Event, GmEdit, Who, event_type
from battlemap.rules.locations.combat.reasons import Reason
from battlemap.rules.locations.model.region import Terrain
from battlemap.rules.locations.model.state import Effect, Play


@event_type
class Rallied(Event):
    who: Who
    why: Reason


@event_type
class Separated(Event):
    who: Who
    why: Reason


@event_type
class ModifierLaid(Event):
    who: Who
    effect: Effect


@event_type
class ModifierLifted(Event):
    who: Who
    name: str


@event_type
class Joined(Event):
    who: Who
    type: str
    place: str


@event_type
class Placed(GmEdit):
    who: Who
    # The names of where it was and where it is.
    way: tuple[str, str] | None = None
    # In the line-up.
    number: int | None = None
    engaged: Who | None = None


@event_type
class Arranged(GmEdit):
    units: tuple[Who, ...]
    place: str


@event_type
class HeldBack(GmEdit):
    units: tuple[Who, ...]
    arrives: int | None = None
    new: bool = False


@event_type
class PointsSet(GmEdit):
    change: Change


@event_type
class LocationChanged(GmEdit):
    name: str
    changes: tuple[Change, ...]
    # Each key is the name of the location at the other end.
    routes: tuple[Change, ...] = ()


@event_type
class RouteSet(GmEdit):
    between: tuple[str, str]
    # None if the route is taken away.
    terrain: Terrain | None


@event_type
class MapLaidOut(GmEdit):
    name: str
    locations: int


@event_type
class BackdropChanged(GmEdit):
    pass


@event_type
class EntryWritten(GmEdit):
    name: str


@event_type
class PlayChanged(GmEdit):
    play: tuple[Play, ...]
