"""The events of the GM's rulings and edits."""

from dataclasses import dataclass

from battlemap.rules.core.events import Change, Event, GmEdit, Who
from battlemap.rules.locations.combat.reasons import Reason
from battlemap.rules.locations.model.region import Terrain
from battlemap.rules.locations.model.state import Effect, Play


@dataclass(frozen=True, slots=True)
class Rallied(Event):
    who: Who
    why: Reason


@dataclass(frozen=True, slots=True)
class Separated(Event):
    who: Who
    why: Reason


@dataclass(frozen=True, slots=True)
class ModifierLaid(Event):
    who: Who
    effect: Effect


@dataclass(frozen=True, slots=True)
class ModifierLifted(Event):
    who: Who
    name: str


@dataclass(frozen=True, slots=True)
class Joined(Event):
    who: Who
    type: str
    place: str


@dataclass(frozen=True, slots=True)
class Placed(GmEdit):
    who: Who
    # The names of where it was and where it is.
    way: tuple[str, str] | None = None
    # In the line-up.
    number: int | None = None
    engaged: Who | None = None


@dataclass(frozen=True, slots=True)
class Arranged(GmEdit):
    units: tuple[Who, ...]
    place: str


@dataclass(frozen=True, slots=True)
class HeldBack(GmEdit):
    units: tuple[Who, ...]
    arrives: int | None = None
    new: bool = False


@dataclass(frozen=True, slots=True)
class PointsSet(GmEdit):
    change: Change


@dataclass(frozen=True, slots=True)
class LocationChanged(GmEdit):
    name: str
    changes: tuple[Change, ...]
    # Each key is the name of the location at the other end.
    routes: tuple[Change, ...] = ()


@dataclass(frozen=True, slots=True)
class RouteSet(GmEdit):
    between: tuple[str, str]
    # None if the route is taken away.
    terrain: Terrain | None


@dataclass(frozen=True, slots=True)
class MapLaidOut(GmEdit):
    name: str
    locations: int


@dataclass(frozen=True, slots=True)
class BackdropChanged(GmEdit):
    pass


@dataclass(frozen=True, slots=True)
class EntryWritten(GmEdit):
    name: str


@dataclass(frozen=True, slots=True)
class PlayChanged(GmEdit):
    play: tuple[Play, ...]
