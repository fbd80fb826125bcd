"""The events of turns and phases, the points, and the battle's end."""

from battlemap.rules.core.events import Event, GmEdit, Throw, Who
from battlemap.rules.core.questions import Faces
from battlemap.rules.locations.model.state import Advancement, Phase


class PhaseBegan(Event):
    phase: Phase


class Passed(Event):
    side: Who
    phase: Phase


class Arrived(Event):
    who: Who
    place: str


class EventPointsScored(Event):
    points: int
    gain: int
    events_won: int


class VictoryPointsScored(Event):
    points: int
    gain: int
    enemy_lost: int
    party_lost: int


class ConfrontationPutOff(Event):
    throw: Throw
    needed: int


class ConfrontationBegan(Event):
    """The Final Confrontation has begun: by a roll, at the turn limit, or else at the GM's word."""

    throw: Throw | None = None
    needed: int = 0
    turn_limit: int = 0


class SurvivorsRolled(Event):
    who: Who
    face: int
    count: int
    # None if it has no advancements to keep.
    keeps: bool | None
    coin: Throw | None = None


class AdvancementEarned(Event):
    who: Who
    advancement: Advancement
    # The last is the one that stood.
    faces: Faces


class ClimaxShown(Event):
    """The players have been shown a stage of the Final Confrontation. Stage 0 is its opening."""

    foe: str
    stage: int
    words: str


class ClimaxPrepared(GmEdit):
    foe: str
