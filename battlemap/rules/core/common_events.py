"""The events that every mode has."""

from battlemap.rules.core.events import Change, Event, GmEdit, Who, event_type
from battlemap.rules.core.names import Word
from battlemap.rules.core.sides import Roller


class WonBy(Word):
    LAST_STANDING = "last-standing"
    OBJECTIVE = "objective"
    RULING = "ruling"
    POINTS = "points"


@event_type
class RoundBegan(Event):
    """A round has begun or, in a location battle, a turn."""

    number: int


@event_type
class Won(Event):
    """The battle is over. With no winners, it is drawn."""

    winners: tuple[Who, ...]
    by: WonBy
    # What the GM prepared for this ending.
    words: str = ""


@event_type
class SideHalved(Event):
    """Of what a side has in plain sight, less than half is still fighting."""

    side: Who


@event_type
class Reasoned(Event):
    """The autopilot has said why it gave this order."""

    secret = True
    why: str


@event_type
class Overruled(Event):
    """The GM said "Do it anyway"."""

    secret = True
    refusal: str


@event_type
class BattleEnded(Event):
    """The GM has ended the battle."""


@event_type
class PlayedOn(Event):
    secret = True


@event_type
class DiceChangedHands(Event):
    secret = True
    sides: tuple[tuple[Who, Roller], ...]
    players: tuple[tuple[str, Roller], ...]
    gm: Roller | None


@event_type
class ModifierEnded(Event):
    who: Who
    name: str


@event_type
class BeatPlayed(Event):
    secret = True
    title: str
    notes: str = ""


@event_type
class BeatDropped(Event):
    secret = True
    title: str


@event_type
class LeftOut(Event):
    """One of a beat's orders could no longer be given."""

    secret = True
    beat: str
    order: str
    why: str


@event_type
class HandoutShown(Event):
    title: str
    words: str


@event_type
class ObjectiveMet(Event):
    """A side has met an objective. `side` is known only to those who know of the objective."""

    side: Who
    name: str
    points: int


@event_type
class Escaped(Event):
    who: Who


@event_type
class HandoutTaken(GmEdit):
    pass


@event_type
class BeatWritten(GmEdit):
    title: str
    removed: bool = False


@event_type
class ObjectivesChanged(GmEdit):
    count: int
    last_round: int | None


@event_type
class HouseRulesChanged(GmEdit):
    changes: tuple[Change, ...]


@event_type
class BattleDescribed(GmEdit):
    name: str


@event_type
class SideChanged(GmEdit):
    side: Who


@event_type
class PictureChanged(GmEdit):
    units: tuple[Who, ...]


@event_type
class Added(GmEdit):
    pieces: tuple[Who, ...]


@event_type
class Edited(GmEdit):
    who: Who
    changes: tuple[Change, ...]


@event_type
class Removed(GmEdit):
    who: Who
    why: str = ""
