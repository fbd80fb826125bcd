"""The events of spells and powers."""

from battlemap.rules.core.events import Event, GmEdit, Who
from battlemap.rules.grid.model.areas import Area


class SpellCast(Event):
    """A hero's spell, with a `slot`, or else a unit's power. With no `who`, it is the GM's blast."""

    who: Who | None
    name: str
    slot: int | None
    look: str
    area: Area | None
    target: Who | None


class SpellWritten(GmEdit):
    name: str
    given_to: Who | None
