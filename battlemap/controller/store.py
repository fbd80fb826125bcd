"""What the controller needs from wherever a battle is kept."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, Self

from battlemap.narration.log import LogEntry
from battlemap.narration.presenter import Presenter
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
    # By its key, the latest part of each battle that is held within this one. The store fills it in.
    inner: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Said:
    """What a step was, and its lines in the GM's log."""

    order: Json
    entries: tuple[LogEntry, ...]

    @classmethod
    def of(cls, order: Json, events: Sequence[Event], presenter: Presenter[Any]) -> Self:
        said = cls(order, presenter.tell(events))
        vars(said)["_events"] = tuple(events)
        return said

    def events(self, presenter: Presenter[Any]) -> tuple[Event, ...]:
        """What happened in it. A step that a program made from lines alone is taken as format 1 held it."""
        events: tuple[Event, ...] = vars(self).get("_events") or presenter.events_of(self.entries)
        return events


class Store(Protocol):
    """Steps form a tree. Step 0 is its root, the set-up."""

    system: RuleSystem[Any]
    head: Head
    # What was found to be damaged on opening, in a battle that opened all the same.
    damage: str | None

    @property
    def parents(self) -> Mapping[int, int]: ...

    def state_at(self, step: int) -> Any: ...

    def said_at(self, step: int) -> Said: ...

    def inner(self, key: str) -> "Store | None":
        """The battle that is held within this one under that key, if it has been opened."""

    def add(self, parent: int, state: Any, said: Said) -> int:
        """Record a step, and return its id. It reaches the disk with the next `save`."""

    def save(self, head: Head) -> None:
        """Write the new steps and the head as one, or raise SaveFailed."""
