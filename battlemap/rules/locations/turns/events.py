"""The events of turns and phases, the points, and the battle's end."""

from dataclasses import dataclass

from battlemap.rules.core.events import Event, Throw, Who
from battlemap.rules.core.questions import Faces
from battlemap.rules.locations.model.state import Advancement, Phase


@dataclass(frozen=True, slots=True)
class PhaseBegan(Event):
    phase: Phase


@dataclass(frozen=True, slots=True)
class Passed(Event):
    side: Who
    phase: Phase


@dataclass(frozen=True, slots=True)
class Arrived(Event):
    who: Who
    place: str


@dataclass(frozen=True, slots=True)
class EventPointsScored(Event):
    points: int
    gain: int
    events_won: int


@dataclass(frozen=True, slots=True)
class VictoryPointsScored(Event):
    points: int
    gain: int
    enemy_lost: int
    party_lost: int


@dataclass(frozen=True, slots=True)
class ConfrontationPutOff(Event):
    throw: Throw
    needed: int


@dataclass(frozen=True, slots=True)
class ConfrontationBegan(Event):
    """By a roll, at the turn limit or, with neither, at the GM's word."""

    throw: Throw | None = None
    needed: int = 0
    turn_limit: int = 0


@dataclass(frozen=True, slots=True)
class SurvivorsRolled(Event):
    who: Who
    face: int
    count: int
    # None if it has no advancements to keep.
    keeps: bool | None
    coin: Throw | None = None


@dataclass(frozen=True, slots=True)
class AdvancementEarned(Event):
    who: Who
    advancement: Advancement
    # The last is the one that stood.
    faces: Faces
