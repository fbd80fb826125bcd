"""The autopilot's reasons, at the top of the map."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF, QTimer
from PySide6.QtWidgets import QHBoxLayout

from battlemap.drawing.ink import Ink, paragraph, pen, plain, width_of
from battlemap.drawing.palette import THEME
from battlemap.ui.map.canvas import Canvas
from battlemap.ui.widgets.basics import Button, Panel

_MOST_LINES = 4
_TEXT_LEFT = 44


class Caption(Panel):
    def __init__(self, canvas: Canvas, accept: Callable[[], object], stop: Callable[[], object]) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self.lines: list[str] = []
        self._room = 0.0
        # A suggestion's lines are one plan; of those of play, only the last is news.
        self._all_new = False
        self.accept_button = Button("Accept", accept, key="X", tone="primary")
        self.stop_button = Button("Stop", stop, key="Esc")
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 6, 8, 6)
        row.setSizeConstraint(QHBoxLayout.SizeConstraint.SetNoConstraint)
        row.addStretch()
        row.addWidget(self.accept_button)
        row.addWidget(self.stop_button)
        self._timer = QTimer(self, singleShot=True, interval=8000)
        self._timer.timeout.connect(self.clear)
        canvas.moved.connect(self._place)
        self.hide()

    def suggest(self, lines: Sequence[str]) -> None:
        self._show(lines, accept=True, stop="Ignore")

    def tell(self, line: str, *, playing: bool) -> None:
        """Add a line to the last few. Once play has stopped they stay for a moment."""
        new = [line] if line and line not in self.lines[-1:] else []
        self._show([*self.lines, *new], accept=False, stop="Stop" if playing else "")
        if not playing:
            self._timer.start()

    def clear(self) -> None:
        self._show([], accept=False, stop="")

    def _show(self, lines: Sequence[str], *, accept: bool, stop: str) -> None:
        self._timer.stop()
        self.lines, self._all_new = list(lines[-_MOST_LINES:]), accept
        self.setAccessibleName(". ".join(self.lines))
        self.accept_button.setVisible(accept)
        self.stop_button.relabel(stop)
        self.stop_button.setVisible(bool(stop))
        self._place()
        self.setVisible(bool(self.lines))
        self.raise_()
        self.update()

    def _place(self) -> None:
        buttons = [each for each in (self.accept_button, self.stop_button) if not each.isHidden()]
        around = _TEXT_LEFT + 16 + sum(each.sizeHint().width() + 6 for each in buttons)
        widest = max((width_of(line, 13) + 4 for line in self.lines), default=0)
        # While it plays the width is fixed, so that Stop stays under the pointer.
        wanted = 520 if len(buttons) == 1 else min(widest, 620)
        self._room = max(120, min(wanted, self._canvas.width() - 24 - around))
        self.resize(round(self._room + around), round(max(50, self._height() + 20)))
        self.move((self._canvas.width() - self.width()) // 2, 10)

    def _height(self) -> float:
        return sum(paragraph(plain(line, THEME.text), 13, self._room)[1] for line in self.lines)

    def draw(self, ink: Ink) -> None:
        ink.box(QRectF(self.rect()).adjusted(1, 1, -1, -1), THEME.panel, 9, pen(THEME.accent, 1.2))
        ink.icon("commander", QPointF(24, self.height() / 2), 22, THEME.accent)
        y = (self.height() - self._height()) / 2 + 1
        for number, line in enumerate(self.lines, start=1):
            colour = THEME.text if self._all_new or number == len(self.lines) else THEME.muted
            y += ink.wrapped(plain(line, colour), _TEXT_LEFT, y, 13, self._room)
