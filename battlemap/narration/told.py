"""The lines of a battle that was saved in format 1, which held only finished text."""

import re

from battlemap.narration.log import Importance, LogEntry, Share, Sum, Words
from battlemap.rules.core.events import Event, Who, event_type

# How format 1 began the working of a roll: "17 = d20 (4, 15; …".
_THROW = re.compile(r"(−?\d+) = (\d*d\d+) \((\d+(?:(?:, | or )\d+)*)")


@event_type
class Told(Event):
    """One such line. The migration reads its text once, and notes here all that used to hang on it."""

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
        return list(self.named()[self.felt :])

    def named(self) -> tuple[Who, ...]:
        return tuple(who for who in self.title if who.side or who.known_to is not None)

    def words(self) -> Words:
        workings = tuple(Sum(result, how) if how else result for result, how in self.workings)
        return Words(self.title, self.note, workings, self.badge, self.harmful)


def told(
    line: LogEntry, importance: Importance, share: Share, *, felt: bool = False, plain_to_see: bool = False
) -> Told:
    title = tuple(
        Who("", span.text, span.side, ((span.side,) if span.side else ()) if span.secret else None)
        for span in line.spans
    )
    throw = next(filter(None, map(_THROW.match, line.workings)), None)
    return Told(
        line.icon,
        title,
        line.note,
        tuple(working.partition(" = ")[::2] for working in line.workings),
        line.badge,
        line.badge.startswith("−"),
        importance,
        share,
        (throw[1], f"{throw[2]} ({throw[3]})") if throw else None,
        felt,
        plain_to_see,
    )
