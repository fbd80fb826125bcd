"""The place of the card over the log. A card that the window has no room for scrolls."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QVBoxLayout, QWidget

from battlemap.ui.widgets.basics import scrolling, stacked, timer

# In pixels: all that a card may ask of the window's height.
_LEAST = 80


class CardHolder(QWidget):
    """As tall as the card in its `column`, if there is room. It never makes the window of `page` taller."""

    def __init__(self, page: QWidget, card: QWidget) -> None:
        super().__init__()
        self._cards = QWidget()
        self.column = stacked(self._cards, card)
        self.column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        area = scrolling(self._cards)
        # The scroll bar lies over the card's margin. Were it to change the card's width, and so its height,
        # it could come and go without end.
        area.setWidgetResizable(False)
        stacked(self, area).setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        self._cards.installEventFilter(self)
        self._later = timer(self, self.fit)
        page.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and watched is self._cards:
            self.fit()
        elif event.type() == QEvent.Type.Resize and watched is not self._cards:
            # The window is in the middle of laying itself out.
            self._later.start()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._size_card()

    def _size_card(self) -> None:
        self._cards.resize(self.width(), max(self.height(), self.column.totalMinimumSize().height()))

    def fit(self) -> None:
        """Take the card's height, or as much of it as the other panels can spare."""
        wanted, dock, window = self.column.totalMinimumSize().height(), self.parentWidget(), self.window()
        self.setMinimumHeight(max(1, min(wanted, _LEAST)))
        self.setMaximumHeight(max(1, self.column.totalMaximumSize().height()))
        self._size_card()
        if isinstance(dock, QDockWidget) and isinstance(window, QMainWindow) and self.height() < wanted:
            # The dock must first learn that it may be taller.
            _lay_out(dock, window)
            # Those that share its column give way, as far as they can.
            others = [d for d in window.findChildren(QDockWidget) if d is not dock and d.x() == dock.x()]
            lack = (wanted - self.height()) // max(1, len(others))
            heights = [wanted + self.y(), *(max(1, each.height() - lack) for each in others)]
            window.resizeDocks([dock, *others], heights, Qt.Orientation.Vertical)
            _lay_out(window)


def _lay_out(*widgets: QWidget) -> None:
    for each in widgets:
        if layout := each.layout():
            layout.activate()
