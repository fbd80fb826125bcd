"""Every order of a grid battle: a unit's own, and the GM's."""

from typing import Annotated, Literal

from pydantic import Field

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


class UnitOrder(Order):
    unit: Name


class Move(UnitOrder):
    do: Literal["move"] = "move"
    to: SquareEntry
    via: Waypoints = ()


class Face(UnitOrder):
    do: Literal["face"] = "face"
    to: Facing


class Attack(UnitOrder):
    do: Literal["attack"] = "attack"
    target: Name
    use: AbilityRefs = ()


class Fire(UnitOrder):
    do: Literal["fire"] = "fire"
    target: Name
    use: AbilityRefs = ()


class Use(UnitOrder):
    do: Literal["use"] = "use"
    ability: AbilityRef
    target: Name | None = None


class Man(UnitOrder):
    do: Literal["man"] = "man"
    machine: Name


class Abandon(UnitOrder):
    do: Literal["abandon"] = "abandon"


class Hide(UnitOrder):
    do: Literal["hide"] = "hide"


class Pinpoint(UnitOrder):
    do: Literal["pinpoint"] = "pinpoint"
    target: Name


class Charge(UnitOrder):
    """A move and an attack as one step. With `fire`, the attack is its machine's, as a ram's is."""

    do: Literal["charge"] = "charge"
    target: Name
    to: SquareEntry
    via: Waypoints = ()
    use: AbilityRefs = ()
    fire: bool = False


class Guard(UnitOrder):
    do: Literal["guard"] = "guard"


class Disengage(UnitOrder):
    do: Literal["disengage"] = "disengage"


class End(UnitOrder):
    do: Literal["end"] = "end"


class Ruling(Order):
    """The GM's word on one unit or several."""

    units: Names
    why: Line = Field(default="", title="Cause", description="For the log.", examples=["Fireball"])


class Casualties(Ruling):
    do: Literal["casualties"] = "casualties"
    amount: DiceText = Field(
        title="Battle Rating", description="Rolled for each unit.", examples=["3", "2d6+1"]
    )


class Heal(Ruling):
    do: Literal["heal"] = "heal"
    amount: DiceText = Field(
        title="Battle Rating", description="Rolled for each unit.", examples=["3", "2d6+1"]
    )


class MoraleCheck(Ruling):
    do: Literal["morale-check"] = "morale-check"
    failure: Annotated[Literal["nothing", "drop", "rout"], AnyCase] = Field(
        default="drop", title="On a failure"
    )


class Rout(Ruling):
    do: Literal["rout"] = "rout"


class Rally(Ruling):
    do: Literal["rally"] = "rally"


class Modify(Ruling):
    do: Literal["modify"] = "modify"
    name: Name = Field(examples=["Bless"])
    stat: Stat = Field(title="It changes")
    amount: Annotated[Whole, Field(ge=-6000, le=6000)] = Field(default=0, title="By")
    edge: Edge = Field(default=Edge.NONE, title="And gives")
    rounds: Annotated[Whole, Field(ge=1, le=1000)] | None = Field(default=None, title="For rounds")


class Lift(Ruling):
    do: Literal["lift"] = "lift"
    name: Name


class BreakRitual(Ruling):
    do: Literal["break-ritual"] = "break-ritual"


class Arrive(Ruling):
    do: Literal["arrive"] = "arrive"


class SetStance(Ruling):
    do: Literal["stance"] = "stance"
    stance: StanceEntry | None


class Remove(Ruling):
    """`units` may name machines and markers too."""

    do: Literal["remove"] = "remove"


class Edit(UnitOrder, CardFigures):
    """Whatever is left out stays as it is."""

    do: Literal["edit"] = "edit"
    side: Name | None = None
    current_br: Rating | None = Field(default=None, title="Current BR")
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
    abilities: AbilityRefs | None = None
    # 0 is at the GM's word.
    arrives: Annotated[Whole, Field(ge=0, le=10_000)] | None = None


class Place(UnitOrder):
    do: Literal["place"] = "place"
    to: SquareEntry


class Reinforce(Order):
    do: Literal["reinforce"] = "reinforce"
    unit: UnitEntry


class Appoint(UnitOrder):
    do: Literal["appoint"] = "appoint"
    commander: Command


class KillCommander(UnitOrder):
    do: Literal["kill-commander"] = "kill-commander"


class MoveCommander(UnitOrder):
    do: Literal["move-commander"] = "move-commander"
    to: Name


class BeginInterlude(Order):
    do: Literal["interlude"] = "interlude"
    units: Names


class CountInterlude(Order):
    do: Literal["interlude-round"] = "interlude-round"


class EndInterlude(Order):
    """`fallen` names the units whose commanders died."""

    do: Literal["interlude-end"] = "interlude-end"
    outcome: Annotated[Prose, Field(max_length=500)] = ""
    fallen: Annotated[tuple[Name, ...], OneOrMore, Field(max_length=50)] = ()
    casualties: Annotated[dict[Name, DiceText], Field(max_length=50)] = Field(default_factory=dict)


class AddMachine(Order):
    do: Literal["add-machine"] = "add-machine"
    machine: MachineEntry


class EditMachine(Order, MachineFigures):
    do: Literal["edit-machine"] = "edit-machine"
    machine: Name


class Damage(Order):
    do: Literal["damage"] = "damage"
    machines: Names
    amount: DiceText = Field(title="Hit points", examples=["12", "8d6"])
    why: Line = Field(default="", title="Cause", description="For the log.", examples=["Fireball"])


class Gate(Order):
    do: Literal["gate"] = "gate"
    machine: Name
    open: bool = True


class SetMarker(Order):
    """Adds a marker, or replaces the one with its id."""

    do: Literal["marker"] = "marker"
    marker: MarkerEntry


class ClearHazards(Order):
    do: Literal["clear-hazard"] = "clear-hazard"
    at: SquareEntry


class Define(Order):
    """Adds an ability to the battle, or replaces the one of its name for all who have it."""

    do: Literal["define"] = "define"
    ability: Ability
    # The unit, or its commander, or the machine that gets it.
    give: Name | None = None


class SetObjective(Order):
    do: Literal["objective"] = "objective"
    objective: ObjectiveEntry | None


class Reorder(UnitOrder):
    """`place` counts from 1."""

    do: Literal["reorder"] = "reorder"
    place: Annotated[Whole, Field(ge=1)]


class Ally(Order):
    do: Literal["ally"] = "ally"
    alliances: Alliances


class SetHouseRules(HouseRulesOrder):
    rules: HouseRules
