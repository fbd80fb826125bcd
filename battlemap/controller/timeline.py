"""The GM's index to a line of steps: its rounds, its turns and its big moments."""

from collections.abc import Sequence
from dataclasses import dataclass

from battlemap.controller.controller import Controller
from battlemap.narration.log import LogEntry, Span
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import Word

_DAMAGED = LogEntry("warning", (Span("This step is damaged in the file"),))


class Rank(Word):
    ROUND = "round"
    TURN = "turn"
    MOMENT = "moment"


@dataclass(frozen=True, slots=True)
class Mark:
    position: int
    rank: Rank
    # A turn that began without a word has none.
    entry: LogEntry | None = None


class Timeline:
    """Steps never change, so each is read once."""

    def __init__(self, controller: Controller) -> None:
        self._store = controller.store
        self._chronicle = controller.chronicle(players=False)
        self._marks: dict[int, list[Mark]] = {}

    def marks(self, line: Sequence[int]) -> list[Mark]:
        for position, step in enumerate(line):
            if step not in self._marks:
                self._marks[step] = self._read(position, step)
        return [mark for step in line for mark in self._marks[step]]

    def _read(self, position: int, step: int) -> list[Mark]:
        if not position:
            return [Mark(0, Rank.ROUND, LogEntry("heading", (Span("The set-up"),)))]
        try:
            said = self._store.said_at(step)
        except BadInput:
            return [Mark(position, Rank.MOMENT, _DAMAGED)]
        teller, marks = self._chronicle.teller, []
        for entry in said.entries:
            if entry.kind == "heading":
                rank = Rank.ROUND if self._chronicle.opens_chapter(entry) else Rank.TURN
                marks.append(Mark(position, rank, entry))
            elif teller.is_big(entry):
                marks.append(Mark(position, Rank.MOMENT, entry))
        if said.order.get("do") in teller.turn_enders and all(mark.rank is Rank.MOMENT for mark in marks):
            marks.append(Mark(position, Rank.TURN))
        return marks
