"""A label that points something out on the map."""

from PySide6.QtCore import QPointF, QRectF

from battlemap.drawing.ink import Ink, width_of
from battlemap.drawing.palette import CREAM, NIGHT, faded

_WARNING = "#F08C7D"


def callout(ink: Ink, at: QPointF, title: str, detail: str = "", *, warns: bool = False) -> None:
    """Draw a label of a fixed size in pixels above a point of the scene, and keep it on the screen."""
    with ink.aside():
        point, frame = ink.painter.transform().map(at), ink.painter.window()
        ink.painter.resetTransform()
        width = min(max(width_of(title, 13, "bold"), width_of(detail, 11)) + 20, frame.width() - 12)
        height = 42 if detail else 26
        x = min(max(point.x() - width / 2, 6), frame.width() - width - 6)
        y = min(max(point.y() - height - 6, 6), frame.height() - height - 6)
        ink.box(QRectF(x, y, width, height), faded(NIGHT, 0.94), 6)
        ink.text(title, x + 10, y + 13, 13, _WARNING if warns else CREAM, "bold", room=width - 18)
        ink.text(detail, x + 10, y + 30, 11, "#C3C8D1", room=width - 18)
