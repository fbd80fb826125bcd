"""A war on one day: its map, its armies and the battles so far."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import Annotated

from pydantic import Field

from battlemap.rules.armies.wish import FieldKind
from battlemap.rules.core.events import Who
from battlemap.rules.core.names import Word
from battlemap.rules.core.pictures import Frame, Image
from battlemap.rules.core.schema import Schema, Whole
from battlemap.rules.core.sides import Side
from battlemap.rules.core.story.model import Plot, Story
from battlemap.rules.core.system import Json
from battlemap.rules.locations.model.region import Landmark, Position
from battlemap.rules.war.roster import Engine, Hero, Unit, total

MOST_PLACES, MOST_ROADS, MOST_ARMIES, MOST_UNITS, MOST_BATTLES = 200, 1000, 200, 5000, 500
LAST_DAY, MOST_DAYS_AT_ONCE = 10_000, 365


class HouseRules(Schema):
    recovery_days: Annotated[Whole, Field(ge=1, le=365)] = Field(
        7, title="Days to recover", description="How long the hurt must rest in a place of their side's."
    )
    morale_days: Annotated[Whole, Field(ge=0, le=365)] = Field(
        14, title="Days that morale lasts", description="For how long a victory or a defeat changes morale."
    )


class Fought(Word):
    """The rules by which a place's battles are played."""

    GRID = "grid"
    LOCATIONS = "locations"


@dataclass(frozen=True, slots=True)
class Place:
    id: str
    name: str
    position: Position
    holder: str | None = None
    # Who holds it as far as anybody knows. It differs while a secret army has taken it.
    known_holder: str | None = None
    field: FieldKind = FieldKind.PLAIN
    mode: Fought = Fought.GRID
    # The GM's own ground in place of a generated field, as stowed JSON.
    ground: str = ""
    icon: Landmark = Landmark.BANNER

    @property
    def who(self) -> Who:
        return Who(self.id, self.name)


@dataclass(frozen=True, slots=True)
class Road:
    between: tuple[str, str]
    days: int


@dataclass(frozen=True, slots=True)
class Army:
    id: str
    name: str
    side: str
    # None on a road, which leads from `behind` to the first place of its `way`.
    at: str | None
    behind: str | None = None
    way: tuple[str, ...] = ()
    # The share of that road that it has marched.
    along: Fraction = Fraction()
    secret: bool = False
    own_pace: Fraction | None = None
    units: tuple[Unit, ...] = ()
    engines: tuple[Engine, ...] = ()
    heroes: tuple[Hero, ...] = ()

    def count(self, which: str) -> int:
        return total(self.units, which)

    @property
    def on_field(self) -> bool:
        """Whether it can meet an enemy, and hold a place."""
        return any(each.fit for unit in self.units for each in unit.heads)

    @property
    def on_map(self) -> bool:
        """One that has nothing but its dead is only in the roster."""
        living = any(each.living for unit in self.units for each in unit.heads)
        return living or bool(self.heroes or self.engines) or not self.units

    @property
    def player(self) -> str:
        return ""

    @property
    def pace(self) -> Fraction:
        marching = [unit for unit in self.units if unit.count("fit")]
        mounted = bool(marching) and all(unit.mounted for unit in marching)
        return self.own_pace or (Fraction(1, 2) if self.engines else Fraction(2 if mounted else 1))

    def days_for(self, days: int) -> int:
        return ceil(days / self.pace)

    @property
    def who(self) -> Who:
        return Who(self.id, self.name, self.side, (self.side,) if self.secret else None)


class Way(Word):
    """How a battle is decided."""

    FOUGHT = "fought"
    SETTLED = "settled"
    TOLD = "told"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True, slots=True)
class Battle:
    id: str
    name: str
    at: str
    day: int
    # In a location battle, the first is the party's.
    sides: tuple[str, str]
    armies: tuple[str, ...]
    way: Way
    # Blank for one that was only told of. It is stowed JSON.
    scenario: str = ""
    seed: int = 0
    # None while it is still being fought.
    winner: str | None = None

    @property
    def key(self) -> str:
        """One that is fought again after an undo has another seed, so the first stays in the file."""
        return f"{self.id}/{self.seed}"


@dataclass(frozen=True)
class War:
    name: str
    sides: dict[str, Side]
    description: str = ""
    # 0 before the start.
    day: int = 0
    places: dict[str, Place] = field(default_factory=dict)
    roads: tuple[Road, ...] = ()
    armies: dict[str, Army] = field(default_factory=dict)
    battles: dict[str, Battle] = field(default_factory=dict)
    # By kind of creature, all that were ever raised.
    raised: dict[str, int] = field(default_factory=dict)
    house_rules: HouseRules = field(default_factory=HouseRules)
    # By mode, the keys that each battle's scenario is given, such as its house rules and homebrew.
    every_battle: Json = field(default_factory=dict)
    image: Image | None = field(default=None, metadata={"bulky": True})
    frame: Frame | None = None
    # Those that stowed JSON names, by their keys.
    pictures: dict[str, Image] = field(default_factory=dict, metadata={"bulky": True})
    story: Story = field(default_factory=Story, metadata={"bulky": True})
    plot: Plot = field(default_factory=Plot)

    @property
    def units(self) -> dict[str, Army]:
        """What the window selects and the players may not see: in a war, the armies."""
        return self.armies

    everyone = units

    @cached_property
    def days_between(self) -> dict[tuple[str, str], int]:
        return {pair: road.days for road in self.roads for pair in (road.between, road.between[::-1])}

    def armies_at(self, place: str) -> list[Army]:
        return [army for army in self.armies.values() if army.at == place and army.on_field]

    @cached_property
    def sides_at(self) -> dict[str, list[str]]:
        """Of each place that has an army."""
        found: dict[str, dict[str, None]] = {}
        for army in self.armies.values():
            if army.at and army.on_field:
                found.setdefault(army.at, {})[army.side] = None
        return {place: list(sides) for place, sides in found.items()}

    @property
    def meetings(self) -> list[str]:
        return [key for key in self.places if len(self.sides_at.get(key, ())) > 1]

    def unfinished(self, place: str) -> Battle | None:
        return next((each for each in self.battles.values() if each.at == place and not each.winner), None)
