"""The GM's quick rulings on units. The usual checks follow."""

from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.modifiers import Edge
from battlemap.rules.core.names import fold
from battlemap.rules.locations import orders
from battlemap.rules.locations.combat import losses
from battlemap.rules.locations.combat.reasons import Reason, Why
from battlemap.rules.locations.gm.events import ModifierLaid, ModifierLifted, Rallied, Separated
from battlemap.rules.locations.model.state import Effect, Status
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.movement.engagements import release


def _ruled(order: orders.Ruling) -> Reason:
    return Reason(Why.RULING, order.why)


def morale_check(table: LocationTable, order: orders.MoraleCheck) -> None:
    for unit in table.ids_on_field(order.units):
        losses.check_morale(table, table[unit], _ruled(order))


def break_up(table: LocationTable, order: orders.Break) -> None:
    for unit in table.ids_on_field(order.units):
        losses.break_up(table, table[unit], _ruled(order))


def destroy(table: LocationTable, order: orders.Destroy) -> None:
    for unit in table.ids_on_field(order.units):
        losses.destroy(table, table[unit], _ruled(order), may_save=order.save)


def rally(table: LocationTable, order: orders.Rally) -> None:
    if not (broken := [unit for unit in table.ids_on_field(order.units) if table[unit].broken]):
        raise Refusal("Only a broken unit can rally", final=True)
    for unit in broken:
        table.record(Rallied(table.who(table.change(unit, status=Status.READY)), _ruled(order)))


def separate(table: LocationTable, order: orders.Separate) -> None:
    if not (engaged := [unit for unit in table.ids_on_field(order.units) if table[unit].engaged]):
        raise Refusal("Only an engaged unit can be separated", final=True)
    for unit in engaged:
        release(table, unit)
        table.record(Separated(table.who(table[unit]), _ruled(order)))


def modify(table: LocationTable, order: orders.Modify) -> None:
    if order.edge is Edge.NONE and not order.amount:
        raise BadInput("a modifier needs an amount, advantage or disadvantage")
    until = order.turns and table.turn.number + order.turns - 1
    effect = Effect(order.name, order.test, order.amount, order.edge, until)
    for unit in table.ids_on_field(order.units):
        # The same name on the same roll renews; it does not stack.
        others = (e for e in table[unit].effects if (fold(e.name), e.test) != (fold(order.name), order.test))
        table.record(ModifierLaid(table.who(table.change(unit, effects=(*others, effect))), effect))


def lift(table: LocationTable, order: orders.Lift) -> None:
    for unit in {unit.id: unit for unit in map(table.find, order.units)}.values():
        left = tuple(effect for effect in unit.effects if fold(effect.name) != fold(order.name))
        if left == unit.effects:
            raise Refusal(f'{unit.name}: no modifier "{order.name}" to lift', final=True)
        table.record(ModifierLifted(table.who(table.change(unit.id, effects=left)), order.name))
