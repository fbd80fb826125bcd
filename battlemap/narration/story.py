"""The story: a step's lines gathered into headlines and results, with the details folded under each."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from battlemap.narration.log import Importance, LogEntry, Sum, Weight, title_spans
from battlemap.rules.core.common_events import Won
from battlemap.rules.core.events import Event, Who
from battlemap.rules.core.names import capitalised, mid_sentence
from battlemap.rules.core.views import Span


class Passage(NamedTuple):
    """A line of the log, and its events as its reader may know them."""

    entry: LogEntry
    events: Sequence[Event]
    weight: Weight


class Loss(NamedTuple):
    """What a piece lost, and to whom. `of` names the measure; `heads` is 0 if they are not counted."""

    who: Who
    amount: int
    of: str
    heads: int = 0
    by: Who | None = None
    # Of a great monster whose figures are known: the hit points that it then had, and its own.
    left: tuple[int, int] | None = None


class Fate(NamedTuple):
    """What became of a piece, as a verb in the past: "broke"."""

    who: Who
    what: str


class Telling(NamedTuple):
    """A mode's one sentence for an event and all that followed from it."""

    title: Sequence[str | Who]
    # The later events that it speaks of, which then need no line of their own.
    covers: Sequence[Event] = ()
    # Whose doing it was, and what they may boast of.
    doers: tuple[str, ...] = ()
    feats: tuple[str, ...] = ()
    # The others whom they healed.
    healed: tuple[Who, ...] = ()
    # No account of the battle may leave it out.
    decisive: bool = False


@dataclass(frozen=True)
class StoryLine:
    """One sentence of the story, with the log's lines folded under it."""

    weight: Weight
    spans: tuple[Span, ...]
    icon: str
    # The lines of the log that it stands for, and the one among them that began it.
    details: tuple[LogEntry, ...]
    lead: LogEntry
    pieces: tuple[str, ...] = ()
    losses: tuple[Loss, ...] = ()
    fates: tuple[Fate, ...] = ()
    doers: tuple[str, ...] = ()
    feats: tuple[str, ...] = ()
    healed: tuple[Who, ...] = ()
    decisive: bool = False
    ends_the_battle: bool = False

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)

    @property
    def is_news(self) -> bool:
        return self.weight is not Weight.DETAIL

    @property
    def opens_round(self) -> bool:
        return self.lead.importance is Importance.ROUND

    @property
    def roll(self) -> Sum | None:
        return next((each for each in self.lead.workings if isinstance(each, Sum)), None)


class Storyteller:
    """Gathers a step's lines into a story. A mode adds its own sentences, losses and fates."""

    # By kind of event, what became of the piece that it names first.
    fates: Mapping[type[Event], str] = {}

    def tell(self, events: Sequence[Event]) -> Telling | None:
        """Return the sentence for the first of these events, or None to keep the log's words."""
        fate = self.fate(events[0])
        return Telling([*the(fate.who), f" {fate.what}"]) if fate else None

    def opening(self, events: Sequence[Event], subject: Who | None) -> Sequence[str | Who]:
        """Return the words that begin a sentence about `subject`, for the details that led up to it."""
        return ()

    def losses(self, events: Sequence[Event]) -> Iterable[Loss]:
        """Return what each piece lost in these events."""
        return ()

    def fate(self, event: Event) -> Fate | None:
        """Return what became of a piece in this event, if anything did."""
        what = self.fates.get(type(event))
        return Fate(event.named()[0], what) if what else None

    def lines(self, passages: Sequence[Passage]) -> tuple[StoryLine, ...]:
        """Return a step's story. Details that lead up to a result, such as a charge's move, go under it."""
        return tuple(line for group in self._groups(passages) for line in self._lines_of(group))

    def _groups(self, passages: Sequence[Passage]) -> list[list[Passage]]:
        """Split a step's lines at each heading, and at each result after the first."""
        groups: list[list[Passage]] = []
        led = True
        for passage in passages:
            weight, heading = passage.weight, passage.entry.importance.is_heading
            after_heading = not groups or groups[-1][0].entry.importance.is_heading
            if heading or after_heading or (weight is Weight.RESULT and led):
                groups.append([])
                led = False
            groups[-1].append(passage)
            led |= weight is not Weight.DETAIL
        return groups

    def _lines_of(self, group: list[Passage]) -> list[StoryLine]:
        """Tell one group: its result with the details under it, then any headline that this left out."""
        start = next((n for n, each in enumerate(group) if each.weight is not Weight.DETAIL), None)
        if start is None:
            return [self._line(each, each.events, None) for each in group]
        lead, later = group[start], group[start + 1 :]
        events = [event for each in group[start:] for event in each.events]
        if (telling := self.tell(events)) and start:
            subject = next((part for part in telling.title if isinstance(part, Who)), None)
            opening = self.opening([event for each in group[:start] for event in each.events], subject)
            telling = telling._replace(title=[*opening, *telling.title])
        big = [each for each in later if each.weight is Weight.HEADLINE]
        apart = [each for each in big if not telling or not _is_among(each.events[0], telling.covers)]
        own = [event for event in events if not any(_is_among(event, each.events) for each in apart)]
        first = replace(
            self._line(lead, own, telling),
            weight=Weight.HEADLINE if len(big) > len(apart) else lead.weight,
            details=tuple(each.entry for each in group if not _is_among(each, apart)),
        )
        return [first, *(self._line(each, each.events, self.tell(each.events)) for each in apart)]

    def _line(self, lead: Passage, events: Sequence[Event], telling: Telling | None) -> StoryLine:
        entry, told = lead.entry, telling or Telling(())
        return StoryLine(
            weight=lead.weight,
            spans=spans_of(telling.title) if telling else entry.spans,
            icon=entry.icon,
            details=(entry,),
            lead=entry,
            pieces=tuple(dict.fromkeys(who.id for event in events for who in event.named() if who.id)),
            losses=tuple(self.losses(events)),
            fates=tuple(filter(None, map(self.fate, events))),
            doers=told.doers,
            feats=told.feats,
            healed=told.healed,
            decisive=told.decisive,
            ends_the_battle=isinstance(events[0], Won),
        )


