"""The timeline under the map: drag along it to look at any step."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMargins, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QHBoxLayout

from battlemap.controller.timeline import Mark, Rank
from battlemap.drawing.ink import Ink, pen, width_of
from battlemap.drawing.palette import GOLD, NIGHT, THEME
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.players.replay import Replay
from battlemap.ui.widgets.basics import Button, Panel, side_by_side, tip

_MARGIN, _TRACK = 12, 35


class TimelineTrack(Panel):
    def __init__(self, game: OpenBattle, look: Callable[[int], None]) -> None:
        super().__init__()
        self._game, self._look = game, look
        self.marks: list[Mark] = []
        self._wheel = 0
        self.setAccessibleName("Timeline")

    def x_of(self, position: int) -> float:
        return _MARGIN + (self.width() - 2 * _MARGIN) * position / max(1, len(self._game.shown.line) - 1)

    def _slide(self, x: float) -> None:
        past = self._game.shown
        position = round((x - _MARGIN) / (self.width() - 2 * _MARGIN) * (len(past.line) - 1))
        if position != past.position:
            self._look(position)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.spot_at(event.position()):
            super().mousePressEvent(event)
        else:
            self._slide(event.position().x())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._slide(event.position().x())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._wheel -= event.angleDelta().y() + event.angleDelta().x()
        if steps := int(self._wheel / 120):
            self._wheel -= 120 * steps
            self._look(self._game.shown.position + steps)

    def draw(self, ink: Ink) -> None:
        here = self.x_of(self._game.shown.position)
        ink.box(QRectF(_MARGIN, _TRACK - 2, self.width() - 2 * _MARGIN, 4), THEME.line, 2)
        ink.box(QRectF(_MARGIN, _TRACK - 2, here - _MARGIN, 4), THEME.accent, 2)
        # From where each kind of mark may next be drawn, so that a long battle's do not overlap.
        free = dict.fromkeys(Rank, -99.0)
        for mark in self.marks:
            x = self.x_of(mark.position)
            if x < free[mark.rank] or not mark.position:
                continue
            if mark.rank is Rank.TURN:
                ink.box(QRectF(x - 0.5, _TRACK + 4, 1, 4), THEME.faint)
                free[mark.rank] = x + 4
            elif mark.entry and mark.rank is Rank.ROUND:
                title = mark.entry.title
                width = width_of(title, 11)
                ink.box(QRectF(x - 0.75, _TRACK - 6, 1.5, 14), THEME.muted)
                ink.text(title, min(x - 1, self.width() - width), _TRACK + 18, 11, THEME.muted)
                free[mark.rank] = x + width + 14 if x + 2 * width + 28 < self.width() else self.width()
            elif mark.entry:
                ink.icon(mark.entry.icon, QPointF(x, 16), 14, THEME.text)
                look = partial(self._look, mark.position)
                self.spot(ink, str(mark.position), QRectF(x - 8, 7, 16, 18), mark.entry.title, look)
                free[mark.rank] = x + 15
        ink.disc(QPointF(here, _TRACK), 7, GOLD, pen(NIGHT, 1.5))


class TimelineBar(Panel):
    def __init__(
        self, track: TimelineTrack, replay: Replay, play_on: Callable[[], None], leave: Callable[[], None]
    ) -> None:
        super().__init__()
        self.track, self._replay = track, replay
        self.replay = Button("Replay", replay.toggle, icon="play")
        self.replay.setToolTip(tip("Replay for the players from this step, as they saw it"))
        self.play_on = Button("Play on from here", play_on)
        self.play_on.setToolTip(tip("What came after this step is kept as a restore point"))
        self.back = Button("Back", leave, key="Esc", tone="primary")
        row = side_by_side(self, track, self.replay, self.play_on, self.back, margins=QMargins(6, 0, 12, 0))
        row.setStretch(0, 1)
        row.setSpacing(5)
        row.setSizeConstraint(QHBoxLayout.SizeConstraint.SetNoConstraint)
        replay.toggled.connect(self.refresh)

    def refresh(self) -> None:
        self.replay.relabel("Stop" if self._replay.running else "Replay")
        self.track.update()

    def draw(self, ink: Ink) -> None:
        self.fill(ink, THEME.window)
        ink.rule(0, 0, self.width())
