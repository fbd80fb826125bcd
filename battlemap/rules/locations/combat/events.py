"""The events of attacks, checks and losses."""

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


class Attacked(Event):
    attacker: Who
    target: Who
    ranged: bool


class SureKillUsed(Event):
    pass


class OnesRolledAgain(Event):
    first: Faces
    again: Faces


class AttackRolled(Event):
    target: Who
    throw: Throw
    score: int
    result: Result


class SawItComing(Event):
    """Proven tactics have spared the attacker this result."""

    who: Who
    result: Result


class AmbushSprung(Event):
    who: Who
    place: str


class NoAmbushCame(Event):
    """An ambush brought no unit, because the battle has as many as it may."""

    most: int


class FootingShifted(Event):
    who: Who
    improved: bool
    before: int
    after: int


class Recovered(Event):
    who: Who


class Checked(Event):
    who: Who
    test: Test
    why: Reason
    throw: Throw
    score: int
    needed: int
    passed: bool
    harder: tuple[Modifier, ...] = ()


class HeldFirm(Event):
    """A unit has passed a Morale check without rolling, as it passes all of them this turn."""

    who: Who


class FoundAWay(Event):
    """A unit has spent Pathfinders on a failed Move check."""

    who: Who


class Broke(Event):
    who: Who
    why: Reason


class Fled(Event):
    who: Who
    why: Reason
    # None if it has nowhere to go.
    to: str | None
    # How many were in each place next door.
    enemies: tuple[tuple[str, int], ...] = ()


class LuckyEscape(Event):
    who: Who


class Destroyed(Event):
    who: Who
    why: Reason
    save: Save


class GotAway(Event):
    """A PC has left a destroyed unit."""

    who: Who
    to: str
    unit: Who
