"""The events of attacks, checks and losses."""

from dataclasses import dataclass

from battlemap.rules.core.events import Event, Throw, Who
from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.core.names import Word
from battlemap.rules.core.questions import Faces
from battlemap.rules.locations.combat.attack_modifiers import Result
from battlemap.rules.locations.combat.reasons import Reason
from battlemap.rules.locations.model.state import Test


class Save(Word):
    FAILED = "failed"
    NO_ARMOUR = "no-armour"
    NOT_ALLOWED = "not-allowed"


@dataclass(frozen=True, slots=True)
class Attacked(Event):
    attacker: Who
    target: Who
    ranged: bool


@dataclass(frozen=True, slots=True)
class SureKillUsed(Event):
    pass


@dataclass(frozen=True, slots=True)
class OnesRolledAgain(Event):
    first: Faces
    again: Faces


@dataclass(frozen=True, slots=True)
class AttackRolled(Event):
    target: Who
    throw: Throw
    score: int
    result: Result


@dataclass(frozen=True, slots=True)
class SawItComing(Event):
    """Proven tactics have spared the attacker this result."""

    who: Who
    result: Result


@dataclass(frozen=True, slots=True)
class AmbushSprung(Event):
    who: Who
    place: str


@dataclass(frozen=True, slots=True)
class NoAmbushCame(Event):
    """The battle has as many units as it may."""

    most: int


@dataclass(frozen=True, slots=True)
class FootingShifted(Event):
    who: Who
    improved: bool
    before: int
    after: int


@dataclass(frozen=True, slots=True)
class Recovered(Event):
    who: Who


@dataclass(frozen=True, slots=True)
class Checked(Event):
    who: Who
    test: Test
    why: Reason
    throw: Throw
    score: int
    needed: int
    passed: bool
    harder: tuple[Modifier, ...] = ()


@dataclass(frozen=True, slots=True)
class HeldFirm(Event):
    """It passes all Morale checks this turn."""

    who: Who


@dataclass(frozen=True, slots=True)
class FoundAWay(Event):
    """It has spent Pathfinders on a failed Move check."""

    who: Who


@dataclass(frozen=True, slots=True)
class Broke(Event):
    who: Who
    why: Reason


@dataclass(frozen=True, slots=True)
class Fled(Event):
    who: Who
    why: Reason
    # None if it has nowhere to go.
    to: str | None
    # How many were in each place next door.
    enemies: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True, slots=True)
class LuckyEscape(Event):
    who: Who


@dataclass(frozen=True, slots=True)
class Destroyed(Event):
    who: Who
    why: Reason
    save: Save


@dataclass(frozen=True, slots=True)
class GotAway(Event):
    """A PC has left a destroyed unit."""

    who: Who
    to: str
    unit: Who
