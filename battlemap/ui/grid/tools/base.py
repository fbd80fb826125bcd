"""What the grid's tools share: finding the piece under the pointer, and picking a square or a piece."""

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent

from battlemap.drawing.grid.looks import centre_of, square_at
from battlemap.drawing.tokens import BODY
from battlemap.rules.grid.model.geometry import SPAN, Square
from battlemap.rules.grid.model.table import Piece
from battlemap.rules.grid.model.terrain import Battlefield
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.options import Planner
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.map.tool import ARROWS, AimedTool, CommittingTool, SteppingTool
from battlemap.ui.play.gm_map import step_from

NO_TARGET = "Point at a target first, or press Esc"
# Where on a token its machine is drawn.
_BOARD = QRectF(-22, -40, 52, 42)


def step_of(event: QKeyEvent) -> Square:
    """Return how far an arrow key goes: a square or, with Shift, the width of a unit."""
    far = SPAN if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
    return ARROWS[event.key()][0] * far, ARROWS[event.key()][1] * far


def nearest_on_map(field: Battlefield, square: Square) -> Square:
    return min(max(square[0], 0), field.width - 1), min(max(square[1], 0), field.height - 1)


class GridTool(CommittingTool):
    def __init__(self, gm_map: GridMap) -> None:
        super().__init__(gm_map.canvas)
        self.map = gm_map

    @property
    def planner(self) -> Planner:
        return self.map.planner

    def unit_at(self, point: QPointF, besides: str | None = None) -> Unit | None:
        found = self.canvas.battle_scene.token_at(point, besides)
        return self.planner.table[found] if found else None

    def piece_at(self, point: QPointF) -> Piece | None:
        """Return the unit or machine at the point.

        A wall comes before the unit on it, and a manned machine counts only if the active unit can hit it.
        """
        planner, unit = self.planner, self.unit_at(point)
        table, scene = planner.table, self.canvas.battle_scene
        # A parapet or a gate is drawn beyond its squares, and can be clicked there.
        slack = QMarginsF() if unit else QMarginsF(12, 12, 12, 12)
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
        self.map.carry_out_plan()

    def drop(self) -> None:
        self.map.preview(None)


class PickingSquare(GridTool, AimedTool):
    """A tool whose square, `at`, follows the pointer or the arrow keys. `grip` is where a drag holds it."""

    # Whether `at` is a unit's centre, which cannot come right up to the map's edge.
    for_a_unit = True

    def __init__(self, gm_map: GridMap, at: Square, grip: QPointF | None = None) -> None:
        super().__init__(gm_map)
        self.at, self.grip = at, grip

    def aim(self, point: QPointF | None) -> None:
        """Show the square that has just been picked. `point` is None if a key picked it."""
        self.canvas.redraw()

    def go_to(self, square: Square) -> None:
        field = self.planner.battle.field
        self.at = field.board.clamp(square) if self.for_a_unit else nearest_on_map(field, square)

    def move(self, point: QPointF, held: bool) -> None:
        self.go_to(square_at(point - (self.grip or QPointF())))
        self.aim(point)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() not in ARROWS:
            return super().key(event)
        east, south = step_of(event)
        self.go_to((self.at[0] + east, self.at[1] + south))
        self.canvas.bring_into_sight(BODY.translated(centre_of(self.at)))
        self.aim(None)
        return True


class PickingPiece(GridTool, SteppingTool, AimedTool):
    """A tool whose `target` follows the pointer, or steps through the `candidates` by the arrow keys."""

    candidates: list[str]
    target: str | None = None

    def aim(self, target: str) -> None:
        """Make this piece the target, and show what would come of it."""
        raise NotImplementedError

    def target_at(self, point: QPointF) -> str | None:
        raise NotImplementedError

    def step(self, by: int = 1) -> None:
        if self.candidates:
            self.aim(step_from(self.target, self.candidates, by))

    def move(self, point: QPointF, held: bool) -> None:
        if (target := self.target_at(point)) and target != self.target:
            self.aim(target)

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        return super().press(point, modifiers) and self.target_at(point) is not None
