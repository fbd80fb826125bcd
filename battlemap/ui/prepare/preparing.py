"""The switch between preparing a battle and playing it."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QPointF, Signal

from battlemap.ui.command_ids import PLAY, SWITCH
from battlemap.ui.map.canvas import Layer
from battlemap.ui.play.open_battle import LOOKING_BACK
from battlemap.ui.prepare.workshop import Workshop
from battlemap.ui.widgets.commands import Actions, Command

if TYPE_CHECKING:
    from battlemap.ui.shell.battle_page import BattlePage

_OF_PLAY = ("Unit/turn", "Battle/turn", "Battle/event", "Battle/autopilot", "Battle/interlude")
_PREPARING = "That is for play. Press F2 to leave Prepare"


class Preparing(QObject):
    switched = Signal()

    def __init__(self, page: "BattlePage", workshop: type[Workshop]) -> None:
        super().__init__(page)
        self._page, self.on = page, False
        self.workshop = workshop(page)
        self._playing_tool = page.canvas.usual_tool
        # What play draws on the map, and whether the players' screens were blank, to go back to.
        self._layers: tuple[list[Layer], list[Layer]] = ([], [])
        self._was_blank = False
        page.side.addWidget(self.workshop.panel)
        page.bars.addWidget(self.workshop.bar)
        page.game.changed.connect(self._refresh)
        page.game.selected.connect(self._refresh)

    def equip(self, actions: Actions) -> None:
        self.workshop.equip(actions)

    def _cannot_prepare(self) -> str | None:
        return None if self.on else self._page.game.busy()

    def enter(self) -> None:
        page, workshop = self._page, self.workshop
        if self.on:
            return
        self.on, canvas = True, page.canvas
        page.controls.escape()
        self._layers, canvas.under, canvas.over = (canvas.under, canvas.over), [], [workshop.paint]
        # What is about to be hidden, or held in reserve, must not be seen being put down.
        self._was_blank, page.projector.blank = page.projector.blank, True
        page.bar = workshop.bar
        page.side.setCurrentWidget(workshop.panel)
        page.game.select([])
        workshop.open()
        self._show()
        workshop.take_focus()
        if page.projector.projections and not self._was_blank:
            page.notice.tell("The players' screen is blank while you prepare. B shows it", good=True)

    def leave(self) -> None:
        page = self._page
        if not self.on:
            return
        self.workshop.close()
        self.on, page.bar, page.projector.blank = False, page.controls.bar, self._was_blank
        page.canvas.under, page.canvas.over = self._layers
        page.canvas.usual_tool = self._playing_tool
        page.side.setCurrentWidget(page.controls.progress)
        self._show()

    def _show(self) -> None:
        self._page.projector.adjust()
        self._page.refresh()
        self._page.take_focus()
        self.switched.emit()

    def _play(self) -> None:
        game = self._page.game
        if opening := game.controller.system.opening(game.controller.state):
            game.do(opening)
        if game.controller.waiting or not game.controller.system.opening(game.controller.state):
            self.leave()

    def _refresh(self) -> None:
        if self.on:
            self.workshop.refresh()

    def escape(self) -> bool:
        """Returns whether the GM is preparing."""
        if self.on:
            self.workshop.escape()
        return self.on

    def drop(self, path: Path, at: QPointF | None) -> None:
        """A file dropped on the window, `at` that point of the scene if it fell on the map."""
        if reason := LOOKING_BACK if self._page.game.past else self._cannot_prepare():
            self._page.game.complain(reason)
        else:
            self.enter()
            self.workshop.take_file(path, at)

    def commands(self, playing: Iterable[Command]) -> list[Command]:
        """With those of play, which give way to the workshop's while the GM prepares."""
        switch = Command(
            "Prepare/switch",
            SWITCH,
            "Prepare or play",
            lambda: self.leave() if self.on else self.enter(),
            "F2",
            "Prepare moves anything freely; Play applies the rules",
            why_not=self._cannot_prepare,
            caption=lambda: "Switch to Play" if self.on else "Switch to Prepare",
        )
        # For the bar and for Space; the menu has the switch.
        play = Command(
            "Prepare/switch", PLAY, "Play", self._play, tip="Start the battle, or go on with it", caption=str
        )
        own = [
            self._entering(each) if each.place.startswith(("Prepare", "Edit")) else each
            for each in self.workshop.commands()
        ]
        return [*map(self._yielding, playing), switch, play, *own]

    def _entering(self, command: Command) -> Command:
        def run() -> None:
            chosen = self._page.game.selection
            if not self.on:
                self.enter()
                self._page.game.select(chosen)
            command.run()

        return replace(command, run=run, why_not=lambda: self._cannot_prepare() or command.why_not())

    def _yielding(self, command: Command) -> Command:
        """A key that play and the workshop both have a use for is play's, and is passed on."""
        shared = self.workshop.shared_keys.get(command.keys)
        if not shared and command.place not in _OF_PLAY:
            return command

        def run() -> None:
            if not self.on:
                command.run()
            elif shared:
                self._page.controls.run(shared)
            else:
                self._page.game.complain(_PREPARING)

        def why_not() -> str | None:
            return command.why_not() if not self.on else None if shared else _PREPARING

        return replace(command, run=run, why_not=why_not)
