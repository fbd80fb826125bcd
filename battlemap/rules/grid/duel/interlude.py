"""Beginning, counting and ending an interlude, in which the table plays ordinary combat. A duel is one."""

from dataclasses import replace

from battlemap.rules.core.characters import Fate
from battlemap.rules.grid import orders
from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.combat import casualties
from battlemap.rules.grid.combat.morale import HURT, check_owed, owe_check
from battlemap.rules.grid.definitions.reasons import Reason, Why
from battlemap.rules.grid.duel import breath
from battlemap.rules.grid.duel.events import InterludeBegan, InterludeCounted, InterludeEnded
from battlemap.rules.grid.duel.under_way import ending_of, require_none, standing, the_duel, the_interlude
from battlemap.rules.grid.effects.foe import Foe
from battlemap.rules.grid.gm.commanders import commander_of, fall
from battlemap.rules.grid.gm.rulings import pool_of, strike
from battlemap.rules.grid.heroes import fates
from battlemap.rules.grid.model.interlude import INTERLUDE_ROUNDS, Duel, Ending, FoeKind, Interlude
from battlemap.rules.grid.model.table import GridTable

_DUEL = Reason(Why.DUEL)


def begin_interlude(table: GridTable, order: orders.BeginInterlude) -> None:
    require_none(table)
    units = {unit.id: unit for unit in map(table.find_on_field, order.units)}
    table.amend(interlude=Interlude(tuple(units)))
    table.record(InterludeBegan(tuple(map(table.who, units.values())), INTERLUDE_ROUNDS))


def count_interlude(table: GridTable, _: orders.CountInterlude) -> None:
    interlude = the_interlude(table)
    table.require(interlude.round < INTERLUDE_ROUNDS, f"The interlude's {INTERLUDE_ROUNDS} rounds are up")
    table.amend(interlude=replace(interlude, round=interlude.round + 1))
    table.record(InterludeCounted(interlude.round + 1, INTERLUDE_ROUNDS, bool(interlude.duel)))
    breath.recharge(table)


def end_interlude(table: GridTable, order: orders.EndInterlude) -> None:
    interlude, fate = the_interlude(table), Fate(order.fate or Fate.DOWN)
    fallen = {unit.id: commander_of(table, unit) for unit in map(table.find_on_field, order.fallen)}
    if interlude.duel:
        duel, foe = the_duel(table)
        named = bool(foe.person and fallen.get(foe.unit.id) and fallen[foe.unit.id].id == foe.person.id)
        if named:
            del fallen[foe.unit.id]
        _end_duel(table, duel, foe, order.outcome, fate if named or order.fate or not foe.hp else None)
    else:
        table.lead(InterludeEnded(interlude.round, order.outcome))
    table.amend(interlude=None)
    for key in fallen:
        table.then(fall, key, fate)
        if key == interlude.challenged:
            table.then(owe_check, key, _DUEL)
            table.then(check_owed, key)
    if interlude.duel:
        table.then(check_owed, interlude.challenged)
    for name, amount in order.casualties.items():
        table.then(_lose, table.find_on_field(name).id, amount)


def _end_duel(table: GridTable, duel: Duel, foe: Foe, words: str, fate: Fate | None) -> None:
    """Tell how the duel ended, and queue what follows. The foe has fallen if it has a `fate`."""
    number, unit = the_interlude(table).round, foe.unit
    ending = Ending.FOE_FELL if fate else ending_of(table, duel, foe)
    ending = ending or (Ending.OUT_OF_TIME if number >= INTERLUDE_ROUNDS else None)
    stayed = [key for key in duel.heroes if key not in duel.withdrawn]
    last = standing(table, duel) or map(table.hero, stayed or duel.heroes)
    table.lead(InterludeEnded(number, words, foe.who(table), tuple(map(table.who, last)), ending, duel.kind))
    if duel.kind is FoeKind.MONSTER:
        if fate and unit.on_field:
            table.change(unit.id, fatal=unit.card.br)
            casualties.destroy(table, unit.id)
        elif unit.br < duel.br and ending not in (Ending.HEROES_DOWN, Ending.WITHDREW):
            owe_check(table, unit.id, HURT)
    elif fate and (person := foe.person) and not person.lost:
        leader = table.leader_of(unit)
        commands = table.leads(person) or bool(leader and leader.id == person.id)
        if duel.kind is FoeKind.CHAMPION and person.fate is not fate:
            table.then(fates.fall, person.id, fate)
        elif duel.kind is FoeKind.COMMANDER and commands:
            table.then(fall, unit.id)
        if commands:
            owe_check(table, unit.id, _DUEL)


def _lose(table: GridTable, unit: str, amount: str) -> None:
    if table[unit].on_field:
        strike(table, unit, pool_of(amount, "the interlude"), Reason(Why.INTERLUDE))
        triggers.answer_later(table)
