"""The GM's orders for machines and walls."""

from dataclasses import fields, replace

from battlemap.rules.core.common_events import Edited
from battlemap.rules.core.errors import require_at_most
from battlemap.rules.core.events import changes_between
from battlemap.rules.core.gm.preparing import side_named
from battlemap.rules.grid import orders
from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.definitions.reasons import Reason, Why
from battlemap.rules.grid.definitions.uses import AbilityGiver
from battlemap.rules.grid.effects.blasts import strike_machine
from battlemap.rules.grid.gm.events import MachineAdded
from battlemap.rules.grid.gm.rulings import pool_of
from battlemap.rules.grid.gm.unit_edits import require_new
from battlemap.rules.grid.model.geometry import SPAN, box_around, shared_squares
from battlemap.rules.grid.model.machine import MOST_MACHINES, Machine
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.movement.paths import wall_in_the_way
from battlemap.rules.grid.scenario.machine_specs import clashing_wall, require_on_field, seat_guard
from battlemap.rules.grid.siege import crews, gates


def _require_room(table: GridTable, machine: Machine) -> None:
    box = machine.box
    require_on_field(table, machine.name, box[:2], box[2:])
    if other := clashing_wall(table, machine):
        table.refuse(f"{machine.name} would overlap {other.name}")
    for unit in table.near(machine.at, SPAN) if machine.blocks else ():
        if shared_squares(box, box_around(unit.at)):
            table.refuse_if(wall_in_the_way(table, unit, unit.at, machine))


def add(table: GridTable, order: orders.AddMachine, *, recorded: bool = True) -> None:
    entry, giver = order.machine, AbilityGiver(table.battle.book)
    side = (
        side_named(table, entry.side) if entry.side else table.find(entry.guard).side if entry.guard else ""
    )
    made = entry.machines(side, giver, table.machines.values())
    require_new(table, [machine.id for machine in made])
    require_at_most(MOST_MACHINES, len(table.machines) + len(made), "machines and wall sections")
    for machine in made if made[0].wall or not entry.guard else ():
        _require_room(table, machine)
    table.amend(machines=table.machines | {machine.id: machine for machine in made}, book=giver.book)
    if entry.guard:
        seat_guard(table, made[0], entry.guard, force=entry.force)
    if recorded:
        table.record(MachineAdded(table.who(table.machine(made[0].id)), len(made)))


def edit(table: GridTable, order: orders.EditMachine) -> None:
    before, giver = table.find_machine(order.machine), AbilityGiver(table.battle.book)
    machine = order.typed_over(before, giver)
    if order.side:
        machine = replace(machine, side=side_named(table, order.side))
    moved = (machine.at, machine.facing, machine.side) != (before.at, before.facing, before.side)
    if before.guard and (moved or not machine.on_field):
        crews.release(table, before.guard)
        machine = replace(machine, guard=None)
    if moved or (machine.blocks and not before.blocks):
        _require_room(table, machine)
    table.amend(machines=table.machines | {machine.id: machine}, book=giver.book)
    if machine.guard:
        crews.leave_wall(table, machine.guard)
        crews.mend_cloak(table, machine.guard)
    if changes := changes_between(_figures(table, before), _figures(table, table.machine(machine.id))):
        table.record(Edited(table.who(machine), changes))


def _figures(table: GridTable, machine: Machine) -> dict[str, object]:
    names = tuple(table.battle.book.abilities[held.id].name for held in machine.abilities)
    return {each.name: getattr(machine, each.name) for each in fields(machine)} | {"abilities": names}


def damage(table: GridTable, order: orders.Damage) -> None:
    pool = pool_of(order.amount, order.why)
    for key in dict.fromkeys(table.find_target(table.find_machine(name).id).id for name in order.machines):
        table.then(strike_machine, key, tuple(pool), Reason(Why.RULING, order.why))
    triggers.answer_later(table)


def gate(table: GridTable, order: orders.Gate) -> None:
    gates.swing(table, table.find_machine(order.machine), opening=order.open)
