"""Selecting the grid's pieces and labels in Prepare, and moving them."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent

from battlemap.drawing.grid.looks import centre_of, square_at
from battlemap.drawing.ink import Ink, width_of
from battlemap.rules.grid.model.geometry import Square
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.prepare import forms
from battlemap.ui.grid.prepare.square_tools import paint_ghosts, squares_between
from battlemap.ui.grid.tools.base import step_of
from battlemap.ui.grid.tools.commanding import grip_banner, pop_up_on_banner
from battlemap.ui.grid.tools.moving_hero import put_hero
from battlemap.ui.map.tool import ARROWS, Tool
from battlemap.ui.prepare.selecting import Gesture, SelectingPointer, paint_box


class GridSelector(SelectingPointer):
    map: GridMap

    def piece_at(self, point: QPointF) -> str | None:
        """Return the piece at the point, preferring a hero, marker or wall to the larger unit under it."""
        battle, scene = self.workshop.battle, self.scene
        props = [key for key, prop in scene.props.items() if prop.body.contains(point)]
        machines = [key for key in props if key in battle.machines]
        small = {*battle.markers, *battle.heroes, *(key for key in machines if battle.machines[key].wall)}
        on_top = next((key for key in reversed(props) if key in small), None)
        return on_top or scene.token_at(point) or next(iter(machines), None)

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        if grip := grip_banner(self.map, point):
            self.canvas.take_up(grip)
        return bool(grip) or super().press(point, modifiers)

    def right_click(self, point: QPointF) -> None:
        if not pop_up_on_banner(self.map, point):
            super().right_click(point)

    def shift(self, start: QPointF, end: QPointF) -> None:
        chosen, battle = self.workshop.chosen, self.map.battle
        if len(chosen) == 1 and chosen[0] in battle.heroes:
            unit = battle.units.get(self.scene.token_at(end) or "")
            self.game.attempt(lambda: put_hero(self.map, chosen[0], square_at(end), unit))
        else:
            self.game.order("arrange", pieces=chosen, by=squares_between(start, end))

    def paint_shift(self, ink: Ink, start: QPointF, end: QPointF) -> None:
        sprites = filter(None, map(self.scene.sprite, self.workshop.chosen))
        paint_ghosts(ink, [(sprite.look, sprite.home) for sprite in sprites], squares_between(start, end))

    def fixture_at(self, point: QPointF) -> Tool | None:
        for label in reversed(self.workshop.battle.field.labels):
            half = width_of(label.text, 28, "italic") / 2 if abs(label.angle) < 30 else 30
            if (body := QRectF(-half, -20, 2 * half, 40).translated(centre_of(label.at))).contains(point):
                edit = partial(forms.label, self.map, label.at)
                return Gesture(
                    self.workshop, point, edit, partial(self._relabel, label.at), partial(_slide, body)
                )
        return None

    def _relabel(self, at: Square, start: QPointF, end: QPointF) -> None:
        self.game.order("label", at=at, to=square_at(centre_of(at) + end - start))

    def key(self, event: QKeyEvent) -> bool:
        if nudges := event.key() in ARROWS and bool(self.workshop.chosen):
            self.game.order("arrange", pieces=self.workshop.chosen, by=step_of(event))
        return nudges


def _slide(body: QRectF, ink: Ink, start: QPointF, end: QPointF) -> None:
    paint_box(ink, body.topLeft() + end - start, body.bottomRight() + end - start)
