"""Choosing the target of an attack by key."""

from PySide6.QtCore import QPointF, Qt

from battlemap.drawing.grid.looks import centre_of
from battlemap.drawing.tokens import BODY
from battlemap.rules.grid.model.unit import Unit
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.base import PickingPiece


class Aiming(PickingPiece):
    hint = "Point at a target, or pick one with the arrows · Click or Enter attacks · Esc cancels"

    def __init__(self, gm_map: GridMap, unit: Unit, targets: list[str], firing: bool) -> None:
        super().__init__(gm_map)
        self._unit, self.candidates, self.firing = unit, targets, firing

    def aim(self, target: str) -> None:
        self.target, piece = target, self.planner.table.piece(target)
        self.canvas.bring_into_sight(BODY.translated(centre_of(piece.at)))
        self.map.preview(self.planner.attack(self._unit, piece, self.firing), "Enter or click")

    def target_at(self, point: QPointF) -> str | None:
        piece = self.piece_at(point)
        return piece.id if piece and piece.id in self.candidates else None

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        if super().press(point, modifiers):
            return True
        self.canvas.put_down()
        return self.canvas.tool.press(point, modifiers)
