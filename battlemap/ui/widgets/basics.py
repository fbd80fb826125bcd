"""The few widgets that the panels are made of."""

import html
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from PySide6.QtCore import QEvent, QMargins, QObject, QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QHelpEvent,
    QImage,
    QMouseEvent,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QScreen,
)
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from battlemap.drawing.ink import CENTRE, Ink, font, inking, pen, width_of
from battlemap.drawing.palette import GOLD, NIGHT, THEME, faded, mix
from battlemap.ui.widgets.fault_guard import Guarded


def tip(text: str) -> str:
    """Escape text for a tooltip, which Qt would otherwise read as HTML."""
    return f"<p style='white-space:pre-wrap'>{html.escape(text)}</p>" if text else ""


def menu_text(text: str) -> str:
    """Escape text for a menu, where & marks a shortcut letter."""
    return text.replace("&", "&&")


def label(text: str = "", tone: str = "", *, wrap: bool = False, size: int = 0, style: str = "") -> QLabel:
    """Make a label that shows plain text. `tone` is "", "muted" or "bad"."""
    made = QLabel(textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setText(text)
    made.setProperty("tone", tone)
    if size:
        made.setFont(font(size, style))
    return made


def stacked(parent: QWidget, *widgets: QWidget) -> QVBoxLayout:
    """Lay the widgets out in `parent`, one above the other, with no margins or gaps."""
    column = QVBoxLayout(parent)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(0)
    for widget in widgets:
        column.addWidget(widget)
    return column


def side_by_side(parent: QWidget, *widgets: QWidget, margins: QMargins | None = None) -> QHBoxLayout:
    """Lay the widgets out in `parent`, from left to right."""
    row = QHBoxLayout(parent)
    row.setContentsMargins(margins or QMargins())
    for widget in widgets:
        row.addWidget(widget)
    return row


def timer(parent: QObject, run: Callable[[], object], interval: int = 0, *, repeats: bool = False) -> QTimer:
    """Make a timer that, once it is started, calls `run` after `interval` milliseconds."""
    made = QTimer(parent, singleShot=not repeats, interval=interval)
    made.timeout.connect(run)
    return made


def keycap(ink: Ink, key: str, x: float, y: float, colour: str) -> float:
    """Draw a key's name in a small box, and return its width."""
    width = width_of(key, 11, "bold") + 10
    ink.box(QRectF(x, y - 9, width, 18), faded(colour, 0.1), 4, pen(faded(colour, 0.35), 1))
    ink.centred(key, QPointF(x + width / 2, y), 11, colour)
    return width


class Button(Guarded, QPushButton):
    """A button whose `tone` is "", "primary" or "flat". When dimmed it can be clicked, to be told why."""

    def __init__(
        self, text: str, clicked: Callable[[], object], *, icon: str = "", key: str = "", tone: str = ""
    ) -> None:
        super().__init__()
        self.caption, self.picture, self.key, self.tone = text, icon, key, tone
        self.dimmed = False
        # Where it is short of room: the most that it may be wide, with its caption under its icon.
        self.squeezed: int | None = None
        self.setAccessibleName(text)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAutoDefault(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: clicked())

    def by_keyboard(self) -> Self:
        """Let Tab reach the button and Enter press it, as in a dialog, and return it."""
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)
        return self

    def relabel(self, text: str) -> None:
        self.caption = text
        self.setAccessibleName(text)
        self.updateGeometry()
        self.update()

    def _row_width(self) -> float:
        parts: list[float] = [18] if self.picture else []
        if self.caption and not self.squeezed:
            parts.append(width_of(self.caption, 13, "bold"))
        if self.key:
            parts.append(width_of(self.key, 11, "bold") + 10)
        return sum(parts) + 7 * (len(parts) - 1)

    def sizeHint(self) -> QSize:
        if self.squeezed:
            caption = min(width_of(self.caption, 12, "bold") + 16, self.squeezed)
            return QSize(round(max(self._row_width() + 16, caption, 60)), 52)
        flat = self.tone == "flat"
        return QSize(round(self._row_width() + (14 if flat else 24)), 30 if flat else 38)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        primary, lit = self.tone == "primary" and not self.dimmed, self.underMouse() and not self.dimmed
        colour = NIGHT if primary else THEME.faint if self.dimmed else THEME.text
        fill = GOLD if primary else THEME.raised
        shade = mix(fill, "#FFFFFF", 0.09 if lit else 0).darker(112 if self.isDown() else 100)
        edge = pen(THEME.text if primary else THEME.accent, 1.5) if self.hasFocus() else pen(THEME.line)
        with inking(self) as ink:
            rect, y = QRectF(self.rect()).adjusted(1, 1, -1, -1), self.height() / 2
            if self.tone != "flat" or lit or self.hasFocus():
                plain = self.tone and not self.dimmed and not self.hasFocus()
                ink.box(rect, None if self.dimmed else shade, 7, None if plain else edge)
            x = (self.width() - self._row_width()) / 2
            if self.squeezed:
                ink.centred(self.caption, QPointF(self.width() / 2, y + 13), 12, colour, self.width() - 12)
                y -= 9
            if self.picture:
                ink.icon(self.picture, QPointF(x + 9, y), 18, colour)
                x += 25
            if self.caption and not self.squeezed:
                x += ink.text(self.caption, x, y, 13, colour, "bold") + 7
            if self.key:
                keycap(ink, self.key, x, y, colour if primary or self.dimmed else THEME.muted)


