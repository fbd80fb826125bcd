"""Preparing the map and the book: locations, routes, the picture, unit types, events and twists."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

from battlemap.rules.core.common_events import Added, Removed
from battlemap.rules.core.errors import BadInput, Refusal, require_at_most
from battlemap.rules.core.events import Who
from battlemap.rules.core.names import few, fresh_id
from battlemap.rules.core.pictures import Frame, Picture
from battlemap.rules.core.schema import Name, OneOrMore, Order
from battlemap.rules.locations import orders
from battlemap.rules.locations.gm import unit_edits
from battlemap.rules.locations.gm.events import (
    BackdropChanged,
    EntryWritten,
    MapLaidOut,
    PlayChanged,
    RouteSet,
)
from battlemap.rules.locations.model.book import CriticalEvent, Twist, UnitType
from battlemap.rules.locations.model.layout import lay_out
from battlemap.rules.locations.model.region import (
    MOST_LOCATIONS,
    MOST_ROUTES,
    Backdrop,
    Region,
    Route,
    Terrain,
)
from battlemap.rules.locations.model.state import ENEMY, PARTY, Activations, Phase, Play, Unit
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.movement.engagements import relocate
from battlemap.rules.locations.scenario.reading import (
    MOST_ENTRIES,
    LocationEntry,
    Pair,
    RouteEntry,
    region_of,
    shelve,
)
from battlemap.rules.locations.scenario.unit_specs import figures_of


class AddLocation(Order, do="add-location"):
    """Adds a location. An id that is taken gets a number."""

    location: LocationEntry


class RemoveLocation(Order, do="remove-location"):
    at: Name


class SetRoute(Order, do="route"):
    """Adds a route, changes its terrain or, with `remove`, takes it away."""

    between: Pair
    terrain: Terrain = Terrain.AVERAGE
    remove: bool = False


class NewMap(Order, do="chart"):
    """Replaces the whole map. The party's units go to its first location, and the enemy's to its last."""

    name: Name = "a new map"
    backdrop: Backdrop = Backdrop.COUNTRY
    locations: Annotated[tuple[LocationEntry, ...], Field(min_length=1, max_length=MOST_LOCATIONS)]
    routes: Annotated[tuple[RouteEntry, ...], Field(max_length=MOST_ROUTES)] = ()


class EditMap(Order, do="map"):
    """Changes the backdrop or the picture. An `image` of none takes the picture away."""

    backdrop: Backdrop | None = None
    image: Picture | None = None
    frame: Frame | None = None


class Define(Order, do="define"):
    """Adds to the battle's book, or replaces the entry of that name."""

    unit_type: UnitType | None = None
    event: CriticalEvent | None = None
    twist: Twist | None = None


class SetPlay(Order, do="play"):
    play: Annotated[tuple[Play, ...], OneOrMore, Field(min_length=1, max_length=2)]


def add_location(table: LocationTable, order: AddLocation) -> None:
    region = table.region
    require_at_most(MOST_LOCATIONS, len(region.locations) + 1, "locations", holder="a map")
    location = replace(order.location.location(), id=fresh_id(order.location.id, region.locations))
    if not order.location.position:
        fixed = {key: each.position for key, each in region.locations.items()}
        location = replace(
            location, position=lay_out(region.with_location(location).graph, fixed)[location.id]
        )
    table.amend(region=region.with_location(location))
    table.record(Added((Who(location.id, location.name),)))


def _redraw(table: LocationTable, region: Region) -> None:
    """Replace the map. PCs and events that were in a removed location are left with none."""
    for hero in table.party.values():
        if hero.at not in region.locations:
            table.change_hero(hero.id, at=None, unit=None)
    scenes = (each if each.at in region.locations else replace(each, at=None) for each in table.turn.scenes)
    table.note_turn(scenes=tuple(scenes))
    table.amend(region=region)
    unit_edits.drop_lost_stances(table)


