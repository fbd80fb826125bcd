"""Preparing the grid's ground: brushes, labels and a known distance."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, Qt

from battlemap.drawing.grid.contours import outline, trace
from battlemap.drawing.grid.looks import square_at
from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import CREAM, PATH, faded
from battlemap.rules.core.system import Json
from battlemap.rules.grid.gm.map_editing import MOST_POINTS, brushed
from battlemap.rules.grid.model.geometry import Square, feet
from battlemap.ui.grid.prepare.square_tools import SquareTool, StrokeTool
from battlemap.ui.map.callout import callout
from battlemap.ui.map.paths import paint_line
from battlemap.ui.prepare.workshop import Workshop


@dataclass
class BrushWidth:
    """The width that all the brushes share."""

    squares: int = 5


class Brush(StrokeTool):
    """A brush for terrain or height. `paint` is the keys of its order."""

    hint = "Drag to paint · Each stroke is one step to undo · Esc stops"

    def __init__(self, workshop: Workshop, width: BrushWidth, colour: str, paint: Json) -> None:
        super().__init__(workshop)
        self._width, self._colour, self._paint = width, colour, paint
        self._along: list[Square] = []
        self._rows: dict[int, int] = {}

    def _covered(self, *along: Square) -> dict[int, int]:
        return brushed(along, self._width.squares, self.workshop.battle.field)

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        self._along, self._rows = [], {}
        return super().press(point, modifiers)

    def move(self, point: QPointF, held: bool) -> None:
        super().move(point, held)
        if self.start is not None and self._along[-1:] != [self.square] and len(self._along) < MOST_POINTS:
            for y, mask in self._covered(*self._along[-1:], self.square).items():
                self._rows[y] = self._rows.get(y, 0) | mask
            self._along.append(self.square)

    def use(self, start: QPointF, end: QPointF) -> None:
        self.game.submit("paint", along=self._along, width=self._width.squares, **self._paint)

    def preview(self, ink: Ink, start: QPointF, end: QPointF) -> None:
        if rows := self._covered(self.square) if self.start is None else self._rows:
            top = min(rows)
            shape = outline(trace([rows.get(y, 0) for y in range(top, max(rows) + 1)], 0, top))
            ink.shape(shape, faded(self._colour, 0.7), pen(PATH, 1.5 / self.canvas.zoom))


def height_brush(workshop: Workshop, width: BrushWidth, height: int) -> Brush:
    return Brush(workshop, width, "#C4A465" if height else "#EBE2C6", {"height": height})


class Labelling(SquareTool):
    hint = "Click where the name goes · Esc stops"

    def __init__(self, workshop: Workshop, done: Callable[[Square], object]) -> None:
        super().__init__(workshop)
        self._done = done

    def use(self, start: QPointF, end: QPointF) -> None:
        self._done(square_at(end))

    def preview(self, ink: Ink, start: QPointF, end: QPointF) -> None:
        with ink.aside(end.x(), end.y(), opacity=0.7):
            ink.haloed("A name", 28, "#4A3F28", CREAM, "italic")


class Measuring(StrokeTool):
    hint = "Drag along something whose length you know, such as the scale bar · Esc cancels"

    def __init__(self, workshop: Workshop, done: Callable[[float], object]) -> None:
        super().__init__(workshop)
        self._done = done

    def use(self, start: QPointF, end: QPointF) -> None:
        if self.is_drag(start, end):
            self.workshop.hold(self.workshop.pointer)
            self._done(QLineF(start, end).length())

    def preview(self, ink: Ink, start: QPointF, end: QPointF) -> None:
        if self.start is not None:
            paint_line(ink, [start, end], PATH, self.canvas.zoom)
            callout(ink, end, f"{feet(round(QLineF(start, end).length()))} at present")
