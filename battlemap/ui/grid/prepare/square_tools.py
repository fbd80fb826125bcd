"""What Prepare's tools on the grid share: keys that stand in for the mouse, and ghosts of their pieces."""

from typing import Any

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from battlemap.drawing.grid.looks import centre_of, square_at
from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import PATH
from battlemap.drawing.stamps import stamp
from battlemap.rules.grid.model.geometry import SQUARE_FEET, Square
from battlemap.ui.grid.tools.base import step_of
from battlemap.ui.map.tool import ARROWS, ENTER
from battlemap.ui.prepare.selecting import PrepareTool

# Past this many, a ghost is an outline.
_MOST_GHOSTS = 40


class SquareTool(PrepareTool):
    """A tool whose point the arrows move, and for which Enter is a click there."""

    @property
    def square(self) -> Square:
        return square_at(self.canvas.centre if self.point is None else self.point)

    def key(self, event: QKeyEvent) -> bool:
        here = centre_of(self.square)
        if event.key() in ARROWS:
            self.move(here + QPointF(*step_of(event)) * SQUARE_FEET, self.start is not None)
        elif event.key() in ENTER:
            self.enter(here)
        return event.key() in (*ARROWS, *ENTER)

    def enter(self, here: QPointF) -> None:
        self.press(here, Qt.KeyboardModifier.NoModifier)
        self.release(here)


class StrokeTool(SquareTool):
    """A tool that is dragged. Enter begins the drag, and Enter again ends it."""

    def enter(self, here: QPointF) -> None:
        if self.start is None:
            self.press(here, Qt.KeyboardModifier.NoModifier)
        else:
            self.release(here)


class FacingStroke(StrokeTool):
    """A stroke whose front the GM can turn."""

    _turned = 0

    def turn(self, quarters: int) -> bool:
        self._turned += quarters
        self.canvas.redraw()
        return True


def squares_between(start: QPointF, end: QPointF) -> Square:
    return round((end - start).x() / SQUARE_FEET), round((end - start).y() / SQUARE_FEET)


def _paint_look(ink: Ink, look: Any) -> None:
    look.paint(ink)


def paint_ghosts(
    ink: Ink, ghosts: list[tuple[Any, QPointF]], by: Square = (0, 0), colour: str = PATH
) -> None:
    """Draw a faint copy of each look, so many squares from its home."""
    edge = pen(colour, 2 / ink.painter.transform().m11(), (3, 2.5))
    for look, home in ghosts:
        at = home + QPointF(*by) * SQUARE_FEET
        if len(ghosts) <= _MOST_GHOSTS:
            with ink.aside(opacity=0.75):
                stamp(ink, at, 66, _paint_look, look)
        ink.box(look.body.translated(at), None, 7, edge)
