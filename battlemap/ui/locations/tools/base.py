"""What the location map's tools share: finding what is under the pointer, and giving the plan's order."""

from PySide6.QtCore import QPointF

from battlemap.rules.locations.model.state import Unit
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.map.tool import Tool


class LocationTool(Tool):
    def __init__(self, gm_map: LocationMap) -> None:
        super().__init__(gm_map.canvas)
        self.map, self.point = gm_map, QPointF()

    def move(self, point: QPointF, held: bool) -> None:
        self.point = point
        self.canvas.redraw()

    def unit_at(self, point: QPointF, besides: str | None = None) -> Unit | None:
        found = self.map.scene.token_at(point, besides)
        return self.map.view.units[found].unit if found else None

    def commit(self) -> None:
        self.map.carry_out_plan()

    def drop(self) -> None:
        self.map.marks.point_at()
        self.map.preview(None)
