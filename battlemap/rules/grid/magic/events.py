"""The events of spells, powers and blasts."""

from battlemap.rules.core.events import Event, GmEdit, Pool, Who, event_type
from battlemap.rules.grid.definitions.spell import DamageType, Save
from battlemap.rules.grid.model.areas import Area


@event_type
class SpellCast(Event):
    """A hero's spell, with a `slot`, or else a unit's power. With no `who`, it is the GM's blast."""

    who: Who | None
    name: str
    slot: int | None
    look: str
    area: Area | None
    target: Who | None


@event_type
class AreaEntered(Event):
    who: Who
    name: str


@event_type
class DamageRolled(Event):
    pools: tuple[Pool, ...]
    types: tuple[DamageType, ...]
    save: Save | None
    dc: int


@event_type
class Caught(Event):
    """A unit in a blast or, with none `caught`, one that is wounded. `exact` is its casualties unrounded."""

    who: Who
    name: str
    caught: int
    standing: int
    fallen: float
    exact: float
    carried: float


@event_type
class HeroCaught(Event):
    who: Who
    name: str
    damage: tuple[int, ...]
    types: tuple[DamageType, ...]
    save: Save | None
    dc: int
    save_cancels: bool


@event_type
class Hindered(Event):
    """`percent` of it failed the save, which may be too few to matter."""

    who: Who
    name: str
    percent: int
    takes_hold: bool
    stalls: bool
    fear: bool


@event_type
class HindranceEnded(Event):
    who: Who
    name: str


@event_type
class SpellEnded(Event):
    name: str
    early: bool


@event_type
class GroundChanged(Event):
    name: str
    squares: int


@event_type
class WallRaised(Event):
    wall: Who
    hp: int


@event_type
class SpellWritten(GmEdit):
    name: str
    given_to: Who | None
