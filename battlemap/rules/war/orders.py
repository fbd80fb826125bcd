"""The orders of a war."""

from typing import Annotated, Literal

from pydantic import Field

from battlemap.rules.core.gm.battle_settings import HouseRulesOrder
from battlemap.rules.core.pictures import Picture
from battlemap.rules.core.schema import Line, Name, OneOrMore, Order, Prose, Schema, Whole
from battlemap.rules.core.sides import SideEntry
from battlemap.rules.grid.model.hero import HeroStatus
from battlemap.rules.war.specs import ArmyEntry, Count, Keys, Pace, PlaceEntry, Recruits
from battlemap.rules.war.state import MOST_DAYS_AT_ONCE, MOST_UNITS, HouseRules

Names = Annotated[tuple[Name, ...], OneOrMore, Field(max_length=MOST_UNITS)]
Counts = Annotated[tuple[Count, ...], Field(max_length=50)]
Percent = Annotated[Whole, Field(ge=0, le=100)]


class March(Order):
    """With no `to`, it halts at the next place."""

    do: Literal["march"] = "march"
    army: Name
    to: Name | None = None


class Advance(Order):
    do: Literal["advance"] = "advance"
    days: Annotated[Whole, Field(ge=1, le=MOST_DAYS_AT_ONCE)] = 1


class Joining(Order):
    at: Name
    # Armies a day away, which come as reserves.
    reserves: Names = ()


class Fight(Joining):
    do: Literal["fight"] = "fight"


class Settle(Joining):
    do: Literal["settle"] = "settle"


class Tell(Order):
    """Each is percent of the fit, by side. Those lost are dead, but for a tenth who will recover."""

    do: Literal["tell"] = "tell"
    at: Name
    winner: Name
    losses: dict[Name, Percent] = Field(default_factory=dict)
    captured: dict[Name, Percent] = Field(default_factory=dict)


class Withdraw(Order):
    do: Literal["withdraw"] = "withdraw"
    at: Name
    side: Name


class Toll(Schema):
    """What a battle did to a unit. Each count is by its kinds of creature, in their order."""

    recovering: Counts = ()
    dead: Counts = ()
    captive: Counts = ()
    felled: Count = 0
    # What has changed on its cards.
    grid: Keys = Field(default_factory=dict)
    locations: Keys = Field(default_factory=dict)


class HeroToll(Schema):
    status: HeroStatus = HeroStatus.FIGHTING
    worn: Keys = Field(default_factory=dict)
    felled: Count = 0
    deeds: Prose = ""


class Result(Order):
    """How a battle that was fought has ended. `machines` has the hit points that each has left."""

    do: Literal["result"] = "result"
    at: Name
    winner: Name
    units: dict[Name, Toll] = Field(default_factory=dict)
    heroes: dict[Name, HeroToll] = Field(default_factory=dict)
    machines: dict[Name, Count] = Field(default_factory=dict)
    abandoned: Names = ()


class AddArmy(Order):
    do: Literal["add-army"] = "add-army"
    army: ArmyEntry


class EditArmy(Order):
    """Whatever is left out stays as it is. A `pace` of none is the usual one again."""

    do: Literal["edit"] = "edit"
    army: Name
    name: Name | None = None
    side: Name | None = None
    at: Name | None = None
    secret: bool | None = None
    pace: Pace | None = None


class RemoveArmy(Order):
    do: Literal["remove-army"] = "remove-army"
    army: Name


class Raise(Order, Recruits):
    do: Literal["raise"] = "raise"
    army: Name


class MergeArmies(Order):
    """The first takes in the others."""

    do: Literal["merge"] = "merge"
    armies: Names


class SplitArmy(Order):
    """These units, machines and heroes leave, as a new army."""

    do: Literal["split"] = "split"
    army: Name
    members: Names
    name: Name | None = None


class Transfer(Order):
    do: Literal["transfer"] = "transfer"
    members: Names
    army: Name


class MergeUnits(Order):
    """The first takes in the others."""

    do: Literal["merge-units"] = "merge-units"
    members: Names


class SwapCommanders(Order):
    do: Literal["swap-commanders"] = "swap-commanders"
    members: Annotated[tuple[Name, ...], Field(min_length=2, max_length=2)]


class EditUnit(Order):
    """Whatever is left out stays as it is. `recovering` and `dead` move heads to or from the fit."""

    do: Literal["edit-unit"] = "edit-unit"
    member: Name
    name: Name | None = None
    player: Line | None = None
    commander: Line | None = None
    type: Name | None = None
    spirit: Literal[-1, 0, 1] | None = None
    recruits: Count = 0
    recovering: Count | None = None
    dead: Count | None = None


class Free(Order):
    """The captives of these units, or these heroes, come back."""

    do: Literal["free"] = "free"
    members: Names


class Disband(Order):
    do: Literal["disband"] = "disband"
    members: Names


class SetPlace(Order):
    """Adds a place, or changes the one with that id."""

    do: Literal["place"] = "place"
    place: PlaceEntry


class RemovePlace(Order):
    do: Literal["remove-place"] = "remove-place"
    at: Name


class SetRoad(Order):
    """0 days takes the road away."""

    do: Literal["road"] = "road"
    between: tuple[Name, Name]
    days: Annotated[Whole, Field(ge=0, le=365)] = 1


class AddSide(Order):
    do: Literal["add-side"] = "add-side"
    side: SideEntry


class EditMap(Order):
    do: Literal["map"] = "map"
    image: Picture | None = None


class SetHouseRules(HouseRulesOrder):
    rules: HouseRules
