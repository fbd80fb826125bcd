"""The three panels around the map, which the GM can move."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QDockWidget, QHBoxLayout, QMainWindow, QWidget

from battlemap.drawing.ink import inking
from battlemap.drawing.palette import THEME

_LEFT, _RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea


class _DockHandle(QWidget):
    """A slim title bar. It leaves mouse events to the dock, which does the dragging."""

    def __init__(self) -> None:
        super().__init__()
        QHBoxLayout(self).setContentsMargins(0, 5, 0, 5)
        self.setCursor(Qt.CursorShape.SizeAllCursor)

    def paintEvent(self, event: QPaintEvent) -> None:
        with inking(self) as ink:
            for dot in range(-2, 3):
                ink.disc(QPointF(self.width() / 2 + dot * 5, 5), 1, THEME.faint)


class Docks:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self.all = [self._dock(name) for name in ("Progress", "Card", "Log")]
        self.arrange()
        self.show([])

    def _dock(self, name: str) -> QDockWidget:
        dock = QDockWidget(name, self._window)
        dock.setObjectName(name)
        dock.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetMovable)
        dock.setAllowedAreas(_LEFT | _RIGHT)
        dock.setTitleBarWidget(_DockHandle())
        dock.setMinimumWidth(216 if name == "Progress" else 284)
        return dock

    def arrange(self) -> None:
        for dock, area in zip(self.all, (_LEFT, _RIGHT, _RIGHT), strict=True):
            self._window.addDockWidget(area, dock)
        self._window.resizeDocks(self.all[:2], [224, 296], Qt.Orientation.Horizontal)

    def show(self, panels: list[QWidget]) -> None:
        """Fill the docks or, with no panels, hide them."""
        for place, dock in enumerate(self.all):
            if earlier := dock.widget():
                earlier.hide()
                earlier.setParent(None)
                earlier.deleteLater()
            if panels:
                dock.setWidget(panels[place])
            dock.setVisible(bool(panels))
