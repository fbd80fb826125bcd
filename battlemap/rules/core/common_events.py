"""The events that every mode has."""

from dataclasses import dataclass

from battlemap.rules.core.events import Change, Event, GmEdit, Who
from battlemap.rules.core.names import Word
from battlemap.rules.core.sides import Roller


class WonBy(Word):
    LAST_STANDING = "last-standing"
    OBJECTIVE = "objective"
    RULING = "ruling"


@dataclass(frozen=True, slots=True)
class RoundBegan(Event):
    """A round has begun or, in a location battle, a turn."""

    number: int


@dataclass(frozen=True, slots=True)
class Won(Event):
    """With no winners, the battle is drawn."""

    winners: tuple[Who, ...]
    by: WonBy


@dataclass(frozen=True, slots=True)
class Overruled(Event):
    """The GM said "Do it anyway"."""

    secret = True
    refusal: str


@dataclass(frozen=True, slots=True)
class BattleEnded(Event):
    """The GM has ended the battle."""


@dataclass(frozen=True, slots=True)
class PlayedOn(Event):
    secret = True


@dataclass(frozen=True, slots=True)
class DiceChangedHands(Event):
    secret = True
    sides: tuple[tuple[Who, Roller], ...]
    players: tuple[tuple[str, Roller], ...]
    gm: Roller | None


@dataclass(frozen=True, slots=True)
class ModifierEnded(Event):
    who: Who
    name: str


@dataclass(frozen=True, slots=True)
class HouseRulesChanged(GmEdit):
    changes: tuple[Change, ...]


@dataclass(frozen=True, slots=True)
class BattleDescribed(GmEdit):
    name: str


@dataclass(frozen=True, slots=True)
class SideChanged(GmEdit):
    side: Who


@dataclass(frozen=True, slots=True)
class PictureChanged(GmEdit):
    units: tuple[Who, ...]


@dataclass(frozen=True, slots=True)
class Added(GmEdit):
    pieces: tuple[Who, ...]


@dataclass(frozen=True, slots=True)
class Edited(GmEdit):
    who: Who
    changes: tuple[Change, ...]


@dataclass(frozen=True, slots=True)
class Removed(GmEdit):
    who: Who
    why: str = ""
