"""What the controller needs from wherever a battle is kept."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

from battlemap.narration.log import LogEntry
from battlemap.narration.players import Share
from battlemap.narration.told import told
from battlemap.rules.core.events import Event
from battlemap.rules.core.questions import Answer
from battlemap.rules.core.system import Json, RuleSystem
from battlemap.rules.core.views import Audience

# A part of the map: its left, top, width and height.
Framing = tuple[float, float, float, float]


class SaveFailed(Exception):
    """The battle could not be written. It is still whole in memory."""


@dataclass(frozen=True, slots=True)
class Pending:
    """An order that is waiting for an answer, and the answers so far."""

    order: Json
    answers: tuple[Answer, ...]


@dataclass(frozen=True, slots=True)
class Head:
    """Where play stands. Redo leads from `cursor` towards `tip`."""

    cursor: int
    tip: int
    seed: int
    thrown: int = 0
    pending: Pending | None = None
    audience: Audience = field(default_factory=Audience)
    # Where the players' camera is locked, so that miniatures still stand on their squares next week.
    framing: Framing | None = None


@dataclass(frozen=True, init=False)
class Said:
    """What a step was, and what happened in it. Its lines of the log are worded when they are first read."""

    order: Json
    events: tuple[Event, ...]

    def __init__(
        self,
        order: Json,
        entries: Sequence[LogEntry] = (),
        *,
        events: Sequence[Event] = (),
        tell: Callable[[Sequence[Event]], tuple[LogEntry, ...]] | None = None,
    ) -> None:
        """Give `events` and the presenter's `tell`, or else finished `entries`, which only the GM reads."""
        given = (e for line in entries for e in line.events or [told(line, line.importance, Share.NOTHING)])
        vars(self).update(order=order, events=(*events, *given), _tell=tell or (lambda _: tuple(entries)))

    @cached_property
    def entries(self) -> tuple[LogEntry, ...]:
        lines: tuple[LogEntry, ...] = vars(self)["_tell"](self.events)
        return lines


class Store(Protocol):
    """Steps form a tree. Step 0 is its root, the set-up."""

    system: RuleSystem[Any]
    head: Head

    @property
    def parents(self) -> Mapping[int, int]: ...

    def state_at(self, step: int) -> Any: ...

    def said_at(self, step: int) -> Said: ...

    def add(self, parent: int, state: Any, said: Said) -> int:
        """Record a step, and return its id. It reaches the disk with the next `save`."""

    def save(self, head: Head) -> None:
        """Write the new steps and the head as one, or raise SaveFailed."""
