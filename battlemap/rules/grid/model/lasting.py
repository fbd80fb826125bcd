"""A spell that stays on the field."""

from dataclasses import dataclass

from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.model.areas import Area


@dataclass(frozen=True, slots=True)
class Lasting:
    """It ends in round `until`, as its caster's turn starts. One round its caster goes where they go."""

    spell: Spell
    area: Area
    caster: str
    side: str
    slot: int = 0
    dc: int = 0
    until: int = 0
    # The section of wall that it holds up.
    wall: str = ""

    @property
    def key(self) -> str:
        return f"{self.caster} {self.spell.id} {self.until} {self.area.centres}"
