"""Moving and turning, and the attacks that moving draws."""

from collections.abc import Sequence

from battlemap.rules.grid.attacks.attack import GUARD, OPPORTUNITY, attack
from battlemap.rules.grid.combat import ambush
from battlemap.rules.grid.combat.targets import out_of_reach
from battlemap.rules.grid.conditions.entering import walk_through
from battlemap.rules.grid.definitions.vocabulary import Gift
from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.derived.modifiers import granted
from battlemap.rules.grid.model.geometry import (
    SQUARE_FEET,
    Facing,
    Square,
    feet,
    overlapping,
)
from battlemap.rules.grid.model.house_rules import LeavingMelee
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Status, Unit
from battlemap.rules.grid.model.unit_card import UnitType
from battlemap.rules.grid.movement.events import Fled, Moved, NeverGotAway, TookWall, Turned
from battlemap.rules.grid.movement.paths import PlannedPath, last_step, newly_met, plan
from battlemap.rules.grid.siege.crews import leave_wall


def held_fast(table: GridTable, unit: Unit, path: Sequence[Square] | None = None) -> str | None:
    """Say why the unit cannot take this path or, with none, any step. Return None if it can."""
    turn = table.turn_of(unit.id)
    if unit.guarding:
        return f"{unit.name} cannot move while guarding"
    if turn.halted:
        return f"{unit.name} met the enemy, which ends its movement for this turn"
    if unit.machine and figures.hauling(table, unit) and table.opponents(unit):
        return f"{unit.name} cannot move {table.machines[unit.machine].name} while in combat"
    forbidden = table.battle.house_rules.leaving_melee is LeavingMelee.FORBIDDEN
    if forbidden and not unit.routing and _engaged_with(table, unit, path):
        return f"{unit.name} must disengage to leave melee (house rule)"
    return None


def move(table: GridTable, unit: Unit, to: Square, via: Sequence[Square] = ()) -> None:
    route = plan(table, unit, to, via)
    table.refuse_if(held_fast(table, unit, route.path))
    table.refuse_if(route.objection)
    for enemy in opportunists(table, unit, route.path):
        table.then(_opportunity_attack, enemy.id, unit.id)
    table.then(_walk, unit.id, route, unit.status)


def _engaged_with(table: GridTable, unit: Unit, path: Sequence[Square] | None) -> list[Unit]:
    """Return the enemies that the unit cannot freely leave, but for one that its charge rides through."""
    turn = table.turn_of(unit.id)
    enemies = [
        enemy
        for enemy in (() if turn.disengaged else table.opponents(unit))
        if enemy.id != turn.through
        or not (path is None or any(overlapping(square, enemy.at) for square in (unit.at, *path)))
    ]
    return [enemy for enemy in enemies if not granted(table, unit, Gift.NO_OPPORTUNITY_ATTACKS, enemy)]


def opportunists(table: GridTable, unit: Unit, path: Sequence[Square] = ()) -> list[Unit]:
    """Return the enemies that would strike before the unit's first step."""
    struck = table.turn_of(unit.id).opportunists
    return [enemy for enemy in _engaged_with(table, unit, path) if enemy.fighting and enemy.id not in struck]


def guards_among(table: GridTable, unit: Unit, enemies: Sequence[Unit]) -> list[Unit]:
    """Return those of `enemies` that are guarding and have yet to strike the unit this turn."""
    struck = table.turn_of(unit.id).guards
    return [
        enemy
        for enemy in enemies
        if enemy.guarding and UnitType.SKIRMISHER not in enemy.card.types and enemy.id not in struck
    ]


def _can_strike(table: GridTable, enemy: str, unit: str) -> bool:
    striker, target = table[enemy], table[unit]
    return target.on_field and table.in_melee(striker, target) and not out_of_reach(table, striker, target)


def _opportunity_attack(table: GridTable, enemy: str, unit: str) -> None:
    if table[enemy].fighting and _can_strike(table, enemy, unit):
        table.note_turn(unit, opportunists=(*table.turn.opportunists, enemy))
        attack(table, enemy, unit, OPPORTUNITY)


def guard_attack(table: GridTable, enemy: str, unit: str) -> None:
    if table[enemy].guarding and _can_strike(table, enemy, unit):
        table.note_turn(unit, guards=(*table.turn.guards, enemy))
        attack(table, enemy, unit, GUARD)


def _walk(table: GridTable, mover: str, route: PlannedPath, set_out: Status) -> None:
    """Move the unit along its route, unless it was routed or destroyed as it left, and queue what follows."""
    unit = table[mover]
    if unit.status is not set_out:
        table.record(NeverGotAway(table.who(unit)))
        return
    before, end = last_step(unit, route.path)
    met, turn = newly_met(table, unit, before, end), table.turn_of(mover)
    charged = (key for key in (turn.through, unit.amid) if key and key in table.battle.units)
    table.change(mover, at=end, amid=next((key for key in charged if overlapping(table[key].at, end)), None))
    table.note_turn(
        mover,
        spent=turn.spent + route.cost,
        covered=turn.covered + len(route.path) * SQUARE_FEET,
        halted=turn.halted or bool(met or route.surprises),
    )
    for key in route.surprises:
        ambush.uncover(table, key, mover)
    if met:
        ambush.uncover(table, mover, met[0].id)
    if not table.quiet:
        who, enemies = table.who(table[mover]), tuple(table.who(table[enemy.id]) for enemy in met)
        path, left = (unit.at, *route.path), figures.movement_left(table, unit)
        table.lead(Moved(who, path, route.cost, left, enemies, flying=unit.flying, routing=unit.routing))
    _take_walls(table, unit, route.path)
    leave_wall(table, mover)
    ambush.uncover_the_met(table)
    if table.conditions:
        walk_through(table, unit, route.path)
    if unit.routing and route.path and table.battle.field.at_edge(end):
        table.then(_flee, mover)
        return
    for guard in guards_among(table, unit, met):
        table.then(guard_attack, guard.id, mover)


def _flee(table: GridTable, unit: str) -> None:
    if table[unit].routing:
        table.record(Fled(table.who(table.change(unit, status=Status.FLED))))


def _take_walls(table: GridTable, unit: Unit, path: Sequence[Square]) -> None:
    if not table.machines or not table.storms_walls(unit):
        return
    for square in path[-1:] if unit.flying else path:
        for wall in table.walls_under(square):
            if table.hostile(unit, wall) and not wall.guard:
                table.record(TookWall(table.who(unit), table.who(wall)))
                table.change_machine(wall.id, side=unit.side)


def face(table: GridTable, unit: Unit, to: Facing) -> None:
    if to is unit.facing:
        return
    quarters = unit.facing.turns_to(to)
    cost = quarters * figures.turning_cost(table, unit)
    left = figures.movement_left(table, unit)
    table.require(not unit.guarding, f"{unit.name} cannot turn while guarding")
    table.require(cost <= left, f"That turn takes {feet(cost)}, with {feet(left)} left")
    table.change(unit.id, facing=to)
    table.note_turn(unit.id, spent=table.turn.spent + cost)
    if not table.quiet:
        table.record(
            Turned(table.who(unit), to, quarters, figures.speed(table, unit), cost, max(0, left - cost))
        )
