"""Every order of a location battle: a unit's own, the Spotlight's, and the GM's."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from battlemap.rules.core.characters import Fate
from battlemap.rules.core.characters.sheets import Sheet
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


class Shoot(Aimed, do="shoot"):
    pass


class Attack(Aimed, do="attack"):
    pass


class Hasten(Aimed, do="hasten"):
    pass


class Engage(Aimed, do="engage"):
    waive: bool = False


class Move(UnitOrder, do="move"):
    to: Name
    waive: bool = False


class Pass(Order, do="pass"):
    side: Name


class Next(Order, do="next"):
    pass


class Confront(Order, do="confront"):
    pass


class FromTable(Order):
    """An order for an entry that is picked by its number or its name, or else rolled."""

    number: Face | None = None
    name: Name | None = None

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if self.number and self.name:
            raise ValueError('give "number" or "name", not both')
        return self


class BeginEvent(FromTable, do="event"):
    """Begins a Critical Event. `again` replaces the one being played, and `numbers` rolls its numbers."""

    at: Name | None = None
    pcs: Heroes | None = None
    again: bool = False
    numbers: bool = False
    # It is the GM's alone until it is shown.
    vet: bool = False


class SuddenTwist(FromTable, do="twist"):
    pc: Name | None = None


class Stage(Order, do="stage"):
    at: Name | None = None
    pcs: Heroes | None = None
    draw: Annotated[Whole, Field(ge=0, le=MOST_PCS)] = 0
    words: Text | None = None
    note: Text | None = None


class Numbers(Order, do="numbers"):
    name: Name | None = None


class Tally(Order, do="tally"):
    success: bool
    pc: Name | None = None


class RecordOutcome(Order, do="outcome"):
    """Ends the event being played. `tolls` rolls the PCs' dice at once."""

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


class RollTolls(Order, do="tolls"):
    pass


class Reroll(Order, do="reroll"):
    pc: Name | None = None


class PlanEvents(Order, do="plan-events"):
    queue: Events | None = None
    struck: Events | None = None


class Imperil(Order, do="peril"):
    name: Name
    pcs: Annotated[Heroes, Field(min_length=1)]


class AddHero(Order, do="add-pc"):
    pc: PcEntry


class EditHero(Order, Sheet, do="edit-pc"):
    pc: Name
    at: Name | None = None
    unit: Name | None = None
    fate: Fate | None = None
    # It adds to their record of harm, where `harm` replaces it.
    cost: Line = ""


class RemoveHero(Order, do="remove-pc"):
    pc: Name


class Ruling(Order):
    """The GM's word on one unit or several."""

    units: Annotated[tuple[Name, ...], OneOrMore, Field(min_length=1, max_length=MOST_UNITS)]
    why: Line = Field(default="", title="Cause, as the players hear it", examples=["Fireball"])


class MoraleCheck(Ruling, do="morale-check"):
    pass


class Break(Ruling, do="break"):
    pass


class Rally(Ruling, do="rally"):
    pass


class Destroy(Ruling, do="destroy"):
    save: bool = Field(default=True, title="Its Armour may save it")


class Separate(Ruling, do="separate"):
    pass


class Modify(Ruling, do="modify"):
    name: Name = Field(title="Name, as the players see it", examples=["Blessed"])
    test: Test = Field(title="On its")
    amount: Small = Field(default=0, title="Add")
    edge: Edge = Field(default=Edge.NONE, title="And give")
    turns: Annotated[Whole, Field(ge=1, le=1000)] | None = Field(default=None, title="For turns")


class Lift(Ruling, do="lift"):
    name: Name


class Remove(Ruling, do="remove"):
    pass


class Advance(Ruling, do="advance"):
    pass


class RollSurvivors(Order, do="survivors"):
    pass


class Edit(UnitOrder, UnitFigures, do="edit"):
    """Changes a unit. A new type brings its own figures, but for those that are given too."""

    type: Name | None = None
    side: Name | None = None
    status: Status | None = None
    own_footing: Footing | None = Field(default=None, title="Its own footing")
    spent: Advancements | None = None
    stance: StanceEntry | None = None


class Place(UnitOrder, do="place"):
    """Puts a unit somewhere, with no checks. `place` is in the line-up, from 1; `engage` is an enemy."""

    to: Name | None = None
    place: Annotated[Whole, Field(ge=1)] | None = None
    engage: Name | None = None


class Reinforce(Order, do="reinforce"):
    unit: UnitEntry


class EditLocation(Order, do="location"):
    at: Name
    name: Name | None = None
    terrain: Terrain | None = None
    cover: bool | None = Field(default=None, title="It gives cover: −1 on shots into it")
    icon: Landmark | None = Field(default=None, title="Drawn as")
    position: tuple[Coordinate, Coordinate] | None = None
    # The terrain of its routes, by the location at the other end.
    routes: dict[Name, Terrain] = Field(default_factory=dict)


class Points(Order, do="points"):
    event_points: Score | None = Field(default=None, title="Event Points")
    victory_points: Score | None = Field(default=None, title="Victory Points")


class SetHouseRules(HouseRulesOrder):
    rules: HouseRules
