"""Every order of a grid battle: a unit's own, and the GM's."""

from typing import Annotated, Literal

from pydantic import Field, ValidatorFunctionWrapHandler, WrapValidator

from battlemap.rules.core.gm.battle_settings import HouseRulesOrder
from battlemap.rules.core.modifiers import Edge
from battlemap.rules.core.schema import AnyCase, Bonus, DiceText, Line, Name, OneOrMore, Order, Prose, Whole
from battlemap.rules.core.sides import Alliances
from battlemap.rules.core.story.specs import ObjectiveEntry
from battlemap.rules.grid.definitions.ability import Ability
from battlemap.rules.grid.definitions.uses import AbilityRef, AbilityRefs
from battlemap.rules.grid.definitions.vocabulary import Stat
from battlemap.rules.grid.model.geometry import Facing
from battlemap.rules.grid.model.house_rules import HouseRules
from battlemap.rules.grid.model.state import MOST_UNITS
from battlemap.rules.grid.model.unit import Morale, Status
from battlemap.rules.grid.scenario.machine_specs import (
    MachineEntry,
    MachineFigures,
    MarkerEntry,
)
from battlemap.rules.grid.scenario.unit_specs import (
    CardFigures,
    Command,
    Rating,
    SquareEntry,
    StanceEntry,
    UnitEntry,
)

Names = Annotated[tuple[Name, ...], OneOrMore, Field(min_length=1, max_length=MOST_UNITS)]
Waypoints = Annotated[tuple[SquareEntry, ...], Field(max_length=50)]


def _square_or_flag(value: object, read: ValidatorFunctionWrapHandler) -> object:
    try:
        return read(value)
    except ValueError:
        raise ValueError("should be true, false or a square, such as [20, 26]") from None


class UnitOrder(Order):
    unit: Name


class Deed(Order):
    """A hero's deed. With `sally` they first dash to that square or, for true, to the best one."""

    hero: Name
    sally: Annotated[SquareEntry | bool, WrapValidator(_square_or_flag)] = False


class Move(UnitOrder, do="move"):
    to: SquareEntry
    via: Waypoints = ()


class Face(UnitOrder, do="face"):
    to: Facing


class Attack(UnitOrder, do="attack"):
    target: Name
    use: AbilityRefs = ()


class Fire(UnitOrder, do="fire"):
    target: Name
    use: AbilityRefs = ()


class Use(UnitOrder, do="use"):
    ability: AbilityRef
    target: Name | None = None


class Man(UnitOrder, do="man"):
    machine: Name


class Abandon(UnitOrder, do="abandon"):
    pass


class Hide(UnitOrder, do="hide"):
    pass


class Pinpoint(UnitOrder, do="pinpoint"):
    target: Name


class Charge(UnitOrder, do="charge"):
    """A move and an attack as one step. With `fire`, the attack is its machine's, as a ram's is."""

    target: Name
    to: SquareEntry
    via: Waypoints = ()
    use: AbilityRefs = ()
    fire: bool = False


class Guard(UnitOrder, do="guard"):
    pass


class Disengage(UnitOrder, do="disengage"):
    pass


class End(UnitOrder, do="end"):
    pass


class Ruling(Order):
    """The GM's word on one unit or several."""

    units: Names
    why: Line = Field(default="", title="Cause, as the players hear it", examples=["Fireball"])


class Casualties(Ruling, do="casualties"):
    amount: DiceText = Field(
        title="Battle Rating", description="Rolled for each unit.", examples=["3", "2d6+1"]
    )


class Heal(Ruling, do="heal"):
    amount: DiceText = Field(
        title="Battle Rating", description="Rolled for each unit.", examples=["3", "2d6+1"]
    )


class MoraleCheck(Ruling, do="morale-check"):
    failure: Annotated[Literal["nothing", "drop", "rout"], AnyCase] = Field(
        default="drop", title="On a failure"
    )


class Rout(Ruling, do="rout"):
    pass


class Rally(Ruling, do="rally"):
    pass


