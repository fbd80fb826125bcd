"""What walls mean for one unit's move, as sets of squares for its centre."""

from battlemap.rules.grid.model.bitboard import Board
from battlemap.rules.grid.model.geometry import HALF, SPAN, Square, ahead_of, box_around, shared_squares
from battlemap.rules.grid.model.house_rules import Walls
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import UnitType


def may_enter(table: GridTable, unit: Unit, wall: Machine) -> bool:
    """Return whether the unit may step onto the wall: its side's, or one it can climb with no enemy seen."""
    if not table.hostile(unit, wall):
        return True
    return table.storms_walls(unit) and not any(
        table.hostile(unit, other)
        and not table.unseen(other, unit)
        and shared_squares(box_around(other.at), wall.box)
        for other in table.near(wall.at, SPAN - 1)
    )


def is_walled_in(table: GridTable, unit: Unit) -> bool:
    """Return whether walls are solid to the unit, so that it can get on and off them only from behind."""
    solid = table.battle.house_rules.walls is Walls.SOLID
    return solid and not unit.flying and (UnitType.CAVALRY in unit.card.types or not table.storms_walls(unit))


class Ramparts:
    """The squares near `start` that walls close to a unit, forbid it to stop on, or strew with rubble."""

    def __init__(self, table: GridTable, unit: Unit, board: Board, start: Square, steps: int) -> None:
        self._table, self._unit, self._board = table, unit, board
        self.closed = self.no_stopping = self.rubble = self._atop = 0
        self._standing: list[tuple[Machine, int]] = []
        solid, here = is_walled_in(table, unit), board.bit(unit.at)
        for wall in table.walls_near(start, steps + HALF):
            if not wall.on_field:
                self.rubble |= board.box(*wall.box)
            elif wall.blocks and (atop := board.covering(wall.box)):
                self._standing.append((wall, atop))
                self._atop |= atop
                barred, astride = not may_enter(table, unit, wall), atop & board.covering(wall.front)
                self.no_stopping |= atop if barred else astride
                # A unit that finds itself on an enemy's wall, or astride one, must be able to get off it.
                self.closed |= atop if barred and not atop & here else 0
                self.closed |= astride if solid and not astride & here else 0

    def sheltered_from(self, enemy: Unit) -> int:
        """Return the squares where a wall would keep the unit out of the enemy's melee range."""
        table, sheltered = self._table, 0
        if theirs := table.walls_under(enemy.at):
            for wall in () if table.reaches_walls(self._unit) else theirs:
                sheltered |= self._board.beyond(wall.at, wall.facing) & ~self._atop
        elif self._standing and not table.reaches_walls(enemy):
            for wall, atop in self._standing:
                sheltered |= atop if ahead_of(wall.at, wall.facing, enemy.at) > 0 else 0
        return sheltered
