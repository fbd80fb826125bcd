"""The events of attacks, checks and losses."""

from battlemap.rules.core.events import Event, Throw, Who, event_type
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


@event_type
class Attacked(Event):
    attacker: Who
    target: Who
    ranged: bool


@event_type
class SureKillUsed(Event):
    pass


@event_type
class OnesRolledAgain(Event):
    first: Faces
    again: Faces


@event_type
class AttackRolled(Event):
    target: Who
    throw: Throw
    score: int
    result: Result


@event_type
class SawItComing(Event):
    """Proven tactics have spared the attacker this result."""

    who: Who
    result: Result


@event_type
class AmbushSprung(Event):
    who: Who
    place: str


@event_type
class NoAmbushCame(Event):
    """An ambush brought no unit, because the battle has as many as it may."""

    most: int


@event_type
class FootingShifted(Event):
    who: Who
    improved: bool
    before: int
    after: int


@event_type
class Recovered(Event):
    who: Who


@event_type
class Checked(Event):
    who: Who
    test: Test
    why: Reason
    throw: Throw
    score: int
    needed: int
    passed: bool
    harder: tuple[Modifier, ...] = ()


@event_type
class HeldFirm(Event):
    """A unit has passed a Morale check without rolling, as it passes all of them this turn."""

    who: Who


@event_type
class FoundAWay(Event):
    """A unit has spent Pathfinders on a failed Move check."""

    who: Who


@event_type
class Broke(Event):
    who: Who
    why: Reason


@event_type
class Fled(Event):
    who: Who
    why: Reason
    # None if it has nowhere to go.
    to: str | None
    # How many were in each place next door.
    enemies: tuple[tuple[str, int], ...] = ()


@event_type
class LuckyEscape(Event):
    who: Who


@event_type
class Destroyed(Event):
    who: Who
    why: Reason
    save: Save


@event_type
class GotAway(Event):
    """A PC has left a destroyed unit."""

    who: Who
    to: str
    unit: Who
