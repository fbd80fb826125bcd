"""Moving a unit, charging with it or turning it, by dragging or by the arrow keys."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent

from battlemap.drawing.grid.looks import centre_of, square_at
from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import CREAM, INK
from battlemap.rules.grid.model.geometry import (
    SPAN,
    SQUARE_FEET,
    Square,
    ahead_of,
    facing_towards,
    squares_apart,
)
from battlemap.rules.grid.model.table import Piece
from battlemap.rules.grid.model.unit import Unit
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.base import GridTool, PickingSquare

_MOST_WAYPOINTS = 50


class Moving(PickingSquare):
    def __init__(self, gm_map: GridMap, unit: Unit, grip: QPointF | None = None) -> None:
        super().__init__(gm_map, unit.at, grip)
        self._unit = unit
        self._via: list[Square] = []
        self._aimed: object = None
        steer = "Arrows steer · Enter moves" if grip is None else "Drop on an enemy to charge"
        self.hint = f"{steer} · W adds a waypoint · Esc cancels"

    def _enemy(self, point: QPointF | None) -> Piece | None:
        """Return the enemy under the pointer, or else the nearest that the ghost overlaps, walls last."""
        table, unit, reach = self.planner.table, self._unit, self.planner.reach
        under = self.unit_at(point, unit.id) if point else None
        near = sorted(table.near(self.at, SPAN - 1), key=lambda other: squares_apart(other.at, self.at))
        through = table.turn_of(unit.id).through
        seen = [
            each
            for each in (under, *near)
            if each and each.on_field and each.id != through and not table.unseen(each, unit)
        ]
        walls = [] if reach and reach.can_stop(self.at) else table.walls_under(self.at)
        pieces: list[Piece] = [*seen, *sorted(walls, key=lambda wall: squares_apart(wall.at, self.at))]
        return next((each for each in pieces if table.hostile(unit, each)), None)

    def aim(self, point: QPointF | None) -> None:
        enemy = None if self._unit.routing else self._enemy(point)
        spot = (point.x() / SQUARE_FEET - 0.5, point.y() / SQUARE_FEET - 0.5) if point else self.at
        if enemy and not isinstance(enemy, Unit):
            # A wall is attacked on the face that the unit comes from.
            (east, south), ahead = enemy.facing.step, ahead_of(enemy.at, enemy.facing, self._unit.at)
            spot = (enemy.at[0] + east * ahead, enemy.at[1] + south * ahead)
        elif enemy and squares_apart(square_at(point) if point else self.at, enemy.at) == 0:
            # Dead centre names no side, so it takes the one that it comes from.
            spot = self._unit.at
        aimed = (enemy.id, facing_towards(enemy.at, spot)) if enemy else self.at
        if aimed != self._aimed:
            self._aimed = aimed
            planner, unit, via = self.planner, self._unit, self._via
            plan = planner.charge(unit, enemy, spot, via) if enemy else planner.move(unit, self.at, via)
            self.map.preview(plan, "Enter" if self.grip is None else "Release")

    def _add_waypoint(self) -> None:
        if len(self._via) >= _MOST_WAYPOINTS:
            self.map.game.complain(f"A move can have at most {_MOST_WAYPOINTS} waypoints")
        elif self.at not in (self._unit.at, *self._via[-1:]):
            self._via.append(self.at)
            self.canvas.redraw()

    def right_click(self, point: QPointF) -> None:
        self._add_waypoint()

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_W:
            self._add_waypoint()
            return True
        return super().key(event)

    def paint(self, ink: Ink) -> None:
        for square in self._via:
            ink.disc(centre_of(square), 5 / self.canvas.zoom, INK, pen(CREAM, 2 / self.canvas.zoom))


class Turning(GridTool):
    hint = "Drag round the unit, and release to turn it · Esc cancels"

    def __init__(self, gm_map: GridMap, unit: Unit) -> None:
        super().__init__(gm_map)
        self._unit = unit

    def move(self, point: QPointF, held: bool) -> None:
        ahead = point - centre_of(self._unit.at)
        self.map.preview(self.planner.turn(self._unit, facing_towards((0, 0), (ahead.x(), ahead.y()))))

    def release(self, point: QPointF) -> None:
        self.commit()
