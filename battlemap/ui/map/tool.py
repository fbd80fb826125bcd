"""A tool is one gesture on the map. Escape, or any change to the battle, abandons it."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from battlemap.drawing.ink import Ink

if TYPE_CHECKING:
    from battlemap.ui.map.canvas import Canvas

# How far the pointer must go, with the button held, for a click to become a drag.
DRAG_PIXELS = 5
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Tool:
    """Points are in the scene."""

    # A line of guidance, shown over the map while the tool is in hand.
    hint = ""

    def __init__(self, canvas: "Canvas") -> None:
        self.canvas = canvas

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        """Return False to let the press pan the map."""
        return False

    def move(self, point: QPointF, held: bool) -> None:
        """The pointer has moved, with or without the button held."""

    def release(self, point: QPointF) -> None:
        """The button has come up after a press that the tool took."""

    def right_click(self, point: QPointF) -> None:
        self.canvas.put_down()

    def key(self, event: QKeyEvent) -> bool:
        return False

    def leave(self) -> None:
        """The pointer has left the map."""

    def drop(self) -> None:
        """The tool is being put down: clear whatever it shows."""

    def paint(self, ink: Ink) -> None:
        """Draw over the scene."""
