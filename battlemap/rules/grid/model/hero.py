"""A character on the grid: where they stand, their turn, and what they have used of their abilities."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Self

from battlemap.rules.core.characters import Character, Fate, Role
from battlemap.rules.grid.definitions.uses import Held
from battlemap.rules.grid.model.geometry import HALF, Box, Square, box_around

MOST_HEROES = 100
_WELL, _PRESENT = Fate.WELL, (Fate.WELL, Fate.DOWN)


@dataclass(frozen=True, kw_only=True)
class Hero(Character):
    """A character in a grid battle. Only one whose `role` is hero takes turns and does deeds.

    While they ride with a `unit`, their place and side are its own: see `GridTable.hero`. A commander has no
    place, and is found through `Unit.commander`. A marker has no side.
    """

    side: str = ""
    at: Square = (0, 0)
    unit: str | None = None
    # The unit that they have left in its present turn. If they led it, they do until that turn ends.
    home: str | None = None
    # Those of their abilities that are not fresh.
    uses: tuple[Held, ...] = ()
    reserve: bool = False
    arrives: int | None = None
    # The players have been told that this reserve is coming.
    announced: bool = False
    last_round: int = 0

    @property
    def short_name(self) -> str:
        return self.name

    @property
    def title(self) -> str:
        return self.name or "A common commander"

    @property
    def pc(self) -> bool:
        return bool(self.player)

    @property
    def status(self) -> str:
        return self.fate.status

    @property
    def fighting(self) -> bool:
        return self.fate is _WELL

    @property
    def lost(self) -> bool:
        """Whether they are dead, captured or left for dead."""
        return self.fate not in _PRESENT

    @property
    def in_the_battle(self) -> bool:
        return self.fate in _PRESENT and not self.reserve

    @property
    def on_field(self) -> bool:
        """Whether they take a turn of their own."""
        return self.fate is _WELL and not self.unit and not self.reserve

    @property
    def box(self) -> Box:
        """The squares that their ranges are measured from."""
        return box_around(self.at, HALF if self.unit else 0)

    @property
    def proficiency(self) -> int:
        return 2 + (self.level - 1) // 4

    @cached_property
    def held(self) -> tuple[Held, ...]:
        """Each of their abilities, with what is left of it."""
        used = {each.id: each for each in self.uses}
        return tuple(used.get(key) or Held(key) for key in self.abilities)

    def holding(self, held: Iterable[Held]) -> Self:
        """Return them with just these abilities, each as used as it is."""
        held = tuple(held)
        uses = tuple(each for each in held if each != Held(each.id))
        return replace(self, abilities=tuple(each.id for each in held), uses=uses)


# Leads each unit that has no commander of note, and is in no battle's `characters`.
COMMON_COMMANDER = Hero(id="", name="", role=Role.COMMANDER)


def commander_id(unit: str, taken: Container[str] = ()) -> str:
    """Return an id for a new commander of this unit."""
    ids = (f"commander-of-{unit}" + (f"-{number}" if number > 1 else "") for number in count(1))
    return next(key for key in ids if key not in taken)
