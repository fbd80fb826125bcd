"""The events of heroes' turns, deeds and fates."""

from battlemap.rules.core.events import Event, Throw, Who
from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.grid.model.geometry import Square


class HeroMoved(Event):
    who: Who
    path: tuple[Square, ...]
    cost: int


class Sallied(Event):
    """A hero has set out from their unit, in its turn."""

    who: Who
    unit: Who
    path: tuple[Square, ...]
    cost: int


class CameBack(Event):
    who: Who
    unit: Who
    path: tuple[Square, ...]
    cost: int


class StayedOut(Event):
    """A sally has ended with the hero alone."""

    who: Who
    unit: Who


class JoinedUnit(Event):
    who: Who
    unit: Who
    leads: bool


class LeftUnit(Event):
    who: Who
    unit: Who


class ChoseToFlee(Event):
    """A hero whose unit has routed has fled with it or, if `stands`, stayed alone."""

    who: Who
    unit: Who
    stands: bool


class Fought(Event):
    """`times` is how often the damage counts as a wound. At 0, the casualties come from the damage alone."""

    who: Who
    target: Who
    damage: int
    times: int
    melee: bool
    # What their features add to the damage.
    helped: tuple[Modifier, ...] = ()


class Heartened(Event):
    who: Who
    target: Who


class StuntTried(Event):
    who: Who
    what: str
    throw: Throw
    dc: int


class HeroEscaped(Event):
    who: Who
    unit: Who
