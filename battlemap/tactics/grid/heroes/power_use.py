"""Whether a unit does better to breathe, or to terrify, than to do what it had meant to."""

from battlemap.rules.grid import orders
from battlemap.rules.grid.magic.powers import powers_of
from battlemap.rules.grid.magic_orders import UsePower
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.tactics.grid.heroes.spell_worth import best_aim
from battlemap.tactics.pilot import Decision

# In casualties: about what an attack comes to, and the least that is worth a breath when idle.
_AN_ATTACK, _SOMETHING = 1.5, 0.5


def _best(table: GridTable, unit: Unit) -> tuple[float, Decision | None]:
    """Return the most that one of the unit's powers would do from where it stands, and the order for it."""
    best: tuple[float, Decision | None] = 0, None
    for power in (each for each in powers_of(unit, table.battle.house_rules) if not each.waiting):
        spell = power.spell
        if (aim := best_aim(table, unit, spell, spell.level, power.times)).worth > best[0]:
            order = UsePower(unit=unit.id, power=spell.id, at=aim.at, target=aim.target)
            why = f"{spell.name} on {table.actor(aim.mark).short_name}, with no friend in the way"
            best = aim.worth, Decision.by(unit, order, why)
    return best


def with_powers(battle: GridBattle, unit: Unit, meant: Decision) -> Decision:
    """Return what the unit `meant` to do or, if a power does more, its use or the move that leads to it."""
    table, order = GridTable(battle, quiet=True), meant.order
    busy = order.do in ("attack", "fire", "charge", "move")
    worth, use = _best(table, unit)
    if use and worth > (_AN_ATTACK if busy else _SOMETHING):
        return use
    if isinstance(order, orders.Charge) and order.to != unit.at:
        there = table.change(unit.id, at=order.to)
        if _best(table, there)[0] > _AN_ATTACK:
            move = orders.Move(unit=unit.id, to=order.to, via=order.via)
            return Decision.by(unit, move, "close in, to use a power")
    return meant._replace(then=None)
