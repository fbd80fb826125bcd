"""The lines of the log, and the cues for the map. Both are made from events, and neither is stored."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from battlemap.rules.core.events import Who
from battlemap.rules.core.names import Word, mid_sentence
from battlemap.rules.core.views import Span


class Share(Word):
    """How much of an event's line the players may read, if they saw it. They never get its workings."""

    NOTHING = "nothing"
    TITLE = "title"
    # The note too, unless it is about a side whose figures are kept from them.
    FIGURES = "figures"
    NOTE = "note"


class Weight(Word):
    """How prominently the story shows a line."""

    DETAIL = "detail"
    RESULT = "result"
    HEADLINE = "headline"


class Importance(Word):
    """How much an event matters, which decides how the log, the history and the report show it."""

    # It has no line of its own, and adds to the line before.
    PART = "part"
    EDIT = "edit"
    DETAIL = "detail"
    BLOW = "blow"
    SCORE = "score"
    MOMENT = "moment"
    VICTORY = "victory"
    PHASE = "phase"
    ROUND = "round"

    @property
    def is_heading(self) -> bool:
        return self in (Importance.PHASE, Importance.ROUND)

    @property
    def is_big(self) -> bool:
        """Whether the history and the report mark it as a big moment."""
        return self in (Importance.MOMENT, Importance.VICTORY)

    @property
    def weight(self) -> Weight:
        """Its usual weight in the story."""
        if self in (Importance.BLOW, Importance.SCORE):
            return Weight.RESULT
        return Weight.HEADLINE if self.is_big else Weight.DETAIL


class Sum(str):
    """A working such as "17 = d20 (15) + 2", with its result and its explanation kept for drawing."""

    result: str
    how: str

    def __new__(cls, result: object, how: str = "") -> Self:
        made = super().__new__(cls, f"{result} = {how}" if how else str(result))
        made.result, made.how = str(result), how
        return made


class Words(NamedTuple):
    """What is said of one event. A piece that the title names is shown in its side's colour."""

    title: tuple[str | Who, ...] = ()
    note: str = ""
    workings: tuple[str, ...] = ()
    badge: str = ""


def say(*title: str | Who, note: str = "", workings: Sequence[str] = (), badge: str = "") -> Words:
    """Build an event's words from the parts of its title, and what goes under it."""
    return Words(title, note, tuple(workings), badge)


@dataclass(frozen=True)
class LogEntry:
    """One line of the log."""

    icon: str
    spans: tuple[Span, ...]
    note: str = ""
    workings: tuple[str, ...] = ()
    badge: str = ""
    importance: Importance = Importance.DETAIL

    @property
    def title(self) -> str:
        return "".join(span.text for span in self.spans)

    def lines(self) -> list[str]:
        """Return it as text: the title and the note, and then each working, indented."""
        head = f"{self.title}: {self.note}" if self.note else self.title
        return [head, *(f"  {line}" for line in self.workings)]


def joined(parts: Sequence[Words]) -> Words:
    """Join an event's words and those of its parts into one line. The last note and badge win."""
    line = parts[0]
    for part in parts[1:]:
        line = Words(
            line.title, part.note or line.note, line.workings + part.workings, part.badge or line.badge
        )
    return line


def title_spans(title: Iterable[str | Who]) -> Iterator[Span]:
    """Yield the parts of a title, each piece with its side."""
    for place, part in enumerate(title):
        if isinstance(part, str):
            yield Span(part)
        else:
            name = mid_sentence(part.name) if place and part.id else part.name
            yield Span(name, part.side, part.known_to is not None)


class Cue(NamedTuple):
    """Something for the map to animate. A blast's `target` is its look, and its `path` its outline."""

    kind: str
    unit: str
    target: str = ""
    path: tuple[tuple[int, int], ...] = ()
    text: str = ""
    # A dash comes before the rest of its step, unless it is the way back.
    back: bool = False
