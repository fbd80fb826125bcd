"""What a mode brings to the window: its panels, its tools and its commands."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QPointF, Qt
from PySide6.QtWidgets import QMenu, QWidget

from battlemap.ui.map.canvas import Canvas
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.widgets.commands import Actions, Command


class PlayControls(QObject):
    label: str
    # For the shortcut sheet: what the mouse does, as a gesture and its effect.
    gestures: tuple[tuple[str, str], ...]
    # On the left, over the log, and under the map.
    progress: QWidget
    card: QWidget
    bar: QWidget
    victory_panel: QWidget
    actions: Actions

    def __init__(self, game: OpenBattle, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.game, self.canvas = game, canvas

    def commands(self) -> list[Command]:
        raise NotImplementedError

    def equip(self, actions: Actions) -> None:
        """Called once the commands are actions, to make buttons of them."""
        self.actions = actions

    def run(self, command: str) -> None:
        self.actions.run(command)

    def refresh(self) -> None:
        """The battle has changed."""
        raise NotImplementedError

    def point_of(self, step: tuple[int, int]) -> QPointF:
        """Where a step of a cue's path lies in the scene."""
        return QPointF(*step)

    def escape(self) -> None:
        self.canvas.put_down()

    def no_selection(self) -> str | None:
        return None if self.game.selection else "Select a unit first"

    def select_next(self, units: Sequence[str], step: int) -> None:
        if units:
            chosen = self.game.selection[-1:]
            place = units.index(chosen[0]) + step if chosen and chosen[0] in units else 0
            self.show_unit(units[place % len(units)])

    def show_unit(self, unit: str, modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier) -> None:
        """Select a unit or, with Ctrl, add it to the selection; and bring it into sight."""
        if modifiers & Qt.KeyboardModifier.ControlModifier:
            self.game.toggle(unit)
        else:
            self.game.select([unit])
        if token := self.canvas.battle_scene.tokens.get(unit):
            self.canvas.bring_into_sight(token.body)

    def pop_up(self, places: Sequence[str], at: QPointF) -> None:
        """A context menu of these sections, at a point of the screen."""
        menu = QMenu(self.canvas)
        menu.aboutToHide.connect(menu.deleteLater)
        self.actions.fill(menu, places)
        menu.popup(at.toPoint())
