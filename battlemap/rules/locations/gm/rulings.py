"""The GM's quick rulings on units. The usual checks follow."""

from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.modifiers import Edge, effect_text
from battlemap.rules.core.names import fold
from battlemap.rules.core.overlay import named
from battlemap.rules.locations import orders
from battlemap.rules.locations.combat import losses
from battlemap.rules.locations.combat.checks import armour_save
from battlemap.rules.locations.model.state import Effect, Status
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.movement.engagements import release

GM = "The GM's ruling"


def morale_check(table: LocationTable, order: orders.MoraleCheck) -> None:
    for unit in table.ids_on_field(order.units):
        losses.check_morale(table, table[unit], order.why or GM)


def break_up(table: LocationTable, order: orders.Break) -> None:
    for unit in table.ids_on_field(order.units):
        losses.break_up(table, table[unit], order.why or GM)


def destroy(table: LocationTable, order: orders.Destroy) -> None:
    why = order.why or GM
    for unit in table.ids_on_field(order.units):
        losses.destroy(table, table[unit], why, armour_save(table, table[unit], why) if order.save else None)


def rally(table: LocationTable, order: orders.Rally) -> None:
    if not (broken := [unit for unit in table.ids_on_field(order.units) if table[unit].broken]):
        raise Refusal("Only a broken unit can rally", final=True)
    for unit in broken:
        table.say("rally", named(table.change(unit, status=Status.READY)), " rallied", note=order.why or GM)


def separate(table: LocationTable, order: orders.Separate) -> None:
    if not (engaged := [unit for unit in table.ids_on_field(order.units) if table[unit].engaged]):
        raise Refusal("Only an engaged unit can be separated", final=True)
    for unit in engaged:
        release(table, unit)
        table.say("disengage", named(table[unit]), " drew apart", note=order.why or GM)


def modify(table: LocationTable, order: orders.Modify) -> None:
    if order.edge is Edge.NONE and not order.amount:
        raise BadInput("a modifier needs an amount, advantage or disadvantage")
    until = order.turns and table.turn.number + order.turns - 1
    effect = Effect(order.name, order.test, order.amount, order.edge, until)
    lasting = f"to the end of turn {until}" if until else "until it is lifted"
    note = f"{effect_text(effect.modifier, effect.test.label)}, {lasting}"
    for unit in table.ids_on_field(order.units):
        # The same name on the same roll renews; it does not stack.
        others = (e for e in table[unit].effects if (fold(e.name), e.test) != (fold(order.name), order.test))
        table.say(
            "effect", f"{order.name} on ", named(table.change(unit, effects=(*others, effect))), note=note
        )


def lift(table: LocationTable, order: orders.Lift) -> None:
    for unit in {unit.id: unit for unit in map(table.find, order.units)}.values():
        left = tuple(effect for effect in unit.effects if fold(effect.name) != fold(order.name))
        if left == unit.effects:
            raise Refusal(f'{unit.name}: no modifier "{order.name}" to lift', final=True)
        table.say("effect", f"{order.name} lifted from ", named(table.change(unit.id, effects=left)))
