"""The GM's map: what a mode's tools, forms and panels are given to work with."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QPointF, Qt

from battlemap.rules.core.names import names_of
from battlemap.rules.core.schema import Order
from battlemap.ui.map.canvas import Canvas
from battlemap.ui.play.odds_card import OddsCard
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.widgets.commands import Actions, Command

T = TypeVar("T")


def step_from(current: object, among: Sequence[T], by: int = 1) -> T:
    """Return the item so many places on from `current`, going round, or the first if it is not among them."""
    return among[(among.index(current) + by) % len(among)] if current in among else among[0]


class GmMap:
    """The open battle, the canvas that shows it, and the commands. A mode adds its own marks to these."""

    def __init__(self, game: OpenBattle, canvas: Canvas, actions: Actions) -> None:
        self.game, self.canvas, self.actions = game, canvas, actions
        self.build()

    def build(self) -> None:
        """Make the mode's own parts."""

    @property
    def battle(self) -> Any:
        return self.game.controller.state

    @property
    def selected(self) -> Any:
        """The view of the unit that was selected last. There must be one."""
        return self.game.view.units[self.game.selection[-1]]

    @property
    def side_names(self) -> dict[str, str]:
        return names_of(self.battle.sides)

    def run(self, command: str) -> None:
        self.actions.run(command)

    def point_out(self, order: Order | None) -> None:
        """Say which order the GM is pointing at, for the players' screen to show if it may."""
        self.game.pointed.emit(order)

    def no_selection(self) -> str | None:
        return None if self.game.selection else "Select a unit first"

    def unit_command(self, place: str) -> Callable[..., Command]:
        """Return a maker of commands for this place in the menus, which need a selected unit."""
        return partial(Command, place, why_not=self.no_selection)

    def order_selected(self, do: str) -> Callable[[], None]:
        """Return a function that gives this order to whichever units are then selected."""
        return lambda: self.game.order(do, units=self.game.selection)

    def select_next(self, units: Sequence[str], step: int) -> None:
        if units:
            self.show_unit(step_from(self.game.selection[-1] if self.game.selection else None, units, step))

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

    def pop_up_on_map(self, places: Sequence[str], point: QPointF) -> None:
        """Show a context menu of these sections, at a point of the scene."""
        self.actions.pop_up(
            self.canvas, places, self.canvas.viewport().mapToGlobal(self.canvas.to_view(point))
        )


class BattleMap(GmMap):
    """The map of either kind of battle, which previews the plan that the GM is pointing at."""

    # What the mode draws over the battle. It holds the `plan`, which has an `order`.
    marks: Any

    def build(self) -> None:
        self.odds = OddsCard(self.canvas)

    def show_odds(self, plan: Any, gesture: str) -> bool:
        """Put the plan's odds on the card, and return whether it has any."""
        raise NotImplementedError

    def preview(self, plan: Any, gesture: str = "") -> None:
        """Show a plan, or none. `gesture` names what would carry it out, such as "Click"."""
        if plan is None and self.marks.plan is None:
            return
        self.marks.plan = plan
        self.point_out(plan.order if plan else None)
        if not (plan and self.show_odds(plan, gesture)):
            self.odds.withdraw()
        self.canvas.redraw()

    def carry_out_plan(self) -> None:
        plan = self.marks.plan
        self.canvas.put_down()
        if plan:
            self.game.do(plan.order)
