"""Putting a unit, a machine, a wall or a marker anywhere on the map, outside the rules of movement."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from battlemap.drawing.grid.looks import centre_of, look_of, machine_look, marker_look, square_at
from battlemap.drawing.grid.machines_and_walls import MachineLook, MarkerLook, WallLook
from battlemap.drawing.ink import Ink
from battlemap.rules.grid import orders
from battlemap.rules.grid.definitions.uses import AbilityGiver
from battlemap.rules.grid.fitting import newcomers
from battlemap.rules.grid.model.bearings import towards_the_enemy
from battlemap.rules.grid.model.geometry import SPAN, Facing, Square
from battlemap.rules.grid.model.markers import Marker
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.options import Plan
from battlemap.rules.grid.scenario.unit_specs import UnitEntry
from battlemap.rules.grid.views.gm import MachineView, unit_view
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.base import PickingSquare
from battlemap.ui.widgets.forms import Values

PropLook = MachineLook | WallLook | MarkerLook


class PlacingUnit(PickingSquare):
    hint = "Click, or steer with the arrows and press Enter · Esc cancels"

    def __init__(
        self, gm_map: GridMap, at: Square, plan: Callable[[Square], Plan], grip: QPointF | None = None
    ) -> None:
        super().__init__(gm_map, at, grip)
        self._plan = plan
        if grip is not None:
            self.hint = "Release to place it · Esc cancels"

    def aim(self, point: QPointF | None) -> None:
        self.map.preview(self._plan(self.at))

    def drop(self) -> None:
        super().drop()
        self.map.marks.newcomer = None


def place_selected(gm_map: GridMap) -> None:
    unit = gm_map.selected.unit
    _start_placing(gm_map, unit, unit.at, partial(gm_map.planner.place, unit))


def bring_on(gm_map: GridMap, entry: UnitEntry) -> None:
    """Let the GM choose where reinforcements arrive."""
    battle = gm_map.battle
    [unit] = newcomers(battle, [entry.unit(entry.side, AbilityGiver(battle.book), battle.house_rules.scale)])

    def plan(at: Square) -> Plan:
        facing = (
            entry.facing if "facing" in entry.model_fields_set else towards_the_enemy(battle, unit.side, at)
        )
        order = orders.Reinforce(unit=entry.model_copy(update={"at": at, "facing": facing}))
        objection = gm_map.planner.objection(order)
        return Plan(order, unit, at, facing, title=unit.name, detail=f"BR {unit.br}", objection=objection)

    middle = battle.field.board.clamp(square_at(gm_map.canvas.centre))
    _start_placing(gm_map, unit, middle, plan)


def _start_placing(gm_map: GridMap, unit: Unit, at: Square, plan: Callable[[Square], Plan]) -> None:
    gm_map.canvas.start_tool(tool := PlacingUnit(gm_map, at, plan))
    gm_map.marks.newcomer = look_of(unit_view(gm_map.planner.table, unit))
    tool.aim(None)


class PlacingProp(PickingSquare):
    """A tool that puts down a machine, wall or marker. `pressed` is where a drag of it began."""

    for_a_unit = False

    def __init__(
        self,
        gm_map: GridMap,
        look: PropLook,
        at: Square,
        put: Callable[[Square, Facing], object],
        pressed: QPointF | None = None,
        sections: int = 1,
    ) -> None:
        super().__init__(gm_map, at, None if pressed is None else pressed - centre_of(at))
        self._look, self._put, self._pressed, self._sections = look, put, pressed, sections
        self._dragged = pressed is None
        if self._dragged:
            self.hint = "Click, or steer with the arrows and press Enter · W turns it · Esc cancels"

    def move(self, point: QPointF, held: bool) -> None:
        self._dragged |= self._pressed is not None and self.is_drag(self._pressed, point)
        super().move(point, held)

    @property
    def _facing(self) -> Facing:
        return Facing.NORTH.turned(0 if isinstance(self._look, MarkerLook) else self._look.front)

    def commit(self) -> None:
        self.canvas.put_down()
        if self._dragged:
            self._put(self.at, self._facing)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() != Qt.Key.Key_W or isinstance(self._look, MarkerLook):
            return super().key(event)
        self._look, self._dragged = replace(self._look, front=(self._look.front + 1) % 4), True
        self.canvas.redraw()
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

    gm_map.canvas.start_tool(PlacingProp(gm_map, machine_look(shown), shown.machine.at, put, pressed))


def marker_keys(marker: Marker) -> Values:
    return {key: getattr(marker, key) for key in ("id", "name", "kind", "at", "unit", "radius", "secret")}


def move_marker(gm_map: GridMap, moved: Marker, pressed: QPointF | None = None) -> None:
    def put(at: Square, _: Facing) -> None:
        rider = gm_map.canvas.battle_scene.token_at(centre_of(at))
        gm_map.game.order("marker", marker=marker_keys(moved) | {"at": at, "unit": rider})

    start = moved.at if pressed is None else square_at(pressed)
    gm_map.canvas.start_tool(PlacingProp(gm_map, marker_look(moved), start, put, pressed))
