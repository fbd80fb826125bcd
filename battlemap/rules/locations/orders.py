"""Every order of a location battle: a unit's own, the Spotlight's, and the GM's."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from battlemap.rules.core.characters import Fate
from battlemap.rules.core.characters.sheets import CostEntries, Level
from battlemap.rules.core.gm.battle_settings import HouseRulesOrder
from battlemap.rules.core.modifiers import Edge
from battlemap.rules.core.schema import Line, Name, OneOrMore, Order, Whole
from battlemap.rules.locations.model.book import Face, Footing, Outcome, Small, Text
from battlemap.rules.locations.model.house_rules import HouseRules
from battlemap.rules.locations.model.region import FARTHEST, Landmark, Terrain
from battlemap.rules.locations.model.state import MOST_PCS, MOST_UNITS, Status, Test
from battlemap.rules.locations.scenario.unit_specs import (
    Advancements,
    PcEntry,
    StanceEntry,
    UnitEntry,
    UnitFigures,
)

Heroes = Annotated[tuple[Name, ...], OneOrMore, Field(max_length=MOST_PCS)]
Events = Annotated[tuple[Name, ...], OneOrMore, Field(max_length=200)]
Score = Annotated[Whole, Field(ge=0, le=1000)]
Coordinate = Annotated[Whole, Field(ge=-FARTHEST, le=FARTHEST)]


class UnitOrder(Order):
    unit: Name


class Aimed(UnitOrder):
    target: Name


class Shoot(Aimed):
    do: Literal["shoot"] = "shoot"


class Attack(Aimed):
    do: Literal["attack"] = "attack"


class Hasten(Aimed):
    do: Literal["hasten"] = "hasten"


class Engage(Aimed):
    do: Literal["engage"] = "engage"
    waive: bool = False


class Move(UnitOrder):
    do: Literal["move"] = "move"
    to: Name
    waive: bool = False


class Pass(Order):
    do: Literal["pass"] = "pass"
    side: Name


class Next(Order):
    do: Literal["next"] = "next"


class Confront(Order):
    do: Literal["confront"] = "confront"


class FromTable(Order):
    """An order for an entry that is picked by its number or its name, or else rolled."""

    number: Face | None = None
    name: Name | None = None

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if self.number and self.name:
            raise ValueError('give "number" or "name", not both')
        return self


class BeginEvent(FromTable):
    """Begins a Critical Event. `again` replaces the one being played, and `numbers` rolls its numbers."""

    do: Literal["event"] = "event"
    at: Name | None = None
    pcs: Heroes | None = None
    again: bool = False
    numbers: bool = False
    # It is the GM's alone until it is shown.
    vet: bool = False


class SuddenTwist(FromTable):
    do: Literal["twist"] = "twist"
    pc: Name | None = None


class Stage(Order):
    do: Literal["stage"] = "stage"
    at: Name | None = None
    pcs: Heroes | None = None
    draw: Annotated[Whole, Field(ge=0, le=MOST_PCS)] = 0
    words: Text | None = None
    note: Text | None = None


class Numbers(Order):
    do: Literal["numbers"] = "numbers"
    name: Name | None = None


class Tally(Order):
    do: Literal["tally"] = "tally"
    success: bool
    pc: Name | None = None


class RecordOutcome(Order):
    """Ends the event being played. `tolls` rolls the PCs' dice at once."""

    do: Literal["outcome"] = "outcome"
    won: bool
    bonus: bool = False
    declined: bool = False
    tolls: bool = False
    note: Line = ""

    @model_validator(mode="after")
    def _agrees(self) -> Self:
        if self.won and self.declined:
            raise ValueError("an event that is declined is not won")
        return self

    @property
    def outcome(self) -> Outcome:
        if self.won:
            return Outcome.DEFIANCE if self.bonus else Outcome.WON
        return Outcome.DECLINED if self.declined else Outcome.LOST


class RollTolls(Order):
    do: Literal["tolls"] = "tolls"


