"""The events of heroes' turns, deeds and fates."""

from battlemap.rules.core.characters import Fate
from battlemap.rules.core.events import Event, Pool, Throw, Who, event_type
from battlemap.rules.grid.model.geometry import Square


@event_type
class HeroMoved(Event):
    who: Who
    path: tuple[Square, ...]
    cost: int


@event_type
class JoinedUnit(Event):
    who: Who
    unit: Who
    leads: bool


@event_type
class LeftUnit(Event):
    who: Who
    unit: Who


@event_type
class ChoseToFlee(Event):
    """A hero whose unit has routed has fled with it or, if `stands`, stayed alone."""

    who: Who
    unit: Who
    stands: bool


@event_type
class Fought(Event):
    who: Who
    target: Who
    damage: int
    times: int
    melee: bool


@event_type
class Heartened(Event):
    who: Who
    target: Who


@event_type
class Challenged(Event):
    who: Who
    target: Who
    commander: str


@event_type
class StuntTried(Event):
    who: Who
    what: str
    throw: Throw
    dc: int


@event_type
class HeroStruck(Event):
    """A hero has taken damage, from the unit `by` or at the GM's word. `hp` is what they had before."""

    who: Who
    by: Who | None
    pool: Pool
    hp: int | None

    def subjects(self) -> list[Who]:
        return [self.who]


@event_type
class HeroHealed(Event):
    who: Who
    pool: Pool
    hp: int | None
    revived: bool


@event_type
class HeroFell(Event):
    who: Who
    fate: Fate


@event_type
class HeroEscaped(Event):
    who: Who
    unit: Who
