"""The faint copies that show where pieces would be put down."""

from typing import Any

from PySide6.QtCore import QPointF

from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import PATH
from battlemap.drawing.stamps import stamp
from battlemap.rules.grid.model.geometry import SQUARE_FEET, Square

# Past this many, a ghost is an outline.
_MOST_GHOSTS = 40


def squares_between(start: QPointF, end: QPointF) -> Square:
    return round((end - start).x() / SQUARE_FEET), round((end - start).y() / SQUARE_FEET)


def _paint_look(ink: Ink, look: Any) -> None:
    look.paint(ink)


def paint_ghosts(ink: Ink, ghosts: list[tuple[Any, QPointF]], by: Square, colour: str = PATH) -> None:
    edge = pen(colour, 2 / ink.painter.transform().m11(), (3, 2.5))
    for look, home in ghosts:
        at = home + QPointF(*by) * SQUARE_FEET
        if len(ghosts) <= _MOST_GHOSTS:
            with ink.aside(opacity=0.75):
                stamp(ink, at, 66, _paint_look, look)
        ink.box(look.body.translated(at), None, 7, edge)
