"""The GM's index to a line of steps: its rounds, its turns and its big moments."""

from collections.abc import Sequence
from dataclasses import dataclass

from battlemap.controller.controller import Controller
from battlemap.controller.store import as_damage
from battlemap.narration.log import Importance, LogEntry
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import Word
from battlemap.rules.core.views import Span

DAMAGED = LogEntry("warning", (Span("This step is damaged in the file"),))
_SET_UP = LogEntry("heading", (Span("The set-up"),), importance=Importance.ROUND)


class Rank(Word):
    ROUND = "round"
    TURN = "turn"
    MOMENT = "moment"


_RANKS = {
    Importance.ROUND: Rank.ROUND,
    Importance.PHASE: Rank.TURN,
    **{each: Rank.MOMENT for each in Importance if each.is_big},
}


@dataclass(frozen=True, slots=True)
class Mark:
    """A round, a turn or a big moment on the timeline."""

    position: int
    rank: Rank
    # A turn that began without a word has none.
    entry: LogEntry | None = None


class Timeline:
    """Finds the marks of a line of steps. Steps never change, so each is read once."""

    def __init__(self, controller: Controller) -> None:
        self._store = controller.store
        self._presenter = controller.presenter
        self._marks: dict[int, list[Mark]] = {}

    def marks(self, line: Sequence[int]) -> list[Mark]:
        for position, step in enumerate(line):
            if step not in self._marks:
                self._marks[step] = self._read(position, step)
        return [mark for step in line for mark in self._marks[step]]

    def _read(self, position: int, step: int) -> list[Mark]:
        if not position:
            return [Mark(0, Rank.ROUND, _SET_UP)]
        try:
            made = self._store.step_at(step)
            marked = any(self._presenter.importance(event) in _RANKS for event in made.events)
            with as_damage(f"step {step}"):
                lines = self._presenter.tell(made.events) if marked else ()
        except BadInput:
            return [Mark(position, Rank.MOMENT, DAMAGED)]
        marks = [Mark(position, _RANKS[e.importance], e) for e in lines if e.importance in _RANKS]
        ends_turn = made.order.get("do") in self._presenter.turn_enders
        if ends_turn and all(mark.rank is Rank.MOMENT for mark in marks):
            marks.append(Mark(position, Rank.TURN))
        return marks
