"""The battle log. A click on a line opens it to show how each number came about."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from battlemap.controller.timeline import DAMAGED
from battlemap.drawing.ink import CENTRE, RIGHT, Ink, Runs, paragraph, plain, width_of
from battlemap.drawing.palette import THEME
from battlemap.narration.log import Importance, LogEntry, Sum
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.views import Span
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.widgets.basics import Panel
from battlemap.ui.widgets.rows import RowList

# Steps are read this many at a time, from the latest back, so a long battle costs no more than a short one.
_PAGE = 120
# Fewer in the history, where every move of the slider brings new ones.
_PAST_PAGE = 24
_INDENT = 42
_EARLIER = LogEntry("earlier", (Span("Show earlier steps"),))


@dataclass(frozen=True)
class Line:
    # The step, or -1 for an order that is still waiting, and the entry's place in it.
    key: tuple[int, int]
    entry: LogEntry


class LogList(RowList):
    def __init__(self, game: OpenBattle) -> None:
        super().__init__("Battle log")
        self._game = game
        self.lines: list[Line] = []
        self._shown = _PAGE
        self._steps: dict[int, tuple[LogEntry, ...]] = {}
        self._opened: set[tuple[int, int]] = set()
        self._latest: set[tuple[int, int]] = set()
        self._heights: dict[tuple[tuple[int, int], bool, int], float] = {}

    def refresh(self) -> None:
        controller = self._game.controller
        past = self._game.past
        line, position = (past.line, past.position) if past else (controller.line, controller.position)
        first = max(1, position - (self._shown - _PAGE + _PAST_PAGE if past else self._shown) + 1)
        self._steps = {step: self._entries(step) for step in line[first : position + 1]}
        waiting = controller.waiting.entries if controller.waiting and not past else ()
        steps = [*self._steps.items(), (-1, waiting)]
        self.lines = [Line((step, n), entry) for step, entries in steps for n, entry in enumerate(entries)]
        if first > 1:
            self.lines.insert(0, Line((0, first), _EARLIER))
        rolls = [line.key for line in self.lines[-8:] if line.entry.importance is Importance.BLOW]
        self._latest = set(rolls[-1:])
        keys = {line.key for line in self.lines if line.key[0] > 0}
        self._heights = {key: height for key, height in self._heights.items() if key[0] in keys}
        self.lay_out()
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _entries(self, step: int) -> tuple[LogEntry, ...]:
        try:
            return self._steps[step] if step in self._steps else self._game.file.said_at(step).entries
        except BadInput:
            return (DAMAGED,)

    def resizeEvent(self, event: QResizeEvent) -> None:
        bar = self.verticalScrollBar()
        at_end = bar.value() == bar.maximum()
        super().resizeEvent(event)
        if at_end:
            bar.setValue(bar.maximum())

    def is_open(self, line: Line) -> bool:
        return bool(line.entry.workings) and (line.key in self._opened) != (line.key in self._latest)

    def clicked(self, index: int, modifiers: Qt.KeyboardModifier) -> None:
        line = self.lines[index]
        if line.entry is _EARLIER:
            count, self._shown = len(self.lines), self._shown + _PAGE
            self.refresh()
            self.reveal(max(0, len(self.lines) - count))
        else:
            self._opened ^= {line.key}
            self.lay_out()
            self.reveal(index)

    def _title(self, entry: LogEntry) -> tuple[Runs, float]:
        sides = self._game.view.sides
        runs = tuple(
            (span.text, THEME.side(sides[span.side].colour).name(), True)
            if span.side in sides
            else (span.text, THEME.text, False)
            for span in entry.spans
        )
        return runs, self.row_width - _INDENT - 26 - width_of(entry.badge, 13, "bold")

    def _working(self, text: str) -> Runs:
        if isinstance(text, Sum) and text.how:
            return (text.result, THEME.accent, True), (f" = {text.how}", THEME.text, False)
        return plain(text, THEME.muted)

    def heights(self) -> list[float]:
        for line in self.lines:
            key = (line.key, self.is_open(line), self.row_width)
            if key not in self._heights:
                self._heights[key] = self._measure(line)
        return [self._heights[line.key, self.is_open(line), self.row_width] for line in self.lines]

    def _measure(self, line: Line) -> float:
        entry = line.entry
        if entry is _EARLIER or entry.importance.is_heading:
            return 30
        runs, room = self._title(entry)
        height = 12 + paragraph(runs, 13, room)[1]
        if entry.note:
            height += paragraph(plain(entry.note, THEME.muted), 12, self.row_width - _INDENT - 8)[1]
        return height + (self._workings_height(entry) + 8 if self.is_open(line) else 0)

    def _workings_height(self, entry: LogEntry) -> float:
        return 10 + sum(
            paragraph(self._working(text), 12, self.row_width - 42)[1] + 3 for text in entry.workings
        )

    def draw_row(self, ink: Ink, index: int, rect: QRectF) -> None:
        line, y = self.lines[index], rect.top()
        entry, opened = line.entry, self.is_open(line)
        if entry is _EARLIER:
            ink.text(entry.title, rect.center().x(), y + 15, 12, THEME.accent, "bold", CENTRE)
        elif entry.importance.is_heading:
            width = ink.text(entry.title, 16, y + 17, 17, THEME.accent, "italic")
            ink.rule(24 + width, y + 18, rect.width() - width - 32)
        else:
            with ink.aside(opacity=0.7 if line.key[0] < 0 else 1):
                self._draw_entry(ink, entry, rect, opened)

    def _draw_entry(self, ink: Ink, entry: LogEntry, rect: QRectF, opened: bool) -> None:
        y, right = rect.top() + 6, rect.right()
        if opened:
            ink.box(rect.adjusted(8, 1, 0, -1), THEME.raised, 8)
        ink.icon(entry.icon, QPointF(25, y + 11), 17, THEME.muted)
        ink.text(entry.badge, right - 24, y + 8, 13, THEME.text, "bold", RIGHT)
        if entry.workings:
            ink.icon("down" if opened else "right", QPointF(right - 12, y + 8), 11, THEME.muted)
        runs, room = self._title(entry)
        y += ink.wrapped(runs, _INDENT, y, 13, room)
        if entry.note:
            y += ink.wrapped(plain(entry.note, THEME.muted), _INDENT, y, 12, self.row_width - _INDENT - 8)
        if opened:
            ink.box(QRectF(15, y + 5, right - 22, self._workings_height(entry)), THEME.window, 6)
            y += 12
            for text in entry.workings:
                y += ink.wrapped(self._working(text), 25, y, 12, self.row_width - 42) + 3


class _Heading(Panel):
    def draw(self, ink: Ink) -> None:
        ink.text("Battle log", 16, self.height() / 2 - 2, 11, THEME.muted, "caps")


class LogPanel(QWidget):
    def __init__(self, game: OpenBattle) -> None:
        super().__init__()
        self.list = LogList(game)
        heading = _Heading()
        heading.setFixedHeight(22)
        self._column = column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(heading)
        column.addWidget(self.list)

    def put_above(self, widget: QWidget) -> None:
        self._column.insertWidget(0, widget)
