"""A battle's objective, which is another way for one side to win."""

from dataclasses import dataclass

from battlemap.rules.core.names import Word
from battlemap.rules.grid.model.geometry import Box, spot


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

    def text(self, side: str, quarry: str) -> str:
        """Given the names of its side and its unit."""
        where = f"the area from {spot(self.area[:2])} to {spot(self.area[2:])}" if self.area else "out"
        if self.kind is Aim.HOLD:
            return f"{side} must hold {where} until the end of round {self.round}"
        if self.kind is Aim.TAKE:
            return f"{side} must end a round alone in {where}"
        return f"{side} must destroy {quarry}"
