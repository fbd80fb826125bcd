"""Pointing out the square that a stance sends units to."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from battlemap.drawing.grid.looks import centre_of, square_at
from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import CREAM, PATH, faded
from battlemap.drawing.tokens import BODY
from battlemap.rules.grid.model.geometry import Square, spot
from battlemap.ui.grid.tools.base import step_of
from battlemap.ui.map.callout import callout
from battlemap.ui.map.tool import ARROWS, CommittingTool
from battlemap.ui.play.gm_map import GmMap


class PickingGoal(CommittingTool):
    hint = "Click the place to go to, or use the arrows and Enter. Esc cancels"

    def __init__(self, gm_map: GmMap, units: list[str], at: Square) -> None:
        super().__init__(gm_map.canvas)
        self._game, self._units, self.at = gm_map.game, units, at

    def _aim(self, at: Square) -> None:
        self.at = self._game.controller.state.field.board.clamp(at)
        self.canvas.redraw()

    def commit(self) -> None:
        self.canvas.put_down()
        self._game.order("stance", units=self._units, stance={"kind": "go-to", "at": self.at})

    def move(self, point: QPointF, held: bool) -> None:
        self._aim(square_at(point))

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        self._aim(square_at(point))
        return True

    def release(self, point: QPointF) -> None:
        self.commit()

    def key(self, event: QKeyEvent) -> bool:
        if event.key() not in ARROWS:
            return super().key(event)
        east, south = step_of(event)
        self._aim((self.at[0] + east, self.at[1] + south))
        return True

    def paint(self, ink: Ink) -> None:
        centre = centre_of(self.at)
        ink.box(BODY.translated(centre), faded(CREAM, 0.45), 7, pen(PATH, 2 / self.canvas.zoom, (3, 2.5)))
        ink.icon("start", centre, 56, PATH)
        callout(ink, centre - QPointF(0, 52), f"Go to {spot(self.at)}")
