"""Rings that spread from where the GM points."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QPointF, QVariantAnimation

from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import GOLD, NIGHT, faded


class Ping(QVariantAnimation):
    def __init__(self, parent: QObject, redraw: Callable[[], None]) -> None:
        super().__init__(parent, startValue=0.0, endValue=1.0, duration=1800)
        self.at = QPointF()
        self.valueChanged.connect(redraw)
        self.finished.connect(redraw)

    def point(self, at: QPointF) -> None:
        self.at = at
        self.stop()
        self.start()

    def paint(self, ink: Ink) -> None:
        if self.state() != QVariantAnimation.State.Running:
            return
        with ink.aside():
            centre, size = ink.painter.transform().map(self.at), ink.painter.window().height() / 9
            ink.painter.resetTransform()
            for ring in range(3):
                share = (2 * self.currentValue() + ring / 3) % 1
                for colour, width in ((NIGHT, 0.1), (GOLD, 0.06)):
                    ink.disc(centre, size * share, None, pen(faded(colour, 1 - share**2), size * width))
            ink.disc(centre, size * 0.09, GOLD, pen(NIGHT, 2))
