"""Turning a unit by its handle."""

from PySide6.QtCore import QPointF

from battlemap.drawing.grid.looks import centre_of
from battlemap.rules.grid.model.geometry import facing_towards
from battlemap.rules.grid.model.unit import Unit
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.base import GridTool


class Turning(GridTool):
    hint = "Drag round the unit, and release to turn it · Esc cancels"

    def __init__(self, gm_map: GridMap, unit: Unit) -> None:
        super().__init__(gm_map)
        self._unit = unit

    def move(self, point: QPointF, held: bool) -> None:
        centre = centre_of(self._unit.at)
        self.map.preview(
            self.planner.turn(self._unit, facing_towards((centre.x(), centre.y()), (point.x(), point.y())))
        )

    def release(self, point: QPointF) -> None:
        self.commit()
