"""The autopilot's reasons, over the log, where they cover none of the map."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QMargins, QPointF, QRectF, Qt
from PySide6.QtWidgets import QHBoxLayout

from battlemap.drawing.ink import Ink, pen, plain
from battlemap.drawing.palette import THEME
from battlemap.ui.widgets.basics import Button, Page, side_by_side, timer

_MOST_LINES = 4
_HEAD = 50


class Caption(Page):
    def __init__(self, accept: Callable[[], object], stop: Callable[[], object]) -> None:
        super().__init__()
        self.lines: list[str] = []
        # A suggestion's lines are one plan; of those of play, only the last is news.
        self._all_new = False
        self.accept_button = Button("Accept", accept, key="X", tone="primary")
        self.stop_button = Button("Stop", stop, key="Esc")
        row = side_by_side(self, self.accept_button, self.stop_button, margins=QMargins(14, 7, 14, 0))
        row.setSizeConstraint(QHBoxLayout.SizeConstraint.SetNoConstraint)
        row.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight)
        self._timer = timer(self, self.clear, 8000)
        self.hide()

    def suggest(self, lines: Sequence[str]) -> None:
        self._show(lines, accept="Accept", stop="Ignore")

    def brief(self, lines: Sequence[str]) -> None:
        self._show(lines, accept="", stop="Hide")
        self._all_new = True

    def tell(self, line: str, *, playing: bool, paused: bool = False) -> None:
        """Add a line to the last few. Once play has stopped they stay for a moment."""
        new = [line] if line and line not in self.lines[-1:] else []
        self._show([*self.lines, *new][-2:], accept="Go on" if paused else "", stop="Stop" if playing else "")
        if not playing:
            self._timer.start()

    def clear(self) -> None:
        self._show([], accept="", stop="")

    def _show(self, lines: Sequence[str], *, accept: str, stop: str) -> None:
        self._timer.stop()
        self.lines, self._all_new = list(lines[-_MOST_LINES:]), bool(accept)
        self.setAccessibleName(". ".join(self.lines))
        for button, caption in ((self.accept_button, accept), (self.stop_button, stop)):
            button.relabel(caption)
            button.setVisible(bool(caption))
        self.setVisible(bool(self.lines or accept))
        if self.lines or accept:
            self.refresh()

    def compose(self, ink: Ink) -> float:
        ink.box(QRectF(self.rect()).adjusted(8, 1, -8, -7), THEME.raised, 9, pen(THEME.accent, 1.2))
        ink.icon("commander", QPointF(30, 26), 22, THEME.accent)
        if self.accept_button.isHidden():
            ink.text("Autopilot", 48, 26, 11, THEME.accent, "caps")
        y = float(_HEAD)
        for number, line in enumerate(self.lines, start=1):
            colour = THEME.text if self._all_new or number == len(self.lines) else THEME.muted
            y += ink.wrapped(plain(line, colour), 19, y, 13, self.width() - 38) + 2
        return y + 12
