"""Pointing out the square that a stance sends units to."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from battlemap.drawing.grid.looks import centre_of, square_at
from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import CREAM, PATH, faded
from battlemap.drawing.tokens import BODY
from battlemap.rules.grid.model.geometry import SPAN, Square, spot
from battlemap.ui.map.canvas import callout
from battlemap.ui.map.tool import ARROWS, ENTER, Tool
from battlemap.ui.play.controls import PlayControls


class Pointing(Tool):
    hint = "Click the place to go to, or use the arrows and Enter. Esc cancels"

    def __init__(self, mode: PlayControls, units: list[str], at: Square) -> None:
        super().__init__(mode.canvas)
        self._game, self._units, self.at = mode.game, units, at

    def _aim(self, at: Square) -> None:
        self.at = self._game.controller.state.field.board.clamp(at)
        self.canvas.redraw()

    def _send(self) -> None:
        self.canvas.put_down()
        self._game.order("stance", units=self._units, stance={"kind": "go-to", "at": self.at})

    def move(self, point: QPointF, held: bool) -> None:
        self._aim(square_at(point))

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        self._aim(square_at(point))
        return True

    def release(self, point: QPointF) -> None:
        self._send()

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in ENTER:
            self._send()
        elif step := ARROWS.get(event.key()):
            far = SPAN if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            self._aim((self.at[0] + far * step[0], self.at[1] + far * step[1]))
        return event.key() in (*ENTER, *ARROWS)

    def paint(self, ink: Ink) -> None:
        centre = centre_of(self.at)
        ink.box(BODY.translated(centre), faded(CREAM, 0.45), 7, pen(PATH, 2 / self.canvas.zoom, (3, 2.5)))
        ink.icon("start", centre, 56, PATH)
        callout(ink, centre - QPointF(0, 52), f"Go to {spot(self.at)}")
