"""Units and PCs as a scenario or an order describes them."""

from collections.abc import Collection
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from battlemap.rules.core.characters import Fate
from battlemap.rules.core.characters.sheets import Sheet
from battlemap.rules.core.directives import Directive, StanceKeys, Tactic
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.modifiers import Edge
from battlemap.rules.core.names import find
from battlemap.rules.core.pictures import Picture
from battlemap.rules.core.schema import Line, Name, OneOrMore, Prose, Schema, Whole
from battlemap.rules.core.sides import find_side
from battlemap.rules.locations.model.book import Armour, Footing, Range, Small, Target, UnitType
from battlemap.rules.locations.model.state import Advancement, Effect, Status, Test, Unit
from battlemap.rules.locations.model.table import LocationTable

Advancements = Annotated[tuple[Advancement, ...], OneOrMore, Field(max_length=20)]


def figures_of(kind: UnitType) -> dict[str, Any]:
    """Return the fields that a unit takes from its type."""
    figures = {key: getattr(kind, key) for key in ("armour", "move", "morale", "range", "footing")}
    return figures | {"type": kind.id, "own_footing": kind.footing}


def fresh_unit(key: str, side: str, name: str, kind: UnitType, at: str, rank: int) -> Unit:
    return Unit(key, side, name, at=at, rank=rank, **figures_of(kind))


def find_type(table: LocationTable, name: str) -> UnitType:
    kinds = table.battle.book.unit_types
    return kinds[find(name, kinds, "unit type")]


class StanceEntry(StanceKeys):
    at: Name | None = None

    def stance(self, table: LocationTable, units: Collection[str]) -> Directive[str]:
        if (self.kind == "go-to", self.kind == "go-for") != (bool(self.at), bool(self.target)):
            raise BadInput('stance: "at" goes with "go-to", and "target" with "go-for"')
        at = table.region.find(self.at).id if self.at else None
        return Directive(Tactic(self.kind), at, find(self.target, units, "unit") if self.target else None)


class UnitFigures(Schema):
    """The figures of a unit that the GM may type over. Whatever is left out stays as it is."""

    name: Name | None = None
    short_name: Line | None = Field(default=None, title="On the token")
    armour: Armour = None
    move: Target | None = None
    morale: Target | None = None
    range: Range = None
    footing: Footing | None = Field(default=None, title="Footing now")
    advancements: Advancements | None = None
    boss: bool | None = Field(default=None, title="A boss")
    count: Annotated[Whole, Field(ge=0, le=1_000_000)] | None = Field(default=None, title="Head count")
    trait: Line | None = Field(default=None, title="Own trait")
    notes: Prose | None = None
    player: Line | None = Field(default=None, description="Who commands it, if not the GM.")

    def typed_over(self, unit: Unit) -> Unit:
        typed = self.given(*UnitFigures.model_fields)
        # Only Armour and range can be none.
        typed |= {key: getattr(self, key) for key in self.model_fields_set & {"armour", "range"}}
        if "short_name" in typed:
            typed["token"] = typed.pop("short_name")
        if self.advancements is not None:
            typed["advancements"] = tuple(dict.fromkeys(self.advancements))
        if self.footing is not None and not unit.engaged:
            typed["own_footing"] = self.footing
        return replace(unit, **typed)


class ModifierEntry(Schema):
    """A named modifier that lasts for so many `turns`, or else until it is lifted."""

    name: Name
    test: Test
    amount: Small = 0
    edge: Edge = Edge.NONE
    turns: Annotated[Whole, Field(ge=1, le=10_000)] | None = None

    def effect(self, now: int) -> Effect:
        until = self.turns and max(1, now) + self.turns - 1
        return Effect(self.name, self.test, self.amount, self.edge, until)


class LocationCard(UnitFigures):
    """All that a unit's entry says, but for who it is and where it stands."""

    type: Name = "infantry"
    broken: bool = False
    spent: Advancements = ()
    modifiers: Annotated[tuple[ModifierEntry, ...], Field(max_length=200)] = ()
    stance: StanceEntry | None = None
    picture: Picture | None = None
    reserve: bool = False
    arrives: Annotated[Whole, Field(ge=1, le=10_000)] | None = None
    # The players know of it while it is in reserve.
    announced: bool = False


class UnitEntry(LocationCard):
    id: Name
    side: Name
    at: Name

    @property
    def held_back(self) -> bool:
        return bool(self.reserve or self.arrives)

    def unit(self, table: LocationTable, rank: int | None = None, others: Collection[str] = ()) -> Unit:
        """Return the unit. Its stance may name `others`, the ids of units that are not on the table yet."""
        side, at = find_side(self.side, table.battle.sides), table.region.find(self.at).id
        kind = find_type(table, self.type)
        unit = self.typed_over(
            fresh_unit(self.id, side, self.id, kind, at, rank or table.last_rank(at, side))
        )
        return replace(
            unit,
            **self.given("spent", "arrives", "announced"),
            stance=self.stance.stance(table, others or table.battle.everyone) if self.stance else None,
            portrait=self.picture.key if self.picture else "",
            effects=tuple(each.effect(table.turn.number) for each in self.modifiers),
            status=Status.BROKEN if self.broken else Status.READY,
        )


class PcEntry(Sheet):
    """A PC. Their whole sheet is kept for later battles, although these rules use little of it."""

    id: Name | None = None
    name: Name
    at: Name | None = None
    unit: Name | None = None
    fate: Fate = Fate.WELL
    # The players are not shown them until they are in an event.
    secret: bool = False
