"""The first screen: example battles, recent battles, New and Open."""

from collections.abc import Callable
from functools import partial
from threading import Thread

from PySide6.QtCore import QDateTime, QLocale, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from battlemap.drawing.ink import RIGHT, inking, pen, plain
from battlemap.drawing.palette import THEME
from battlemap.files.examples import Example, examples
from battlemap.ui.preferences import Recent
from battlemap.ui.shell.modes import mode_called, modes_for_new
from battlemap.ui.widgets.basics import Button, label, tip

_ACROSS, _RECENT_SHOWN = 5, 5
_INVITATION = "Drag a unit, click a target, and the app does the rules. Pick a battle, or make your own."


class _Card(Button):
    def __init__(self, name: str, clicked: Callable[[], object], height: int) -> None:
        super().__init__(name, clicked)
        self._height = height
        self.by_keyboard()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(180, self._height)

    @property
    def edge(self) -> str:
        return THEME.accent if self.underMouse() or self.hasFocus() else THEME.line


class ExampleCard(_Card):
    def __init__(self, example: Example, clicked: Callable[[], object]) -> None:
        super().__init__(example.name, clicked, 208)
        self.example = example
        # Decoded while the rest of the window is built, which would otherwise wait for all the pictures.
        self._picture = QImage()
        self._decoding = Thread(target=self._picture.load, args=[str(example.picture)])
        self._decoding.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._decoding.join()
        card = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        outline, frame = QPainterPath(), QRectF(card.x(), card.y(), card.width(), 112)
        outline.addRoundedRect(card, 10, 10)
        with inking(self) as ink:
            ink.shape(outline, THEME.panel)
            with ink.inside(outline):
                ink.image(self._picture, frame, cropped=True)
            ink.shape(outline, None, pen(self.edge, 1.6))
            room = card.width() - 28
            ink.text(mode_called(self.example.mode).title, 15, 129, 10, THEME.accent, "caps", room=room)
            ink.text(self.example.name, 15, 150, 20, THEME.text, "serif", room=room, least=15)
            ink.wrapped(plain(self.example.blurb, THEME.muted), 15, 165, 12, room)


class RecentCard(_Card):
    def __init__(self, recent: Recent, clicked: Callable[[], object]) -> None:
        super().__init__(recent.name, clicked, 56)
        self.recent = recent
        self.setToolTip(tip(recent.path))

    def paintEvent(self, event: QPaintEvent) -> None:
        when = QLocale().toString(QDateTime.fromSecsSinceEpoch(int(self.recent.when)), "d MMM, HH:mm")
        with inking(self) as ink:
            ink.box(QRectF(self.rect()).adjusted(1, 1, -1, -1), THEME.panel, 8, pen(self.edge, 1.3))
            ink.text(self.recent.name, 15, 20, 13, THEME.text, "bold", room=self.width() - 30)
            taken = ink.text(when, self.width() - 15, 38, 12, THEME.muted, align=RIGHT)
            ink.text(self.recent.progress, 15, 38, 12, THEME.muted, room=self.width() - taken - 40)


class Welcome(QScrollArea):
    def __init__(
        self, start: Callable[[str], object], browse: Callable[[], object], new: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._start = start
        self.examples = [ExampleCard(example, partial(start, str(example.path))) for example in examples()]
        self.recent: list[RecentCard] = []
        self.open_button = Button("Open a battle or scenario…", browse, icon="open")
        self.new_buttons = {
            mode.name: Button(mode.new_label, partial(new, mode.name), icon="plus")
            for mode in modes_for_new()
            if mode.is_battle
        }
        self._nothing = label("Battles are saved at every step, and will appear here.", "muted")
        self._recent_grid = QGridLayout()
        self._recent_grid.setSpacing(14)
        page = QWidget()
        page.setMaximumWidth(1320)
        self._lay_out(QVBoxLayout(page))
        self.setWidget(page)
        self.setWidgetResizable(True)
        self.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.setFrameShape(QFrame.Shape.NoFrame)

    def _lay_out(self, column: QVBoxLayout) -> None:
        column.setContentsMargins(36, 20, 36, 20)
        column.setSpacing(12)
        top, cards = QHBoxLayout(), QGridLayout()
        top.addWidget(label("To battle", size=46, style="serif"), stretch=1)
        for button in (*self.new_buttons.values(), self.open_button):
            top.addWidget(button.by_keyboard())
        cards.setSpacing(14)
        for place, card in enumerate(self.examples):
            cards.addWidget(card, *divmod(place, _ACROSS))
        column.addStretch(2)
        column.addLayout(top)
        column.addWidget(label(_INVITATION, "muted", size=15))
        column.addLayout(cards)
        column.addSpacing(4)
        column.addWidget(label("Recent battles", "muted", size=11, style="caps"))
        column.addWidget(self._nothing)
        column.addLayout(self._recent_grid)
        column.addStretch(3)

    def show_recent(self, recent: list[Recent]) -> None:
        for card in self.recent:
            card.hide()
            card.deleteLater()
        self.recent = [RecentCard(each, partial(self._start, each.path)) for each in recent[:_RECENT_SHOWN]]
        for place, card in enumerate(self.recent):
            self._recent_grid.addWidget(card, *divmod(place, _ACROSS))
        for column in range(_ACROSS):
            self._recent_grid.setColumnStretch(column, 1)
        self._nothing.setVisible(not recent)
