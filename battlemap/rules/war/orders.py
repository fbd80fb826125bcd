"""The orders of a war."""

from typing import Annotated, Literal

from pydantic import Field

from battlemap.rules.core.characters import Fate
from battlemap.rules.core.characters.sheets import Sheet, StatusEntry, Wounds
from battlemap.rules.core.gm.battle_settings import HouseRulesOrder
from battlemap.rules.core.pictures import Picture
from battlemap.rules.core.schema import Line, Name, OneOrMore, Order, Prose, Schema, Whole
from battlemap.rules.core.sides import Alliances, Roller, SideEntry
from battlemap.rules.grid.scenario.creature_specs import OwnCreature
from battlemap.rules.grid.scenario.unit_specs import GridCard
from battlemap.rules.locations.scenario.unit_specs import LocationCard
from battlemap.rules.war.specs import ArmyEntry, Count, Pace, PlaceEntry, Recruits
from battlemap.rules.war.state import MOST_DAYS_AT_ONCE, MOST_UNITS, HouseRules

Names = Annotated[tuple[Name, ...], OneOrMore, Field(max_length=MOST_UNITS)]
Counts = Annotated[tuple[Count, ...], Field(max_length=50)]
Percent = Annotated[Whole, Field(ge=0, le=100)]
Words = Annotated[Prose, Field(title="In your own words", examples=["They held the ford until dusk"])]


class March(Order, do="march"):
    """Sends an army to a place. With no `to`, it halts at the next one."""

    army: Name
    to: Name | None = None


class Advance(Order, do="advance"):
    days: Annotated[Whole, Field(ge=1, le=MOST_DAYS_AT_ONCE)] = 1


class Joining(Order):
    at: Name
    # Armies a day away, which come as reserves.
    reserves: Names = ()
    # The players know that they are coming.
    announced: bool = False


class Fight(Joining, do="fight"):
    pass


class Settle(Joining, do="settle"):
    pass


class Tell(Order, do="tell"):
    """Names a battle's winner, and the percent of each side's fit who were lost or captured."""

    at: Name
    winner: Name
    losses: dict[Name, Percent] = Field(default_factory=dict)
    captured: dict[Name, Percent] = Field(default_factory=dict)
    words: Words = ""


class Withdraw(Order, do="withdraw"):
    at: Name
    side: Name
    words: Words = ""


class UnitLosses(Schema):
    """What a battle did to a unit. Each count is by its kinds of creature, in their order."""

    recovering: Counts = ()
    dead: Counts = ()
    captive: Counts = ()
    felled: Count = 0
    # What has changed on its cards.
    grid: GridCard = Field(default_factory=GridCard)
    locations: LocationCard = Field(default_factory=LocationCard)


class HeroLosses(Schema):
    status: StatusEntry = Fate.WELL
    worn: Sheet = Field(default_factory=Sheet)
    felled: Count = 0
    deeds: Prose = ""


class Result(Order, do="result"):
    """Enters how a battle that was fought has ended, from the battle itself but for those named here."""

    at: Name
    winner: Name | None = None
    words: Words = ""
    units: dict[Name, UnitLosses] = Field(default_factory=dict)
    heroes: dict[Name, HeroLosses] = Field(default_factory=dict)
    # The hit points that each has left.
    machines: dict[Name, Count] = Field(default_factory=dict)
    abandoned: Names = ()


class AddArmy(Order, do="add-army"):
    army: ArmyEntry


class EditArmy(Order, do="edit"):
    """Changes an army. Whatever is left out stays as it is, and a `pace` of none is the usual one again."""

    army: Name
    name: Name | None = None
    side: Name | None = None
    at: Name | None = None
    secret: bool | None = None
    surprise: bool | None = None
    pace: Pace | None = None


class RemoveArmy(Order, do="remove-army"):
    army: Name


class Raise(Order, Recruits, do="raise"):
    army: Name


class MergeArmies(Order, do="merge"):
    """Merges the other armies into the first."""

    armies: Names


class SplitArmy(Order, do="split"):
    """These units, machines and heroes leave, as a new army."""

    army: Name
    members: Names
    name: Name | None = None


class Transfer(Order, do="transfer"):
    members: Names
    army: Name


class MergeUnits(Order, do="merge-units"):
    """Merges the other units into the first."""

    members: Names


class SwapCommanders(Order, do="swap-commanders"):
    members: Annotated[tuple[Name, ...], Field(min_length=2, max_length=2)]


class EditUnit(Order, do="edit-unit"):
    """Changes what is given of a unit. `recovering` and `dead` move heads to or from the fit."""

    member: Name
    name: Name | None = None
    player: Line | None = None
    commander: Line | None = None
    # Its commander's.
    creature: OwnCreature = None
    wounds: Wounds | None = None
    type: Name | None = None
    spirit: Literal[-1, 0, 1] | None = None
    recruits: Count = 0
    recovering: Count | None = None
    dead: Count | None = None


class EditHero(Order, Sheet, do="edit-hero"):
    """Changes a hero's sheet. An empty `harm` clears their injuries."""

    member: Name
    creature: OwnCreature = None
    status: StatusEntry | None = None
    secret: bool | None = None
    # Puts them with that unit, in whichever army it is. Blank is with none.
    unit: Line | None = None
    leads: bool = False


class SetDice(Order, do="dice"):
    """Who rolls for these players, in every battle from now on."""

    players: dict[Name, Roller]


class Free(Order, do="free"):
    """The captives of these units, or these heroes, come back."""

    members: Names


class Disband(Order, do="disband"):
    members: Names


class SetPlace(Order, do="place"):
    """Adds a place, or changes the one with that id."""

    place: PlaceEntry


class RemovePlace(Order, do="remove-place"):
    at: Name


class SetRoad(Order, do="road"):
    """Adds a road or changes its days. 0 days takes it away."""

    between: tuple[Name, Name]
    days: Annotated[Whole, Field(ge=0, le=365)] = 1


class AddSide(Order, do="add-side"):
    side: SideEntry


class Ally(Order, do="ally"):
    alliances: Alliances


class EditMap(Order, do="map"):
    image: Picture | None = None


class SetHouseRules(HouseRulesOrder):
    rules: HouseRules
