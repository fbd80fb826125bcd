"""Measuring a distance on the grid."""

from PySide6.QtCore import QPointF, Qt

from battlemap.drawing.grid.looks import centre_of, square_at
from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import CREAM, INK
from battlemap.rules.grid.model.geometry import SQUARE_FEET, feet, feet_between, squares_apart
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.base import GridTool
from battlemap.ui.map.callout import callout


class Ruler(GridTool):
    hint = "Drag to measure; from one unit to another it goes edge to edge · Esc ends"

    def __init__(self, gm_map: GridMap) -> None:
        super().__init__(gm_map)
        self.ends: list[QPointF] = []

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        self.ends = [point, point]
        return True

    def move(self, point: QPointF, held: bool) -> None:
        if held:
            self.ends[1] = point
            self.canvas.redraw()

    def reading(self) -> tuple[str, str]:
        first, last = map(self.unit_at, self.ends)
        if first and last and first is not last:
            return feet(feet_between(first.at, last.at)), "between the units"
        field, (start, end) = self.planner.battle.field, map(square_at, self.ends)
        ground = field[end] if field.contains(end) else None
        below = f"{ground.look.label}: {ground.kind}, {feet(ground.height)} high" if ground else ""
        return feet(squares_apart(start, end) * SQUARE_FEET), below

    def paint(self, ink: Ink) -> None:
        if self.ends:
            zoom, (start, end) = self.canvas.zoom, (centre_of(square_at(each)) for each in self.ends)
            for colour, width in ((CREAM, 5), (INK, 2.2)):
                ink.style(None, pen(colour, width / zoom)).drawLine(start, end)
            for point in (start, end):
                ink.disc(point, 4 / zoom, INK, pen(CREAM, 1.5 / zoom))
            callout(ink, end - QPointF(0, 6 / zoom), *self.reading())
