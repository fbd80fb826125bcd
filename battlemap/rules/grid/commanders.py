"""Commanders who are appointed, move and die, and the interlude in which they may fight hand to hand."""

from dataclasses import replace

from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.modifiers import signed
from battlemap.rules.core.names import listing
from battlemap.rules.core.overlay import named
from battlemap.rules.grid import orders, triggers
from battlemap.rules.grid.cards import Commander
from battlemap.rules.grid.casualties import mourn, suffer
from battlemap.rules.grid.crews import mend_cloak
from battlemap.rules.grid.features import INTERLUDE_ROUNDS, Interlude
from battlemap.rules.grid.lore import Teacher
from battlemap.rules.grid.morale import check_owed
from battlemap.rules.grid.rulings import pool_of
from battlemap.rules.grid.state import Unit
from battlemap.rules.grid.table import GridTable


def _lead(table: GridTable, unit: str, commander: Commander | None) -> None:
    table.change(unit, commander=commander)
    mend_cloak(table, unit)


def appoint(table: GridTable, order: orders.Appoint) -> None:
    unit, teacher = table.find(order.unit), Teacher(table.battle.lore)
    commander = order.commander.commander(teacher, unit.commander) if order.commander else None
    if commander == unit.commander:
        return
    table.amend(lore=teacher.lore)
    _lead(table, unit.id, commander)
    if commander:
        note = f"Charisma {signed(commander.charisma)}, Strength {signed(commander.strength)}"
        note += "".join(f", {teacher.lore.abilities[held.id].name}" for held in commander.abilities)
        table.say("commander", f"{commander.title} now leads ", named(unit), note=note)
    else:
        table.say("commander", named(unit), " left without a commander", note="Unorganized")


def _commander_of(unit: Unit) -> Commander:
    if not unit.commander:
        raise Refusal(f"{unit.name}: no commander", final=True)
    return unit.commander


def kill(table: GridTable, order: orders.KillCommander) -> None:
    unit = table.find_on_field(order.unit)
    _commander_of(unit)
    _fall(table, unit.id)


def _fall(table: GridTable, key: str) -> None:
    """The commander's own abilities answer the death before they end with it."""
    unit = table[key]
    if unit.commander and unit.on_field:
        name = unit.commander.name or "The commander"
        table.say("commander", f"{name} of ", named(unit), " fell", note="The unit is unorganized")
        mourn(table, key)
        triggers.answer(table)
        table.then(_lead, key, None)


def move(table: GridTable, order: orders.MoveCommander) -> None:
    """A commander that the other unit already has goes the other way."""
    unit, other = table.find_on_field(order.unit), table.find_on_field(order.to)
    commander = _commander_of(unit)
    if unit.id == other.id:
        raise Refusal(f"{commander.title} already leads {unit.name}", final=True)
    table.require(not table.hostile(unit, other), f"{other.name}: an enemy of {unit.name}")
    _lead(table, unit.id, other.commander)
    _lead(table, other.id, commander)
    note = (
        f"{other.commander.title} takes over {unit.name}" if other.commander else f"{unit.name}: unorganized"
    )
    table.say("commander", f"{commander.title} joined ", named(other), note=note)


def begin_interlude(table: GridTable, order: orders.BeginInterlude) -> None:
    if table.battle.interlude:
        raise Refusal("An interlude is already under way", final=True)
    units = {unit.id: unit for unit in map(table.find_on_field, order.units)}
    table.amend(interlude=Interlude(tuple(units)))
    note = f"Up to {INTERLUDE_ROUNDS} rounds of ordinary combat"
    table.say(
        "interlude",
        "An interlude began",
        note=note,
        workings=[listing(u.name for u in units.values() if not u.secret)],
    )


def _interlude(table: GridTable) -> Interlude:
    if not table.battle.interlude:
        raise Refusal("No interlude is under way", final=True)
    return table.battle.interlude


def count_interlude(table: GridTable, _: orders.CountInterlude) -> None:
    interlude = _interlude(table)
    table.require(interlude.round < INTERLUDE_ROUNDS, f"The interlude's {INTERLUDE_ROUNDS} rounds are up")
    table.amend(interlude=replace(interlude, round=interlude.round + 1))
    table.say("interlude", f"Interlude, round {interlude.round + 1} of {INTERLUDE_ROUNDS}")


def end_interlude(table: GridTable, order: orders.EndInterlude) -> None:
    rounds = _interlude(table).round
    table.amend(interlude=None)
    table.say("interlude", f"The interlude ended in its round {rounds}", note=order.outcome)
    for unit in map(table.find_on_field, order.fallen):
        _commander_of(unit)
        table.then(_fall, unit.id)
    for name, amount in order.casualties.items():
        table.then(_lose, table.find_on_field(name).id, amount)


def _lose(table: GridTable, unit: str, amount: str) -> None:
    if table[unit].on_field:
        table.say("ruling", "The interlude cost ", named(table[unit]))
        suffer(table, unit, pool_of(amount, "the interlude"), None)
        check_owed(table, unit)
        triggers.answer_later(table)