@dataclass(frozen=True)
class Spot:
    """A part of a painted panel that explains itself on hover, and may be clicked."""

    name: str
    rect: QRectF
    tip: str
    click: Callable[[], object] | None


class Panel(Guarded, QWidget):
    """A widget that paints itself with `draw`."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.spots: list[Spot] = []
        self._hovered: str | None = None
        self.setMouseTracking(True)

    def draw(self, ink: Ink) -> None:
        raise NotImplementedError

    def spot(
        self, ink: Ink, name: str, rect: QRectF, tip: str, click: Callable[[], object] | None = None
    ) -> None:
        """Give a part of the panel a tooltip and perhaps a click, and highlight it under the pointer."""
        self.spots.append(Spot(name, rect, tip, click))
        if click and name == self._hovered:
            ink.box(rect, faded(THEME.accent, 0.08), 6, pen(faded(THEME.accent, 0.6)))

    def spot_at(self, point: QPointF) -> Spot | None:
        return next((spot for spot in reversed(self.spots) if spot.rect.contains(point)), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.spots = []
        with inking(self) as ink:
            self.draw(ink)

    def fill(self, ink: Ink, colour: str) -> None:
        ink.painter.fillRect(self.rect(), QColor(colour))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self.spot_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def _hover(self, spot: Spot | None) -> None:
        name = spot.name if spot and spot.click else None
        if name != self._hovered:
            self._hovered = name
            self.setCursor(Qt.CursorShape.PointingHandCursor if name else Qt.CursorShape.ArrowCursor)
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        spot = self.spot_at(event.position())
        if spot and spot.click and event.button() == Qt.MouseButton.LeftButton:
            spot.click()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            spot = self.spot_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), tip(spot.tip) if spot else "", self)
            return True
        return super().event(event)


class Page(Panel):
    """A panel whose height follows what it has to show."""

    def compose(self, ink: Ink) -> float:
        """Draw the page, and return its height."""
        raise NotImplementedError

    def draw(self, ink: Ink) -> None:
        self.compose(ink)

    def refresh(self) -> None:
        scrap = QPixmap(1, 1)
        with inking(scrap) as ink:
            self.spots = []
            self.setFixedHeight(round(self.compose(ink)))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self.refresh()


class PicturePanel(Panel):
    """A panel that shows an image as large as it fits, or else the text `empty`."""

    def __init__(self, empty: str = "") -> None:
        super().__init__()
        self.image, self._empty = QImage(), empty

    def show_image(self, image: QImage) -> None:
        self.image = image
        self.update()

    def draw(self, ink: Ink) -> None:
        frame = QRectF(self.rect())
        ink.box(frame, THEME.raised, 8)
        if self.image.isNull():
            ink.text(self._empty, frame.center().x(), frame.center().y(), 14, THEME.muted, align=CENTRE)
        else:
            ink.image(self.image, frame)


def scrolling(widget: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(widget)
    return area


def screen_of(widget: QWidget) -> QScreen:
    """Return the screen that the widget's window is on.

    With `QWidget.screen`, PySide 6.8 takes the widget for the screen's owner, and deletes both.
    """
    return QGuiApplication.screenAt(widget.window().geometry().center()) or QGuiApplication.primaryScreen()
