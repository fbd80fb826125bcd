"""A war as a scenario or an order describes it."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from battlemap.rules.armies.wish import FieldKind
from battlemap.rules.core.pictures import Frame, Picture
from battlemap.rules.core.schema import Line, Name, Prose, Schema, Whole
from battlemap.rules.core.sides import MOST_SIDES, SideEntry
from battlemap.rules.core.story.specs import WithBeats
from battlemap.rules.locations.model.region import FARTHEST, Landmark
from battlemap.rules.war.state import MOST_ARMIES, MOST_PLACES, MOST_ROADS, Fought, HouseRules

Count = Annotated[Whole, Field(ge=0, le=1_000_000)]
Days = Annotated[Whole, Field(ge=1, le=365)]
Pace = Annotated[float, Field(ge=0.1, le=10), BeforeValidator(lambda v: 0.5 if v in ("1/2", "½") else v)]
_Far = Annotated[Whole, Field(ge=-FARTHEST, le=FARTHEST)]
Keys = dict[str, Any]
Cards = Annotated[tuple[Keys, ...], Field(max_length=200)]
Troops = Annotated[str, Field(max_length=4000)]


class PlaceEntry(Schema):
    """In an order, whatever is left out stays as it is."""

    id: Name
    name: Name | None = None
    position: tuple[_Far, _Far] | None = None
    holder: Line | None = None
    field: FieldKind | None = None
    # A scenario of either mode, whose ground is used. A file may also give it as the `field`.
    ground: Keys | None = None
    mode: Fought | None = None
    icon: Landmark | None = None

    @classmethod
    def tidy(cls, data: dict[str, Any]) -> dict[str, Any]:
        data = super().tidy(data)
        return (
            data | {"field": None, "ground": data["field"]} if isinstance(data.get("field"), dict) else data
        )


class RoadEntry(Schema):
    between: tuple[Name, Name]
    days: Days = 1


class RecordEntry(Schema):
    battles: Count = 0
    lost: Count = 0
    felled: Count = 0
    deeds: Annotated[tuple[Prose, ...], Field(max_length=500)] = ()


class UnitEntry(Schema):
    """Each creature may have `recovering`, `dead` and `captive` beside its `count`, which is of the fit."""

    id: Name | None = None
    name: Name
    creatures: Annotated[tuple[Keys, ...], Field(min_length=1, max_length=50)]
    grid: Keys = Field(default_factory=dict)
    locations: Keys = Field(default_factory=dict)
    player: Line = ""
    spirit: Literal[-1, 0, 1] = 0
    record: RecordEntry = Field(default_factory=RecordEntry)


class Recruits(Schema):
    troops: Troops = ""
    units: Annotated[tuple[UnitEntry, ...], Field(max_length=600)] = ()
    machines: Cards = ()
    heroes: Cards = ()


class ArmyEntry(Recruits):
    id: Name
    name: Name | None = None
    side: Name
    at: Name
    secret: bool = False
    pace: Pace | None = None
    # Where it is marching to.
    to: Name | None = None


class MapEntry(Schema):
    image: Picture | None = None
    frame: Frame | None = None


class EveryBattle(Schema):
    grid: Keys = Field(default_factory=dict)
    locations: Keys = Field(default_factory=dict)


class WarScenario(WithBeats):
    mode: str = "war"
    name: Name = "A war"
    description: Prose = ""
    sides: Annotated[tuple[SideEntry, ...], Field(max_length=MOST_SIDES)] = ()
    places: Annotated[tuple[PlaceEntry, ...], Field(max_length=MOST_PLACES)] = ()
    roads: Annotated[tuple[RoadEntry, ...], Field(max_length=MOST_ROADS)] = ()
    armies: Annotated[tuple[ArmyEntry, ...], Field(max_length=MOST_ARMIES)] = ()
    map: MapEntry = Field(default_factory=MapEntry)
    house_rules: HouseRules = Field(default_factory=HouseRules)
    every_battle: EveryBattle = Field(default_factory=EveryBattle)
