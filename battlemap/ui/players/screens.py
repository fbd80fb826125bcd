"""The two places where the players' view can be: a window on a display, and a cover over the GM's window."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QScreen
from PySide6.QtWidgets import QWidget

from battlemap.drawing.startup import application
from battlemap.ui.players.displays import key_of, name_of
from battlemap.ui.players.projection import Projection
from battlemap.ui.preferences import Preferences
from battlemap.ui.widgets.basics import screen_of
from battlemap.ui.widgets.fault_guard import Guarded
from battlemap.ui.widgets.keyboards import for_this_system

# Any other key could open a menu or a form in front of the players.
_HARMLESS = "F11 B Ctrl+F5"


class SecondWindow(QObject):
    """The players' own window. It never takes the keyboard, and never falls onto the GM's display."""

    changed = Signal()
    told = Signal(str)

    def __init__(self, owner: QWidget, preferences: Preferences, make: Callable[[], Projection]) -> None:
        super().__init__(owner)
        self._owner, self._preferences, self._make = owner, preferences, make
        self.projection: Projection | None = None
        # The display that it is on, or is waiting for.
        self._display: str | None = None
        application().screenAdded.connect(self._plugged)
        application().screenRemoved.connect(self._unplugged)

    @property
    def waiting(self) -> bool:
        return self._display is not None and not self.projection

    def chosen(self) -> QScreen:
        """Return the display that the GM chose, or else another than the GM's, or else the GM's own."""
        screens, own = QGuiApplication.screens(), screen_of(self._owner)
        remembered = [screen for screen in screens if key_of(screen) == self._preferences.text("display")]
        return (remembered or [screen for screen in screens if screen is not own] or [own])[0]

    def open(self, screen: QScreen | None = None) -> None:
        self.close()
        screen = screen or self.chosen()
        self.projection = window = self._make()
        self._display = key_of(screen)
        window.setWindowTitle("Players – Battlemap")
        window.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        window.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        window.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        window.setScreen(screen)
        window.closed.connect(self.close)
        if screen is screen_of(self._owner):
            window.resize(screen.size() * 0.6)
        else:
            window.setCursor(Qt.CursorShape.BlankCursor)
            window.setGeometry(screen.geometry())
            window.setWindowState(Qt.WindowState.WindowFullScreen)
        window.show()
        window.windowHandle().screenChanged.connect(self.changed)
        self.changed.emit()

    def close(self) -> None:
        window, self.projection, self._display = self.projection, None, None
        if window:
            window.hide()
            window.deleteLater()
        self.changed.emit()

    def _unplugged(self, screen: QScreen) -> None:
        if self.projection and key_of(screen) == self._display:
            self.close()
            self._display = key_of(screen)
            self.changed.emit()
            self.told.emit(
                f"The players' display has gone ({name_of(screen)}). Their window will return with it."
            )

    def _plugged(self, screen: QScreen) -> None:
        # A window that found no second display moves to the first to appear.
        stranded = self.projection and not self.projection.isFullScreen() and screen is self.chosen()
        if stranded or (self.waiting and key_of(screen) == self._display):
            self.open(screen)


class WindowCover(Guarded, QObject):
    """The players' view laid over the GM's window, for a mirrored display. It swallows most keys."""

    changed = Signal()

    def __init__(self, owner: QWidget, make: Callable[[], Projection]) -> None:
        super().__init__(owner)
        self._owner, self._make = owner, make
        self.projection: Projection | None = None
        self._put_away: list[QWidget] = []

    def open(self) -> None:
        window = self._owner.window()
        # The GM's forms are windows of their own, which would float over the cover.
        self._put_away = [
            each for each in window.findChildren(QWidget) if each.isWindow() and each.isVisible()
        ]
        for each in self._put_away:
            each.hide()
        self.projection = cover = self._make()
        cover.setParent(window)
        cover.setGeometry(window.rect())
        cover.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        cover.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        cover.show()
        application().installEventFilter(self)
        self.changed.emit()

    def close(self) -> None:
        cover, self.projection = self.projection, None
        if cover:
            application().removeEventFilter(self)
            cover.hide()
            cover.deleteLater()
            for each in self._owner.window().findChildren(QWidget):
                if each in self._put_away and each.windowType() == Qt.WindowType.Dialog:
                    each.show()
            self._put_away = []
            self.changed.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        cover = self.projection
        if not cover or not isinstance(watched, QWidget):
            return False
        if event.type() == QEvent.Type.Resize and watched is cover.parentWidget():
            cover.setGeometry(watched.rect())
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            # Accepting a key keeps it from being a shortcut.
            event.setAccepted(
                QKeySequence(event.keyCombination()).toString() not in for_this_system(_HARMLESS)
            )
        elif event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Escape:
            self.close()
        return True
