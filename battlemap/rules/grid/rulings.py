"""The GM's quick rulings on units. The usual checks follow."""

from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.log import Cue, pool_working
from battlemap.rules.core.modifiers import Edge, Modifier, effect_text
from battlemap.rules.core.names import fold
from battlemap.rules.core.overlay import named
from battlemap.rules.grid import morale, orders
from battlemap.rules.grid.casualties import suffer
from battlemap.rules.grid.state import Effect, Stat, Status, Unit
from battlemap.rules.grid.table import GridTable

GM = "the GM's ruling"


def _units(table: GridTable, order: orders.Ruling) -> list[str]:
    return list(dict.fromkeys(table.find_on_field(name).id for name in order.units))


def _pool(order: orders.Casualties | orders.Heal) -> list[Modifier]:
    dice = parse_dice(order.amount)
    if dice.highest <= 0:
        raise BadInput(f"amount: {order.amount} can never come to 1 or more")
    return [Modifier(order.why or GM, dice.bonus, dice=dice.sides)]


def casualties(table: GridTable, order: orders.Casualties) -> None:
    pool = _pool(order)
    for unit in _units(table, order):
        table.say("ruling", f"{order.why or 'The GM'} struck ", named(table[unit]))
        morale.check_retreat(table, unit, [], hurt=suffer(table, unit, pool, None) > 0)


def heal(table: GridTable, order: orders.Heal) -> None:
    pool = _pool(order)
    for unit in map(table.__getitem__, _units(table, order)):
        missing = max(0, unit.card.br - unit.br)
        rolled, faces = table.roll_pool(pool, f"Healing for {unit.name}", None, missing)
        gained = min(rolled, missing)
        table.change(unit.id, br=unit.br + gained)
        table.say(
            "heal",
            f"{order.why or 'The GM'} healed ",
            named(unit),
            note=f"BR {unit.br} rises to {unit.br + gained}" if missing else "Already at full strength",
            workings=[f"Healing: {pool_working(pool, faces)}, up to its starting BR of {unit.card.br}"],
            badge=f"+{gained}",
        )
        table.cues.append(Cue("gain", unit.id, text=f"+{gained}"))


def morale_check(table: GridTable, order: orders.MoraleCheck) -> None:
    why = order.why or GM
    for unit in _units(table, order):
        if order.failure == "rout" and table[unit].routing:
            table.say("morale", named(table[unit]), " made no retreat check", note="It is already routing")
        elif order.failure == "rout":
            morale.check_retreat(table, unit, [why], hurt=False)
        elif not morale.morale_check(table, unit, why) and order.failure == "drop":
            morale.shift_morale(table, unit, -1, why)


def _with_status(table: GridTable, order: orders.Ruling, status: Status, otherwise: str) -> list[str]:
    units = [unit for unit in _units(table, order) if table[unit].status is status]
    if not units:
        raise Refusal(otherwise, final=True)
    return units


def rout(table: GridTable, order: orders.Rout) -> None:
    for unit in _with_status(table, order, Status.FIGHTING, "Already routing"):
        morale.rout(table, unit, order.why or "The GM's ruling")


def rally(table: GridTable, order: orders.Rally) -> None:
    for unit in _with_status(table, order, Status.ROUTING, "Only a routing unit can rally"):
        morale.rally(table, unit, order.why or "The GM's ruling")


def modify(table: GridTable, order: orders.Modify) -> None:
    if order.edge is not Edge.NONE and order.stat not in (Stat.ATTACK, Stat.DR, Stat.MORALE):
        raise BadInput(f"{order.edge} goes with attack rolls, DR or morale checks, not {order.stat.label}")
    if order.edge is Edge.NONE and not order.amount:
        raise BadInput("a modifier needs an amount, advantage or disadvantage")
    until = None if order.rounds is None else max(1, table.turn.round) + order.rounds
    for unit in _units(table, order):
        effect = Effect(unit, order.name, order.stat, order.amount, order.edge, until, table.turn.active)
        add_effect(table, effect)
        lasting = f"until this point in round {until}" if until else "until it is lifted"
        table.say("effect", f"{order.name} on ", named(table[unit]), note=f"{describe(effect)}, {lasting}")


def add_effect(table: GridTable, effect: Effect) -> None:
    """The same name on the same figure renews; it does not stack."""
    same = (effect.unit, fold(effect.name), effect.stat)
    table.effects = tuple(e for e in table.effects if (e.unit, fold(e.name), e.stat) != same)
    if effect.amount or effect.edge is not Edge.NONE:
        table.effects += (effect,)


def lift(table: GridTable, order: orders.Lift) -> None:
    units: list[Unit] = [table.find(name) for name in order.units]
    ids = {unit.id for unit in units}
    lifted = [
        effect for effect in table.effects if effect.unit in ids and fold(effect.name) == fold(order.name)
    ]
    if not lifted:
        raise Refusal(f'There is no modifier "{order.name}" to lift', final=True)
    table.effects = tuple(effect for effect in table.effects if effect not in lifted)
    for effect in lifted:
        table.say("effect", f"{effect.name} lifted from ", named(table[effect.unit]), note=describe(effect))


def describe(effect: Effect) -> str:
    return effect_text(effect.modifier, effect.stat.label)
