"""Catching the files that are dropped anywhere on a dialog."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QWidget


class FileDrops(QObject):
    """Hands the files that are dropped on a widget's window to `take`, for as long as the widget shows."""

    def __init__(self, widget: QWidget, take: Callable[[list[Path]], object]) -> None:
        super().__init__(widget)
        self._widget, self._take = widget, take

    def watch(self) -> None:
        """Begin, once the widget is shown. A text box under the pointer would take a file for its name."""
        self._widget.window().windowHandle().installEventFilter(self)

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or not self._widget.isVisible():
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if paths:
            # Never a move, which would have the file manager delete the original.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            if event.type() is QEvent.Type.Drop:
                self._take(paths)
        return bool(paths)