def remove_location(table: LocationTable, order: RemoveLocation) -> None:
    region = table.region
    gone = region.find(order.at)
    there = [unit for unit in table.battle.everyone.values() if unit.at == gone.id]
    if there:
        table.refuse(f"{few([unit.name for unit in there], 'units')} would go with {gone.name}")
        unit_edits.remove(table, orders.Remove.model_construct(units=tuple(unit.id for unit in there)))
    locations = {key: each for key, each in region.locations.items() if each is not gone}
    routes = tuple(route for route in region.routes if gone.id not in route.between)
    _redraw(table, replace(region, locations=locations, routes=routes))
    table.record(Removed(Who(gone.id, gone.name)))


def set_route(table: LocationTable, order: SetRoute) -> None:
    region = table.region
    one, other = map(region.find, order.between)
    if one is other:
        raise BadInput(f"a route cannot lead from {one.name} to itself")
    if region.route(one.id, other.id) is (None if order.remove else order.terrain):
        return
    routes = tuple(route for route in region.routes if set(route.between) != {one.id, other.id})
    routes += () if order.remove else (Route((one.id, other.id), order.terrain),)
    require_at_most(MOST_ROUTES, len(routes), "routes", holder="a map")
    table.amend(region=replace(region, routes=routes))
    table.record(RouteSet((one.name, other.name), None if order.remove else order.terrain))


def chart(table: LocationTable, order: NewMap) -> None:
    region = region_of(order.locations, order.routes, order.backdrop)
    camps = {PARTY: order.locations[0].id, ENEMY: order.locations[-1].id}
    for unit in list(table.units()):
        if unit.at != camps[unit.side]:
            relocate(table, unit.id, camps[unit.side])
        elif unit.engaged:
            unit_edits.stand_down(table, unit.id)
    table.revise_everyone(lambda unit: replace(unit, at=camps[unit.side]))
    _redraw(table, region)
    table.record(MapLaidOut(order.name, len(region.locations)))


def edit_map(table: LocationTable, order: EditMap) -> None:
    before = table.battle
    region = replace(before.region, **order.given("backdrop"))
    image = order.image if "image" in order.model_fields_set else before.image
    kept = before.frame if image == before.image else None
    frame = (order.frame or kept or region.frame_for(image)) if image else None
    if (region, image, frame) != (before.region, before.image, before.frame):
        table.amend(region=region, image=image, frame=frame)
        table.record(BackdropChanged())


def define(table: LocationTable, order: Define) -> None:
    entries = [entry for entry in (order.unit_type, order.event, order.twist) if entry]
    if not entries:
        raise BadInput('give a "unit_type", an "event" or a "twist"')
    for entry in entries:
        before = getattr(table.battle.book, entry.kind)
        if (after := shelve(before, entry)) == before:
            continue
        require_at_most(MOST_ENTRIES, len(after), entry.kind.replace("_", " "))
        if isinstance(entry, UnitType) and entry.id in before:
            _refit(table, before[entry.id], entry)
        shelf: dict[str, Any] = {entry.kind: after}
        table.amend(book=replace(table.battle.book, **shelf))
        table.record(EntryWritten(entry.name))


def _refit(table: LocationTable, was: UnitType, now: UnitType) -> None:
    """Give units their type's new figures, but for those that the GM has typed over."""
    old, new = figures_of(was), figures_of(now)

    def refitted(unit: Unit) -> Unit:
        return replace(unit, **{key: new[key] for key in new if getattr(unit, key) == old[key]})

    table.revise_everyone(lambda unit: refitted(unit) if unit.type == was.id else unit)


def set_play(table: LocationTable, order: SetPlay) -> None:
    play = tuple(each for each in Play if each in order.play)
    if play == table.battle.play:
        return
    table.amend(play=play)
    phases = table.battle.phases
    if not table.battle.started:
        table.note_turn(phase=phases[0], activations=Activations())
    elif table.turn.phase not in (Phase.FINAL, *phases):
        raise Refusal(f"The {table.turn.phase} phase is being played: end it first", final=True)
    table.record(PlayChanged(play))
