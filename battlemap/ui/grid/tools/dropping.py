"""Putting a machine, a wall or a marker down on the map."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QKeyEvent

from battlemap.drawing.grid.looks import centre_of, square_at
from battlemap.drawing.grid.machines_and_walls import MachineLook, MarkerLook, WallLook
from battlemap.drawing.ink import Ink
from battlemap.rules.grid.model.geometry import SPAN, Facing, Square
from battlemap.ui.map.tool import ARROWS, DRAG_PIXELS, ENTER, Tool

if TYPE_CHECKING:
    from battlemap.ui.grid.controls import GridControls

PropLook = MachineLook | WallLook | MarkerLook


class PlacingProp(Tool):
    """A ghost that follows the pointer or the arrows. With `pressed`, it began as a press on the piece."""

    def __init__(
        self,
        mode: "GridControls",
        look: PropLook,
        at: Square,
        put: Callable[[Square, Facing], object],
        pressed: QPointF | None = None,
        sections: int = 1,
    ) -> None:
        super().__init__(mode.canvas)
        self._mode, self._look, self.at, self._put, self._pressed, self._sections = (
            mode,
            look,
            at,
            put,
            pressed,
            sections,
        )
        self._grip = QPointF() if pressed is None else pressed - centre_of(at)
        self._dragged = pressed is None
        if self._dragged:
            self.hint = "Click, or steer with the arrows and press Enter · W turns it · Esc cancels"

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        self.move(point, True)
        return True

    def move(self, point: QPointF, held: bool) -> None:
        self._dragged |= (
            self._pressed is not None
            and QLineF(self._pressed, point).length() * self.canvas.zoom > DRAG_PIXELS
        )
        self._go(square_at(point - self._grip))

    def _go(self, square: Square) -> None:
        field = self._mode.marks.planner.battle.field
        self.at = min(max(square[0], 0), field.width - 1), min(max(square[1], 0), field.height - 1)
        self.canvas.redraw()

    @property
    def _facing(self) -> Facing:
        return Facing.NORTH.turned(0 if isinstance(self._look, MarkerLook) else self._look.front)

    def release(self, point: QPointF) -> None:
        self.canvas.put_down()
        if self._dragged:
            self._put(self.at, self._facing)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in ARROWS:
            far = SPAN if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
            self._go((self.at[0] + ARROWS[event.key()][0] * far, self.at[1] + ARROWS[event.key()][1] * far))
        elif event.key() == Qt.Key.Key_W and not isinstance(self._look, MarkerLook):
            self._look, self._dragged = replace(self._look, front=(self._look.front + 1) % 4), True
            self.canvas.redraw()
        elif event.key() in ENTER:
            self.release(QPointF())
        else:
            return False
        return True

    def paint(self, ink: Ink) -> None:
        south, east = map(abs, self._facing.step)
        for step in range(0, SPAN * self._sections, SPAN) if self._dragged else ():
            centre = centre_of((self.at[0] + east * step, self.at[1] + south * step))
            with ink.aside(centre.x(), centre.y(), opacity=0.75):
                self._look.paint(ink)