def _is_among(thing: object, others: Iterable[object]) -> bool:
    """Return whether this very object, and not just an equal one, is among the others."""
    return any(thing is other for other in others)


def spans_of(title: Sequence[str | Who]) -> tuple[Span, ...]:
    """Turn a title into the spans of a sentence, starting with a capital."""
    first, *rest = title_spans(filter(None, title))
    return (first if first.side else replace(first, text=capitalised(first.text)), *rest)


# Words for a body of troops or a thing, which take "the" although they are not plural.
_BODIES = re.compile(
    r".*([^su]s|men|guard)|band|cavalry|column|company|crew|cult|dead|escort|foot|garrison|horde|horse|host"
    r"|infantry|legion|levy|line|men-at-arms|militia|mob|pack|reserve|swarm|watch"
    r"|ballista|barricade|catapult|cauldron|gate|mantlet|palisade|ram|tower|trebuchet|wall"
    r"|dragon|elemental|giant|golem|hydra|kraken|lich|tarrasque|treant|worm|wyrm|wyvern"
)


def the(who: Who) -> tuple[str | Who, ...]:
    """Name a piece in a sentence: "the Raiders", but "Scorrath" and "Aldric's Veterans"."""
    if who.long_name and not _BODIES.fullmatch(who.name.casefold().rpartition(" ")[2]):
        # A short name such as "Marshal" would make one man of a company.
        who = who._replace(name=who.long_name)
    words = who.name.casefold().replace("’", "'").split()
    owned = (
        not who.id or not words or "the" in (words[0], *words[-2:-1]) or any("'" in word for word in words)
    )
    return ("the ", who) if not owned and _BODIES.fullmatch(words[-1]) else (who,)


def plain(title: Iterable[str | Who]) -> str:
    """Return a title as text."""
    return "".join(part if isinstance(part, str) else mid_sentence(part.name) for part in title)


def listed(parts: Sequence[Sequence[str | Who]], most: int = 4) -> list[str | Who]:
    """Join titles as "a, b and c" or, past `most`, as "a, b, c and 5 more"."""
    if len(parts) > most:
        parts = [*parts[: most - 1], [f"{len(parts) - most + 1} more"]]
    joints = ["", *[", "] * (len(parts) - 2), " and "][: len(parts)]
    return [word for joint, part in zip(joints, parts, strict=True) for word in (joint, *part) if word]


def one_of(phrases: Sequence[str], roll: int) -> str:
    """Pick a phrase by the dice, so that a line always reads the same, and for everybody."""
    return phrases[roll % len(phrases)]
