"""Going to the next location, engaging an enemy, and the scouts' gift of speed."""

from battlemap.rules.core.errors import Refusal
from battlemap.rules.locations import orders
from battlemap.rules.locations.combat.checks import Check, finds_a_way, move_check
from battlemap.rules.locations.combat.reasons import Reason, Why
from battlemap.rules.locations.model.region import Terrain
from battlemap.rules.locations.model.state import Phase, Unit
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.movement.engagements import closest, lock, relocate
from battlemap.rules.locations.movement.events import CheckWaived, Engaged, Hastened, Moved, Stalled
from battlemap.rules.locations.turns.activation import activate, cannot_move, require_phase

_HARD = (Terrain.DIFFICULT, Terrain.VERY_DIFFICULT)


def check_to_go(table: LocationTable, unit: Unit, to: str) -> Check | None:
    """Return the Move check that going to a location takes, if it takes one."""
    route = table.region.route(unit.at, to)
    hard = [terrain for terrain in (route, table.region[to].terrain) if terrain in _HARD]
    if not hard or route is Terrain.FAVOURABLE or table.kind(unit).flies:
        return None
    worst = min(hard, key=lambda terrain: terrain.modifier)
    return move_check(table, unit, worst, Reason(Why.GOING_TO, table.region[to].name))


def check_to_engage(table: LocationTable, unit: Unit, target: Unit) -> Check | None:
    """Return the Move check for engaging an enemy who is not the closest, or else None."""
    nearest = closest(table, unit)
    if not nearest or nearest.id == target.id:
        return None
    return move_check(
        table, unit, table.region[unit.at].terrain, Reason(Why.GETTING_PAST, nearest.short_name)
    )


def _set_out(table: LocationTable, unit: Unit) -> None:
    activate(table, unit, Phase.MOVEMENT)
    table.refuse_if(cannot_move(table, unit))


def go(table: LocationTable, order: orders.Move) -> None:
    to, unit = table.region.find(order.to), table.find_on_field(order.unit)
    if to.id == unit.at:
        raise Refusal(f"{unit.name}: already there", final=True)
    _set_out(table, unit)
    if table.region.route(unit.at, to.id) is None:
        table.refuse(f"No route leads from {table.region[unit.at].name} to {to.name}")
    elif to.id not in table.region.ways_out(unit.at, flying=table.kind(unit).flies):
        table.refuse(f"The way to {to.name} is impassable")
    table.then(_arrive, unit.id, to.id, order.waive)


def _passes_move_check(table: LocationTable, check: Check | None, waived: bool) -> bool:
    """Roll the Move check, if there is one. A unit that fails cannot move again this turn."""
    if check and waived:
        table.record(CheckWaived())
    elif check and not finds_a_way(table, check):
        table.note_turn(frozen=(*table.turn.frozen, check.unit.id))
        table.record(Stalled(table.who(check.unit)), direct=True)
        return False
    return True


def _arrive(table: LocationTable, mover: str, to: str, waived: bool) -> None:
    unit = table[mover]
    if _passes_move_check(table, check_to_go(table, unit, to), waived):
        relocate(table, mover, to)
        origin, destination = table.region[unit.at].name, table.region[to].name
        table.record(Moved(table.who(unit), origin, destination, table.kind(unit).flies))


def require_enemies(unit: Unit, target: Unit) -> None:
    if unit.side == target.side:
        raise Refusal(f"{target.name}: not an enemy of {unit.name}", final=True)


def require_face_to_face(table: LocationTable, unit: Unit, target: Unit) -> None:
    require_enemies(unit, target)
    if unit.at != target.at:
        raise Refusal(f"{target.name}: at {table.region[target.at].name}, not with {unit.name}", final=True)


def engage(table: LocationTable, order: orders.Engage) -> None:
    unit, target = table.find_pair(order.unit, order.target)
    require_face_to_face(table, unit, target)
    if target.id in unit.engaged:
        raise Refusal(f"{unit.name}: already engaged with {target.name}", final=True)
    _set_out(table, unit)
    table.then(_close, unit.id, target.id, order.waive)


def _close(table: LocationTable, unit: str, target: str, waived: bool) -> None:
    if _passes_move_check(table, check_to_engage(table, table[unit], table[target]), waived):
        lock(table, unit, target)
        table.record(Engaged(table.who(table[unit]), table.who(table[target])))


def hasten(table: LocationTable, order: orders.Hasten) -> None:
    unit, friend = table.find_pair(order.unit, order.target)
    require_phase(table, Phase.MOVEMENT)
    hastened = table.turn.activations.hastened
    table.require(table.kind(unit).hastens, f"{unit.name} cannot hasten others, as scouts can")
    table.require(
        all(scouts != unit.id for scouts, _ in hastened), f"{unit.name} already hastened a friend this turn"
    )
    table.require(
        friend.side == unit.side and friend.id != unit.id, "Scouts hasten another unit of their own side"
    )
    table.require(
        table.region.distances(unit.at).get(friend.at, 2) <= 1, f"{friend.name}: neither here nor next door"
    )
    table.note_phase(hastened=(*hastened, (unit.id, friend.id)))
    table.record(Hastened(table.who(unit), table.who(friend)))
