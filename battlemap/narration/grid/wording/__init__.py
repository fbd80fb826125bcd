"""The sentences of a grid battle's log. Each file words the events of one folder of the rules."""

from battlemap.narration.grid.wording import abilities, combat, gm, heroes, magic, movement, siege, turns
from battlemap.narration.log import Words
from battlemap.rules.core.events import Event


def words(event: Event) -> Words | None:
    return (
        movement.words(event)
        or combat.words(event)
        or turns.words(event)
        or abilities.words(event)
        or siege.words(event)
        or magic.words(event)
        or heroes.words(event)
        or gm.words(event)
    )
