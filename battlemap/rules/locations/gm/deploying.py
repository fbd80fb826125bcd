"""Preparing the armies: many units brought on, or rearranged, in one step; and the reserves."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field

from battlemap.rules.core.common_events import Added
from battlemap.rules.core.errors import require_at_most
from battlemap.rules.core.frozen import evolve
from battlemap.rules.core.gm.unit_names import UnitNamer
from battlemap.rules.core.names import Namer, find
from battlemap.rules.core.pictures import with_portraits
from battlemap.rules.core.schema import Name, Order, Whole
from battlemap.rules.locations import orders
from battlemap.rules.locations.gm.events import Arranged, HeldBack
from battlemap.rules.locations.gm.unit_edits import take_off
from battlemap.rules.locations.model.book import UnitType
from battlemap.rules.locations.model.state import MOST_UNITS
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.movement.engagements import relocate
from battlemap.rules.locations.scenario.reading import MOST_ENTRIES
from battlemap.rules.locations.scenario.unit_specs import UnitEntry
from battlemap.rules.locations.turns.reserves import bring_on


class Deploy(Order, do="deploy"):
    """Brings on many units. Taken ids and names get a number, and known unit types stay as they are."""

    units: Annotated[tuple[UnitEntry, ...], Field(min_length=1, max_length=MOST_UNITS)]
    unit_types: Annotated[tuple[UnitType, ...], Field(max_length=MOST_ENTRIES)] = ()


class Arrange(orders.Ruling, do="arrange"):
    to: Name


class HoldBack(orders.Ruling, do="reserve"):
    # The turn; 0 is at the GM's word.
    arrives: Annotated[Whole, Field(ge=0, le=10_000)] = 0
    # Whether the players know of them. A new reserve is secret.
    announced: bool | None = None


class Arrive(orders.Ruling, do="arrive"):
    pass


def deploy(table: LocationTable, order: Deploy) -> None:
    battle = table.battle
    require_at_most(MOST_UNITS, len(battle.everyone) + len(order.units), "units")
    new = {kind.id: kind for kind in order.unit_types if kind.id not in battle.book.unit_types}
    table.amend(
        book=replace(battle.book, unit_types=battle.book.unit_types | new) if new else battle.book,
        portraits=with_portraits(battle.portraits, (entry.picture for entry in order.units)),
    )
    names = {unit.name for unit in battle.everyone.values()}
    namer, made = Namer(battle.everyone, names), UnitNamer(names)
    units, reserves, added = dict(battle.units), dict(battle.reserves), []
    for number, entry in enumerate(order.units):
        unit = entry.unit(table)
        name = namer.name_for(made.for_a_copy(unit.name))
        ids = {"id": namer.id_for(unit.id), "name": name, "rank": unit.rank + number}
        unit = evolve(unit, ids)
        (reserves if entry.held_back else units)[unit.id] = unit
        added.append(table.who(unit))
    table.amend(units=units, reserves=reserves)
    table.record(Added(tuple(added)))


def arrange(table: LocationTable, order: Arrange) -> None:
    to = table.region.find(order.to)
    units = {unit.id: unit for unit in map(table.find_on_field, order.units) if unit.at != to.id}
    for key in units:
        relocate(table, key, to.id)
    if units:
        table.record(Arranged(tuple(map(table.who, units.values())), to.name))


def hold_back(table: LocationTable, order: HoldBack) -> None:
    reserves = table.battle.reserves
    keys = list(dict.fromkeys(find(name, table.battle.everyone, "unit") for name in order.units))
    away = reserves | take_off(table, [table.find_on_field(key).id for key in keys if key not in reserves])
    held = {}
    for key in keys:
        announced = key in reserves and away[key].announced if order.announced is None else order.announced
        # An order that only tells the players leaves the turn as it is.
        same = key in reserves and order.announced is not None and "arrives" not in order.model_fields_set
        held[key] = replace(
            away[key], arrives=away[key].arrives if same else order.arrives or None, announced=announced
        )
    if reserves | held != reserves:
        table.amend(reserves=reserves | held)
        first = held[keys[0]]
        table.record(HeldBack(tuple(map(table.who, held.values())), first.arrives, announced=first.announced))


def arrive(table: LocationTable, order: Arrive) -> None:
    bring_on(table, [find(name, table.battle.reserves, "unit in reserve") for name in order.units])
