"""The story's corner of the GM's map. It is not there at all in a battle that has no story."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF
from PySide6.QtWidgets import QMenu

from battlemap.drawing.handouts import paint_handout, size_within
from battlemap.drawing.ink import Ink, pen, plain, width_of
from battlemap.drawing.palette import GOLD, NIGHT, THEME
from battlemap.rules.core.names import counted
from battlemap.rules.core.story.beats import BEAT, BeatRules
from battlemap.rules.core.story.model import Beat
from battlemap.rules.core.story.sentences import order_text, when_text
from battlemap.rules.core.system import Json
from battlemap.ui.map.canvas import Canvas
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.story.recording import Recording
from battlemap.ui.widgets.basics import Page, menu_text

_WIDE, _ROW, _PAD, _MOST_LISTED = 380, 38, 14, 30


class StoryCorner(Page):
    """Shows a recording, or else a beat that is due, or a handout, or the beats to come."""

    def __init__(self, game: OpenBattle, canvas: Canvas, story: BeatRules[Any]) -> None:
        super().__init__(canvas)
        self._game, self._canvas, self._story = game, canvas, story
        self.recording: Recording | None = None
        self.setAccessibleName("The story")
        canvas.installEventFilter(self)
        game.changed.connect(self.follow)
        self.follow()

    @property
    def due(self) -> Beat | None:
        controller = self._game.controller
        purpose = controller.waiting.question.purpose if controller.waiting else ()
        return controller.state.story.beats[purpose[1]] if purpose[:1] == (BEAT,) else None

    def record(self, done: Callable[[list[Json]], object]) -> None:
        self.recording = Recording(self._game, done)
        self.follow()
        self._canvas.activateWindow()

    def stop_recording(self, *, keep: bool = False) -> None:
        recording, self.recording = self.recording, None
        if recording:
            recording.stop(keep=keep)

    def follow(self) -> None:
        state = self._game.controller.state
        wide = bool(self.recording or self.due or state.plot.handout)
        self.setVisible(wide or bool(self._story.waiting(state)))
        if not self.isHidden():
            self.setFixedWidth(_WIDE if wide else 128)
            self.refresh()
            self.move(self._canvas.width() - self.width() - 10, 10)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.move(self._canvas.width() - self.width() - 10, 10)
        return False

    def draw(self, ink: Ink) -> None:
        edge = pen(GOLD if self.width() == _WIDE else THEME.line, 1.4)
        ink.box(QRectF(self.rect()).adjusted(1, 1, -1, -1), THEME.panel, 9, edge)
        self.compose(ink)

    def compose(self, ink: Ink) -> float:
        state = self._game.controller.state
        if self.recording:
            count = len(self.recording.orders())
            buttons: dict[str, Callable[[], object]] = {
                "Cancel": self.stop_recording,
                "Done": partial(self.stop_recording, keep=True),
            }
            self._row(ink, "play", f"Recording: {counted(count, 'order')}", buttons)
            advice = (
                "Do what the beat should do. Right-click a unit for rulings. It is all taken back afterwards."
            )
            return _ROW + 8 + ink.wrapped(plain(advice, THEME.muted), _PAD, _ROW - 2, 12, _WIDE - 2 * _PAD)
        if beat := self.due:
            return self._card(ink, beat)
        if handout := state.plot.handout:
            self._row(
                ink,
                "handout",
                f"They see: {handout.title or 'a handout'}",
                {"Take it away": self._game.ordering("show")},
            )
            return _ROW
        count = len(self._story.waiting(state))
        self._row(ink, "beat", counted(count, "beat"), {})
        ink.icon("down", QPointF(self.width() - 18, _ROW / 2), 12, THEME.muted)
        self.spot(
            ink, "beats", QRectF(self.rect()), "The beats to come. Click one to play it now.", self.list_beats
        )
        return _ROW

    def _row(self, ink: Ink, icon: str, text: str, buttons: dict[str, Callable[[], object]]) -> None:
        """Draw an icon, a line of text and its buttons."""
        right = self.width() - 7.0
        for place, (caption, click) in enumerate(reversed(buttons.items())):
            width = width_of(caption, 12, "bold") + 20
            rect = QRectF(right - width, 6, width, _ROW - 12)
            ink.box(rect, THEME.raised if place else GOLD, 6)
            ink.centred(caption, rect.center(), 12, THEME.text if place else NIGHT)
            self.spot(ink, caption, rect, caption, click)
            right = rect.left() - 6
        ink.icon(icon, QPointF(22, _ROW / 2), 16, THEME.accent)
        ink.text(text, 38, _ROW / 2, 13, THEME.text, "bold", room=right - 42)

    def _card(self, ink: Ink, beat: Beat) -> float:
        """Draw the beat that is due, and return its height."""
        state, room = self._game.controller.state, _WIDE - 2 * _PAD
        cast = self._story.cast(state)
        ink.text(when_text(beat, cast, self._story.period), _PAD, 20, 10, THEME.muted, "caps", room=room)
        y = 34 + ink.wrapped(plain(beat.title, THEME.accent), _PAD, 30, 25, room, "serif")
        if picture := state.story.pictures.get(beat.picture):
            frame = QRectF(_PAD, y, room, size_within(picture, room, 130).height())
            paint_handout(ink, picture, frame)
            y = frame.bottom() + 8
        texts = [
            (beat.read, THEME.text, 17 if len(beat.read) < 500 else 14, "italic"),
            (beat.notes[:900], THEME.muted, 12, ""),
        ]
        texts += [(f"• {order_text(order, cast)}", THEME.text, 12, "") for order in beat.orders[:8]]
        for text, colour, size, style in (each for each in texts if each[0]):
            y += 6 + ink.wrapped(plain(text, colour), _PAD, y, size, room, style)
        return y + 6

    def list_beats(self) -> None:
        state, menu = self._game.controller.state, QMenu(self._canvas)
        cast, waiting = self._story.cast(state), self._story.waiting(state)
        menu.aboutToHide.connect(menu.deleteLater)
        many, part = len(waiting) > _MOST_LISTED, menu
        for number, beat in enumerate(waiting):
            if many and number % _MOST_LISTED == 0:
                part = menu.addMenu(menu_text(f"From {beat.title[:40]}"))
            text = f"{beat.title[:50]}\t{when_text(beat, cast, self._story.period)[:60]}"
            part.addAction(menu_text(text), self._game.ordering("beat", id=beat.id))
        menu.popup(self.mapToGlobal(self.rect().bottomLeft()))
