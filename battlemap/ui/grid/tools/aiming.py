"""Choosing the target of an attack by key."""

from PySide6.QtCore import QPointF, Qt

from battlemap.drawing.grid.looks import centre_of
from battlemap.drawing.tokens import BODY
from battlemap.rules.grid.model.unit import Unit
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.base import GridTool
from battlemap.ui.map.tool import SteppingTool


class Aiming(GridTool, SteppingTool):
    hint = "Point at a target, or pick one with the arrows · Click or Enter attacks · Esc cancels"

    def __init__(self, gm_map: GridMap, unit: Unit, targets: list[str], firing: bool) -> None:
        super().__init__(gm_map)
        self._unit, self._targets, self._place, self.firing = unit, targets, -1, firing

    def step(self, by: int = 1) -> None:
        self._place = (self._place + by) % len(self._targets)
        target = self.planner.table.piece(self._targets[self._place])
        self.canvas.bring_into_sight(BODY.translated(centre_of(target.at)))
        self.map.preview(self.planner.attack(self._unit, target, self.firing), "Enter or click")

    def move(self, point: QPointF, held: bool) -> None:
        piece = self.piece_at(point)
        if piece and piece.id in self._targets and piece.id != self._targets[self._place]:
            self.step(self._targets.index(piece.id) - self._place)

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        self.move(point, True)
        if (piece := self.piece_at(point)) and piece.id in self._targets:
            return True
        self.canvas.put_down()
        return self.canvas.tool.press(point, modifiers)

    def release(self, point: QPointF) -> None:
        self.commit()
