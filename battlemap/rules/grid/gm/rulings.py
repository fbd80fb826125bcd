"""The GM's quick rulings on units and heroes. The usual checks follow."""

from collections.abc import Iterable
from dataclasses import replace

from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.modifiers import Edge, Modifier
from battlemap.rules.core.names import fold
from battlemap.rules.grid import orders
from battlemap.rules.grid.combat import casualties as losses
from battlemap.rules.grid.combat import morale
from battlemap.rules.grid.combat.events import CheckWaived, Struck
from battlemap.rules.grid.conditions import clock
from battlemap.rules.grid.definitions.reasons import Reason, Why
from battlemap.rules.grid.definitions.vocabulary import Stat, When
from battlemap.rules.grid.effects import hero_harm, laying
from battlemap.rules.grid.effects.events import ModifierLifted
from battlemap.rules.grid.gm.events import RitualBroke
from battlemap.rules.grid.heroes import fates
from battlemap.rules.grid.model.condition import named_modifier
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Status
from battlemap.rules.grid.turns import reserves, rounds


def pool_of(amount: str, why: str) -> list[Modifier]:
    dice = parse_dice(amount)
    if dice.highest <= 0:
        raise BadInput(f"amount: {amount} can never come to 1 or more")
    return [Modifier.rolling(Reason(Why.RULING, why).label, dice)]


def _ruled(order: orders.Ruling) -> Reason:
    return Reason(Why.RULING, order.why)


def casualties(table: GridTable, order: orders.Casualties) -> None:
    pool = pool_of(order.amount, order.why)
    for unit in table.ids_on_field(order.units):
        strike(table, unit, pool, _ruled(order))


def strike(table: GridTable, unit: str, pool: list[Modifier], reason: Reason) -> None:
    table.lead(Struck(table.who(table[unit]), reason))
    losses.suffer(table, unit, pool, None)
    morale.check_owed(table, unit)


def heroes_and_units(table: GridTable, names: Iterable[str]) -> tuple[list[Hero], list[str]]:
    """Return the heroes who are named, and the ids of the units that are. Each comes once."""
    keys = dict.fromkeys(table.find_actor(name).id for name in names)
    return [table.hero(k) for k in keys if k in table.heroes], [k for k in keys if k not in table.heroes]


def play_on(table: GridTable) -> None:
    """Queue the next turn if the battle has stalled with nobody active."""
    if table.turn.round and table.turn.active is None:
        table.then(rounds.next_turn)


def heal(table: GridTable, order: orders.Heal) -> None:
    heroes, units = heroes_and_units(table, order.units)
    pool = pool_of(order.amount, order.why)
    for hero in heroes:
        table.then(hero_harm.heal, fates.require_present(table, hero).id, tuple(pool))
    for unit in table.ids_on_field(units):
        losses.heal(table, unit, pool, _ruled(order), None)
    if heroes:
        play_on(table)


def morale_check(table: GridTable, order: orders.MoraleCheck) -> None:
    why = _ruled(order)
    for unit in table.ids_on_field(order.units):
        if order.failure == "rout" and table[unit].routing:
            table.record(CheckWaived(table.who(table[unit]), Reason(Why.ROUTING)))
        elif order.failure == "rout":
            morale.owe_check(table, unit, why)
            morale.check_owed(table, unit)
        elif not morale.morale_check(table, unit, why) and order.failure == "drop":
            morale.shift_morale(table, unit, -1, why, direct=True)


def _with_status(table: GridTable, order: orders.Ruling, status: Status, otherwise: str) -> list[str]:
    units = [unit for unit in table.ids_on_field(order.units) if table[unit].status is status]
    if not units:
        raise Refusal(otherwise, final=True)
    return units


def rout(table: GridTable, order: orders.Rout) -> None:
    for unit in _with_status(table, order, Status.FIGHTING, "Already routing"):
        if ability := morale.steadfast(table, table[unit]):
            table.refuse(f"{table[unit].name} never routs ({ability})")
        morale.rout(table, unit, _ruled(order))


def rally(table: GridTable, order: orders.Rally) -> None:
    for unit in _with_status(table, order, Status.ROUTING, "Only a routing unit can rally"):
        morale.rally(table, unit, _ruled(order))


def modify(table: GridTable, order: orders.Modify) -> None:
    if order.edge is not Edge.NONE and not order.stat.takes_edge:
        raise BadInput(f"{order.edge} goes with a d20 roll or DR, not {order.stat.label}")
    if order.stat is Stat.SOAK:
        raise BadInput(f'stat: "{order.stat}" goes with a machine\'s ability')
    if order.edge is Edge.NONE and not order.amount:
        raise BadInput("a modifier needs an amount, advantage or disadvantage")
    modifier, until = Modifier(order.name, order.amount, order.edge), laying.round_after(table, order.rounds)
    for unit in table.ids_on_field(order.units):
        laid = named_modifier(unit, order.stat, modifier)
        laying.lay(table, replace(laid, until=until, until_turn=table.turn.active))


def lift(table: GridTable, order: orders.Lift) -> None:
    """End the conditions of that name on the units or heroes."""
    borne = dict.fromkeys(
        each for name in order.units for each in table.conditions_on(table.find_actor(name))
    )
    if not (lifted := [each for each in borne if fold(each.name) == fold(order.name)]):
        raise Refusal(f'There is no modifier "{order.name}" to lift', final=True)
    for each in lifted:
        if change := each.adjustment:
            table.conditions = tuple(other for other in table.conditions if other is not each)
            who = table.who(table.bearer(each.on))
            table.record(ModifierLifted(who, change.named(each.name), change.stat, each.only_if))
    clock.end(table, [each for each in lifted if not each.adjustment], early=True)


def break_ritual(table: GridTable, order: orders.BreakRitual) -> None:
    for unit in map(table.__getitem__, table.ids_on_field(order.units)):
        if not table.battle.book.needs_ritual(table.held_by(unit)):
            raise Refusal(f"{unit.name}: bound by no ritual", final=True)
        table.record(RitualBroke(table.who(unit), order.why))
        table.happen(When.RITUAL_BREAKS, unit.id)


def arrive(table: GridTable, order: orders.Arrive) -> None:
    heroes, units = heroes_and_units(table, order.units)
    coming = [hero.id for hero in heroes if hero.reserve]
    waiting = [key for key in units if table[key].status is Status.RESERVE]
    if not waiting and not (coming and all(table[key].on_field for key in units)):
        raise Refusal("Only a unit in reserve can arrive", final=True)
    for hero in coming:
        reserves.bring_hero_on(table, hero)
    for unit in waiting:
        reserves.arrive(table, unit)
    play_on(table)
