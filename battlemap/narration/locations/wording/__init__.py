"""The sentences of a location battle's log. Each file words the events of one folder of the rules."""

from battlemap.narration.locations.wording import combat, gm, movement, spotlight, turns
from battlemap.narration.log import Words
from battlemap.rules.core.events import Event


def words(event: Event) -> Words | None:
    return (
        combat.words(event)
        or movement.words(event)
        or turns.words(event)
        or spotlight.words(event)
        or gm.words(event)
    )
