"""A machine or a marker as a scenario or an order describes it."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from typing import Annotated, Any, Self

from pydantic import Field, ValidationInfo, model_validator

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fold, suggestion
from battlemap.rules.core.schema import Bonus, DiceText, Library, Name, Prose, Schema, Whole
from battlemap.rules.grid.definitions.uses import AbilityGiver, AbilityRefs
from battlemap.rules.grid.definitions.vocabulary import Holder
from battlemap.rules.grid.derived.figures import MOST_SPEED
from battlemap.rules.grid.model.geometry import SPAN, Facing, Square, shared_squares, spot
from battlemap.rules.grid.model.machine import USUAL_BUILD, Build, Kind, Machine
from battlemap.rules.grid.model.markers import Marker, MarkerKind
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit_card import MOST_SPACE
from battlemap.rules.grid.scenario.creature_specs import Feet
from battlemap.rules.grid.scenario.unit_specs import Rating, SquareEntry
from battlemap.rules.grid.siege import crews

_NOT_FIGURES = ("hp", "current_hp", "abilities", "side")


def bare_machine(key: str, kind: Kind, side: str = "") -> Machine:
    """Return a machine as it is before any of an entry's keys are typed over it."""
    machine = Machine(key, key, kind, USUAL_BUILD[kind], at=(0, 0), ac=0, hp=1, full_hp=1, side=side)
    return replace(machine, speed=0) if machine.wall else machine


class MachineFigures(Schema):
    """What the GM may type over on a machine. Whatever is left out stays as it is."""

    name: Name | None = None
    look: Build | None = Field(default=None, title="Drawn as")
    side: Name | None = None
    at: SquareEntry | None = None
    facing: Facing | None = None
    ac: Bonus | None = Field(default=None, title="Armor Class")
    hp: Annotated[Rating, Field(ge=1)] | None = Field(default=None, title="Full hit points")
    current_hp: Rating | None = Field(default=None, title="Hit points")
    speed: Annotated[Whole, Field(ge=0, le=MOST_SPEED)] | None = None
    space: Annotated[Whole, Field(ge=0, le=MOST_SPACE)] | None = None
    range: Feet | None = None
    bonus: Bonus | None = Field(default=None, title="Attack bonus")
    damage: DiceText | None = Field(default=None, description="To machines and walls.")
    casualties: DiceText | None = None
    large: bool | None = None
    flammable: bool | None = None
    height: Annotated[Whole, Field(ge=0, le=1000)] | None = None
    gate: bool | None = Field(default=None, title="A gate")
    open: bool | None = None
    abilities: AbilityRefs | None = None
    notes: Prose | None = None

    def typed_over(self, machine: Machine, giver: AbilityGiver) -> Machine:
        """Return the machine with these keys, but for its side. Damage so far is kept."""
        typed = self.given(*(key for key in MachineFigures.model_fields if key not in _NOT_FIGURES))
        full, hp = self.hp or machine.full_hp, self.current_hp
        if hp is None:
            hp = max(1, full - (machine.full_hp - machine.hp)) if machine.hp else 0
        if self.abilities is not None:
            typed["abilities"] = giver.teach(self.abilities, Holder.MACHINE, machine.abilities)
        if self.range == 0:
            typed["range"] = None
        machine = replace(machine, **typed, hp=hp, full_hp=max(full, hp))
        if machine.gate and not machine.wall:
            raise BadInput('gate: only a machine of the kind "wall" can be a gate')
        if machine.open and not machine.gate:
            raise BadInput("open: only a gate can be open")
        return machine


