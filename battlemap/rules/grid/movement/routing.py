"""Where a routing unit may end its move."""

from itertools import count

from battlemap.rules.grid.model.bitboard import Board
from battlemap.rules.grid.model.geometry import Square, box_around, squares_apart
from battlemap.rules.grid.model.house_rules import Flight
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


def farthest(unit: Unit, enemies: list[Square], board: Board, stops: int) -> int:
    """Return those of `stops` that are farthest from every enemy, and no nearer than the unit now is."""
    safest = ringed = 0
    for squares in count(min(squares_apart(unit.at, enemy) for enemy in enemies) - 1):
        ringed, beyond = board.spread(ringed), []
        for enemy in enemies:
            # Once a ring is on the board it widens with the rest.
            ringed |= (ring := board.box(*box_around(enemy, squares)))
            beyond += [] if ring else [enemy]
        if not (outside := stops ^ stops & ringed):
            break
        safest, enemies = outside, beyond
    return safest


def must_flee_far(table: GridTable, unit: Unit) -> bool:
    return unit.routing and table.battle.house_rules.flight is Flight.FARTHEST


def refuges(table: GridTable, unit: Unit, board: Board, stops: int) -> int:
    """Return those of `stops` where a routing unit may end its move. The map's edge always will do."""
    if must_flee_far(table, unit) and (enemies := pursuers(table, unit)):
        return farthest(unit, enemies, board, stops) | stops & ~table.battle.field.inland(board)
    return stops & ~too_near(table, unit, board)
