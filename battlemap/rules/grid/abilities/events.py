"""The events of abilities and timed modifiers. `ability` is always a name."""

from battlemap.rules.core.events import Event, Pool, Who, event_type
from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.grid.definitions.vocabulary import Circumstance, Stat


@event_type
class AbilityChosen(Event):
    """The ability goes with the attack that follows."""

    who: Who
    ability: str


@event_type
class AbilityUsed(Event):
    who: Who
    ability: str
    reached: bool


@event_type
class AbilityEnded(Event):
    who: Who
    ability: str


@event_type
class RechargeRolled(Event):
    who: Who
    ability: str
    face: int
    needed: int


@event_type
class ChainStopped(Event):
    """Abilities have set each other off too many times."""

    secret = True
    ability: str
    deepest: int
    most: int


@event_type
class DeadRaised(Event):
    who: Who
    ability: str
    pool: Pool
    # Before the gain.
    br: int


@event_type
class HazardLaid(Event):
    who: Who
    ability: str


@event_type
class RidingOn(Event):
    who: Who
    ability: str
    left: float


@event_type
class Reminded(Event):
    secret = True
    who: Who
    ability: str
    text: str


@event_type
class ModifierLaid(Event):
    who: Who
    modifier: Modifier
    stat: Stat
    only_if: tuple[Circumstance, ...] = ()
    until: int | None = None


@event_type
class ModifierLifted(Event):
    who: Who
    modifier: Modifier
    stat: Stat
    only_if: tuple[Circumstance, ...] = ()
