"""The rows of the battle log: results and headlines, with the details folded under them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from battlemap.narration.log import Importance, LogEntry, Weight
from battlemap.narration.recaps import Sentence
from battlemap.narration.story import StoryLine
from battlemap.rules.core.views import Span

# A step, or -1 for an order that is still waiting, and a place in it.
Key = tuple[int, int]
# So many of the latest details stay in the open, as the GM has only just done them.
_FRESH = 6


@dataclass(frozen=True)
class Row:
    """A row of the log, which says `entry`. Opened, it shows its workings and the `folded` lines."""

    key: Key
    entry: LogEntry
    weight: Weight = Weight.DETAIL
    folded: tuple[LogEntry, ...] = ()

    @property
    def opens(self) -> bool:
        return bool(self.folded or self.entry.workings)


def rows_of(steps: Mapping[int, Sequence[StoryLine]], summary: Callable[[int], list[Sentence]]) -> list[Row]:
    """Turn the steps' lines into the log's rows. `summary` sums up the round that a step ends."""
    rows, loose = list[Row](), list[Row]()
    for step, lines in steps.items():
        for place, line in enumerate(lines):
            key = (step, place)
            if line.is_news:
                before = tuple(each.entry for each in loose)
                rows.append(Row(key, _entry_of(line), line.weight, before + line.details))
            elif line.lead.importance.is_heading:
                rows += _folded(loose)
                if line.opens_round and (told := summary(step)):
                    spans = tuple(span for sentence in told for span in (*sentence, Span(" ")))
                    rows.append(Row((step, -1), LogEntry("summary", spans)))
                rows.append(Row(key, line.lead))
            else:
                loose.append(Row(key, line.lead))
                continue
            loose = []
    return rows + _folded(loose[:-_FRESH]) + loose[-_FRESH:]


def _entry_of(line: StoryLine) -> LogEntry:
    lead = line.lead
    same = line.spans == lead.spans
    return LogEntry(line.icon, line.spans, lead.note if same else "", (), lead.badge, lead.importance)


def _folded(details: list[Row]) -> list[Row]:
    """Fold two or more rows of details into one row that counts them."""
    if len(details) < 2:
        return details
    edits = all(each.entry.importance is Importance.EDIT for each in details)
    title = f"{len(details)} {'edits' if edits else 'moves and other details'}"
    entry = LogEntry("edit" if edits else "move", (Span(title),))
    return [Row((details[0].key[0], -2), entry, folded=tuple(each.entry for each in details))]
