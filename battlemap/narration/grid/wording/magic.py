"""The words for spells and powers."""

from battlemap.narration.log import Importance, Share, Words, say
from battlemap.narration.wordings import Wordings
from battlemap.rules.grid.magic import events as e
from battlemap.rules.grid.magic.wording import ordinal

words = Wordings()


@words.of(e.SpellCast, icon="magic", importance=Importance.BLOW, players=Share.FIGURES)
def _cast(event: e.SpellCast) -> Words:
    if not event.who:
        return say(f"{event.name} struck")
    on = (" on ", event.target) if event.target else ()
    slot = [f"With a slot of {ordinal(event.slot)} level"] if event.slot else []
    return say(event.who, f" {'used' if event.slot is None else 'cast'} {event.name}", *on, workings=slot)


@words.of(e.SpellWritten)
def _spell_written(event: e.SpellWritten) -> Words:
    if event.given_to:
        return say(event.given_to, f" gained {event.name}")
    return say(f"The spell {event.name} was written")
