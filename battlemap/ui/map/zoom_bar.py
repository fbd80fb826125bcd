"""The zoom buttons in the map's corner."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtWidgets import QHBoxLayout

from battlemap.drawing.ink import Ink
from battlemap.drawing.palette import THEME
from battlemap.ui.map.canvas import FULL_SIZE, NOTCH, Canvas
from battlemap.ui.widgets.basics import Button, Panel


class ZoomBar(Panel):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._percent = Button("100%", lambda: canvas.zoom_by(FULL_SIZE / canvas.zoom), tone="flat")
        self._percent.setFixedWidth(48)
        row = QHBoxLayout(self)
        row.setContentsMargins(2, 1, 2, 1)
        row.setSpacing(0)
        row.addWidget(Button("", lambda: canvas.zoom_by(1 / NOTCH), icon="minus", tone="flat"))
        row.addWidget(self._percent)
        row.addWidget(Button("", lambda: canvas.zoom_by(NOTCH), icon="plus", tone="flat"))
        row.addWidget(Button("Fit", canvas.fit, tone="flat"))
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
