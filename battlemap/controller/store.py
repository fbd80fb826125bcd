"""What the controller needs from wherever a battle is kept."""

from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from typing import Any, Protocol

from battlemap.controller.systems import presenter_for
from battlemap.narration.log import LogEntry
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.events import Event
from battlemap.rules.core.questions import Answer
from battlemap.rules.core.system import Json, RuleSystem
from battlemap.rules.core.views import Audience

# A part of the map: its left, top, width and height.
Framing = tuple[float, float, float, float]
# What reading stored data that makes no sense can raise.
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


@dataclass(frozen=True, slots=True)
class Pending:
    """An order that is waiting for an answer, and the answers so far."""

    order: Json
    answers: tuple[Answer, ...]


@dataclass(frozen=True, slots=True)
class Head:
    """Where play stands, and the settings saved with it. Redo leads from `cursor` towards `tip`."""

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


@dataclass(frozen=True, slots=True)
class Step:
    """One order, and the events that came of it. Its lines are worded from those each time they are read."""

    order: Json
    events: tuple[Event, ...]


class Store(Protocol):
    """Keeps a battle's steps, which form a tree. Step 0 is its root, the set-up."""

    system: RuleSystem[Any]
    head: Head
    # What was found to be damaged on opening, in a battle that opened all the same.
    damage: str | None

    @property
    def parents(self) -> Mapping[int, int]: ...

    def state_at(self, step: int) -> Any: ...

    def step_at(self, step: int) -> Step: ...

    def inner(self, key: str) -> "Store | None":
        """Return the battle that is held within this one under that key, if there is one."""

    def begin_inner(self, key: str, system: RuleSystem[Any], state: Any, seed: int) -> "InnerStore":
        """Start a new battle within this one. It is written with its first save."""

    def add(self, parent: int, state: Any, made: Step) -> int:
        """Record a step, and return its id. It reaches the disk with the next `save`."""

    def save(self, head: Head) -> None:
        """Write the new steps and the head as one, or raise SaveFailed."""


class InnerStore(Store, Protocol):
    def saved_at_the_end(self) -> AbstractContextManager[None]:
        """Put off writing the steps that are made within this, until the first save after it."""


def line_to(store: Store, step: int) -> list[int]:
    """Return the steps from the set-up to this one."""
    line = [step]
    while line[-1]:
        line.append(store.parents[line[-1]])
    return line[::-1]


@contextmanager
def as_damage(place: str) -> Iterator[None]:
    """Turn an error in reading or wording stored data into a `BadInput` that says `place` is damaged."""
    try:
        yield
    except BadInput:
        raise
    except UNREADABLE as error:
        raise BadInput(f"is damaged ({place} cannot be read)") from error


def lines_of(store: Store, step: int) -> tuple[LogEntry, ...]:
    """Return a stored step's lines in the GM's log."""
    with as_damage(f"step {step}"):
        return presenter_for(store.system.mode).tell(store.step_at(step).events)
