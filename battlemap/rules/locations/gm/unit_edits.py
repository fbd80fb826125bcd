"""The GM's edits to units and to the map. They are logged, and set off no checks."""

from collections.abc import Iterable
from dataclasses import asdict, fields, replace

from battlemap.rules.core.common_events import Edited, Removed, WentOver
from battlemap.rules.core.errors import BadInput, require_at_most
from battlemap.rules.core.events import Change, changes_between
from battlemap.rules.core.names import find, fold
from battlemap.rules.core.pictures import with_portraits
from battlemap.rules.core.sides import find_side
from battlemap.rules.locations import orders
from battlemap.rules.locations.gm.events import HeldBack, Joined, LocationChanged, Placed
from battlemap.rules.locations.model.state import MOST_UNITS, Status, Unit
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.movement.engagements import lock, release, relocate
from battlemap.rules.locations.movement.moving import require_face_to_face
from battlemap.rules.locations.scenario.unit_specs import figures_of, find_type


def stand_down(table: LocationTable, unit: str) -> None:
    """Take a unit out of its engagements, and out of any PC's company."""
    release(table, unit)
    for hero in table.party.values():
        if hero.unit == unit:
            table.change_hero(hero.id, unit=None)


def edit(table: LocationTable, order: orders.Edit) -> None:
    before = table.find(order.unit)
    key, side = before.id, find_side(order.side, table.battle.sides) if order.side else before.side
    status = order.status or before.status
    if side != before.side or (status is Status.DESTROYED) == before.on_field:
        stand_down(table, key)
        table.change(key, rank=table.last_rank(before.at, side), survivors=None, keeps=False)
    if order.type and (kind := find_type(table, order.type)).id != before.type:
        table.change(key, **figures_of(kind))
    table.put(order.typed_over(table.change(key, side=side, status=status)))
    if order.own_footing is not None:
        table.change(
            key,
            own_footing=order.own_footing,
            footing=table[key].footing if table[key].engaged else order.own_footing,
        )
    if "stance" in order.model_fields_set:
        table.change(key, stance=order.stance and order.stance.stance(table, table.battle.everyone))
    unit = table.change(key, **order.given("spent"))
    if unit.on_field != before.on_field:
        lost = tuple(each for each in table.turn.lost if each != key)
        table.note_turn(lost=lost if unit.on_field else (*lost, key))
    if changes := changes_between(_figures(before), _figures(unit)):
        table.record(Edited(table.who(unit), changes))
    if table.battle.started and side != before.side and unit.on_field:
        table.record(WentOver(table.who(unit), table.battle.sides[side].who))


def _figures(unit: Unit) -> dict[str, object]:
    """Return every figure of the unit that an edit can change."""
    shown = {f.name: getattr(unit, f.name) for f in fields(unit) if f.name in orders.Edit.model_fields}
    return shown | {"short_name": unit.token}


def place(table: LocationTable, order: orders.Place) -> None:
    unit = table.find_on_field(order.unit)
    target = table.find_on_field(order.engage) if order.engage else None
    to = table.region.find(order.to).id if order.to else target.at if target else unit.at
    way = number = engaged = None
    if to != unit.at:
        relocate(table, unit.id, to)
        way = table.region[unit.at].name, table.region[to].name
    line = [each.id for each in table.line_up(to, unit.side)]
    if order.place and (index := min(order.place, len(line)) - 1) != line.index(unit.id):
        line.insert(index, line.pop(line.index(unit.id)))
        for rank, each in enumerate(line, start=1):
            table.change(each, rank=rank)
        number = index + 1
    if target and target.id not in table[unit.id].engaged:
        require_face_to_face(table, table[unit.id], target)
        lock(table, unit.id, target.id)
        engaged = table.who(target)
    if way or number or engaged:
        table.record(Placed(table.who(unit), way, number, engaged))


def reinforce(table: LocationTable, order: orders.Reinforce) -> None:
    if fold(order.unit.id) in map(fold, table.battle.everyone):
        raise BadInput(f'there is already a unit "{order.unit.id}"')
    require_at_most(MOST_UNITS, len(table.battle.everyone) + 1, "units")
    unit = order.unit.unit(table)
    table.amend(portraits=with_portraits(table.battle.portraits, [order.unit.picture]))
    if order.unit.held_back:
        table.amend(reserves=table.battle.reserves | {unit.id: unit})
        table.record(HeldBack((table.who(unit),), unit.arrives, new=True))
        return
    table.put(unit)
    table.record(Joined(table.who(unit), table.kind(unit).name, table.region[unit.at].name))


def remove(table: LocationTable, order: orders.Remove) -> None:
    everyone, reserves = table.battle.everyone, table.battle.reserves
    gone = dict.fromkeys(find(name, everyone, "unit") for name in order.units)
    for key in gone:
        table.record(Removed(table.who(everyone[key]), order.why))
    take_off(table, [key for key in gone if key not in reserves])
    table.amend(reserves={key: unit for key, unit in reserves.items() if key not in gone})
    drop_lost_stances(table)


def drop_lost_stances(table: LocationTable) -> None:
    """Drop each stance that names a removed unit or location, as a later one may take its id."""
    places, units = table.region.locations, table.battle.everyone
    table.revise_everyone(
        lambda unit: (
            unit if not unit.stance or unit.stance.names_only(places, units) else replace(unit, stance=None)
        )
    )


def take_off(table: LocationTable, keys: Iterable[str]) -> dict[str, Unit]:
    """Take units out of the battle, and return them. The turn forgets them, as others may take their ids."""
    gone = {}
    for key in keys:
        stand_down(table, key)
        gone[key] = table[key]
    if not gone:
        return gone

    def without(units: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(unit for unit in units if unit not in gone)

    turn, so_far = table.turn, table.turn.activations
    table.note_turn(
        **{key: without(getattr(turn, key)) for key in ("lost", "frozen", "sure_morale", "raged")},
        scenes=tuple(replace(s, caught=tuple(c for c in s.caught if c[1] not in gone)) for s in turn.scenes),
    )
    table.note_phase(
        active=None if so_far.active in gone else so_far.active,
        done=without(so_far.done),
        hastened=tuple(pair for pair in so_far.hastened if without(pair) == pair),
    )
    table.amend(units={unit.id: unit for unit in table.units() if unit.id not in gone})
    return gone


def edit_location(table: LocationTable, order: orders.EditLocation) -> None:
    region = table.region
    before = region.find(order.at)
    given = order.given("name", "terrain", "cover", "position", "icon")
    after, routes = replace(before, **given), list(region.routes)
    changes, roads = changes_between(asdict(before), given), {}
    for name, terrain in order.routes.items():
        other = region.find(name)
        if (was := region.route(before.id, other.id)) is None:
            raise BadInput(f"routes: no route leads from {before.name} to {other.name}")
        routes = [
            replace(r, terrain=terrain) if set(r.between) == {before.id, other.id} else r for r in routes
        ]
        roads[other.id] = Change(other.name, was, terrain)
    changed_routes = tuple(each for each in roads.values() if each.before is not each.after)
    if changes or changed_routes:
        table.amend(region=replace(region.with_location(after), routes=tuple(routes)))
        table.record(LocationChanged(after.name, changes, changed_routes))
