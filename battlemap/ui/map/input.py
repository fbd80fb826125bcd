"""The mouse and key events that the map hands on to whatever is in hand."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from battlemap.drawing.ink import Ink


class InputHandler:
    """A handler that ignores every event. Points are in the scene."""

    # A line of guidance, shown over the map while the tool is in hand.
    hint = ""

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        """Handle a press of the left button. Return False to let it pan the map."""
        return False

    def move(self, point: QPointF, held: bool) -> None:
        """Handle a move of the pointer, with or without the button held."""

    def release(self, point: QPointF) -> None:
        """Handle the release of the button, after a press that the tool took."""

    def right_click(self, point: QPointF) -> None:
        """Handle a press of the right button."""

    def key(self, event: QKeyEvent) -> bool:
        return False

    def leave(self) -> None:
        """Handle the pointer's leaving the map."""

    def drop(self) -> None:
        """Clear whatever the tool shows, as it is being put down."""

    def paint(self, ink: Ink) -> None:
        """Draw over the scene."""
