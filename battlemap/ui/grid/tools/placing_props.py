"""Putting a machine, a wall or a marker down on the map."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from battlemap.drawing.grid.looks import centre_of, machine_look, marker_look, square_at
from battlemap.drawing.grid.machines_and_walls import MachineLook, MarkerLook, WallLook
from battlemap.drawing.ink import Ink
from battlemap.rules.grid.model.geometry import SPAN, Facing, Square
from battlemap.rules.grid.model.markers import Marker
from battlemap.rules.grid.views.gm import MachineView
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.base import step_of
from battlemap.ui.map.tool import ARROWS, ENTER, Tool
from battlemap.ui.widgets.forms import Values

PropLook = MachineLook | WallLook | MarkerLook


class PlacingProp(Tool):
    """A ghost that follows the pointer or the arrows. With `pressed`, it began as a press on the piece."""

    def __init__(
        self,
        gm_map: GridMap,
        look: PropLook,
        at: Square,
        put: Callable[[Square, Facing], object],
        pressed: QPointF | None = None,
        sections: int = 1,
    ) -> None:
        super().__init__(gm_map.canvas)
        self._map, self._look, self.at = gm_map, look, at
        self._put, self._pressed, self._sections = put, pressed, sections
        self._grip = QPointF() if pressed is None else pressed - centre_of(at)
        self._dragged = pressed is None
        if self._dragged:
            self.hint = "Click, or steer with the arrows and press Enter · W turns it · Esc cancels"

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        self.move(point, True)
        return True

    def move(self, point: QPointF, held: bool) -> None:
        self._dragged |= self._pressed is not None and self.is_drag(self._pressed, point)
        self._go(square_at(point - self._grip))

    def _go(self, square: Square) -> None:
        field = self._map.marks.planner.battle.field
        self.at = min(max(square[0], 0), field.width - 1), min(max(square[1], 0), field.height - 1)
        self.canvas.redraw()

    @property
    def _facing(self) -> Facing:
        return Facing.NORTH.turned(0 if isinstance(self._look, MarkerLook) else self._look.front)

    def release(self, point: QPointF) -> None:
        self.canvas.put_down()
        if self._dragged:
            self._put(self.at, self._facing)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in ARROWS:
            east, south = step_of(event)
            self._go((self.at[0] + east, self.at[1] + south))
        elif event.key() == Qt.Key.Key_W and not isinstance(self._look, MarkerLook):
            self._look, self._dragged = replace(self._look, front=(self._look.front + 1) % 4), True
            self.canvas.redraw()
        elif event.key() in ENTER:
            self.release(QPointF())
        else:
            return False
        return True

    def paint(self, ink: Ink) -> None:
        south, east = map(abs, self._facing.step)
        for step in range(0, SPAN * self._sections, SPAN) if self._dragged else ():
            centre = centre_of((self.at[0] + east * step, self.at[1] + south * step))
            with ink.aside(centre.x(), centre.y(), opacity=0.75):
                self._look.paint(ink)


def move_machine(gm_map: GridMap, shown: MachineView, pressed: QPointF | None = None) -> None:
    def put(at: Square, facing: Facing) -> None:
        gm_map.game.order("edit-machine", machine=shown.machine.id, at=at, facing=facing)

    gm_map.canvas.take_up(PlacingProp(gm_map, machine_look(shown), shown.machine.at, put, pressed))
    gm_map.canvas.setFocus()


def marker_keys(marker: Marker) -> Values:
    return {key: getattr(marker, key) for key in ("id", "name", "kind", "at", "unit", "radius", "secret")}


def move_marker(gm_map: GridMap, moved: Marker, pressed: QPointF | None = None) -> None:
    def put(at: Square, _: Facing) -> None:
        rider = gm_map.canvas.battle_scene.token_at(centre_of(at))
        gm_map.game.order("marker", marker=marker_keys(moved) | {"at": at, "unit": rider})

    start = moved.at if pressed is None else square_at(pressed)
    gm_map.canvas.take_up(PlacingProp(gm_map, marker_look(moved), start, put, pressed))
    gm_map.canvas.setFocus()
