"""War machines and wall sections."""

from dataclasses import dataclass

from battlemap.rules.core.names import Word
from battlemap.rules.grid.definitions.uses import Held
from battlemap.rules.grid.model.geometry import HALF, Box, Facing, Square, box_around, row_across

MOST_MACHINES = 2000


class Kind(Word):
    ENGINE = "engine"
    MACHINE = "machine"
    HYBRID = "hybrid"
    WALL = "wall"


class Build(Word):
    """What a machine is drawn as."""

    BALLISTA = "ballista"
    CATAPULT = "catapult"
    TREBUCHET = "trebuchet"
    RAM = "ram"
    TOWER = "tower"
    MANTLET = "mantlet"
    CAULDRON = "cauldron"
    PALISADE = "palisade"
    STONE = "stone"


USUAL_BUILD = {
    Kind.ENGINE: Build.TREBUCHET,
    Kind.MACHINE: Build.BALLISTA,
    Kind.HYBRID: Build.CATAPULT,
    Kind.WALL: Build.STONE,
}


@dataclass(frozen=True, slots=True)
class Machine:
    """A war machine or a section of wall.

    While a machine is manned, its place, facing and side are its guard unit's: see `GridTable.machine`.
    """

    id: str
    name: str
    kind: Kind
    look: Build
    at: Square
    ac: int
    hp: int
    full_hp: int
    facing: Facing = Facing.NORTH
    # Blank if it is nobody's.
    side: str = ""
    guard: str | None = None
    speed: int = 60
    space: int = 0
    # None if it cannot attack.
    range: int | None = None
    bonus: int = 0
    damage: str | None = None
    casualties: str = "1d4"
    large: bool = False
    flammable: bool = False
    height: int = 20
    gate: bool = False
    open: bool = False
    abilities: tuple[Held, ...] = ()
    # The round in which it last soaked a hit.
    soaked_in: int = -1
    notes: str = ""

    @property
    def short_name(self) -> str:
        return self.name

    @property
    def wall(self) -> bool:
        return self.kind is Kind.WALL

    @property
    def on_field(self) -> bool:
        return self.hp > 0

    @property
    def blocks(self) -> bool:
        return self.kind is Kind.WALL and self.hp > 0 and not self.open

    @property
    def box(self) -> Box:
        if self.kind is Kind.WALL:
            return row_across(self.at, self.facing)
        return box_around(self.at, HALF if self.guard else 1)

    @property
    def front(self) -> Box:
        """The squares along its front."""
        return row_across(self.at, self.facing, 1 if self.wall else HALF + 1)
