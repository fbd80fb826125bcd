"""The grid's gestures: pointing, moving, turning, aiming, placing and measuring."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QKeyEvent

from battlemap.drawing.grid_scene import centre_of, square_at
from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import CREAM, INK
from battlemap.drawing.tokens import BODY
from battlemap.rules.grid.geometry import (
    SPAN,
    SQUARE_FEET,
    Square,
    facing_towards,
    feet,
    feet_between,
    squares_apart,
)
from battlemap.rules.grid.state import Unit
from battlemap.ui.canvas import callout
from battlemap.ui.grid.marks import HANDLE_PIXELS
from battlemap.ui.grid.plans import Plan, Planner
from battlemap.ui.tool import ARROWS, DRAG_PIXELS, ENTER, Tool

if TYPE_CHECKING:
    from battlemap.ui.grid.mode import GridMode

_MOST_WAYPOINTS = 50


class GridTool(Tool):
    def __init__(self, mode: "GridMode") -> None:
        super().__init__(mode.canvas)
        self.mode = mode

    @property
    def planner(self) -> Planner:
        return self.mode.marks.planner

    def unit_at(self, point: QPointF, besides: str | None = None) -> Unit | None:
        found = self.canvas.battle_scene.token_at(point, besides)
        return self.planner.table[found] if found else None

    def commit(self) -> None:
        plan = self.mode.marks.plan
        self.canvas.put_down()
        if plan:
            self.mode.desk.do(plan.order)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in ENTER:
            self.commit()
        return event.key() in ENTER

    def drop(self) -> None:
        self.mode.preview(None)


class Pointer(GridTool):
    """The tool in hand between gestures."""

    def _on_handle(self, point: QPointF) -> bool:
        handle = self.mode.marks.handle()
        return handle is not None and QLineF(handle, point).length() * self.canvas.zoom <= HANDLE_PIXELS

    def attack_on(self, unit: Unit | None) -> Plan | None:
        active = self.planner.active
        if unit and active and self.mode.marks.idle and self.planner.table.hostile(active, unit):
            return self.planner.attack(active, unit)
        return None

    def move(self, point: QPointF, held: bool) -> None:
        unit, shown = None if self._on_handle(point) else self.unit_at(point), self.mode.marks.plan
        grabs = self._on_handle(point) or (unit is not None and unit is self.planner.active)
        shape = (
            Qt.CursorShape.OpenHandCursor
            if grabs
            else Qt.CursorShape.PointingHandCursor
            if unit
            else Qt.CursorShape.ArrowCursor
        )
        self.canvas.viewport().setCursor(shape)
        if not (unit and shown and shown.target == unit.id):
            self.mode.preview(self.attack_on(unit), "Click")

    def leave(self) -> None:
        self.drop()

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        unit = self.unit_at(point)
        if self._on_handle(point) and self.planner.active:
            self.canvas.take_up(Turning(self.mode, self.planner.active))
        elif not unit:
            return False
        elif modifiers & Qt.KeyboardModifier.ControlModifier:
            self.mode.desk.toggle(unit.id)
        else:
            freely = bool(modifiers & Qt.KeyboardModifier.ShiftModifier)
            self.canvas.take_up(
                Grip(self.mode, unit, point, None if freely else self.attack_on(unit), freely)
            )
        return True

    def right_click(self, point: QPointF) -> None:
        unit = self.unit_at(point)
        if unit and unit.id not in self.mode.desk.selection:
            self.mode.desk.select([unit.id])
        self.drop()
        self.mode.context_menu(unit, self.canvas.viewport().mapToGlobal(self.canvas.to_view(point)))

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in ARROWS and self.planner.active and self.mode.marks.idle:
            self.canvas.take_up(Moving(self.mode, self.planner.active))
            return self.canvas.tool.key(event)
        return False


class Grip(GridTool):
    """A press on a token, until it turns out to be a click or a drag."""

    def __init__(
        self, mode: "GridMode", unit: Unit, point: QPointF, attack: Plan | None, freely: bool
    ) -> None:
        super().__init__(mode)
        self._unit, self._point, self._attack, self._freely = unit, point, attack, freely

    def move(self, point: QPointF, held: bool) -> None:
        if QLineF(self._point, point).length() * self.canvas.zoom > DRAG_PIXELS:
            unit, grip = self._unit, self._point - centre_of(self._unit.at)
            placing = Placing(self.mode, unit.at, lambda to: self.planner.place(unit, to), grip)
            self.canvas.take_up(placing if self._freely else Moving(self.mode, unit, grip), mid_drag=True)
            self.canvas.tool.move(point, held)

    def release(self, point: QPointF) -> None:
        self.canvas.put_down()
        spent = self.planner.battle.turn.acted
        if not self._attack or self._attack.objection:
            self.mode.desk.select([self._unit.id])
        # With its action spent, a click on an enemy is most likely a wish to see its card.
        if self._attack and not (spent and self._attack.objection):
            self.mode.desk.do(self._attack.order)


class Steering(GridTool):
    """A ghost token that follows a drag, or the arrow keys when there is no `grip`."""

    def __init__(self, mode: "GridMode", at: Square, grip: QPointF | None) -> None:
        super().__init__(mode)
        self.at, self.grip = at, grip

    def aim(self, point: QPointF | None) -> None:
        raise NotImplementedError

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        self.move(point, True)
        return True

    def move(self, point: QPointF, held: bool) -> None:
        self.at = self.planner.on_map(square_at(point - (self.grip or QPointF())))
        self.aim(point)

    def release(self, point: QPointF) -> None:
        self.move(point, True)
        self.commit()

    def key(self, event: QKeyEvent) -> bool:
        if event.key() not in ARROWS:
            return super().key(event)
        (east, south), far = (
            ARROWS[event.key()],
            SPAN if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1,
        )
        self.at = self.planner.on_map((self.at[0] + east * far, self.at[1] + south * far))
        self.canvas.bring_into_sight(BODY.translated(centre_of(self.at)))
        self.aim(None)
        return True


class Moving(Steering):
    def __init__(self, mode: "GridMode", unit: Unit, grip: QPointF | None = None) -> None:
        super().__init__(mode, unit.at, grip)
        self._unit = unit
        self._via: list[Square] = []
        self._aimed: object = None
        steer = "Arrows steer · Enter moves" if grip is None else "Drop on an enemy to charge"
        self.hint = f"{steer} · W adds a waypoint · Esc cancels"

    def _enemy(self, point: QPointF | None) -> Unit | None:
        """The enemy under the pointer, or else the nearest that the ghost overlaps."""
        table, under = self.planner.table, self.unit_at(point, self._unit.id) if point else None
        near = sorted(table.near(self.at, SPAN - 1), key=lambda other: squares_apart(other.at, self.at))
        return next((other for other in (under, *near) if other and table.hostile(self._unit, other)), None)

    def aim(self, point: QPointF | None) -> None:
        enemy = None if self._unit.routing else self._enemy(point)
        spot = (point.x() / SQUARE_FEET - 0.5, point.y() / SQUARE_FEET - 0.5) if point else self.at
        if enemy and squares_apart(square_at(point) if point else self.at, enemy.at) == 0:
            # Dead centre names no side, so it takes the one that it comes from.
            spot = self._unit.at
        aimed = (enemy.id, facing_towards(enemy.at, spot)) if enemy else self.at
        if aimed != self._aimed:
            self._aimed = aimed
            planner, unit, via = self.planner, self._unit, self._via
            plan = planner.charge(unit, enemy, spot, via) if enemy else planner.move(unit, self.at, via)
            self.mode.preview(plan, "Enter" if self.grip is None else "Release")

    def _add_waypoint(self) -> None:
        if self.at not in (self._unit.at, *self._via[-1:]) and len(self._via) < _MOST_WAYPOINTS:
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


class Placing(Steering):
    """The GM puts a unit anywhere, outside the rules of movement."""

    hint = "Click, or steer with the arrows and press Enter · Esc cancels"

    def __init__(
        self, mode: "GridMode", at: Square, plan: Callable[[Square], Plan], grip: QPointF | None = None
    ) -> None:
        super().__init__(mode, at, grip)
        self._plan = plan
        if grip is not None:
            self.hint = "Release to place it · Esc cancels"

    def aim(self, point: QPointF | None) -> None:
        self.mode.preview(self._plan(self.at))

    def drop(self) -> None:
        super().drop()
        self.mode.marks.newcomer = None


class Turning(GridTool):
    hint = "Drag round the unit, and release to turn it · Esc cancels"

    def __init__(self, mode: "GridMode", unit: Unit) -> None:
        super().__init__(mode)
        self._unit = unit

    def move(self, point: QPointF, held: bool) -> None:
        centre = centre_of(self._unit.at)
        self.mode.preview(
            self.planner.turn(self._unit, facing_towards((centre.x(), centre.y()), (point.x(), point.y())))
        )

    def release(self, point: QPointF) -> None:
        self.commit()


class Aiming(GridTool):
    """Choosing a target from the keyboard."""

    hint = "A or the arrows pick the next target · Enter attacks · Esc cancels"

    def __init__(self, mode: "GridMode", unit: Unit, targets: list[str]) -> None:
        super().__init__(mode)
        self._unit, self._targets, self._place = unit, targets, -1

    def step(self, by: int = 1) -> None:
        self._place = (self._place + by) % len(self._targets)
        target = self.planner.table[self._targets[self._place]]
        self.canvas.bring_into_sight(BODY.translated(centre_of(target.at)))
        self.mode.preview(self.planner.attack(self._unit, target), "Enter or click")

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        self.canvas.put_down()
        return self.canvas.tool.press(point, modifiers)

    def key(self, event: QKeyEvent) -> bool:
        if event.key() not in ARROWS:
            return super().key(event)
        self.step(sum(ARROWS[event.key()]))
        return True


class Ruler(GridTool):
    hint = "Drag to measure; from one unit to another it goes edge to edge · Esc ends"

    def __init__(self, mode: "GridMode") -> None:
        super().__init__(mode)
        self.ends: list[QPointF] = []

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        self.ends = [point, point]
        return True

    def move(self, point: QPointF, held: bool) -> None:
        if held:
            self.ends[1] = point
            self.canvas.redraw()

    def reading(self) -> tuple[str, str]:
        first, last = map(self.unit_at, self.ends)
        if first and last and first is not last:
            return feet(feet_between(first.at, last.at)), "between the units"
        field, (start, end) = self.planner.battle.field, map(square_at, self.ends)
        ground = field[end] if field.contains(end) else None
        below = f"{ground.look.label}: {ground.kind}, {feet(ground.height)} high" if ground else ""
        return feet(squares_apart(start, end) * SQUARE_FEET), below

    def paint(self, ink: Ink) -> None:
        if self.ends:
            zoom, (start, end) = self.canvas.zoom, (centre_of(square_at(each)) for each in self.ends)
            for colour, width in ((CREAM, 5), (INK, 2.2)):
                ink.style(None, pen(colour, width / zoom)).drawLine(start, end)
            for point in (start, end):
                ink.disc(point, 4 / zoom, INK, pen(CREAM, 1.5 / zoom))
            callout(ink, end - QPointF(0, 6 / zoom), *self.reading())
