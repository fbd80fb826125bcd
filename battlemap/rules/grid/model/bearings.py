"""Which way a new piece should face."""

from statistics import fmean

from battlemap.rules.grid.model.areas import Point
from battlemap.rules.grid.model.geometry import Facing, Square, facing_towards
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import Piece


def _middle(squares: list[Square]) -> Point | None:
    return (fmean(x for x, _ in squares), fmean(y for _, y in squares)) if squares else None


def _armies(battle: GridBattle, side: str) -> tuple[Point | None, Point | None]:
    """Return the middle of the side's army, walls included, and the middle of its enemies."""
    armies, units = battle.armies, [unit for unit in battle.units.values() if unit.br]
    pieces: list[Piece] = [*units, *(each for each in battle.machines.values() if each.wall)]
    own = _middle([each.at for each in pieces if armies.get(each.side) == armies.get(side)])
    return own, _middle([unit.at for unit in units if armies[unit.side] != armies.get(side)])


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
    aside = own and abs(own[across] - at[across]) > 1
    beyond = own[across] < at[across] if own and aside else enemy[across] > at[across]
    facing = Facing.NORTH if across else Facing.WEST
    return facing.turned(2) if beyond else facing
