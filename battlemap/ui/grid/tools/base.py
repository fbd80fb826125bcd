"""What the grid's tools share: finding the piece under the pointer, and stepping by the arrow keys."""

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent

from battlemap.drawing.grid.looks import centre_of
from battlemap.rules.grid.model.geometry import SPAN, Square
from battlemap.rules.grid.model.table import Piece
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.options import Planner
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.map.tool import ARROWS, CommittingTool

# Where on a token its machine is drawn.
_BOARD = QRectF(-22, -40, 52, 42)


def step_of(event: QKeyEvent) -> Square:
    """How far an arrow key goes: a square or, with Shift, the width of a unit."""
    far = SPAN if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
    return ARROWS[event.key()][0] * far, ARROWS[event.key()][1] * far


class GridTool(CommittingTool):
    def __init__(self, gm_map: GridMap) -> None:
        super().__init__(gm_map.canvas)
        self.map = gm_map

    @property
    def planner(self) -> Planner:
        return self.map.marks.planner

    def unit_at(self, point: QPointF, besides: str | None = None) -> Unit | None:
        found = self.canvas.battle_scene.token_at(point, besides)
        return self.planner.table[found] if found else None

    def piece_at(self, point: QPointF, besides: str | None = None) -> Piece | None:
        """A wall is picked before the unit on it, and a machine's board only by a unit that can hit it."""
        planner, unit = self.planner, self.unit_at(point, besides)
        table, scene = planner.table, self.canvas.battle_scene
        # A parapet or a gate is drawn beyond its squares, and can be clicked there.
        slack = QMarginsF(12, 12, 12, 12) * (not unit)
        props = (
            table.machine(key)
            for key in table.machines
            if key in scene.props and (scene.props[key].body + slack).contains(point)
        )
        machine = max(props, key=lambda each: each.on_field, default=None)
        if machine and (not unit or (machine.blocks and unit is not planner.active)):
            return machine
        if (
            unit
            and unit.machine in (*planner.marks, *planner.targets)
            and _BOARD.contains(point - centre_of(unit.at))
        ):
            return table.machine(unit.machine)
        return unit

    def commit(self) -> None:
        plan = self.map.marks.plan
        self.canvas.put_down()
        if plan:
            self.map.game.do(plan.order)

    def drop(self) -> None:
        self.map.preview(None)
