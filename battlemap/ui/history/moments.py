"""The list beside the timeline: rounds, big moments and restore points."""

from bisect import bisect_right
from collections.abc import Callable, Mapping

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtWidgets import QVBoxLayout

from battlemap.controller.store import line_to
from battlemap.controller.timeline import Mark, Rank
from battlemap.drawing.ink import RIGHT, Ink, pen
from battlemap.drawing.palette import THEME, faded
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import counted
from battlemap.rules.core.sides import Side
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.widgets.basics import Panel
from battlemap.ui.widgets.rows import RowList

_POINT, _POINTS_SHOWN = 42, 4


def _highlight(ink: Ink, rect: QRectF) -> None:
    ink.box(rect.adjusted(7, 1, 0, -1), faded(THEME.accent, 0.12), 7, pen(THEME.accent))


class _Marks(RowList):
    def __init__(self, look: Callable[..., None]) -> None:
        super().__init__("Rounds and big moments")
        self._look = look
        self.sides: Mapping[str, Side] = {}
        self.rows: list[Mark] = []
        self.reached = 0

    def heights(self) -> list[float]:
        return [32 if mark.rank is Rank.ROUND else 26 for mark in self.rows]

    def clicked(self, index: int, modifiers: Qt.KeyboardModifier) -> None:
        self._look(self.rows[index].position)

    def tip_for(self, index: int) -> str:
        entry = self.rows[index].entry
        return entry.lines()[0] if entry else ""

    def draw_row(self, ink: Ink, index: int, rect: QRectF) -> None:
        mark, y = self.rows[index], rect.center().y()
        assert mark.entry
        if index == self.reached:
            _highlight(ink, rect)
        with ink.aside(opacity=0.55 if index > self.reached else 1):
            if mark.rank is Rank.ROUND:
                ink.text(mark.entry.title, 16, y, 18, THEME.accent, "italic")
            elif mark.rank is Rank.TURN:
                ink.text(mark.entry.title, 16, y, 10, THEME.muted, "caps")
            else:
                ink.icon(mark.entry.icon, QPointF(24, y), 15, THEME.muted)
                x = 40.0
                for span in mark.entry.spans:
                    side, room = self.sides.get(span.side or ""), rect.width() - x - 6
                    colour = THEME.side(side.colour) if side else THEME.text
                    x += ink.text(span.text, x, y, 12, colour, "bold" if side else "", room=max(1, room))


class _Points(RowList):
    """The list of restore points. Its first row is the line that led to the present."""

    def __init__(self, game: OpenBattle, look: Callable[..., None]) -> None:
        super().__init__("Restore points")
        self._game, self._look = game, look
        self.ends: list[int] = []
        self.labels: dict[int, tuple[str, str]] = {}

    def heights(self) -> list[float]:
        return [_POINT] * len(self.ends)

    def clicked(self, index: int, modifiers: Qt.KeyboardModifier) -> None:
        line = line_to(self._game.controller.store, self.ends[index])
        self._look(len(line), line)

    def tip_for(self, index: int) -> str:
        return "Click to look at it; Play on from here then restores it" if index else ""

    def _label(self, index: int) -> tuple[str, str]:
        """Return a row's title, and the line under it."""
        controller, end = self._game.controller, self.ends[index]
        try:
            progress = controller.system.progress(controller.store.state_at(end))
        except BadInput:
            progress = "Damaged"
        if not index:
            return "The present", progress
        line = line_to(controller.store, end)
        shared = len(set(line) & set(controller.line[: controller.position + 1]))
        own = len(line) - shared
        return (progress, f"{counted(own, 'step')} on from step {shared - 1:,}")

    def draw_row(self, ink: Ink, index: int, rect: QRectF) -> None:
        if index not in self.labels:
            self.labels[index] = self._label(index)
        (title, detail), room = self.labels[index], rect.width() - 48
        if self.ends[index] == self._game.shown.line[-1]:
            _highlight(ink, rect)
        ink.icon("history" if index else "start", QPointF(24, rect.center().y()), 16, THEME.muted)
        ink.text(title, 40, rect.top() + 13, 13, THEME.text, room=room)
        ink.text(detail, 40, rect.top() + 29, 11, THEME.muted, room=room)


class MomentList(Panel):
    """The history's side panel. A click calls `look` with a position, and a restore point's line."""

    def __init__(self, game: OpenBattle, look: Callable[..., None]) -> None:
        super().__init__()
        self._game = game
        self.marks, self.points = _Marks(look), _Points(game, look)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 46, 0, 4)
        column.setSpacing(32)
        column.addWidget(self.marks, 1)
        column.addWidget(self.points)

    def refresh(self, marks: list[Mark]) -> None:
        controller, points = self._game.controller, self.points
        self.marks.rows = [mark for mark in marks if mark.entry]
        points.ends, points.labels = [controller.line[controller.position], *controller.restore_points()], {}
        points.setFixedHeight(_POINT * min(_POINTS_SHOWN, len(points.ends)) + 6)
        points.setVisible(len(points.ends) > 1)
        points.lay_out()
        self.marks.lay_out()

    def follow(self, sides: Mapping[str, Side]) -> None:
        """Highlight the last mark at or before the step that is being shown."""
        marks, position = self.marks, self._game.shown.position
        marks.sides = sides
        marks.reached = bisect_right(marks.rows, position, key=lambda mark: mark.position) - 1
        marks.reveal(marks.reached, 30)
        marks.viewport().update()
        self.update()

    def draw(self, ink: Ink) -> None:
        past = self._game.shown
        self.fill(ink, THEME.panel)
        ink.text("History", 16, 20, 26, THEME.text, "serif")
        steps = f"step {past.position:,} of {len(past.line) - 1:,}"
        ink.text(steps, self.width() - 12, 23, 11, THEME.muted, align=RIGHT)
        if self.points.isVisible():
            ink.rule(0, self.points.y() - 31, self.width())
            ink.text("Restore points", 16, self.points.y() - 14, 11, THEME.muted, "caps")
