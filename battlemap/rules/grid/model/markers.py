"""Hazards and markers: what lies on the field besides units and machines."""

from dataclasses import dataclass

from battlemap.rules.core.names import Word
from battlemap.rules.grid.definitions.vocabulary import Circumstance
from battlemap.rules.grid.model.geometry import Box, Square

MOST_MARKERS = 500


@dataclass(frozen=True, slots=True)
class Hazard:
    """Squares, such as spikes, that hurt whoever enters them and meets the conditions."""

    name: str
    box: Box
    amount: str
    only_if: tuple[Circumstance, ...]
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
