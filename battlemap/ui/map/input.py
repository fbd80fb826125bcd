"""The mouse and key events that the map hands on to whatever is in hand."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from battlemap.drawing.ink import Ink


class InputHandler:
    """A handler that ignores every event. Points are in the scene."""

    # A line of guidance, shown over the map while the tool is in hand.
    hint = ""

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        """Return False to let the press pan the map."""
        return False

    def move(self, point: QPointF, held: bool) -> None:
        """The pointer has moved, with or without the button held."""

    def release(self, point: QPointF) -> None:
        """The button has come up after a press that the tool took."""

    def right_click(self, point: QPointF) -> None:
        """The right button has gone down."""

    def key(self, event: QKeyEvent) -> bool:
        return False

    def leave(self) -> None:
        """The pointer has left the map."""

    def drop(self) -> None:
        """The tool is being put down: clear whatever it shows."""

    def paint(self, ink: Ink) -> None:
        """Draw over the scene."""
