"""The events that every mode has."""

from battlemap.rules.core.events import Change, Event, GmEdit, Who
from battlemap.rules.core.names import Word
from battlemap.rules.core.sides import Roller


class WonBy(Word):
    LAST_STANDING = "last-standing"
    OBJECTIVE = "objective"
    RULING = "ruling"
    POINTS = "points"
    BREAKING = "breaking"


class RoundBegan(Event):
    """A round has begun or, in a location battle, a turn."""

    number: int


class Won(Event):
    """The battle is over. With no winners, it is drawn."""

    winners: tuple[Who, ...]
    by: WonBy
    # What the GM prepared for this ending.
    words: str = ""


class SideHalved(Event):
    """Of what a side has in plain sight, less than half is still fighting."""

    side: Who


class WentOver(Event):
    """A unit has changed sides in the course of the battle."""

    who: Who
    side: Who


class Reasoned(Event):
    """The autopilot has said why it gave this order."""

    secret = True
    why: str


class Overruled(Event):
    """The GM said "Do it anyway"."""

    secret = True
    refusal: str


class BattleEnded(Event):
    """The GM has ended the battle."""


class PlayedOn(Event):
    secret = True


class DiceChangedHands(Event):
    secret = True
    sides: tuple[tuple[Who, Roller], ...]
    players: tuple[tuple[str, Roller], ...]
    gm: Roller | None


class ModifierEnded(Event):
    who: Who
    name: str


class BeatPlayed(Event):
    secret = True
    title: str
    notes: str = ""


class BeatDropped(Event):
    secret = True
    title: str


class LeftOut(Event):
    """One of a beat's orders could no longer be given."""

    secret = True
    beat: str
    order: str
    why: str


class HandoutShown(Event):
    title: str
    words: str


class ObjectiveMet(Event):
    """A side has met an objective. `side` is known only to those who know of the objective."""

    side: Who
    name: str
    points: int


class Escaped(Event):
    who: Who


class HandoutTaken(GmEdit):
    pass


class BeatWritten(GmEdit):
    title: str
    removed: bool = False


class ObjectivesChanged(GmEdit):
    count: int
    last_round: int | None


class HouseRulesChanged(GmEdit):
    changes: tuple[Change, ...]


class BattleDescribed(GmEdit):
    name: str


class SideChanged(GmEdit):
    side: Who


class PictureChanged(GmEdit):
    units: tuple[Who, ...]


class Added(GmEdit):
    pieces: tuple[Who, ...]


class Edited(GmEdit):
    who: Who
    changes: tuple[Change, ...]


class Removed(GmEdit):
    who: Who
    why: str = ""