class Modify(Ruling, do="modify"):
    name: Name = Field(title="Name, as the players see it", examples=["Bless"])
    stat: Stat = Field(title="It changes")
    amount: Annotated[Whole, Field(ge=-6000, le=6000)] = Field(default=0, title="By")
    edge: Edge = Field(default=Edge.NONE, title="And gives")
    rounds: Annotated[Whole, Field(ge=1, le=1000)] | None = Field(default=None, title="For rounds")


class Lift(Ruling, do="lift"):
    name: Name


class BreakRitual(Ruling, do="break-ritual"):
    pass


class Arrive(Ruling, do="arrive"):
    pass


class SetStance(Ruling, do="stance"):
    stance: StanceEntry | None


class Remove(Ruling, do="remove"):
    """`units` may name machines and markers too."""


class Edit(UnitOrder, CardFigures, do="edit"):
    """Whatever is left out stays as it is."""

    side: Name | None = None
    current_br: Rating | None = Field(default=None, title="Current BR")
    # Of a great monster.
    hp: Rating | None = Field(default=None, title="Hit points")
    modifier: Bonus | None = Field(default=None, title="BR modifier")
    attack: Bonus | None = None
    dr: Bonus | None = Field(default=None, title="Defense Rating")
    morale: Morale | None = Field(default=None, title="Base morale")
    status: Status | None = None
    facing: Facing | None = None
    last_line: bool | None = Field(default=None, title="The last line")
    guarding: bool | None = None
    player: Line | None = Field(default=None, description="Who commands it, if not the GM.")
    movement_left: Annotated[Whole, Field(ge=0, le=6000)] | None = None
    acted: bool | None = Field(default=None, title="Action taken")
    hidden: bool | None = None
    ambushing: bool | None = None
    # True gives back its powers and its spells.
    rested: bool | None = Field(default=None, title="Powers restored")
    abilities: AbilityRefs | None = None
    # 0 is at the GM's word.
    arrives: Annotated[Whole, Field(ge=0, le=10_000)] | None = None


class Place(UnitOrder, do="place"):
    to: SquareEntry


class Reinforce(Order, do="reinforce"):
    unit: UnitEntry


class Appoint(UnitOrder, do="appoint"):
    commander: Command


class KillCommander(UnitOrder, do="kill-commander"):
    pass


class MoveCommander(UnitOrder, do="move-commander"):
    to: Name


class BeginInterlude(Order, do="interlude"):
    units: Names


class CountInterlude(Order, do="interlude-round"):
    pass


class EndInterlude(Order, do="interlude-end"):
    """`fallen` names the units whose commanders died. With a `fate`, a duel's foe has fallen too."""

    outcome: Annotated[Prose, Field(max_length=500)] = ""
    fallen: Annotated[tuple[Name, ...], OneOrMore, Field(max_length=50)] = ()
    # Only a champion can be less than dead.
    fate: Annotated[Literal["down", "captured", "dead"], AnyCase] | None = None
    casualties: Annotated[dict[Name, DiceText], Field(max_length=50)] = Field(default_factory=dict)


class AddMachine(Order, do="add-machine"):
    machine: MachineEntry


class EditMachine(Order, MachineFigures, do="edit-machine"):
    machine: Name


class Damage(Order, do="damage"):
    machines: Names
    amount: DiceText = Field(title="Hit points", examples=["12", "8d6"])
    why: Line = Field(default="", title="Cause, as the players hear it", examples=["Fireball"])


class Gate(Order, do="gate"):
    machine: Name
    open: bool = True


class SetMarker(Order, do="marker"):
    """Adds a marker, or replaces the one with its id."""

    marker: MarkerEntry


class ClearHazards(Order, do="clear-hazard"):
    at: SquareEntry


class Define(Order, do="define"):
    """Adds an ability to the battle, or replaces the one of its name for all who have it."""

    ability: Ability
    # The unit, or its commander, or the machine that gets it.
    give: Name | None = None


class SetObjective(Order, do="objective"):
    objective: ObjectiveEntry | None


class Reorder(UnitOrder, do="reorder"):
    """`place` counts from 1."""

    place: Annotated[Whole, Field(ge=1)]


class Ally(Order, do="ally"):
    alliances: Alliances


class SetHouseRules(HouseRulesOrder):
    rules: HouseRules
