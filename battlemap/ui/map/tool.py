"""A tool is one gesture on the map. Escape, or any change to the battle, abandons it."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QKeyEvent

from battlemap.ui.map.canvas import Canvas
from battlemap.ui.map.input import InputHandler

# How far the pointer must go, with the button held, for a click to become a drag.
DRAG_PIXELS = 5
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Tool(InputHandler):
    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas

    def is_drag(self, start: QPointF, end: QPointF) -> bool:
        return QLineF(start, end).length() * self.canvas.zoom > DRAG_PIXELS

    def right_click(self, point: QPointF) -> None:
        self.canvas.put_down()


class Grip(Tool):
    """A tool that waits to see whether a press is a click or a drag.

    `drag` makes the tool for a drag, or else tells the GM why there can be none.
    """

    def __init__(
        self, canvas: Canvas, point: QPointF, click: Callable[[], object], drag: Callable[[], Tool | None]
    ) -> None:
        super().__init__(canvas)
        self._point, self._click, self._drag = point, click, drag

    def move(self, point: QPointF, held: bool) -> None:
        if not self.is_drag(self._point, point):
            return
        if tool := self._drag():
            self.canvas.take_up(tool, mid_drag=True)
            tool.move(point, held)
        else:
            self.canvas.put_down()

    def release(self, point: QPointF) -> None:
        self.canvas.put_down()
        self._click()


class CommittingTool(Tool):
    """A tool that shows what it would do, and does it on Enter."""

    def commit(self) -> None:
        raise NotImplementedError

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in ENTER:
            self.commit()
        return event.key() in ENTER


class AimedTool(CommittingTool):
    """A tool that is aimed with the pointer, and for which a click does what Enter does."""

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        self.move(point, True)
        return True

    def release(self, point: QPointF) -> None:
        self.move(point, True)
        self.commit()


class SteppingTool(CommittingTool):
    """A tool whose arrow keys step through a list of choices."""

    def step(self, by: int = 1) -> None:
        raise NotImplementedError

    def key(self, event: QKeyEvent) -> bool:
        if event.key() not in ARROWS:
            return super().key(event)
        self.step(sum(ARROWS[event.key()]))
        return True
