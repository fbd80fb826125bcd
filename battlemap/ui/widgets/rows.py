"""A scrolling list of painted rows, of which only those in sight cost anything."""

from bisect import bisect_right
from itertools import accumulate

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from battlemap.drawing.ink import Ink, inking, pen
from battlemap.drawing.palette import THEME
from battlemap.ui.widgets.basics import tip
from battlemap.ui.widgets.fault_guard import Guarded


class RowList(Guarded, QAbstractScrollArea):
    """A list of painted rows. With the focus, Up and Down choose a row and Enter clicks it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._tops = [0.0]
        self.current = -1
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(20)

    def heights(self) -> list[float]:
        raise NotImplementedError

    def draw_row(self, ink: Ink, index: int, rect: QRectF) -> None:
        raise NotImplementedError

    def clicked(self, index: int, modifiers: Qt.KeyboardModifier) -> None:
        """Handle a click on the row."""

    def tip_for(self, index: int) -> str:
        return ""

    @property
    def row_width(self) -> int:
        """A row's width, the same with and without the scroll bar, so that text does not wrap anew."""
        return self.width() - 8

    def lay_out(self) -> None:
        self._tops = [0.0, *accumulate(self.heights())]
        bar = self.verticalScrollBar()
        bar.setRange(0, max(0, round(self._tops[-1]) + 6 - self.viewport().height()))
        bar.setPageStep(self.viewport().height())
        self.current = min(self.current, len(self._tops) - 2)
        self.viewport().update()

    def row_rect(self, index: int) -> QRectF:
        top = self._tops[index] - self.verticalScrollBar().value()
        return QRectF(0, top, self.row_width, self._tops[index + 1] - self._tops[index])

    def row_at(self, point: QPoint) -> int | None:
        index = bisect_right(self._tops, point.y() + self.verticalScrollBar().value()) - 1
        return index if 0 <= index < len(self._tops) - 1 else None

    def reveal(self, index: int, margin: float = 0) -> None:
        bar = self.verticalScrollBar()
        lowest = self._tops[index + 1] + margin - self.viewport().height()
        bar.setValue(round(min(self._tops[index] - margin, max(bar.value(), lowest))))

    def paintEvent(self, event: QPaintEvent) -> None:
        with inking(self.viewport()) as ink:
            ink.painter.fillRect(event.rect(), QColor(THEME.panel))
            for index in range(self.row_at(QPoint()) or 0, len(self._tops) - 1):
                rect = self.row_rect(index)
                if rect.top() > self.viewport().height():
                    break
                self.draw_row(ink, index, rect)
                if self.hasFocus() and index == self.current:
                    ink.box(rect.adjusted(7, 1, -1, -1), None, 7, pen(THEME.text, 1, (3, 3)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.lay_out()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.row_at(event.position().toPoint())
        if index is not None and event.button() == Qt.MouseButton.LeftButton:
            self.current = index
            self.clicked(index, event.modifiers())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        count = len(self._tops) - 1
        if count and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            wanted = max(self.current, 0) - 1 if event.key() == Qt.Key.Key_Up else self.current + 1
            self.current = wanted % count
            self.reveal(self.current)
            self.viewport().update()
        elif self.current >= 0 and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.clicked(self.current, event.modifiers())
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            index = self.row_at(event.pos())
            QToolTip.showText(event.globalPos(), "" if index is None else tip(self.tip_for(index)), self)
            return True
        return super().viewportEvent(event)
