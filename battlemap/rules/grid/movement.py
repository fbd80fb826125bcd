"""Moving and turning, and the attacks that moving draws."""

from collections.abc import Sequence

from battlemap.rules.core.log import Cue, Span
from battlemap.rules.core.names import listing
from battlemap.rules.core.overlay import named
from battlemap.rules.core.table import narration
from battlemap.rules.grid import figures
from battlemap.rules.grid.attack import GUARD, OPPORTUNITY, attack
from battlemap.rules.grid.cards import UnitType
from battlemap.rules.grid.geometry import SQUARE_FEET, Facing, Square, feet, spot, touching
from battlemap.rules.grid.house_rules import LeavingMelee
from battlemap.rules.grid.routes import Route, last_step, newly_met, plan
from battlemap.rules.grid.state import Status, Unit
from battlemap.rules.grid.table import GridTable


def held_fast(table: GridTable, unit: Unit) -> str | None:
    """Why the unit cannot take a step, wherever to."""
    turn = table.turn_of(unit.id)
    if unit.guarding:
        return f"{unit.name} cannot move while guarding"
    if turn.halted:
        return f"{unit.name} met the enemy, which ends its movement for this turn"
    forbidden = table.battle.house_rules.leaving_melee is LeavingMelee.FORBIDDEN
    if forbidden and not turn.disengaged and not unit.routing and table.opponents(unit):
        return f"{unit.name} must disengage to leave melee (house rule)"
    return None


def move(table: GridTable, unit: Unit, to: Square, via: Sequence[Square] = ()) -> None:
    route = plan(table, unit, to, via)
    for reason in (held_fast(table, unit), route.objection):
        if reason:
            table.refuse(reason)
    for enemy in opportunists(table, unit):
        table.then(_opportunity_attack, enemy.id, unit.id)
    table.then(_walk, unit.id, route, unit.status)


def opportunists(table: GridTable, unit: Unit) -> list[Unit]:
    """The enemies that would strike before the unit's first step."""
    turn = table.turn_of(unit.id)
    if turn.disengaged:
        return []
    return [enemy for enemy in table.opponents(unit) if enemy.fighting and enemy.id not in turn.opportunists]


def guards_among(table: GridTable, unit: Unit, enemies: Sequence[Unit]) -> list[Unit]:
    """Those of `enemies` that are guarding and have yet to strike the unit this turn."""
    struck = table.turn_of(unit.id).guards
    return [
        enemy
        for enemy in enemies
        if enemy.guarding and UnitType.SKIRMISHER not in enemy.card.types and enemy.id not in struck
    ]


def _opportunity_attack(table: GridTable, enemy: str, unit: str) -> None:
    if table[enemy].fighting and table[unit].on_field:
        table.note_turn(unit, opportunists=(*table.turn.opportunists, enemy))
        attack(table, enemy, unit, OPPORTUNITY)


def guard_attack(table: GridTable, enemy: str, unit: str) -> None:
    if table[enemy].guarding and table[unit].on_field and touching(table[enemy].at, table[unit].at):
        table.note_turn(unit, guards=(*table.turn.guards, enemy))
        attack(table, enemy, unit, GUARD)


def _walk(table: GridTable, mover: str, route: Route, set_out: Status) -> None:
    unit = table[mover]
    if unit.status is not set_out:
        table.say("move", named(unit), " never got away", note="The move is not made")
        return
    met = newly_met(table, unit, *last_step(unit, route.path))
    turn = table.turn_of(mover)
    table.change(mover, at=route.path[-1])
    table.note_turn(mover, spent=turn.spent + route.cost, halted=turn.halted or bool(met))
    _tell_move(table, unit, route, met)
    if unit.routing and table.battle.field.at_edge(route.path[-1]):
        table.say("rout", named(table.change(mover, status=Status.FLED)), " fled the field")
        return
    for guard in guards_among(table, unit, met):
        table.then(guard_attack, guard.id, mover)


def face(table: GridTable, unit: Unit, to: Facing) -> None:
    if to is unit.facing:
        return
    cost = unit.facing.turns_to(to) * figures.turning_cost(table, unit)
    left = figures.movement_left(table, unit)
    table.require(not unit.guarding, f"{unit.name} cannot turn while guarding")
    table.require(cost <= left, f"That turn takes {feet(cost)}, with {feet(left)} left")
    table.change(unit.id, facing=to)
    table.note_turn(unit.id, spent=table.turn.spent + cost)
    quarters = f"{unit.facing.turns_to(to)} × a quarter of speed {figures.speed(table, unit)}"
    note = f"{feet(cost)} spent, {feet(max(0, left - cost))} left"
    table.say("turn", named(unit), f" turned {to}", note=note, workings=[f"{feet(cost)} = {quarters}"])


@narration
def _tell_move(table: GridTable, unit: Unit, route: Route, met: Sequence[Unit]) -> None:
    steps = len(route.path)
    slow = route.cost // SQUARE_FEET - steps
    workings = [
        f"From {spot(unit.at)} to {spot(route.path[-1])}",
        f"{feet(route.cost)} = {steps} × 20 ft" + (f" + {slow} × 20 ft (difficult ground)" if slow else ""),
    ]
    if met:
        workings.append(f"Meeting {listing(enemy.name for enemy in met)} ends its movement")
    verb = " fell back" if unit.routing else " flew" if unit.card.flying else " moved"
    note = f"{feet(route.cost)} spent, {feet(figures.movement_left(table, unit))} left"
    title: list[str | Span] = [" closed with ", named(met[0])] if met and not unit.routing else [verb]
    table.say("move", named(unit), *title, note=note, workings=workings)
    table.cues.append(Cue("move", unit.id, path=(unit.at, *route.path)))