class MachineEntry(MachineFigures):
    id: Name
    # A ready-made machine, whose figures fill in whatever is left out.
    template: Name | None = None
    kind: Kind
    ac: Bonus
    hp: Annotated[Rating, Field(ge=1)]
    guard: Name | None = None
    # Of a wall: so many in a line, eastward or southward from `at`.
    sections: Annotated[Whole, Field(ge=1, le=200)] = 1
    # The GM has overruled the checks on its place, its guard unit's space and its abilities.
    force: bool = False

    @model_validator(mode="before")
    @classmethod
    def _from_template(cls, data: Any, info: ValidationInfo) -> Any:
        library: Library | None = info.context
        if not isinstance(data, dict) or not (data := cls.tidy(data)).get("template") or not library:
            return data
        shelf, name = library("machines"), str(data["template"])
        if fold(name) not in shelf:
            raise ValueError(
                f'template: there is no ready-made "{name[:80]}".{suggestion(name, shelf, cutoff=0)}'
            )
        return {**shelf[fold(name)], **data}

    @model_validator(mode="after")
    def _has_a_place(self) -> Self:
        if self.kind is Kind.WALL and not (self.at and (self.side or self.guard)):
            raise ValueError('a wall needs "at" and "side"')
        if not (self.at or self.guard):
            raise ValueError('a machine needs "guard", or "at"')
        if self.sections > 1 and (self.kind is not Kind.WALL or self.guard):
            raise ValueError('"sections" goes with a wall that has no guard')
        if self.damage and self.range is None:
            raise ValueError('range: is missing, and a machine with "damage" needs it. Touch is 20')
        if (self.current_hp or 0) > self.hp:
            raise ValueError(f"current_hp {self.current_hp} is more than its {self.hp} hit points")
        return self

    def machines(self, side: str, giver: AbilityGiver, others: Iterable[Machine] = ()) -> list[Machine]:
        """Return the machine, or a wall's sections, whose names skip the numbers that `others` have."""
        giver.lenient = self.force
        first = self.typed_over(bare_machine(self.id, self.kind, side), giver)
        if self.sections == 1:
            return [first]
        (x, y), (south, east) = first.at, map(abs, first.facing.step)
        taken = {each.name for each in others}
        names = (name for n in count(1) if (name := f"{first.name} {n}") not in taken)
        return [
            replace(
                first,
                id=f"{self.id}-{n + 1}",
                name=next(names),
                at=(x + east * SPAN * n, y + south * SPAN * n),
            )
            for n in range(self.sections)
        ]


def require_on_field(table: GridTable, name: str, *squares: Square) -> None:
    for square in squares:
        if not table.battle.field.contains(square):
            raise BadInput(f"{name} would be off the map at {spot(square)}")


def clashing_wall(table: GridTable, machine: Machine) -> Machine | None:
    """Return a standing section that this one would lie along. Crossing at a corner is allowed."""
    others = table.walls_near(machine.at, SPAN) if machine.wall else []
    return next(
        (w for w in others if w.id != machine.id and w.on_field and shared_squares(w.box, machine.box) > 1),
        None,
    )


def seat_guard(table: GridTable, machine: Machine, name: str, *, force: bool = False) -> None:
    """Have the named unit man a machine from the outset, if it can."""
    unit = table.find(name)
    if not machine.wall:
        machine = table.change_machine(machine.id, at=unit.at, facing=unit.facing, side=unit.side)
    if unit.machine:
        raise BadInput(f"guard: {unit.name} already mans {table.machines[unit.machine].name}")
    unfit = unit.routing or (machine.wall and not unit.on_field)
    if (unfit and not force) or not unit.br or not machine.on_field:
        raise BadInput(
            f"guard: {unit.name} cannot man it: {unit.status if machine.on_field else 'it is destroyed'}"
        )
    if not force and (reason := crews.cannot_man(table, unit, machine)):
        raise BadInput(f"guard: {reason}")
    crews.take_up(table, unit.id, machine.id)


class MarkerEntry(Schema):
    id: Name
    name: Name | None = None
    kind: MarkerKind = MarkerKind.PC
    at: SquareEntry | None = None
    unit: Name | None = None
    radius: Annotated[Whole, Field(ge=0, le=6000)] | None = None
    secret: bool = False

    def marker(self, table: GridTable) -> Marker:
        rider = table.find(self.unit) if self.unit else None
        at = rider.at if rider else self.at
        if at is None:
            raise BadInput('a marker needs "at", or a "unit" to ride with')
        require_on_field(table, self.name or self.id, at)
        radius = self.radius if self.radius is not None else 20 if self.kind is MarkerKind.AREA else 0
        name, unit = self.name or self.id, rider.id if rider else None
        return Marker(self.id, name, self.kind, at=at, unit=unit, radius=radius, secret=self.secret)
