"""What the desktop asks of the app. macOS gives a file from Finder as an event, and not as an argument."""

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class DesktopApp(QApplication):
    file_opened = Signal(str)

    @classmethod
    def start(cls) -> "DesktopApp | None":
        """Create the application, or return None if one exists already."""
        return None if QApplication.instance() else cls(["battlemap"])

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(event.file())
            return True
        return super().event(event)