class Reroll(Order):
    do: Literal["reroll"] = "reroll"
    pc: Name | None = None


class PlanEvents(Order):
    do: Literal["plan-events"] = "plan-events"
    queue: Events | None = None
    struck: Events | None = None


class Imperil(Order):
    do: Literal["peril"] = "peril"
    name: Name
    pcs: Annotated[Heroes, Field(min_length=1)]


class AddHero(Order):
    do: Literal["add-pc"] = "add-pc"
    pc: PcEntry


class EditHero(Order):
    do: Literal["edit-pc"] = "edit-pc"
    pc: Name
    name: Name | None = None
    level: Level | None = None
    at: Name | None = None
    unit: Name | None = None
    fate: Fate | None = None
    player: Line | None = None
    # `cost` adds to their record of harm, and `harm` replaces it.
    cost: Line = ""
    harm: CostEntries | None = None


class RemoveHero(Order):
    do: Literal["remove-pc"] = "remove-pc"
    pc: Name


class Ruling(Order):
    """The GM's word on one unit or several."""

    units: Annotated[tuple[Name, ...], OneOrMore, Field(min_length=1, max_length=MOST_UNITS)]
    why: Line = Field(default="", title="Cause", description="For the log.", examples=["Fireball"])


class MoraleCheck(Ruling):
    do: Literal["morale-check"] = "morale-check"


class Break(Ruling):
    do: Literal["break"] = "break"


class Rally(Ruling):
    do: Literal["rally"] = "rally"


class Destroy(Ruling):
    do: Literal["destroy"] = "destroy"
    save: bool = Field(default=True, title="Its Armour may save it")


class Separate(Ruling):
    do: Literal["separate"] = "separate"


class Modify(Ruling):
    do: Literal["modify"] = "modify"
    name: Name = Field(examples=["Blessed"])
    test: Test = Field(title="On its")
    amount: Small = Field(default=0, title="Add")
    edge: Edge = Field(default=Edge.NONE, title="And give")
    turns: Annotated[Whole, Field(ge=1, le=1000)] | None = Field(default=None, title="For turns")


class Lift(Ruling):
    do: Literal["lift"] = "lift"
    name: Name


class Remove(Ruling):
    do: Literal["remove"] = "remove"


class Advance(Ruling):
    do: Literal["advance"] = "advance"


class RollSurvivors(Order):
    do: Literal["survivors"] = "survivors"


class Edit(UnitOrder, UnitFigures):
    """Changes a unit. A new type brings its own figures, but for those that are given too."""

    do: Literal["edit"] = "edit"
    type: Name | None = None
    side: Name | None = None
    status: Status | None = None
    own_footing: Footing | None = Field(default=None, title="Its own footing")
    spent: Advancements | None = None
    stance: StanceEntry | None = None


class Place(UnitOrder):
    """Puts a unit somewhere, with no checks. `place` is in the line-up, from 1; `engage` is an enemy."""

    do: Literal["place"] = "place"
    to: Name | None = None
    place: Annotated[Whole, Field(ge=1)] | None = None
    engage: Name | None = None


class Reinforce(Order):
    do: Literal["reinforce"] = "reinforce"
    unit: UnitEntry


class EditLocation(Order):
    do: Literal["location"] = "location"
    at: Name
    name: Name | None = None
    terrain: Terrain | None = None
    cover: bool | None = Field(default=None, title="It gives cover: −1 on shots into it")
    icon: Landmark | None = Field(default=None, title="Drawn as")
    position: tuple[Coordinate, Coordinate] | None = None
    # The terrain of its routes, by the location at the other end.
    routes: dict[Name, Terrain] = Field(default_factory=dict)


class Points(Order):
    do: Literal["points"] = "points"
    event_points: Score | None = Field(default=None, title="Event Points")
    victory_points: Score | None = Field(default=None, title="Victory Points")


class SetHouseRules(HouseRulesOrder):
    rules: HouseRules
