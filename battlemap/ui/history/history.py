"""The past, on a map of its own, so that the tools of play never see anything but the present."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from battlemap.controller.timeline import Rank, Timeline
from battlemap.rules.core.errors import BadInput
from battlemap.ui.command_ids import HISTORY
from battlemap.ui.history.bar import TimelineBar, TimelineTrack
from battlemap.ui.history.moments import MomentList
from battlemap.ui.history.past_map import PastMap
from battlemap.ui.play.layout import BattleLayout
from battlemap.ui.play.open_battle import OpenBattle, Past
from battlemap.ui.players.replay import Replay
from battlemap.ui.widgets.commands import Command, no_reason, submenu
from battlemap.ui.widgets.notice import Notice


class History(QObject):
    """Lets the GM look at any step, and play on from it."""

    # The GM has come back to the present, which must be shown afresh.
    left = Signal()

    def __init__(self, game: OpenBattle, layout: BattleLayout, notice: Notice, replay: Replay) -> None:
        super().__init__(layout.page)
        self.game, self.controller = game, game.controller
        self._layout, self._notice, self._replay = layout, notice, replay
        self._timeline = Timeline(self.controller)
        self._side: QWidget | None = None
        # Where play stood when the GM began to look. If that changes, the looking is over.
        self._present = 0
        self.game.changed.connect(self._battle_changed)
        replay.stepped.connect(self._follow_replay)

    @cached_property
    def map(self) -> PastMap:
        made = PastMap(self.controller.chronicle(players=False).sight())
        self._layout.add_map(made)
        return made

    @cached_property
    def bar(self) -> TimelineBar:
        track = TimelineTrack(self.game, self.look)
        self._layout.bars.addWidget(made := TimelineBar(track, self._replay, self.play_on, self.leave))
        return made

    @cached_property
    def moments(self) -> MomentList:
        self._layout.side.addWidget(made := MomentList(self.game, self.look))
        return made

    def commands(self) -> list[Command]:
        def here() -> str | None:
            return None if self.game.past else "Open the history and choose a step first"

        place = "Battle/history"

        def stepping(name: str, move: Callable[[int], None], way: int, keys: str) -> Command:
            key = f"history.{name.lower().replace(' ', '-')}"
            why_not = here if way > 0 else no_reason
            return Command(place, key, name, partial(move, way), keys=keys, why_not=why_not, repeats=True)

        return [
            Command(
                place,
                HISTORY,
                "History",
                self.toggle,
                keys="Ctrl+H",
                tip="Look at any step of the battle, without changing it",
                icon="history",
                checked=lambda: self.game.past is not None,
            ),
            *submenu(
                "Step through the history",
                stepping("Earlier step", self.step, -1, ","),
                stepping("Later step", self.step, 1, "."),
                stepping("Earlier turn", self.leap, -1, "Ctrl+,"),
                stepping("Later turn", self.leap, 1, "Ctrl+."),
                Command(
                    place,
                    "history.play-on",
                    "Play on from here",
                    self.play_on,
                    keys="Ctrl+Shift+H",
                    tip="Go back to this step. What came after it is kept as a restore point",
                    why_not=here,
                ),
            ),
        ]

    def toggle(self) -> None:
        if self.game.past:
            self.leave()
        else:
            self.look(self.controller.position)

    def step(self, steps: int) -> None:
        self.look(self.game.shown.position + steps)

    def leap(self, way: int) -> None:
        """Look at the start of the turn before (-1) or the turn after (1)."""
        past = self.game.shown
        starts = [mark.position for mark in self._timeline.marks(past.line) if mark.rank is not Rank.MOMENT]
        if way < 0:
            self.look(max((each for each in starts if each < past.position), default=0))
        else:
            self.look(min((each for each in starts if each > past.position), default=len(past.line)))

    def look(self, position: int, line: Sequence[int] | None = None) -> None:
        """Show the step at this position of a line, which by default is the one being shown."""
        before = self.game.past
        steps = self.game.shown.line if line is None else tuple(line)
        past = Past(steps, max(0, min(position, len(steps) - 1)))
        try:
            sight = self.controller.chronicle(players=False, line=steps).sight(past.position)
        except BadInput as error:
            self.game.complain(f"The battle's file {error}")
            return
        self.game.past = past
        if not before:
            self._enter()
        if not before or before.line != steps:
            self.bar.track.marks = marks = self._timeline.marks(steps)
            self.moments.refresh(marks)
        self.map.show_sight(sight)
        self.moments.follow(sight.sides)
        self.bar.refresh()
        self.game.looked.emit()

    def _enter(self) -> None:
        layout = self._layout
        self._present = self.controller.line[self.controller.position]
        self._side = layout.side.currentWidget()
        layout.canvas.put_down()
        self._notice.dismiss()
        layout.side.setCurrentWidget(self.moments)
        layout.bars.setCurrentWidget(self.bar)
        layout.show_map(self.map)
        self.map.take_after(layout.canvas)
        layout.take_focus()

    def leave(self) -> None:
        if not self.game.past:
            return
        layout, self.game.past = self._layout, None
        if self._side and layout.side.currentWidget() is self.moments:
            layout.side.setCurrentWidget(self._side)
        layout.show_map(layout.canvas)
        self.left.emit()
        self.game.looked.emit()

    def play_on(self) -> None:
        """Make the step that is being shown the present."""
        past, controller = self.game.shown, self.controller
        moved = past.line[past.position] != self._present
        self.leave()
        if moved:
            self.game.attempt(lambda: controller.play_on_from(past.line, past.position))
        if moved and not controller.save_error:
            self._notice.tell("The line that you left is a restore point in the history", good=True)

    def _battle_changed(self) -> None:
        if self.game.past and self.controller.line[self.controller.position] != self._present:
            self.leave()

    def _follow_replay(self, position: int) -> None:
        if self.game.past:
            self.look(position)
