"""What a battle holds besides units and machines: hazards, markers, an interlude and an objective."""

from dataclasses import dataclass

from battlemap.rules.core.names import Word
from battlemap.rules.grid.geometry import Box, Square
from battlemap.rules.grid.vocabulary import Condition

MOST_MARKERS = 500
INTERLUDE_ROUNDS = 10


@dataclass(frozen=True, slots=True)
class Hazard:
    """Squares, such as spikes, that hurt whoever enters them and meets the conditions."""

    name: str
    box: Box
    amount: str
    only_if: tuple[Condition, ...]
    laid_by: str


class MarkerKind(Word):
    PC = "pc"
    NOTABLE = "notable"
    AREA = "area"


@dataclass(frozen=True, slots=True)
class Marker:
    """It blocks nothing. One that rides with a `unit` is wherever that is."""

    id: str
    name: str
    kind: MarkerKind
    at: Square
    unit: str | None = None
    radius: int = 0
    secret: bool = False


@dataclass(frozen=True, slots=True)
class Interlude:
    """Ordinary combat, played at the table while the battle waits."""

    units: tuple[str, ...]
    round: int = 1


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
