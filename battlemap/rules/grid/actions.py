"""What a unit does on its turn."""

from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.overlay import named
from battlemap.rules.grid import movement, orders, rounds
from battlemap.rules.grid.attack import attack
from battlemap.rules.grid.geometry import Square, spot, touching
from battlemap.rules.grid.matchup import require_enemy, require_target
from battlemap.rules.grid.state import Unit
from battlemap.rules.grid.table import GridTable


def not_its_turn(table: GridTable, unit: Unit) -> str | None:
    if table.battle.verdict:
        return "The GM has ended the battle"
    if not table.turn.round:
        return "The battle has not started"
    if table.turn.active != unit.id:
        return f"It is not the turn of {unit.name}"
    return None


def no_action(table: GridTable, unit: Unit) -> str | None:
    """Why the unit cannot take an action on its turn."""
    if unit.routing:
        return f"{unit.name} can take no action while routing"
    if table.turn_of(unit.id).acted:
        return f"{unit.name} already took an action this turn"
    return None


def acting(table: GridTable, name: str) -> Unit:
    unit = table.find_on_field(name)
    if reason := not_its_turn(table, unit):
        table.refuse(reason)
    return unit


def spend_action(table: GridTable, name: str) -> Unit:
    unit = acting(table, name)
    if reason := no_action(table, unit):
        table.refuse(reason)
    table.note_turn(unit.id, acted=True)
    return unit


def move(table: GridTable, order: orders.Move) -> None:
    movement.move(table, acting(table, order.unit), order.to, order.via)


def face(table: GridTable, order: orders.Face) -> None:
    movement.face(table, acting(table, order.unit), order.to)


def strike(table: GridTable, order: orders.Attack) -> None:
    table.find(order.target)
    unit = spend_action(table, order.unit)
    target = table.find_on_field(order.target)
    require_target(table, unit, target)
    table.then(attack, unit.id, target.id)


def charge(table: GridTable, order: orders.Charge) -> None:
    table.find(order.target)
    unit = spend_action(table, order.unit)
    target = table.find_on_field(order.target)
    require_enemy(table, unit, target)
    table.require(touching(order.to, target.at), f"{spot(order.to)} is not in melee range of {target.name}")
    if order.to != unit.at:
        movement.move(table, unit, order.to, order.via)
    table.then(_charge_home, unit.id, target.id, order.to, unit.routing)


def _charge_home(table: GridTable, charger: str, target: str, to: Square, was_routing: bool) -> None:
    unit = table[charger]
    stopped = unit.at != to or not unit.on_field or unit.routing != was_routing
    if not stopped and table[target].on_field:
        attack(table, charger, target)
    else:
        table.note_turn(charger, acted=table.battle.turn.acted)


def guard(table: GridTable, order: orders.Guard) -> None:
    unit = table.change(spend_action(table, order.unit).id, guarding=True)
    table.say("guard", named(unit), " stood guard", note="Until its next turn starts")


def disengage(table: GridTable, order: orders.Disengage) -> None:
    unit = spend_action(table, order.unit)
    table.note_turn(unit.id, disengaged=True)
    table.say("disengage", named(unit), " disengaged", note="No opportunity attacks this turn")


def end(table: GridTable, order: orders.End) -> None:
    unit = table.find(order.unit)
    if reason := not_its_turn(table, unit):
        if unit.id != table.turn.active:
            raise Refusal(reason, final=True)
        table.refuse(reason)
    rounds.end_turn(table, unit)
