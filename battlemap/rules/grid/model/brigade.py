"""A brigade is the units of a side that bear one name. It changes no rule: only the autopilot heeds it."""

from dataclasses import dataclass

from battlemap.rules.core.names import Word
from battlemap.rules.grid.model.geometry import Square


class Task(Word):
    ADVANCE = "advance"
    ATTACK = "attack"
    HOLD = "hold"
    SCREEN = "screen"
    FALL_BACK = "fall-back"


@dataclass(frozen=True, slots=True)
class Brigade:
    """One unit's part in it. With no order, the autopilot does as it sees fit."""

    name: str
    order: Task | None = None
    # Where the order points, and the unit's own place in the formation there.
    to: Square | None = None
    post: Square | None = None
