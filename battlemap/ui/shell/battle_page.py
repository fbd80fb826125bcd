"""The map and the bar beneath it, for a battle of either mode."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtWidgets import QApplication, QHBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from battlemap.drawing.ink import Ink
from battlemap.drawing.palette import THEME
from battlemap.drawing.scenes import scene_of
from battlemap.narration.log import Cue
from battlemap.ui.autopilot.autopilot import Autopilot
from battlemap.ui.command_ids import REDO, UNDO
from battlemap.ui.exports.exporting import Exporting
from battlemap.ui.history.history import History
from battlemap.ui.map.animations import Animations
from battlemap.ui.map.canvas import FULL_SIZE, NOTCH, Canvas
from battlemap.ui.play.dice_bar import BAR_HEIGHT, DiceBar
from battlemap.ui.play.log_panel import LogPanel
from battlemap.ui.play.open_battle import LOOKING_BACK, OpenBattle
from battlemap.ui.players.commands import players_commands
from battlemap.ui.players.projector import Projector
from battlemap.ui.preferences import Preferences
from battlemap.ui.prepare.preparing import Preparing
from battlemap.ui.shell.modes import mode_called
from battlemap.ui.widgets.basics import Button, Panel
from battlemap.ui.widgets.commands import Command
from battlemap.ui.widgets.notice import Notice
from battlemap.ui.widgets.rows import RowList

_PANS = {"Left": (1, 0), "Right": (-1, 0), "Up": (0, 1), "Down": (0, -1)}


class _ZoomBar(Panel):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._percent = Button("100%", lambda: canvas.zoom_by(FULL_SIZE / canvas.zoom), tone="flat")
        self._percent.setFixedWidth(48)
        row = QHBoxLayout(self)
        row.setContentsMargins(2, 1, 2, 1)
        row.setSpacing(0)
        row.addWidget(Button("", lambda: canvas.zoom_by(1 / NOTCH), icon="minus", tone="flat"))
        row.addWidget(self._percent)
        row.addWidget(Button("", lambda: canvas.zoom_by(NOTCH), icon="plus", tone="flat"))
        row.addWidget(Button("Fit", canvas.fit, tone="flat"))
        self.adjustSize()
        # Otherwise its four buttons would be painted again with every frame of the map.
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        canvas.moved.connect(self._follow)

    def _follow(self) -> None:
        self.move(self._canvas.width() - self.width() - 12, self._canvas.height() - self.height() - 12)
        if self._percent.caption != (caption := f"{self._canvas.zoom / FULL_SIZE:.0%}"):
            self._percent.caption = caption
            self._percent.update()

    def draw(self, ink: Ink) -> None:
        self.fill(ink, THEME.line)
        ink.box(QRectF(self.rect()).adjusted(1, 1, -1, -1), THEME.panel, 2)


class BattlePage(QWidget):
    def __init__(self, game: OpenBattle, preferences: Preferences, notice: Notice) -> None:
        super().__init__()
        self.game, self.preferences, self.notice = game, preferences, notice
        mode = mode_called(game.controller.system.mode)
        controls, workshop = mode.controls(), mode.workshop()
        game.setParent(self)
        self.canvas = Canvas(scene_of(game.controller.system.mode, game.view))
        self.canvas.battle_scene.setParent(self)
        _ZoomBar(self.canvas)
        # The map in sight: this one, or the history's.
        self.front = self.canvas
        self.controls = controls(game, self.canvas)
        self.animations = Animations(self.canvas)
        self.log = LogPanel(game)
        self.dice_bar = DiceBar(game, self.canvas)
        # The left panel and the bar. Preparing shows its own in their place.
        self.side, self.bars, self.bar = QStackedWidget(), QStackedWidget(), self.controls.bar
        self.side.addWidget(self.controls.progress)
        self.cards, self._card = QWidget(), self.controls.card
        self._cards = QVBoxLayout(self.cards)
        self._cards.setContentsMargins(0, 0, 0, 0)
        self._cards.setSizeConstraint(QVBoxLayout.SizeConstraint.SetMinAndMaxSize)
        self._cards.addWidget(self._card)
        self.bars.setFixedHeight(BAR_HEIGHT)
        self.bars.addWidget(self.bar)
        self.bars.addWidget(self.dice_bar)
        self._column = column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.canvas)
        column.addWidget(self.bars)
        game.changed.connect(self.refresh)
        self.preparing = Preparing(self, workshop)
        self.autopilot = Autopilot(self)
        self.projector, self.history, self.exporting = Projector(self), History(self), Exporting(self)
        game.looked.connect(self.log.list.refresh)

    def add_map(self, canvas: Canvas) -> None:
        canvas.hide()
        _ZoomBar(canvas)
        self._column.insertWidget(0, canvas)

    def show_map(self, canvas: Canvas) -> None:
        """The card is of the present, and goes with its map."""
        self.front.hide()
        self.front = canvas
        canvas.show()
        if dock := self.cards.parentWidget():
            dock.setVisible(canvas is self.canvas)
        self._column.activate()

    def add_card(self, card: QWidget) -> None:
        card.hide()
        self._cards.addWidget(card)

    def show_card(self, card: QWidget | None) -> None:
        """One that has been added, or else the mode's own."""
        if (card := card or self.controls.card) is not self._card:
            self._card.hide()
            self._card = card
            card.show()

    def put_away(self) -> None:
        self.projector.close()
        self.exporting.close()
        self.history.leave()
        self.canvas.put_down()
        self.animations.stop()

    def refresh(self, cues: tuple[Cue, ...] = ()) -> None:
        waiting = self.game.controller.waiting
        self.animations.stop()
        self.canvas.put_down()
        self.canvas.battle_scene.show(self.game.view)
        self.controls.refresh()
        self.log.list.refresh()
        self.dice_bar.ask(waiting.question if waiting else None)
        was_asking = self.bars.currentWidget() is self.dice_bar
        if not self.game.past:
            self.bars.setCurrentWidget(self.dice_bar if waiting else self.bar)
        if waiting or was_asking:
            self.take_focus()
        if self.preferences.flag("animations"):
            self.animations.play(cues, self.controls.point_of)

    def take_focus(self) -> None:
        if self.game.controller.waiting and not self.game.past:
            self.dice_bar.take_focus()
        else:
            self.front.setFocus()

    def commands(self) -> list[Command]:
        controller = self.game.controller
        playing = self.preparing.commands([*self.controls.commands(), *self.autopilot.commands()])
        pans = [
            Command(
                "View/pan",
                f"view.pan-{way.lower()}",
                f"Pan {way.lower()}",
                self._panner(QPointF(*step) * 90),
                f"Ctrl+{way}",
                repeats=True,
            )
            for way, step in _PANS.items()
        ]
        return [
            Command(
                "Edit/history",
                UNDO,
                "Undo",
                lambda: self.game.attempt(controller.undo),
                "Ctrl+Z",
                icon="undo",
                why_not=lambda: self._cannot("undo", controller.can_undo),
                repeats=True,
            ),
            Command(
                "Edit/history",
                REDO,
                "Redo",
                lambda: self.game.attempt(controller.redo),
                "Ctrl+Shift+Z Ctrl+Y",
                icon="redo",
                why_not=lambda: self._cannot("redo", controller.can_redo),
                repeats=True,
            ),
            Command(
                "View/zoom",
                "view.zoom-in",
                "Zoom in",
                lambda: self.front.zoom_by(NOTCH),
                "+ = Ctrl++ Ctrl+=",
                repeats=True,
            ),
            Command(
                "View/zoom",
                "view.zoom-out",
                "Zoom out",
                lambda: self.front.zoom_by(1 / NOTCH),
                "- Ctrl+-",
                repeats=True,
            ),
            Command("View/zoom", "view.fit", "Fit the map", lambda: self.front.fit(), "F"),
            *pans,
            Command(
                "View/focus",
                "view.next-panel",
                "Next panel",
                self._focus_next,
                "F6",
                "Move the keyboard between the map and the lists",
            ),
            *map(self._of_the_present, playing),
            *self.history.commands(),
            *self.exporting.commands(),
            *players_commands(self.projector, {key for each in playing for key in each.keys.split()}),
        ]

    def _cannot(self, verb: str, possible: bool) -> str | None:
        return LOOKING_BACK if self.game.past else None if possible else f"There is nothing to {verb}"

    def _of_the_present(self, command: Command) -> Command:
        """The command, refused while the GM is looking back."""

        def run() -> None:
            if self.game.past:
                self.game.complain(LOOKING_BACK)
            else:
                command.run()

        return replace(
            command, run=run, why_not=lambda: LOOKING_BACK if self.game.past else command.why_not()
        )

    def _panner(self, pixels: QPointF) -> Callable[[], None]:
        return lambda: self.front.pan_by(pixels)

    def _focus_next(self) -> None:
        lists = [each for each in self.window().findChildren(RowList) if each.isVisible()]
        focus = QApplication.focusWidget()
        later = lists[lists.index(focus) + 1 :] if isinstance(focus, RowList) and focus in lists else lists
        if later:
            later[0].setFocus(Qt.FocusReason.TabFocusReason)
        else:
            self.take_focus()
