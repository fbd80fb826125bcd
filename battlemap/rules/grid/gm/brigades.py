"""Forming brigades, and giving them their orders."""

from collections.abc import Iterable, Sequence

from battlemap.rules.core.directives import BrigadeTactic, Directive, Tactic
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import find, fold, listing
from battlemap.rules.core.schema import Line, Name, Order
from battlemap.rules.core.sides import find_side
from battlemap.rules.grid import orders
from battlemap.rules.grid.gm.events import Brigaded, Commanded
from battlemap.rules.grid.model.geometry import SPAN, Square, facing_towards
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Brigade, Unit
from battlemap.rules.grid.scenario.machine_specs import require_on_field
from battlemap.rules.grid.scenario.unit_specs import SquareEntry


class FormBrigade(Order, do="brigade"):
    """Puts units into the brigade of that name or, if the name is blank, takes them out of theirs."""

    units: orders.Names
    name: Line


class Command(Order, do="command"):
    """Gives a brigade an order. With no `order`, the brigade is left to the autopilot's own judgement."""

    brigade: Name
    # Needed only where two sides have a brigade of that name.
    side: Name | None = None
    order: BrigadeTactic | None = None
    to: SquareEntry | None = None


def middle_of(units: Iterable[Unit]) -> Square:
    xs, ys = zip(*(unit.at for unit in units), strict=True)
    return round(sum(xs) / len(xs)), round(sum(ys) / len(ys))


def _members(table: GridTable, side: str, name: str) -> list[Unit]:
    return [u for u in table.units() if u.side == side and u.brigade and fold(u.brigade.name) == fold(name)]


def form(table: GridTable, order: FormBrigade) -> None:
    units = {unit.id: unit for unit in map(table.find, order.units)}
    for side in {unit.side for unit in units.values()}:
        # Those who join a brigade take up its order.
        known = next((u.brigade for u in _members(table, side, order.name)), Brigade(order.name))
        for unit in (each for each in units.values() if each.side == side):
            table.change(unit.id, brigade=known if order.name else None)
    table.record(Brigaded(tuple(map(table.who, units.values())), order.name))


def command(table: GridTable, order: Command) -> None:
    battle = table.battle
    sides = [find_side(order.side, battle.sides)] if order.side else list(battle.sides)
    name = find(
        order.brigade,
        {u.brigade.name: None for u in table.units() if u.brigade and u.side in sides},
        "brigade",
    )
    having = [side for side in sides if _members(table, side, name)]
    if len(having) > 1:
        raise BadInput(
            f'{listing(battle.sides[side].name for side in having)} each have a "{name}": give the side'
        )
    tactic = Tactic(order.order) if order.order else None
    to = order.to if tactic not in (None, Tactic.HOLD) else None
    if to:
        require_on_field(table, "the order", to)
    elif tactic not in (None, Tactic.HOLD, Tactic.ATTACK):
        raise BadInput(f'to: is missing, and "{tactic}" needs it')
    units = _members(table, having[0], name)
    standing = [unit for unit in units if unit.fighting] or units
    posts = _posts(standing, to, in_line=tactic is Tactic.SCREEN) if to else {}
    for unit in units:
        post = battle.field.board.clamp(posts.get(unit.id, to)) if to else None
        table.change(unit.id, brigade=Brigade(name, Directive(tactic, to, post=post) if tactic else None))
    table.record(Commanded(battle.sides[having[0]].who, name, tactic, to))


def _posts(units: Sequence[Unit], to: Square, *, in_line: bool) -> dict[str, Square]:
    """Return each unit's place at `to`: in the brigade's present shape, or in a line across its way."""
    x, y = middle_of(units)
    if not in_line:
        return {unit.id: (unit.at[0] - x + to[0], unit.at[1] - y + to[1]) for unit in units}
    down, across = map(abs, (units[0].facing if to == (x, y) else facing_towards((x, y), to)).step)
    abreast = sorted(units, key=lambda unit: unit.at[down])
    # A gap of less than a unit's width lets nobody through.
    offsets = (round((2 * SPAN - 2) * (place - (len(units) - 1) / 2)) for place in range(len(units)))
    return {u.id: (to[0] + across * n, to[1] + down * n) for u, n in zip(abreast, offsets, strict=True)}
