"""The zoom buttons in the map's corner."""

from PySide6.QtCore import QMargins, QRectF, Qt

from battlemap.drawing.ink import Ink
from battlemap.drawing.palette import THEME
from battlemap.ui.map.canvas import FULL_SIZE, NOTCH, Canvas
from battlemap.ui.widgets.basics import Button, Panel, side_by_side


class ZoomBar(Panel):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._percent = Button("100%", lambda: canvas.zoom_by(FULL_SIZE / canvas.zoom), tone="flat")
        self._percent.setFixedWidth(48)
        smaller = Button("", lambda: canvas.zoom_by(1 / NOTCH), icon="minus", tone="flat")
        larger = Button("", lambda: canvas.zoom_by(NOTCH), icon="plus", tone="flat")
        fit = Button("Fit", canvas.fit, tone="flat")
        side_by_side(self, smaller, self._percent, larger, fit, margins=QMargins(2, 1, 2, 1)).setSpacing(0)
        self.adjustSize()
        # Otherwise its four buttons would be painted again with every frame of the map.
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        canvas.moved.connect(self._follow)

    def _follow(self) -> None:
        self.move(self._canvas.width() - self.width() - 12, self._canvas.height() - self.height() - 12)
        if self._percent.caption != (caption := f"{self._canvas.zoom / FULL_SIZE:.0%}"):
            self._percent.caption = caption
            self._percent.update()

    def draw(self, ink: Ink) -> None:
        self.fill(ink, THEME.line)
        ink.box(QRectF(self.rect()).adjusted(1, 1, -1, -1), THEME.panel, 2)
