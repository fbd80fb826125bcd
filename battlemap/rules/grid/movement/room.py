"""Finding room for units that are being put down."""

from battlemap.rules.grid.model.geometry import SPAN, Square
from battlemap.rules.grid.model.state import GridBattle


class Room:
    """The centres that are free for a side's units, on the same stretch of land as `near`."""

    def __init__(self, battle: GridBattle, side: str, near: Square) -> None:
        board = self._board = battle.field.board
        land, self._taken = board.all & ~battle.field.masks(board)[0], 0
        for machine in battle.machines.values():
            if machine.blocks:
                land &= ~board.covering(machine.box)
            elif machine.on_field and not machine.guard:
                self._taken |= board.covering(machine.box)
        for unit in battle.units.values():
            if unit.on_field:
                # Nobody is put down in melee.
                friend = battle.armies[unit.side] == battle.armies.get(side)
                self._taken |= board.around(unit.at, SPAN - 1 if friend else SPAN)
        start = self._nearest(land, near)
        self._land = board.joined(board.bit(start), land) if start else 0

    def _nearest(self, squares: int, point: Square) -> Square | None:
        return self._board.nearest(squares, point) if squares else None

    def is_empty(self, at: Square) -> bool:
        return bool(self._board.bit(at) & ~self._taken)

    def fill(self, at: Square) -> None:
        self._taken |= self._board.around(at, SPAN - 1)

    def take(self, wanted: Square) -> Square | None:
        """Take the wanted centre, or the nearest free one, and return it. None if there is no room."""
        if at := self._nearest(self._land & ~self._taken, wanted):
            self.fill(at)
        return at
