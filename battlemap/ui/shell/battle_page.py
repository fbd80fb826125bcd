"""An open battle of either mode in the window: this page builds its parts and ties them together."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from battlemap.drawing.scene import scene_of
from battlemap.narration.log import Cue
from battlemap.rules.core.story.beats import beats_of
from battlemap.ui.autopilot.autopilot import Autopilot
from battlemap.ui.exports.exporting import abandon_exports, export_commands
from battlemap.ui.history.history import History
from battlemap.ui.map.animations import Animations
from battlemap.ui.map.touch import TouchCanvas
from battlemap.ui.party.form import party_commands
from battlemap.ui.play.headline import Headline
from battlemap.ui.play.layout import BattleLayout
from battlemap.ui.play.log_panel import LogPanel
from battlemap.ui.play.open_battle import LOOKING_BACK, OpenBattle
from battlemap.ui.players.commands import players_commands
from battlemap.ui.players.projector import Projector
from battlemap.ui.preferences import Preferences
from battlemap.ui.prepare.preparing import Preparing
from battlemap.ui.shell.modes import mode_called
from battlemap.ui.shell.page_commands import undo_commands, view_commands
from battlemap.ui.story.desk import StoryDesk
from battlemap.ui.widgets.commands import Actions, Command
from battlemap.ui.widgets.notice import Notice

# Only these orders can leave a name that points at nothing. Looking after every order would be slow.
_MAY_ORPHAN_NAMES = {
    "edit",
    "together",
    "start",
    "remove",
    "merge",
    "remove-beat",
    "remove-location",
    "remove-pc",
    "chart",
}


class BattlePage(QWidget):
    def __init__(self, game: OpenBattle, preferences: Preferences, notice: Notice, actions: Actions) -> None:
        super().__init__()
        self.game, self.preferences, self._notice = game, preferences, notice
        mode = mode_called(game.controller.system.mode)
        make_controls, make_workshop = mode.controls(), mode.workshop()
        self._piloted = mode.is_battle
        game.setParent(self)
        self.canvas = TouchCanvas(scene_of(mode.name, game.view))
        self.canvas.battle_scene.setParent(self)
        self.controls = controls = make_controls(game, self.canvas, actions)
        self.animations = Animations(self.canvas, self.canvas.battle_scene, self.canvas.redraw)
        self.canvas.over.append(self.animations.paint)
        self.log, self.headline = LogPanel(game), Headline(game, self.canvas)
        self.battle_layout = layout = BattleLayout(self, game, controls)
        game.changed.connect(self.refresh)
        workshop = make_workshop(controls, layout, preferences, notice)
        self.projector = Projector(game, layout, preferences, notice, controls.point_of)
        self.preparing = Preparing(workshop, controls, layout, self.projector, notice)
        self.story = StoryDesk(workshop, story) if (story := beats_of(game.controller.system)) else None
        if desk := self.story:
            self.preparing.held = lambda: "Finish the recording first" if desk.corner.recording else None
        self.autopilot = Autopilot(
            self, controls, preferences, self.animations, lambda: bool(self.projector.projections)
        )
        self.log.put_above(self.autopilot.caption)
        self.history = History(game, layout, notice, self.projector.replay)
        self._warned: list[str] = []
        self.preparing.switched.connect(self._show_afresh)
        self.history.left.connect(self._show_afresh)
        game.looked.connect(self.log.list.refresh)

    def put_away(self) -> None:
        if self.story:
            self.story.corner.stop_recording()
        self.projector.close()
        abandon_exports(self.battle_layout)
        self.history.leave()
        self.canvas.put_down()
        self.animations.stop()

    def refresh(self, cues: tuple[Cue, ...] = ()) -> None:
        self.animations.stop()
        self.canvas.put_down()
        self.canvas.battle_scene.show(self.game.view)
        self.controls.refresh()
        self.log.list.refresh()
        self.headline.refresh()
        self.battle_layout.refresh_bar()
        if self.preferences.flag("animations"):
            self.animations.play(cues, self.controls.point_of)

    def warn(self) -> None:
        """Show any of the battle's warnings that have not been shown yet."""
        controller = self.game.controller
        before, self._warned = self._warned, controller.system.warnings(controller.state)
        if new := [each for each in self._warned if each not in before]:
            self._notice.tell(" ".join(new))

    def warn_after_order(self) -> None:
        if self.game.controller.last_order in _MAY_ORPHAN_NAMES:
            self.warn()

    def escape(self) -> None:
        self._notice.dismiss()
        self.projector.replay.stop()
        self.history.leave()
        if not self.preparing.escape():
            self.controls.escape()
        self.battle_layout.take_focus()

    def _show_afresh(self) -> None:
        self.refresh()
        self.battle_layout.take_focus()

    def commands(self) -> list[Command]:
        story, writing = (self.story.commands(), self.story.preparing_commands()) if self.story else ([], [])
        playing = self.preparing.commands(
            [
                *party_commands(self.controls),
                *self.controls.commands(),
                *(self.autopilot.commands() if self._piloted else ()),
                *story,
            ],
            writing,
        )
        return [
            *undo_commands(self.game),
            *view_commands(self.battle_layout),
            *map(self._refused_in_the_past, playing),
            *self.history.commands(),
            *export_commands(self.game, self.battle_layout, self.preferences, self._notice),
            *players_commands(self.projector, {key for each in playing for key in each.keys.split()}),
        ]

    def _refused_in_the_past(self, command: Command) -> Command:
        """Return the command, changed so that it is refused while the GM is looking at the past."""

        def run() -> None:
            if self.game.past:
                self.game.complain(LOOKING_BACK)
            else:
                command.run()

        return replace(
            command, run=run, why_not=lambda: LOOKING_BACK if self.game.past else command.why_not()
        )
