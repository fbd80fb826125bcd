"""Markers: people and places on the field that no rule acts on."""

from dataclasses import dataclass

from battlemap.rules.core.names import Word
from battlemap.rules.grid.model.geometry import Square

MOST_MARKERS = 500


class MarkerKind(Word):
    PC = "pc"
    NOTABLE = "notable"
    AREA = "area"


@dataclass(frozen=True, slots=True)
class Marker:
    """A token that blocks nothing. One that rides with a `unit` is wherever that is."""

    id: str
    name: str
    kind: MarkerKind
    at: Square
    unit: str | None = None
    radius: int = 0
    secret: bool = False
