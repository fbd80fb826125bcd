"""Pointing out the square that a stance sends units to."""

from PySide6.QtCore import QPointF

from battlemap.drawing.grid.looks import centre_of
from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import CREAM, PATH, faded
from battlemap.drawing.tokens import BODY
from battlemap.rules.grid.model.geometry import Square, spot
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.base import PickingSquare
from battlemap.ui.map.callout import callout


class PickingGoal(PickingSquare):
    hint = "Click the place to go to, or use the arrows and Enter. Esc cancels"

    def __init__(self, gm_map: GridMap, units: list[str], at: Square) -> None:
        super().__init__(gm_map, at)
        self._units = units

    def commit(self) -> None:
        self.canvas.put_down()
        self.map.game.order("stance", units=self._units, stance={"kind": "go-to", "at": self.at})

    def paint(self, ink: Ink) -> None:
        centre = centre_of(self.at)
        ink.box(BODY.translated(centre), faded(CREAM, 0.45), 7, pen(PATH, 2 / self.canvas.zoom, (3, 2.5)))
        ink.icon("start", centre, 56, PATH)
        callout(ink, centre - QPointF(0, 52), f"Go to {spot(self.at)}")
