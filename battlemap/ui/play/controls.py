"""What a mode brings to the window: its panels, its tools and its commands."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QPointF, Signal
from PySide6.QtWidgets import QWidget

from battlemap.controller.controller import Controller
from battlemap.ui.map.canvas import Canvas
from battlemap.ui.play.gm_map import GmMap
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.widgets.commands import Actions, Command

if TYPE_CHECKING:
    from battlemap.rules.armies.party.seating import Seating
    from battlemap.rules.core.schema import Library


class PlayControls(QObject):
    # With the controller of a battle that is held within this one, for the window to show.
    entered = Signal(object)
    label: str
    # For the shortcut sheet: what the mouse does, as a gesture and its effect.
    gestures: tuple[tuple[str, str], ...]
    # On the left, over the log, and under the map.
    progress: QWidget
    card: QWidget
    bar: QWidget
    # Between the map and the bar, in play. It shows and hides itself.
    strip: QWidget | None = None
    victory_panel: QWidget
    map: GmMap
    # Reads the party off the mode's state, if it can have one.
    seating: "Callable[[Any, Library], Seating] | None" = None

    def __init__(self, game: OpenBattle, canvas: Canvas, actions: Actions) -> None:
        super().__init__(canvas)
        self.game, self.canvas, self.actions = game, canvas, actions
        self.build()

    def build(self) -> None:
        """Make the mode's own parts: its map, its panels and the canvas's usual tool."""

    def commands(self) -> list[Command]:
        raise NotImplementedError

    def make_buttons(self) -> None:
        """Make the buttons, now that `actions` holds the commands."""

    def refresh(self) -> None:
        """Bring the panels up to date with the battle."""
        raise NotImplementedError

    def point_of(self, step: tuple[int, int]) -> QPointF:
        """Return where a step of an animated path lies in the scene."""
        return QPointF(*step)

    def came_back(self, inner: Controller) -> None:
        """Handle the GM's return from a battle that is held within this one."""

    def escape(self) -> None:
        self.canvas.put_down()
        self.victory_panel.hide()
