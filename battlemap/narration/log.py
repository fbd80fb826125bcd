"""The lines of the log, and the cues for the map. Both are made from events, and neither is stored."""

from collections.abc import Sequence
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
        """Whether the history and the report mark it."""
        return self in (Importance.MOMENT, Importance.VICTORY)

    @property
    def weight(self) -> Weight:
        """Its usual weight in the story."""
        if self in (Importance.BLOW, Importance.SCORE):
            return Weight.RESULT
        return Weight.HEADLINE if self.is_big else Weight.DETAIL


class Sum(str):
    """A working of the form "17 = d20 (15) + 2", which keeps its two halves apart for whoever draws it."""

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
    # The badge counts a loss.
    harmful: bool = False


def say(
    *title: str | Who, note: str = "", workings: Sequence[str] = (), badge: str = "", harmful: bool = False
) -> Words:
    return Words(title, note, tuple(workings), badge, harmful)


@dataclass(frozen=True)
class LogEntry:
    icon: str
    spans: tuple[Span, ...]
    note: str = ""
    workings: tuple[str, ...] = ()
    badge: str = ""
    importance: Importance = Importance.DETAIL
    harmful: bool = False

    @property
    def title(self) -> str:
        return "".join(span.text for span in self.spans)

    def lines(self) -> list[str]:
        head = f"{self.title}: {self.note}" if self.note else self.title
        return [head, *(f"  {line}" for line in self.workings)]


def joined(parts: Sequence[Words]) -> Words:
    """An event's words and those of its parts, as one line. The last note and the last badge stand."""
    line = parts[0]
    for part in parts[1:]:
        badged = part if part.badge else line
        workings = line.workings + part.workings
        line = Words(line.title, part.note or line.note, workings, badged.badge, badged.harmful)
    return line


def entry_of(words: Words, icon: str, importance: Importance) -> LogEntry:
    spans = tuple(
        Span(part)
        if isinstance(part, str)
        else Span(
            mid_sentence(part.name) if place and part.id else part.name, part.side, part.known_to is not None
        )
        for place, part in enumerate(words.title)
    )
    return LogEntry(icon, spans, words.note, words.workings, words.badge, importance, words.harmful)


class Cue(NamedTuple):
    """Something for the map to animate. A blast's `target` is its look, and its `path` its outline."""

    kind: str
    unit: str
    target: str = ""
    path: tuple[tuple[int, int], ...] = ()
    text: str = ""
