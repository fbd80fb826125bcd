"""Preparing's gestures in both modes: the tool that stays in hand, and selecting with a box."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt

from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import CREAM, PATH, faded
from battlemap.ui.map.tool import Tool
from battlemap.ui.prepare.workshop import Workshop

ADDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


class PrepareTool(Tool):
    """A tool of Prepare, which knows where the pointer is, and where the drag in progress began."""

    def __init__(self, workshop: Workshop) -> None:
        super().__init__(workshop.canvas)
        self.workshop, self.map, self.game = workshop, workshop.map, workshop.game
        self.scene = self.canvas.battle_scene
        self.point: QPointF | None = None
        self.start: QPointF | None = None

    def use(self, start: QPointF, end: QPointF) -> None:
        """Act on a finished click or drag."""

    def preview(self, ink: Ink, start: QPointF, end: QPointF) -> None:
        """Draw what `use` would do. `end` is the pointer, and so is `start` until a drag begins."""

    def paint(self, ink: Ink) -> None:
        if self.point is not None:
            self.preview(ink, self.point if self.start is None else self.start, self.point)

    def turn(self, quarters: int) -> bool:
        """Turn what the tool holds. Returns whether it has anything to turn."""
        return False

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        self.start = point
        self.move(point, True)
        return True

    def move(self, point: QPointF, held: bool) -> None:
        self.point = point
        self.canvas.redraw()

    def release(self, point: QPointF) -> None:
        start, self.start = self.start, None
        if start is not None:
            self.game.attempt(lambda: self.use(start, point))
        self.canvas.redraw()

    def right_click(self, point: QPointF) -> None:
        self.workshop.hold(self.workshop.pointer)

    def leave(self) -> None:
        self.point = None
        self.canvas.redraw()

    def drop(self) -> None:
        self.start = None


class Gesture(PrepareTool):
    """A tool for one press, which is a click or a drag. `show` draws the drag as far as it has got."""

    def __init__(
        self,
        workshop: Workshop,
        start: QPointF,
        click: Callable[[], object],
        drag: Callable[[QPointF, QPointF], object],
        show: Callable[[Ink, QPointF, QPointF], object],
    ) -> None:
        super().__init__(workshop)
        self.start, self._click, self._drag, self._show = start, click, drag, show

    def use(self, start: QPointF, end: QPointF) -> None:
        self.canvas.put_down()
        if self.is_drag(start, end):
            self._drag(start, end)
        else:
            self._click()

    def preview(self, ink: Ink, start: QPointF, end: QPointF) -> None:
        if self.is_drag(start, end):
            self._show(ink, start, end)


def paint_box(ink: Ink, start: QPointF, end: QPointF) -> None:
    box, zoom = QRectF(start, end).normalized(), ink.painter.transform().m11()
    ink.box(box, faded(PATH, 0.12), 0, pen(CREAM, 3 / zoom))
    ink.box(box, None, 0, pen(PATH, 1.5 / zoom, (4, 3)))


class SelectingPointer(PrepareTool):
    """Prepare's usual tool: a click selects, a drag moves the selection, and a box selects several."""

    def piece_at(self, point: QPointF) -> str | None:
        return self.scene.token_at(point)

    def shift(self, start: QPointF, end: QPointF) -> None:
        raise NotImplementedError

    def paint_shift(self, ink: Ink, start: QPointF, end: QPointF) -> None:
        raise NotImplementedError

    def fixture_at(self, point: QPointF) -> Tool | None:
        """Return the tool for a press on a part of the map itself, such as a label."""
        return None

    def move(self, point: QPointF, held: bool) -> None:
        self.canvas.show_hand(grabbing=bool(self.piece_at(point) or self.fixture_at(point)))

    def drop(self) -> None:
        self.canvas.viewport().unsetCursor()

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        workshop, piece = self.workshop, self.piece_at(point)
        kept = workshop.chosen if modifiers & ADDING else []
        if piece and modifiers & ADDING:
            workshop.choose([key for key in kept if key != piece] if piece in kept else [*kept, piece])
            return True
        if not piece:
            self.canvas.take_up(self.fixture_at(point) or self._boxing(point, kept))
            return True
        choose = partial(workshop.choose, [piece])
        if piece not in workshop.chosen:
            choose()
        self.canvas.take_up(Gesture(workshop, point, choose, self.shift, self.paint_shift))
        return True

    def _boxing(self, point: QPointF, kept: list[str]) -> Tool:
        workshop, scene = self.workshop, self.scene

        def enclose(start: QPointF, end: QPointF) -> None:
            box = QRectF(start, end).normalized()
            others = (key for key in workshop.everything() if key not in kept)
            inside = [key for key in others if (sprite := scene.sprite(key)) and sprite.body.intersects(box)]
            workshop.choose(kept + inside)

        return Gesture(workshop, point, lambda: workshop.choose(kept), enclose, paint_box)

    def right_click(self, point: QPointF) -> None:
        workshop, piece = self.workshop, self.piece_at(point)
        if piece and piece not in workshop.chosen:
            workshop.choose([piece])
        places = ["Edit/paste", "Prepare/map", "View/zoom"]
        if piece in self.game.selection:
            places = ["Edit/pieces", "Prepare/pieces", "Prepare/units", "Unit/rulings", "Unit/edit"]
        elif piece:
            places = ["Edit/pieces", "Prepare/pieces", "Battle/machine"]
        workshop.map.pop_up_on_map(places, point)
