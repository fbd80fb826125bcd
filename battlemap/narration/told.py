"""The lines of a battle that was saved in format 1, which held only finished text."""

from battlemap.narration.log import Importance, Share, Sum, Words
from battlemap.rules.core.events import Event, Who


class Told(Event):
    """A line of such a log, with what the migration worked out from its text."""

    icon: str
    # Each part has a side and is known to that side alone, or is plain text. None has an id.
    title: tuple[Who, ...]
    note: str
    # Each is a sum's two halves, or a sentence and a blank.
    workings: tuple[tuple[str, str], ...]
    badge: str
    harmful: bool
    importance: Importance
    share: Share
    # The total and the dice of its first roll.
    roll: tuple[str, str] | None = None
    # The players are told of it even if they do not know who did it.
    felt: bool = False
    # They are told of it even while an event's consequences are held back.
    plain_to_see: bool = False

    def subjects(self) -> list[Who]:
        return list(self.named()[1:] if self.felt else self.named())

    def named(self) -> tuple[Who, ...]:
        return tuple(who for who in self.title if who.side or who.known_to is not None)

    def words(self) -> Words:
        workings = tuple(Sum(result, how) if how else result for result, how in self.workings)
        return Words(self.title, self.note, workings, self.badge)
