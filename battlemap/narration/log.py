"""What a step said. Entries are stored as finished text, so a rule fix never rewrites them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from battlemap.rules.core.dice import Dice
from battlemap.rules.core.modifiers import Edge, Modifier
from battlemap.rules.core.questions import Faces, Roll


@dataclass(frozen=True, slots=True)
class Span:
    """A piece of an entry's title. One with a side is shown in that side's colour."""

    text: str
    side: str | None = None
    # It names something that only that side, and the GM, knew of at the time.
    secret: bool = False


@dataclass(frozen=True, slots=True)
class LogEntry:
    kind: str
    spans: tuple[Span, ...]
    note: str = ""
    workings: tuple[str, ...] = ()
    badge: str = ""

    @property
    def title(self) -> str:
        return "".join(span.text for span in self.spans)

    def lines(self) -> list[str]:
        head = f"{self.title}: {self.note}" if self.note else self.title
        return [head, *(f"  {line}" for line in self.workings)]


class Cue(NamedTuple):
    """Something for the map to animate. Cues are not stored."""

    kind: str
    unit: str
    target: str = ""
    path: tuple[tuple[int, int], ...] = ()
    text: str = ""


def _term(modifier: Modifier) -> str:
    return f" {'−' if modifier.amount < 0 else '+'} {abs(modifier.amount)} ({modifier.source})"


def terms(modifiers: Sequence[Modifier]) -> str:
    """Such as " + 2 (BR 12) − 1 (mud)"."""
    return "".join(_term(modifier) for modifier in modifiers if modifier.amount)


def _faces(faces: Faces) -> str:
    return ", ".join(map(str, faces))


def working(roll: Roll, faces: Faces, modifiers: Sequence[Modifier]) -> str:
    """Such as "17 = d20 (4, 15; advantage: spears against cavalry) + 2 (BR 12)"."""
    count = len(roll.dice)
    shown = [
        _faces(faces) if count in (1, len(faces)) else f"{_faces(faces[:count])} or {_faces(faces[count:])}"
    ]
    for edge in (Edge.ADVANTAGE, Edge.DISADVANTAGE):
        if sources := [modifier.source for modifier in modifiers if modifier.edge is edge]:
            shown.append(f"{edge}: {', '.join(sources)}")
    if len(shown) == 3:
        shown.append("they cancel")
    result = roll.total(faces) + sum(modifier.amount for modifier in modifiers)
    dice = f"d{roll.dice[0]}" if count == 1 else str(Dice(roll.dice))
    return f"{result} = {dice} ({'; '.join(shown)}){terms(modifiers)}".replace("-", "−", result < 0)


def pool_working(pool: Sequence[Modifier], faces: Faces) -> str:
    """Such as "5 = 1d4 (3; hit) + 1d4 (2; flank)"."""
    text, used = "", 0
    for part in pool:
        if part.dice:
            text += f" + {Dice(part.dice)} ({_faces(faces[used : used + len(part.dice)])}; {part.source})"
            used += len(part.dice)
        text += terms([part])
    result = max(0, sum(faces) + sum(part.amount for part in pool))
    return f"{result} = {text.removeprefix(' +').strip() or 0}"
