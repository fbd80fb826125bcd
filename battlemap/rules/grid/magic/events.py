"""The events of spells and powers."""

from battlemap.rules.core.events import Event, GmEdit, Pool, Throw, Who
from battlemap.rules.grid.model.areas import Area


class SpellCast(Event):
    """A hero's spell, with a `slot`, or else a unit's power. With no `who`, it is the GM's blast."""

    who: Who | None
    name: str
    slot: int | None
    look: str
    area: Area | None
    target: Who | None
    # It is a later strike of a spell that repeats.
    again: bool = False
    # Of a class feature, which has no `slot`: how many uses remain, if they are counted.
    left: int | None = None
    # Of a unit's spell: how many of its creatures cast it.
    casters: int = 0
    # Of a class feature in a duel: it was only crossed off, and its player plays it.
    by_hand: bool = False


class CommanderWounded(Event):
    """The leader of the unit `who` has been wounded."""

    who: Who
    pool: Pool


class SpellCountered(Event):
    """`who` tried to stop the spell `name`, or with no `caster` to end it. A `throw` is their check."""

    who: Who
    counter: str
    name: str
    caster: Who | None
    throw: Throw | None
    dc: int
    stopped: bool


class ConcentrationDropped(Event):
    who: Who
    name: str


class Summoned(Event):
    who: Who
    name: str
    br: int


class Vanished(Event):
    """A summoned unit has gone with its spell."""

    who: Who


class Teleported(Event):
    who: Who
    name: str


class SpellWritten(GmEdit):
    name: str
    given_to: Who | None
