"""A label that points something out on the map."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from battlemap.drawing.ink import Ink, width_of
from battlemap.drawing.palette import CREAM, NIGHT, faded

_WARNING = "#F08C7D"


class Remark(NamedTuple):
    """A further line of a label."""

    text: str
    warns: bool = False


def callout(
    ink: Ink,
    at: QPointF,
    title: str,
    detail: str = "",
    *,
    warns: bool = False,
    remarks: Sequence[Remark] = (),
    below: bool = False,
) -> None:
    """Draw a label of a fixed size in pixels above or below a point of the scene, and keep it on screen."""
    lines = [Remark(detail), *remarks] if detail else remarks
    with ink.aside():
        point, frame = ink.painter.transform().map(at), ink.painter.window()
        ink.painter.resetTransform()
        widest = max([width_of(title, 13, "bold"), *(width_of(line.text, 11) for line in lines)])
        width, height = min(widest + 20, frame.width() - 12), 26 + 16 * len(lines)
        x = min(max(point.x() - width / 2, 6), frame.width() - width - 6)
        y = min(max(point.y() + 6 if below else point.y() - height - 6, 6), frame.height() - height - 6)
        ink.box(QRectF(x, y, width, height), faded(NIGHT, 0.94), 6)
        ink.text(title, x + 10, y + 13, 13, _WARNING if warns else CREAM, "bold", room=width - 18)
        for row, line in enumerate(lines):
            ink.text(
                line.text,
                x + 10,
                y + 30 + 16 * row,
                11,
                _WARNING if line.warns else "#C3C8D1",
                room=width - 18,
            )
