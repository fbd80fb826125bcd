"""The latest headline, large across the top of the GM's map. It takes no clicks, and goes by itself."""

from PySide6.QtCore import QPointF, QRectF

from battlemap.drawing.ink import Ink, paragraph, pen, plain, width_of
from battlemap.drawing.palette import CREAM, GOLD, NIGHT, faded
from battlemap.narration.log import Weight
from battlemap.ui.map.canvas import Canvas
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.widgets.basics import timer

_SHOWN_MS, _SIZE = 7000, 24


class Headline:
    def __init__(self, game: OpenBattle, canvas: Canvas) -> None:
        self._game, self._canvas = game, canvas
        self.text = ""
        self._newest = len(game.controller.store.parents)
        self._clock = timer(canvas, self._put_away, _SHOWN_MS)
        canvas.over.append(self._paint)

    def refresh(self) -> None:
        """Show the headlines of a step that has just been made, unless it ends the battle."""
        controller = self._game.controller
        fresh, self._newest = len(controller.store.parents) > self._newest, len(controller.store.parents)
        lines = controller.presenter.story(controller.events(controller.position)) if fresh else ()
        big = [each for each in lines if each.weight is Weight.HEADLINE]
        if any(each.ends_the_battle for each in big):
            big = []
        self.text = "\n".join(each.text for each in big[:3])
        self._clock.start()

    def _put_away(self) -> None:
        if self.text:
            self.text = ""
            self._canvas.redraw()

    def _paint(self, ink: Ink) -> None:
        if not self.text:
            return
        with ink.aside():
            ink.painter.resetTransform()
            room, runs = self._canvas.viewport().width(), plain(self.text, CREAM)
            wide = min(room - 110, max(width_of(line, _SIZE, "serif") for line in self.text.split("\n")) + 4)
            box = QRectF((room - wide - 78) / 2, 12, wide + 78, paragraph(runs, _SIZE, wide, "serif")[1] + 22)
            ink.box(box, faded(NIGHT, 0.94), 12, pen(GOLD, 1.6))
            ink.icon("banner", QPointF(box.left() + 31, box.center().y()), 28, GOLD)
            ink.wrapped(runs, box.left() + 58, box.top() + 9, _SIZE, wide, "serif")
