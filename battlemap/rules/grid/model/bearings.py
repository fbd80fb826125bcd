"""Which way a new piece should face."""

from collections.abc import Iterable
from statistics import fmean

from battlemap.rules.grid.model.geometry import Facing, Square, facing_towards
from battlemap.rules.grid.model.state import GridBattle

Point = tuple[float, float]


def _middle(squares: Iterable[Square]) -> Point | None:
    xs, ys = list(zip(*squares, strict=True)) or [(), ()]
    return (fmean(xs), fmean(ys)) if xs else None


def _armies(battle: GridBattle, side: str) -> tuple[Point | None, Point | None]:
    """Return the middle of the side's army, walls included, and the middle of its enemies."""
    army, units = battle.armies.get(side), [unit for unit in battle.units.values() if unit.br]
    own = [unit.at for unit in units if battle.armies[unit.side] == army]
    own += [
        each.at for each in battle.machines.values() if each.wall and battle.armies.get(each.side) == army
    ]
    return _middle(own), _middle(unit.at for unit in units if battle.armies[unit.side] != army)


def towards_the_enemy(battle: GridBattle, side: str, at: Square) -> Facing:
    """Return the facing for a new unit: from its army to the enemy, or away from the nearest edge."""
    own, enemy = _armies(battle, side)
    if enemy:
        return facing_towards(own or at, enemy)
    (x, y), field = own or at, battle.field
    behind = {Facing.SOUTH: y, Facing.NORTH: field.height - y, Facing.EAST: x, Facing.WEST: field.width - x}
    return min(behind, key=behind.__getitem__)


def outwards(battle: GridBattle, side: str, at: Square, *, across: bool | None) -> Facing:
    """Return the facing for a wall that runs `across` the map or down it: away from its own army."""
    own, enemy = _armies(battle, side)
    enemy = enemy or (battle.field.width / 2, battle.field.height / 2)
    if across is None:
        return facing_towards(own, at) if own else towards_the_enemy(battle, side, at)
    beyond = (
        own[across] < at[across] if own and abs(own[across] - at[across]) > 1 else enemy[across] > at[across]
    )
    return (Facing.NORTH if across else Facing.WEST).turned(2 * beyond)
