"""The GM's map: what a mode's tools, forms and panels are given to work with."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QPointF, Qt

from battlemap.rules.core.schema import Order
from battlemap.ui.map.canvas import Canvas
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.widgets.commands import Actions
from battlemap.ui.widgets.field_specs import names_of


class GmMap:
    """The open battle, the canvas that shows it, and the commands. A mode adds its own marks to these."""

    def __init__(self, game: OpenBattle, canvas: Canvas, actions: Actions) -> None:
        self.game, self.canvas, self.actions = game, canvas, actions

    @property
    def selected(self) -> Any:
        """The view of the unit that was selected last. There must be one."""
        return self.game.view.units[self.game.selection[-1]]

    @property
    def side_names(self) -> dict[str, str]:
        return names_of(self.game.controller.state.sides)

    def run(self, command: str) -> None:
        self.actions.run(command)

    def point_out(self, order: Order | None) -> None:
        """Say which order the GM is pointing at, for the players' screen to show if it may."""
        self.game.pointed.emit(order)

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
        self.look_at(unit)

    def show_who_is_up(self, unit: str) -> None:
        self.game.select([unit], automatic=True)
        self.look_at(unit)

    def look_at(self, unit: str) -> None:
        if token := self.canvas.battle_scene.sprite(unit):
            self.canvas.bring_into_sight(token.body)

    def pop_up(self, places: Sequence[str], at: QPointF) -> None:
        """Show a context menu of these sections, at a point of the screen."""
        self.actions.pop_up(self.canvas, places, at)

    def pop_up_on_map(self, places: Sequence[str], point: QPointF) -> None:
        """Show a context menu of these sections, at a point of the scene."""
        self.pop_up(places, self.canvas.viewport().mapToGlobal(self.canvas.to_view(point)))
