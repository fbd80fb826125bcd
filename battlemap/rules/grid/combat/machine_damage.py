"""Damage to machines and walls, and what comes down with them."""

from collections.abc import Sequence

from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.grid.combat.casualties import suffer
from battlemap.rules.grid.combat.morale import check_owed
from battlemap.rules.grid.definitions.effect import modifier_of
from battlemap.rules.grid.definitions.vocabulary import Stat
from battlemap.rules.grid.model.geometry import SPAN, box_around, shared_squares
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.siege.crews import release
from battlemap.rules.grid.siege.events import (
    Damaged,
    FellWithWall,
    MachineDestroyed,
    Soaked,
    WallFell,
)


def soak_of(table: GridTable, machine: Machine) -> Modifier | None:
    """Return the best ability that would absorb a small hit on the machine now, if any."""
    book = table.battle.book
    givers = book.standing.get(Stat.SOAK, {})
    if machine.soaked_in == table.turn.round:
        return None
    found = [
        modifier_of(book.abilities[held.id].name, part.amount)
        for held in machine.abilities
        if not held.ended and (machine.guard or (machine.wall and book.abilities[held.id].on_unmanned_walls))
        for part in givers.get(held.id, ())
    ]
    return max(found, key=lambda each: each.amount, default=None)


def damage(table: GridTable, key: str, pool: Sequence[Modifier], by: str | None) -> None:
    """Roll the pool and take it off the machine's hit points, as part of the last event."""
    machine = table.machine(key)
    soak = soak_of(table, machine)
    rolled = table.roll_pool(
        pool, f"Damage to {machine.name}", by, max(machine.hp, soak.amount + 1 if soak else 0)
    )
    if soak and 0 < rolled.total <= soak.amount:
        table.change_machine(key, soaked_in=table.turn.round)
        table.record(Soaked(table.who(machine), rolled, soak.source))
        return
    lost = min(rolled.total, machine.hp)
    table.record(Damaged(table.who(machine), rolled, machine.hp, lost))
    table.change_machine(key, hp=machine.hp - lost)
    if lost == machine.hp:
        _wreck(table, machine, by)


def _wreck(table: GridTable, machine: Machine, by: str | None) -> None:
    """Record the machine's end, free its crew, and bring down the units on a fallen wall."""
    table.lead((WallFell if machine.wall else MachineDestroyed)(table.who(machine)), direct=True)
    if machine.guard:
        release(table, machine.guard)
    for unit in table.near(machine.at, SPAN - 1) if machine.blocks else ():
        if squares := shared_squares(box_around(unit.at), machine.box):
            table.then(_fall, unit.id, squares, by)


def _fall(table: GridTable, key: str, squares: int, by: str | None) -> None:
    unit = table[key]
    share = Modifier(
        f"BR {unit.br} × {squares} squares ÷ {SPAN * SPAN}", max(1, unit.br * squares // SPAN**2)
    )
    table.lead(FellWithWall(table.who(unit)))
    suffer(table, key, [share], None, by=by)
    check_owed(table, key)
