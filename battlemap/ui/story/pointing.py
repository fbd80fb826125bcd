"""Pointing out a piece, a location or an area for a form, which steps aside meanwhile."""

from collections.abc import Callable, Collection

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from battlemap.drawing.ink import Ink
from battlemap.rules.core.story.model import Box
from battlemap.ui.prepare.selecting import PrepareTool, paint_box
from battlemap.ui.prepare.workshop import Workshop


class _Pointing(PrepareTool):
    def __init__(self, workshop: Workshop, form: QWidget | None) -> None:
        super().__init__(workshop)
        self._form = form

    def begin(self) -> None:
        self.canvas.take_up(self)
        if self._form:
            self._form.hide()
        self.canvas.activateWindow()
        self.canvas.setFocus()

    def right_click(self, point: QPointF) -> None:
        self.canvas.put_down()

    def drop(self) -> None:
        super().drop()
        if self._form:
            self._form.show()
            self._form.activateWindow()


class PointingAtPiece(_Pointing):
    hint = "Click it on the map · Esc goes back"

    def __init__(
        self, workshop: Workshop, form: QWidget, among: Collection[str], done: Callable[[str], object]
    ) -> None:
        super().__init__(workshop, form)
        self._among, self._done = among, done

    def _under(self, point: QPointF) -> str | None:
        """Return the smallest of the pieces at that point, as a hero or a gate may lie on a unit."""
        sprites = {key: each for key in self._among if (each := self.canvas.battle_scene.sprite(key))}
        under = [key for key, each in sprites.items() if each.body.adjusted(-6, -6, 6, 6).contains(point)]
        return min(
            under, key=lambda key: sprites[key].body.width() * sprites[key].body.height(), default=None
        )

    def use(self, start: QPointF, end: QPointF) -> None:
        if key := self._under(end):
            self._done(key)
            self.canvas.put_down()

    def paint(self, ink: Ink) -> None:
        key = None if self.point is None else self._under(self.point)
        if sprite := key and self.canvas.battle_scene.sprite(key):
            paint_box(ink, sprite.body.topLeft(), sprite.body.bottomRight())


class MarkingArea(_Pointing):
    hint = "Drag a box round the area · Esc cancels"

    def __init__(self, workshop: Workshop, form: QWidget | None, done: Callable[[Box], object]) -> None:
        super().__init__(workshop, form)
        self._done = done

    def use(self, start: QPointF, end: QPointF) -> None:
        if box := self.canvas.battle_scene.box_between(start, end):
            self.canvas.put_down()
            self._done(box)

    def paint(self, ink: Ink) -> None:
        scene = self.canvas.battle_scene
        if self.point is not None and (
            box := scene.box_between(self.point if self.start is None else self.start, self.point)
        ):
            paint_box(ink, scene.area_of(box).topLeft(), scene.area_of(box).bottomRight())
