"""The GM's quick rulings on units. The usual checks follow."""

from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.modifiers import Edge, Modifier
from battlemap.rules.core.names import fold
from battlemap.rules.grid import orders
from battlemap.rules.grid.abilities.events import ModifierLifted
from battlemap.rules.grid.abilities.timed_modifiers import lay_on
from battlemap.rules.grid.combat import casualties as losses
from battlemap.rules.grid.combat import morale
from battlemap.rules.grid.combat.events import CheckWaived, Struck
from battlemap.rules.grid.definitions.reasons import Reason, Why
from battlemap.rules.grid.definitions.vocabulary import Stat, When
from battlemap.rules.grid.gm.events import RitualBroke
from battlemap.rules.grid.model.state import Effect
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Status, Unit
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
        table.lead(Struck(table.who(table[unit]), _ruled(order)))
        losses.suffer(table, unit, pool, None)
        morale.check_owed(table, unit)


def heal(table: GridTable, order: orders.Heal) -> None:
    pool = pool_of(order.amount, order.why)
    for unit in table.ids_on_field(order.units):
        losses.heal(table, unit, pool, _ruled(order), None)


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
    until = None if order.rounds is None else max(1, table.turn.round) + order.rounds
    for unit in table.ids_on_field(order.units):
        lay_on(
            table, Effect(unit, order.name, order.stat, order.amount, order.edge, until, table.turn.active)
        )


def lift(table: GridTable, order: orders.Lift) -> None:
    units: list[Unit] = [table.find(name) for name in order.units]
    ids = {key for unit in units for key in (unit.id, unit.machine)}
    lifted = [
        effect for effect in table.effects if effect.unit in ids and fold(effect.name) == fold(order.name)
    ]
    if not lifted:
        raise Refusal(f'There is no modifier "{order.name}" to lift', final=True)
    table.effects = tuple(effect for effect in table.effects if effect not in lifted)
    for effect in lifted:
        table.record(
            ModifierLifted(table.who(table.piece(effect.unit)), effect.modifier, effect.stat, effect.only_if)
        )


def break_ritual(table: GridTable, order: orders.BreakRitual) -> None:
    for unit in map(table.__getitem__, table.ids_on_field(order.units)):
        if not table.battle.book.binds(table.held_by(unit)):
            raise Refusal(f"{unit.name}: bound by no ritual", final=True)
        table.record(RitualBroke(table.who(unit), order.why))
        table.happen(When.RITUAL_BREAKS, unit.id)


def arrive(table: GridTable, order: orders.Arrive) -> None:
    waiting = [unit.id for unit in map(table.find, order.units) if unit.status is Status.RESERVE]
    if not waiting:
        raise Refusal("Only a unit in reserve can arrive", final=True)
    for unit in dict.fromkeys(waiting):
        reserves.arrive(table, unit)
    if table.turn.round and table.turn.active is None:
        table.then(rounds.next_turn)
