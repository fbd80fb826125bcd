"""A battle's objective, which is another way for one side to win."""

from dataclasses import dataclass

from battlemap.rules.core.names import Word
from battlemap.rules.grid.model.geometry import Box


class Aim(Word):
    HOLD = "hold"
    TAKE = "take"
    DESTROY = "destroy"


@dataclass(frozen=True, slots=True)
class Objective:
    """Another way for `side` to win: last until `round` ends, end a round alone in `area`, or fell `unit`."""

    kind: Aim
    side: str
    round: int | None = None
    area: Box | None = None
    unit: str | None = None
    met: bool = False
