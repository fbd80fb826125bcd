"""The events of the GM's rulings and edits."""

from battlemap.rules.core.events import Change, Event, GmEdit, Who
from battlemap.rules.locations.combat.reasons import Reason
from battlemap.rules.locations.model.region import Terrain
from battlemap.rules.locations.model.state import Effect, Play


class Rallied(Event):
    who: Who
    why: Reason


class Separated(Event):
    who: Who
    why: Reason


class ModifierLaid(Event):
    who: Who
    effect: Effect


class ModifierLifted(Event):
    who: Who
    name: str


class Joined(Event):
    who: Who
    type: str
    place: str


class Placed(GmEdit):
    who: Who
    # The names of where it was and where it is.
    way: tuple[str, str] | None = None
    # In the line-up.
    number: int | None = None
    engaged: Who | None = None


class Arranged(GmEdit):
    units: tuple[Who, ...]
    place: str


class HeldBack(GmEdit):
    units: tuple[Who, ...]
    arrives: int | None = None
    new: bool = False
    announced: bool = False


class PointsSet(GmEdit):
    change: Change


class LocationChanged(GmEdit):
    name: str
    changes: tuple[Change, ...]
    # Each key is the name of the location at the other end.
    routes: tuple[Change, ...] = ()


class RouteSet(GmEdit):
    between: tuple[str, str]
    # None if the route is taken away.
    terrain: Terrain | None


class MapLaidOut(GmEdit):
    name: str
    locations: int


class BackdropChanged(GmEdit):
    pass


class EntryWritten(GmEdit):
    name: str


class PlayChanged(GmEdit):
    play: tuple[Play, ...]
