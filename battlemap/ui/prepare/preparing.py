"""The switch between preparing a battle and playing it."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QPointF, Signal

from battlemap.ui.command_ids import COPY, PLAY, SELECT_ALL, SWITCH
from battlemap.ui.map.canvas import Layer
from battlemap.ui.play.controls import PlayControls
from battlemap.ui.play.layout import BattleLayout
from battlemap.ui.play.open_battle import LOOKING_BACK
from battlemap.ui.players.projector import Projector
from battlemap.ui.prepare.workshop import Workshop
from battlemap.ui.widgets.commands import Command
from battlemap.ui.widgets.notice import Notice
from battlemap.ui.widgets.pasted_pictures import Given

_OF_PLAY = ("Unit/turn", "Battle/turn", "Battle/event", "Battle/autopilot", "Battle/interlude")
# They change nothing, so they need not blank the players' screen.
_IN_PLACE = (SELECT_ALL, COPY)
_PREPARING = "That is for play. Press F2 to leave Prepare"


class Preparing(QObject):
    switched = Signal()

    def __init__(
        self,
        workshop: Workshop,
        controls: PlayControls,
        layout: BattleLayout,
        projector: Projector,
        notice: Notice,
    ) -> None:
        super().__init__(layout.page)
        self.workshop, self.on = workshop, False
        self._game, self._controls, self._layout = workshop.game, controls, layout
        self._projector, self._notice = projector, notice
        self._playing_tool = layout.canvas.usual_tool
        # What play draws on the map, to go back to.
        self._layers: tuple[list[Layer], list[Layer]] = ([], [])
        layout.side.addWidget(workshop.panel)
        layout.bars.addWidget(workshop.bar)
        self._game.changed.connect(self._refresh)
        self._game.selected.connect(self._refresh)
        # Why the GM must stay in Prepare, if there is a reason.
        self.held: Callable[[], str | None] = lambda: None

    def _cannot_prepare(self) -> str | None:
        return None if self.on else self._game.busy()

    def enter(self) -> None:
        layout, workshop = self._layout, self.workshop
        if self.on:
            return
        self.on, canvas = True, layout.canvas
        self._controls.escape()
        self._layers, canvas.under, canvas.over = (canvas.under, canvas.over), [], [workshop.paint]
        # What is about to be hidden, or held in reserve, must not be seen being put down.
        was_blank, self._projector.blank_for_now = self._projector.blank, True
        layout.bar = workshop.bar
        layout.side.setCurrentWidget(workshop.panel)
        self._game.select([])
        workshop.open()
        self._show()
        workshop.take_focus()
        if self._projector.projections and not was_blank:
            self._notice.tell("The players' screen is blank while you prepare. B shows it", good=True)

    def leave(self) -> None:
        layout = self._layout
        if not self.on:
            return
        self.workshop.close()
        self.on, layout.bar, self._projector.blank_for_now = False, self._controls.bar, None
        layout.canvas.under, layout.canvas.over = self._layers
        layout.canvas.usual_tool = self._playing_tool
        layout.side.setCurrentWidget(self._controls.progress)
        self._show()

    def _show(self) -> None:
        self._projector.adjust()
        self.switched.emit()

    def _play(self) -> None:
        game = self._game
        if opening := game.controller.system.opening(game.controller.state):
            game.do(opening)
        if game.controller.waiting or not game.controller.system.opening(game.controller.state):
            self.leave()

    def _refresh(self) -> None:
        if self.on:
            self.workshop.refresh()

    def escape(self) -> bool:
        """Pass Escape to the workshop if the GM is preparing, and return whether that was so."""
        if self.on:
            self.workshop.escape()
        return self.on

    def drop(self, given: Given, at: QPointF | None) -> None:
        """Take what was dropped on the window, `at` that point of the scene if it fell on the map."""
        self.enter_and(lambda workshop: workshop.take_drop(given, at))

    def enter_and(self, act: Callable[["Workshop"], object]) -> None:
        """Switch to Prepare and do something there, or say why that cannot be done now."""
        if reason := LOOKING_BACK if self._game.past else self._cannot_prepare():
            self._game.complain(reason)
        else:
            self.enter()
            self._game.attempt(lambda: act(self.workshop))

    def commands(self, playing: Iterable[Command], preparing: Iterable[Command] = ()) -> list[Command]:
        """Return the commands of Prepare, and those of Play, which give way while the GM prepares."""
        command = partial(Command, "Prepare/switch")
        switch = command(
            SWITCH,
            "Prepare or play",
            lambda: self.leave() if self.on else self.enter(),
            "F2",
            "Prepare moves anything freely; Play applies the rules",
            why_not=lambda: self.held() or self._cannot_prepare(),
            caption=lambda: "Switch to Play" if self.on else "Switch to Prepare",
        )
        # For the bar and for Space; the menu has the switch.
        play = command(
            PLAY,
            "Play",
            self._play,
            tip="Start the battle, or go on with it",
            caption=str,
            why_not=lambda: self.held(),
        )
        own = [
            self._entering_prepare(each)
            if each.place.startswith(("Prepare", "Edit")) and each.id not in _IN_PLACE
            else each
            for each in (*self.workshop.commands(), *preparing)
        ]
        return [*map(self._giving_way_to_prepare, playing), switch, play, *own]

    def _entering_prepare(self, command: Command) -> Command:
        """Return the command, changed to switch to Prepare before it runs."""

        def run() -> None:
            chosen = self._game.selection
            if not self.on:
                self.enter()
                self._game.select(chosen)
            command.run()

        return replace(command, run=run, why_not=lambda: self._cannot_prepare() or command.why_not())

    def _giving_way_to_prepare(self, command: Command) -> Command:
        """Return a command of Play, changed so that in Prepare it is refused or passes its key on."""
        shared = self.workshop.shared_keys.get(command.keys)
        if not shared and command.place not in _OF_PLAY:
            return command

        def run() -> None:
            if not self.on:
                command.run()
            elif shared:
                self._controls.actions.run(shared)
            else:
                self._game.complain(_PREPARING)

        def why_not() -> str | None:
            return command.why_not() if not self.on else None if shared else _PREPARING

        return replace(command, run=run, why_not=why_not)
