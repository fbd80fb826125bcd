"""A war as a scenario or an order describes it."""

from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from battlemap.rules.armies.fields.extent import Extent
from battlemap.rules.armies.wish import FieldKind
from battlemap.rules.core.schema import Line, Name, Prose, Schema, Whole
from battlemap.rules.core.sides import MOST_SIDES, Alliances, SideEntry
from battlemap.rules.core.story.specs import WithBeats
from battlemap.rules.grid.scenario.creature_specs import CreatureEntry
from battlemap.rules.grid.scenario.hero_specs import HeroEntry
from battlemap.rules.grid.scenario.machine_specs import MachineEntry
from battlemap.rules.grid.scenario.unit_specs import GridCard, SquareEntry
from battlemap.rules.locations.model.region import Landmark
from battlemap.rules.locations.orders import Coordinate
from battlemap.rules.locations.scenario.reading import MapEntry
from battlemap.rules.locations.scenario.unit_specs import LocationCard
from battlemap.rules.war.state import MOST_ARMIES, MOST_PLACES, MOST_ROADS, MOST_UNITS, Fought, HouseRules

Count = Annotated[Whole, Field(ge=0, le=1_000_000)]
Days = Annotated[Whole, Field(ge=1, le=365)]
Pace = Annotated[float, Field(ge=0.1, le=10), BeforeValidator(lambda v: 0.5 if v in ("1/2", "½") else v)]
Keys = dict[str, Any]
Troops = Annotated[str, Field(max_length=4000)]


class PlaceEntry(Schema):
    """A place. In an order, whatever is left out stays as it is."""

    id: Name
    name: Name | None = None
    position: tuple[Coordinate, Coordinate] | None = None
    holder: Line | None = None
    # Who the players think holds it, where a secret army has taken it. Blank is nobody.
    known_holder: Line | None = None
    field: FieldKind | None = None
    # A scenario of either mode, whose ground is used. A file may also give it as the `field`.
    ground: Keys | None = None
    mode: Fought | None = None
    icon: Landmark | None = None
    extent: Extent | None = None

    @classmethod
    def tidy(cls, data: dict[str, Any]) -> dict[str, Any]:
        data = super().tidy(data)
        if isinstance(data.get("field"), dict):
            return data | {"field": None, "ground": data["field"]}
        return data


class RoadEntry(Schema):
    between: tuple[Name, Name]
    days: Days = 1


class RecordEntry(Schema):
    battles: Count = 0
    lost: Count = 0
    felled: Count = 0
    deeds: Annotated[tuple[Prose, ...], Field(max_length=500)] = ()


class HeadsEntry(CreatureEntry):
    """One kind of creature in a unit. Its `count` is of the fit."""

    count: Count = 0
    recovering: Count = 0
    # The days for which the recovering have rested.
    rested: Annotated[Whole, Field(ge=0, le=365)] = 0
    dead: Count = 0
    captive: Count = 0
    disbanded: Count = 0


class UnitEntry(Schema):
    id: Name | None = None
    name: Name
    creatures: Annotated[tuple[HeadsEntry, ...], Field(min_length=1, max_length=50)]
    grid: GridCard = Field(default_factory=GridCard)
    locations: LocationCard = Field(default_factory=LocationCard)
    player: Line = ""
    # The heads that the `br` on its grid card is for, if not its fit, and the scale that it was typed at.
    br_heads: Annotated[Count, Field(ge=1)] | None = None
    br_scale: Annotated[Whole, Field(ge=1, le=1000)] = 1
    spirit: Literal[-1, 0, 1] = 0
    record: RecordEntry = Field(default_factory=RecordEntry)


class ArmyMachine(MachineEntry):
    """A machine with an army, which needs no id and no place."""

    id: Name = ""
    at: SquareEntry | None = (0, 0)


class ArmyHero(HeroEntry):
    """A hero with an army, who needs only a name."""

    id: Name = ""
    # A marker is only shown on a grid, and is played at the table.
    marker: bool = False
    secret: bool = False
    record: RecordEntry = Field(default_factory=RecordEntry)


class Recruits(Schema):
    troops: Troops = ""
    units: Annotated[tuple[UnitEntry, ...], Field(max_length=MOST_UNITS)] = ()
    machines: Annotated[tuple[ArmyMachine, ...], Field(max_length=200)] = ()
    heroes: Annotated[tuple[ArmyHero, ...], Field(max_length=200)] = ()


class ArmyEntry(Recruits):
    id: Name
    name: Name | None = None
    side: Name
    at: Name
    secret: bool = False
    # It is secret even from the players of its own side.
    surprise: bool = False
    pace: Pace | None = None
    # Where it is marching to.
    to: Name | None = None
    # If it is on a road from `at`: the road's other end, and the share of it that lies behind the army.
    towards: Name | None = None
    along: Annotated[Fraction, Field(ge=0, le=1)] = Fraction()


class EveryBattle(Schema):
    grid: Keys = Field(default_factory=dict)
    locations: Keys = Field(default_factory=dict)


class WarScenario(WithBeats):
    mode: str = "war"
    name: Name = "A war"
    description: Prose = ""
    sides: Annotated[tuple[SideEntry, ...], Field(max_length=MOST_SIDES)] = ()
    alliances: Alliances = ()
    places: Annotated[tuple[PlaceEntry, ...], Field(max_length=MOST_PLACES)] = ()
    roads: Annotated[tuple[RoadEntry, ...], Field(max_length=MOST_ROADS)] = ()
    armies: Annotated[tuple[ArmyEntry, ...], Field(max_length=MOST_ARMIES)] = ()
    map: MapEntry = Field(default_factory=MapEntry)
    house_rules: HouseRules = Field(default_factory=HouseRules)
    every_battle: EveryBattle = Field(default_factory=EveryBattle)
