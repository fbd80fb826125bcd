"""The battle log. A click on a line opens it to show what led to it, and how each number came about."""

from contextlib import suppress

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from battlemap.controller.storybook import Kept, Storybook
from battlemap.controller.timeline import DAMAGED
from battlemap.drawing.ink import CENTRE, RIGHT, Ink, Runs, paragraph, plain, width_of
from battlemap.drawing.palette import GOLD, THEME, mix
from battlemap.narration import recaps
from battlemap.narration.log import LogEntry, Sum, Weight
from battlemap.narration.recaps import Sentence
from battlemap.narration.story import StoryLine
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.views import Span
from battlemap.ui.play.log_rows import Key, Row, rows_of
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.widgets.basics import label, stacked
from battlemap.ui.widgets.rows import RowList

# Steps are read this many at a time, from the latest back, so a long battle costs no more than a short one.
_PAGE = 120
# Fewer in the history, where every move of the slider brings new ones.
_PAST_PAGE = 24
_INDENT = 42
_EARLIER = LogEntry("earlier", (Span("Show earlier steps"),))


class LogList(RowList):
    def __init__(self, game: OpenBattle) -> None:
        super().__init__("Battle log")
        self._game = game
        self.rows: list[Row] = []
        self._shown = _PAGE
        self._kept: Kept = {}
        # The lines of the steps that are listed, folded or not.
        self.steps: dict[int, tuple[StoryLine, ...]] = {}
        self._summaries: dict[object, list[Sentence]] = {}
        self._opened: set[Key] = set()
        self._heights: dict[tuple[Key, int, bool, int], float] = {}

    def refresh(self) -> None:
        controller, past, shown = self._game.controller, self._game.past, self._game.shown
        book = Storybook(self._game.chronicle(players=False), self._kept)
        first = max(1, shown.position - (self._shown - _PAGE + _PAST_PAGE if past else self._shown) + 1)
        positions = {shown.line[at]: at for at in range(first, shown.position + 1)}
        self.steps = {step: self._story(book, at) for step, at in positions.items()}

        def summary(step: int) -> list[Sentence]:
            key = step, controller.audience.sides
            if key not in self._summaries and not past:
                with suppress(BadInput):
                    # It is for reading aloud.
                    lines = recaps.known_to(book.round_before(positions[step]), controller.audience.sides)
                    self._summaries[key] = recaps.summary(lines, controller.state.sides)
            return self._summaries.get(key, [])

        self.rows = rows_of(self.steps, summary)
        if controller.waiting and not past:
            presenter, events = controller.presenter, controller.waiting.events
            self.steps[-1] = presenter.story(events)
            self.rows += [Row((-1, n), entry) for n, entry in enumerate(presenter.tell(events))]
        if first > 1:
            self.rows.insert(0, Row((0, first), _EARLIER))
        self._heights = {key: height for key, height in self._heights.items() if key[0][0] in positions}
        self.lay_out()
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _story(self, book: Storybook, position: int) -> tuple[StoryLine, ...]:
        try:
            return book.at(position)
        except BadInput:
            return (StoryLine(Weight.DETAIL, DAMAGED.spans, DAMAGED.icon, (DAMAGED,), DAMAGED),)

    def resizeEvent(self, event: QResizeEvent) -> None:
        bar = self.verticalScrollBar()
        at_end = bar.value() == bar.maximum()
        super().resizeEvent(event)
        if at_end:
            bar.setValue(bar.maximum())

    def is_open(self, row: Row) -> bool:
        return row.opens and row.key in self._opened

    def clicked(self, index: int, modifiers: Qt.KeyboardModifier) -> None:
        row = self.rows[index]
        if row.entry is _EARLIER:
            count, self._shown = len(self.rows), self._shown + _PAGE
            self.refresh()
            self.reveal(max(0, len(self.rows) - count))
        else:
            self._opened ^= {row.key}
            self.lay_out()
            self.reveal(index)

    def tip_for(self, index: int) -> str:
        return "Click to see why" if self.rows[index].opens and not self.is_open(self.rows[index]) else ""

    def _runs(self, entry: LogEntry, colour: str) -> Runs:
        sides = self._game.controller.state.sides
        return tuple(
            (span.text, THEME.side(sides[span.side].colour).name(), True)
            if span.side in sides
            else (span.text, colour, False)
            for span in entry.spans
        )

    def _title(self, row: Row) -> tuple[Runs, int, float, str]:
        """Return the row's words, their size, the room for them, and their style."""
        entry, room = row.entry, self.row_width - _INDENT - 26 - width_of(row.entry.badge, 13, "bold")
        if entry.icon == "summary":
            return self._runs(entry, THEME.text), 16, self.row_width - _INDENT - 8, "italic"
        size = {Weight.HEADLINE: 15, Weight.RESULT: 13, Weight.DETAIL: 12}[row.weight]
        return self._runs(entry, THEME.muted if row.weight is Weight.DETAIL else THEME.text), size, room, ""

    def _why(self, row: Row) -> list[Runs]:
        """Return what an opened row shows: each folded line, and how each number came about."""
        why = [*map(_working, row.entry.workings)]
        for entry in row.folded:
            note = plain(f": {entry.note}", THEME.muted) if entry.note else ()
            why += [self._runs(entry, THEME.text) + note, *map(_working, entry.workings)]
        return why

    def heights(self) -> list[float]:
        keys = [(row.key, len(row.folded), self.is_open(row), self.row_width) for row in self.rows]
        for key, row in zip(keys, self.rows, strict=True):
            if key not in self._heights:
                self._heights[key] = self._measure(row)
        return [self._heights[key] for key in keys]

    def _measure(self, row: Row) -> float:
        entry = row.entry
        if entry is _EARLIER or entry.importance.is_heading:
            return 30
        height = (18 if row.weight is Weight.HEADLINE else 12) + paragraph(*self._title(row))[1]
        if entry.note:
            height += paragraph(plain(entry.note, THEME.muted), 12, self.row_width - _INDENT - 8)[1]
        return height + (self._why_height(row) + 8 if self.is_open(row) else 0)

    def _why_height(self, row: Row) -> float:
        return 10 + sum(paragraph(runs, 12, self.row_width - 42)[1] + 3 for runs in self._why(row))

    def draw_row(self, ink: Ink, index: int, rect: QRectF) -> None:
        row, y = self.rows[index], rect.top()
        if row.entry is _EARLIER:
            ink.text(row.entry.title, rect.center().x(), y + 15, 12, THEME.accent, "bold", align=CENTRE)
        elif row.entry.importance.is_heading:
            width = ink.text(row.entry.title, 16, y + 17, 17, THEME.accent, "italic")
            ink.rule(24 + width, y + 18, rect.width() - width - 32)
        else:
            with ink.aside(opacity=0.7 if row.key[0] < 0 else 1):
                self._draw_entry(ink, row, rect)

    def _draw_entry(self, ink: Ink, row: Row, rect: QRectF) -> None:
        entry, opened, big = row.entry, self.is_open(row), row.weight is Weight.HEADLINE
        y, right = rect.top() + (9 if big else 6), rect.right()
        if opened or big:
            ink.box(rect.adjusted(8, 2, 0, -2), mix(THEME.raised, GOLD, 0.14 if big else 0), 8)
        icon = "banner" if entry.icon == "summary" else entry.icon
        ink.icon(icon, QPointF(25, y + 10), 20 if big else 17, THEME.accent if big else THEME.muted)
        ink.text(entry.badge, right - 24, y + 8, 13, THEME.text, "bold", align=RIGHT)
        if row.opens:
            ink.icon("down" if opened else "right", QPointF(right - 12, y + 8), 11, THEME.muted)
        runs, size, room, style = self._title(row)
        y += ink.wrapped(runs, _INDENT, y, size, room, style)
        if entry.note:
            y += ink.wrapped(plain(entry.note, THEME.muted), _INDENT, y, 12, self.row_width - _INDENT - 8)
        if opened:
            ink.box(QRectF(15, y + 5, right - 22, self._why_height(row)), THEME.window, 6)
            y += 12
            for runs in self._why(row):
                y += ink.wrapped(runs, 25, y, 12, self.row_width - 42) + 3


def _working(text: str) -> Runs:
    if isinstance(text, Sum) and text.how:
        return (text.result, THEME.accent, True), (f" = {text.how}", THEME.text, False)
    return plain(text, THEME.muted)


class LogPanel(QWidget):
    def __init__(self, game: OpenBattle) -> None:
        super().__init__()
        self.list = LogList(game)
        heading = label("Battle log", "muted", size=11, style="caps")
        heading.setContentsMargins(16, 0, 0, 4)
        heading.setFixedHeight(22)
        self._column = stacked(self, heading, self.list)

    def put_above(self, widget: QWidget) -> None:
        self._column.insertWidget(0, widget)
