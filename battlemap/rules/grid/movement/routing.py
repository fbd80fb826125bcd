"""Where a routing unit may end its move."""

from battlemap.rules.grid.model.bitboard import Board
from battlemap.rules.grid.model.geometry import Square, box_around, squares_apart
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit


def pursuers(table: GridTable, unit: Unit) -> list[Square]:
    """Return the squares of the enemies that the unit knows of."""
    return [
        other.at
        for other in table.units()
        if other.on_field and table.hostile(unit, other) and not table.unseen(other, unit)
    ]


def too_near(table: GridTable, unit: Unit, board: Board) -> int:
    """Return the squares that are nearer to an enemy than the unit now is, leaving out the map's edge."""
    enemies, found = pursuers(table, unit), 0
    least = min((squares_apart(unit.at, enemy) for enemy in enemies), default=0)
    for enemy in enemies:
        found |= board.box(*box_around(enemy, least - 1))
    return found & table.battle.field.inland(board)
