"""A hero: a player's character, or a champion of the GM's."""

from dataclasses import dataclass

from battlemap.rules.core.names import Word
from battlemap.rules.grid.definitions.uses import Held
from battlemap.rules.grid.model.geometry import HALF, Box, Square, box_around
from battlemap.rules.grid.model.unit_card import Commander

MOST_HEROES = 100


class HeroStatus(Word):
    FIGHTING = "fighting"
    DOWN = "down"
    CAPTURED = "captured"
    DEAD = "dead"


@dataclass(frozen=True, slots=True)
class Hero:
    """While they ride with a unit, their place and side are its own: see `GridTable.hero`."""

    id: str
    name: str
    side: str
    at: Square
    unit: str | None = None
    leads: bool = False
    # The unit's own commander, who takes over when the hero leaves.
    deputy: Commander | None = None
    player: str = ""
    # Their class.
    calling: str = ""
    level: int = 1
    charisma: int = 0
    strength: int = 0
    initiative: int = 0
    speed: int = 30
    spell_dc: int = 13
    # From the first level up: those that are left, and all that they have after a rest.
    slots: tuple[int, ...] = ()
    full_slots: tuple[int, ...] = ()
    spells: tuple[str, ...] = ()
    abilities: tuple[Held, ...] = ()
    damage: int = 7
    # None if the player keeps count.
    hp: int | None = None
    full_hp: int | None = None
    range: int = 0
    icon: str = ""
    portrait: str = ""
    notes: str = ""
    status: HeroStatus = HeroStatus.FIGHTING
    reserve: bool = False
    arrives: int | None = None
    last_round: int = 0

    @property
    def short_name(self) -> str:
        return self.name

    @property
    def fighting(self) -> bool:
        return self.status is HeroStatus.FIGHTING

    @property
    def in_the_battle(self) -> bool:
        return self.status in (HeroStatus.FIGHTING, HeroStatus.DOWN) and not self.reserve

    @property
    def on_field(self) -> bool:
        """Whether they take a turn of their own."""
        return self.fighting and not self.unit and not self.reserve

    @property
    def box(self) -> Box:
        """The squares that their ranges are measured from."""
        return box_around(self.at, HALF if self.unit else 0)

    @property
    def proficiency(self) -> int:
        return 2 + (self.level - 1) // 4

    @property
    def as_commander(self) -> Commander:
        return Commander(
            self.name, self.charisma, self.strength, False, self.abilities, bool(self.player), self.id
        )
