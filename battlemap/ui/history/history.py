"""The past, on a map of its own, so that the tools of play never see anything but the present."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from battlemap.controller.chronicle import Chronicle
from battlemap.controller.timeline import Mark, Rank, Timeline
from battlemap.rules.core.errors import BadInput
from battlemap.ui.command_ids import HISTORY
from battlemap.ui.history.bar import TimelineBar
from battlemap.ui.history.moments import MomentList
from battlemap.ui.history.past_map import PastMap
from battlemap.ui.play.open_battle import Past
from battlemap.ui.widgets.commands import Command, submenu

if TYPE_CHECKING:
    from battlemap.ui.shell.battle_page import BattlePage


class History(QObject):
    def __init__(self, page: "BattlePage") -> None:
        super().__init__(page)
        self.page, self.game, self.controller = page, page.game, page.game.controller
        self.marks: list[Mark] = []
        self._timeline = Timeline(self.controller)
        self._side: QWidget | None = None
        # Where play stood when the GM began to look. If that changes, the looking is over.
        self._present = 0
        self.game.changed.connect(self._battle_changed)

    @cached_property
    def map(self) -> PastMap:
        made = PastMap(self.controller.chronicle(players=False).sight())
        self.page.add_map(made)
        return made

    @cached_property
    def bar(self) -> TimelineBar:
        self.page.bars.addWidget(made := TimelineBar(self))
        return made

    @cached_property
    def moments(self) -> MomentList:
        self.page.side.addWidget(made := MomentList(self))
        return made

    @property
    def past(self) -> Past:
        controller = self.controller
        return self.game.past or Past(tuple(controller.line[: controller.position + 1]), controller.position)

    def chronicle(self, *, players: bool) -> Chronicle:
        return self.controller.chronicle(players=players, line=self.past.line)

    def commands(self) -> list[Command]:
        def here() -> str | None:
            return None if self.game.past else "Open the history and choose a step first"

        place = "Battle/history"
        return [
            Command(
                place,
                HISTORY,
                "History",
                self.toggle,
                "Ctrl+H",
                "Look at any step of the battle, without changing it",
                "history",
                checked=lambda: self.game.past is not None,
            ),
            *submenu(
                "Step through the history",
                Command(
                    place, "history.earlier-step", "Earlier step", partial(self.step, -1), ",", repeats=True
                ),
                Command(
                    place,
                    "history.later-step",
                    "Later step",
                    partial(self.step, 1),
                    ".",
                    why_not=here,
                    repeats=True,
                ),
                Command(
                    place,
                    "history.earlier-turn",
                    "Earlier turn",
                    partial(self.leap, -1),
                    "Ctrl+,",
                    repeats=True,
                ),
                Command(
                    place,
                    "history.later-turn",
                    "Later turn",
                    partial(self.leap, 1),
                    "Ctrl+.",
                    why_not=here,
                    repeats=True,
                ),
                Command(
                    place,
                    "history.play-on",
                    "Play on from here",
                    self.play_on,
                    "Ctrl+Shift+H",
                    "Go back to this step. What came after it is kept as a restore point",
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
        self.look(self.past.position + steps)

    def leap(self, way: int) -> None:
        past = self.past
        starts = [mark.position for mark in self._timeline.marks(past.line) if mark.rank is not Rank.MOMENT]
        if way < 0:
            self.look(max((each for each in starts if each < past.position), default=0))
        else:
            self.look(min((each for each in starts if each > past.position), default=len(past.line)))

    def look(self, position: int, line: Sequence[int] | None = None) -> None:
        before = self.game.past
        steps = self.past.line if line is None else tuple(line)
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
            self.marks = self._timeline.marks(steps)
            self.moments.refresh()
        self.map.show_sight(sight)
        self.moments.follow()
        self.bar.refresh()
        self.game.looked.emit()

    def _enter(self) -> None:
        page = self.page
        self._present, self._side = self.controller.line[self.controller.position], page.side.currentWidget()
        page.canvas.put_down()
        page.notice.dismiss()
        page.side.setCurrentWidget(self.moments)
        page.bars.setCurrentWidget(self.bar)
        page.show_map(self.map)
        self.map.take_after(page.canvas)
        page.take_focus()

    def leave(self) -> None:
        if not self.game.past:
            return
        page, self.game.past = self.page, None
        if self._side and page.side.currentWidget() is self.moments:
            page.side.setCurrentWidget(self._side)
        page.show_map(page.canvas)
        page.refresh()
        page.take_focus()
        self.game.looked.emit()

    def play_on(self) -> None:
        past, controller = self.past, self.controller
        moved = past.line[past.position] != self._present
        self.leave()
        if moved:
            self.game.attempt(lambda: controller.play_on_from(past.line, past.position))
        if moved and not controller.save_error:
            self.page.notice.tell("The line that you left is a restore point in the history", good=True)

    def _battle_changed(self) -> None:
        if self.game.past and self.controller.line[self.controller.position] != self._present:
            self.leave()
