"""The interlude, in which commanders and PCs fight hand to hand while the battle waits."""

from dataclasses import replace

from battlemap.rules.core.errors import Refusal
from battlemap.rules.grid import orders
from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.combat.morale import check_owed, owe_check
from battlemap.rules.grid.definitions.reasons import Reason, Why
from battlemap.rules.grid.gm.commanders import commander_of, fall
from battlemap.rules.grid.gm.events import InterludeBegan, InterludeCounted, InterludeEnded
from battlemap.rules.grid.gm.rulings import pool_of, strike
from battlemap.rules.grid.model.interlude import INTERLUDE_ROUNDS, Interlude
from battlemap.rules.grid.model.table import GridTable


def begin_interlude(table: GridTable, order: orders.BeginInterlude) -> None:
    if table.battle.interlude:
        raise Refusal("An interlude is already under way", final=True)
    units = {unit.id: unit for unit in map(table.find_on_field, order.units)}
    table.amend(interlude=Interlude(tuple(units)))
    table.record(InterludeBegan(tuple(map(table.who, units.values())), INTERLUDE_ROUNDS))


def _interlude(table: GridTable) -> Interlude:
    if not table.battle.interlude:
        raise Refusal("No interlude is under way", final=True)
    return table.battle.interlude


def count_interlude(table: GridTable, _: orders.CountInterlude) -> None:
    interlude = _interlude(table)
    table.require(interlude.round < INTERLUDE_ROUNDS, f"The interlude's {INTERLUDE_ROUNDS} rounds are up")
    table.amend(interlude=replace(interlude, round=interlude.round + 1))
    table.record(InterludeCounted(interlude.round + 1, INTERLUDE_ROUNDS))


def end_interlude(table: GridTable, order: orders.EndInterlude) -> None:
    interlude = _interlude(table)
    table.amend(interlude=None)
    table.lead(InterludeEnded(interlude.round, order.outcome))
    for unit in map(table.find_on_field, order.fallen):
        commander_of(table, unit)
        table.then(fall, unit.id)
        if unit.id == interlude.challenged:
            table.then(owe_check, unit.id, Reason(Why.DUEL))
            table.then(check_owed, unit.id)
    for name, amount in order.casualties.items():
        table.then(_lose, table.find_on_field(name).id, amount)


def _lose(table: GridTable, unit: str, amount: str) -> None:
    if table[unit].on_field:
        strike(table, unit, pool_of(amount, "the interlude"), Reason(Why.INTERLUDE))
        triggers.answer_later(table)
