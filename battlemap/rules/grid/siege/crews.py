"""Manning and abandoning machines."""

from battlemap.rules.core.errors import Refusal
from battlemap.rules.grid.definitions.reasons import Reason, Why
from battlemap.rules.grid.definitions.vocabulary import Gift
from battlemap.rules.grid.model.geometry import SQUARE_FEET, box_around, feet, feet_apart
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Cloak, Unit
from battlemap.rules.grid.model.unit_card import MOST_SPACE
from battlemap.rules.grid.siege.events import Abandoned, Manned


def space_taken(table: GridTable, machine: Machine) -> int:
    givers = table.battle.book.standing.get(Gift.TAKES_NO_SPACE, {})
    return 0 if machine.wall or any(held.id in givers for held in machine.abilities) else machine.space


def cannot_man(table: GridTable, unit: Unit, machine: Machine) -> str | None:
    """Give a reason why the unit cannot man the machine that the GM may overrule, or return None."""
    if machine.wall and machine not in table.walls_under(unit.at):
        return f"{unit.name} must stand on {machine.name} to man it"
    if (distance := feet_apart(box_around(unit.at), machine.box)) > SQUARE_FEET:
        return f"{machine.name}: {feet(distance)} away, and a unit must touch it to man it"
    if (needed := space_taken(table, machine)) > (spare := MOST_SPACE - unit.card.space):
        return f"{machine.name} takes {needed} space, and {unit.name} has {spare} to spare"
    return None


def man(table: GridTable, unit: Unit, machine: Machine) -> None:
    if not machine.on_field:
        raise Refusal(f"{machine.name}: destroyed, and cannot be manned", final=True)
    if machine.guard:
        raise Refusal(f"{machine.name}: already manned by {table[machine.guard].name}", final=True)
    if unit.machine:
        raise Refusal(f"{unit.name} already mans {table.machines[unit.machine].name}", final=True)
    table.refuse_if(cannot_man(table, unit, machine))
    captured = bool(machine.side) and table.hostile(unit, machine)
    table.record(
        Manned(table.who(unit), table.who(machine), None if machine.wall else machine.speed, captured)
    )
    if captured and machine.wall:
        table.change_machine(machine.id, side=unit.side)
    take_up(table, unit.id, machine.id)


def take_up(table: GridTable, unit: str, machine: str) -> None:
    """Make the unit the machine's guard, with no checks and no event."""
    table.change_machine(machine, guard=unit)
    table.change(unit, machine=machine)
    mend_cloak(table, unit)


def release(table: GridTable, unit: str, why: Why | None = None) -> None:
    """Leave the unit's machine, if it has one, where it stands. With no reason, no event is recorded."""
    if key := table[unit].machine:
        if why:
            table.record(Abandoned(table.who(table[unit]), table.who(table.machine(key)), Reason(why)))
        table.change_machine(key, guard=None)
        table.change(unit, machine=None)
        mend_cloak(table, unit)


def leave_wall(table: GridTable, unit: str) -> None:
    """Make the unit abandon the wall that it mans, if it no longer stands on it."""
    crew = table[unit]
    wall = crew.machine and table.machines[crew.machine]
    if wall and wall.wall and not (crew.on_field and wall in table.walls_under(crew.at)):
        release(table, unit, Why.OFF_THE_WALL)


def mend_cloak(table: GridTable, unit: str) -> None:
    """Give the unit a cloak or take it away, to match the abilities that it now has."""
    if (cloaked := table.has(table[unit], Gift.CLOAK)) != bool(table[unit].cloak):
        table.change(unit, cloak=Cloak() if cloaked else None)
