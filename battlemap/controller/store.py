"""What the controller needs from wherever a battle is kept."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol

from battlemap.narration.log import LogEntry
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


@dataclass(frozen=True, slots=True)
class Said:
    """What a step was, and what it put in the log."""

    order: Json
    entries: tuple[LogEntry, ...]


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
