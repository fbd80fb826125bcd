"""The events of abilities and timed modifiers. `ability` is always a name."""

from dataclasses import dataclass

from battlemap.rules.core.events import Event, Pool, Who
from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.grid.abilities.vocabulary import Condition, Stat


@dataclass(frozen=True, slots=True)
class AbilityChosen(Event):
    """The ability goes with the attack that follows."""

    who: Who
    ability: str


@dataclass(frozen=True, slots=True)
class AbilityUsed(Event):
    who: Who
    ability: str
    reached: bool


@dataclass(frozen=True, slots=True)
class AbilityEnded(Event):
    who: Who
    ability: str


@dataclass(frozen=True, slots=True)
class RechargeRolled(Event):
    who: Who
    ability: str
    face: int
    needed: int


@dataclass(frozen=True, slots=True)
class ChainStopped(Event):
    """Abilities have set each other off too many times."""

    secret = True
    ability: str
    deepest: int
    most: int


@dataclass(frozen=True, slots=True)
class DeadRaised(Event):
    who: Who
    ability: str
    pool: Pool
    # Before the gain.
    br: int


@dataclass(frozen=True, slots=True)
class HazardLaid(Event):
    who: Who
    ability: str


@dataclass(frozen=True, slots=True)
class RidingOn(Event):
    who: Who
    ability: str
    left: float


@dataclass(frozen=True, slots=True)
class Reminded(Event):
    secret = True
    who: Who
    ability: str
    text: str


@dataclass(frozen=True, slots=True)
class ModifierLaid(Event):
    who: Who
    modifier: Modifier
    stat: Stat
    only_if: tuple[Condition, ...] = ()
    until: int | None = None


@dataclass(frozen=True, slots=True)
class ModifierLifted(Event):
    who: Who
    modifier: Modifier
    stat: Stat
    only_if: tuple[Condition, ...] = ()
