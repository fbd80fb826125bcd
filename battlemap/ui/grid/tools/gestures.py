"""The grid's gestures: pointing, moving, turning, aiming, placing and measuring."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent

from battlemap.drawing.grid.looks import centre_of, square_at
from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import CREAM, INK
from battlemap.drawing.tokens import BODY
from battlemap.rules.grid.model.geometry import (
    SPAN,
    SQUARE_FEET,
    Square,
    ahead_of,
    facing_towards,
    feet,
    feet_between,
    squares_apart,
)
from battlemap.rules.grid.model.table import Piece
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.turns.options import Plan, Planner
from battlemap.ui.grid.forms import machines, markers_and_interlude
from battlemap.ui.grid.tools.marks import HANDLE_PIXELS
from battlemap.ui.map.canvas import callout
from battlemap.ui.map.tool import ARROWS, DRAG_PIXELS, ENTER, Tool

if TYPE_CHECKING:
    from battlemap.ui.grid.controls import GridControls

_MOST_WAYPOINTS = 50
# Where on a token its machine is drawn.
_BOARD = QRectF(-22, -40, 52, 42)


class GridTool(Tool):
    def __init__(self, mode: "GridControls") -> None:
        super().__init__(mode.canvas)
        self.mode = mode

    @property
    def planner(self) -> Planner:
        return self.mode.marks.planner

    def unit_at(self, point: QPointF, besides: str | None = None) -> Unit | None:
        found = self.canvas.battle_scene.token_at(point, besides)
        return self.planner.table[found] if found else None

    def piece_at(self, point: QPointF, besides: str | None = None) -> Piece | None:
        """A wall is picked before the unit on it, and a machine's board only by a unit that can hit it."""
        planner, unit = self.planner, self.unit_at(point, besides)
        table, scene = planner.table, self.canvas.battle_scene
        # A parapet or a gate is drawn beyond its squares, and can be clicked there.
        slack = QMarginsF(12, 12, 12, 12) * (not unit)
        props = (
            table.machine(key)
            for key in table.machines
            if key in scene.props and (scene.props[key].body + slack).contains(point)
        )
        machine = max(props, key=lambda each: each.on_field, default=None)
        if machine and (not unit or (machine.blocks and unit is not planner.active)):
            return machine
        if (
            unit
            and unit.machine in (*planner.marks, *planner.targets)
            and _BOARD.contains(point - centre_of(unit.at))
        ):
            return table.machine(unit.machine)
        return unit

    def commit(self) -> None:
        plan = self.mode.marks.plan
        self.canvas.put_down()
        if plan:
            self.mode.game.do(plan.order)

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

    def attack_on(self, piece: Piece | None) -> Plan | None:
        """A click on a machine that is nobody's only selects it."""
        planner, active = self.planner, self.planner.active
        if not (piece and piece.on_field and piece.side and active and self.mode.marks.idle):
            return None
        return planner.attack(active, piece) if planner.table.hostile(active, piece) else None

    def marker_at(self, point: QPointF) -> str | None:
        props = self.canvas.battle_scene.props
        near = (key for key in self.planner.battle.markers if QLineF(props[key].home, point).length() <= 17)
        return next(near, None)

    def move(self, point: QPointF, held: bool) -> None:
        covered = self._on_handle(point) or self.marker_at(point)
        unit, shown = None if covered else self.piece_at(point), self.mode.marks.plan
        grabs = covered or (unit is not None and unit is self.planner.active)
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
        mode, piece, marker = self.mode, self.piece_at(point), self.marker_at(point)
        freely = bool(modifiers & Qt.KeyboardModifier.ShiftModifier)
        if self._on_handle(point) and self.planner.active:
            self.canvas.take_up(Turning(mode, self.planner.active))
        elif marker:
            markers_and_interlude.move_marker(mode, mode.game.view.markers[marker], point)
        elif not piece:
            return False
        elif modifiers & Qt.KeyboardModifier.ControlModifier:
            mode.game.toggle(piece.id) if isinstance(piece, Unit) else mode.select(piece)
        elif freely and not isinstance(piece, Unit):
            machines.move(mode, mode.game.view.machines[piece.id], point)
        else:
            self.canvas.take_up(Grip(mode, piece, point, None if freely else self.attack_on(piece), freely))
        return True

    def right_click(self, point: QPointF) -> None:
        mode, piece = self.mode, self.piece_at(point)
        mode.marker, mode.square = self.marker_at(point), square_at(point)
        if piece and piece.id not in mode.game.selection and not mode.marker:
            mode.select(piece)
        self.drop()
        mode.context_menu(piece, self.canvas.viewport().mapToGlobal(self.canvas.to_view(point)))

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in ARROWS and self.planner.active and self.mode.marks.idle:
            self.canvas.take_up(Moving(self.mode, self.planner.active))
            return self.canvas.tool.key(event)
        return False


class Grip(GridTool):
    """A press on a token, until it turns out to be a click or a drag."""

    def __init__(
        self, mode: "GridControls", unit: Piece, point: QPointF, attack: Plan | None, freely: bool
    ) -> None:
        super().__init__(mode)
        self._unit, self._point, self._attack, self._freely = unit, point, attack, freely

    def move(self, point: QPointF, held: bool) -> None:
        if (
            isinstance(self._unit, Unit)
            and QLineF(self._point, point).length() * self.canvas.zoom > DRAG_PIXELS
        ):
            unit, grip = self._unit, self._point - centre_of(self._unit.at)
            placing = PlacingUnit(self.mode, unit.at, lambda to: self.planner.place(unit, to), grip)
            self.canvas.take_up(
                placing if self._freely or not unit.on_field else Moving(self.mode, unit, grip), mid_drag=True
            )
            self.canvas.tool.move(point, held)

    def release(self, point: QPointF) -> None:
        self.canvas.put_down()
        spent = self.planner.battle.turn.acted
        if not self._attack or self._attack.objection:
            self.mode.select(self._unit)
        # With its action spent, or on a wall out of reach, a click is most likely a wish to see the card.
        if self._attack and not (self._attack.objection and (spent or not isinstance(self._unit, Unit))):
            self.mode.game.do(self._attack.order)


class GhostTool(GridTool):
    """A ghost token that follows a drag, or the arrow keys when there is no `grip`."""

    def __init__(self, mode: "GridControls", at: Square, grip: QPointF | None) -> None:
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


class Moving(GhostTool):
    def __init__(self, mode: "GridControls", unit: Unit, grip: QPointF | None = None) -> None:
        super().__init__(mode, unit.at, grip)
        self._unit = unit
        self._via: list[Square] = []
        self._aimed: object = None
        steer = "Arrows steer · Enter moves" if grip is None else "Drop on an enemy to charge"
        self.hint = f"{steer} · W adds a waypoint · Esc cancels"

    def _enemy(self, point: QPointF | None) -> Piece | None:
        """The enemy under the pointer, or else the nearest that the ghost overlaps, walls last."""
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


class PlacingUnit(GhostTool):
    """The GM puts a unit anywhere, outside the rules of movement."""

    hint = "Click, or steer with the arrows and press Enter · Esc cancels"

    def __init__(
        self, mode: "GridControls", at: Square, plan: Callable[[Square], Plan], grip: QPointF | None = None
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

    def __init__(self, mode: "GridControls", unit: Unit) -> None:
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

    hint = "Point at a target, or pick one with the arrows · Click or Enter attacks · Esc cancels"

    def __init__(self, mode: "GridControls", unit: Unit, targets: list[str], firing: bool) -> None:
        super().__init__(mode)
        self._unit, self._targets, self._place, self.firing = unit, targets, -1, firing

    def step(self, by: int = 1) -> None:
        self._place = (self._place + by) % len(self._targets)
        target = self.planner.table.piece(self._targets[self._place])
        self.canvas.bring_into_sight(BODY.translated(centre_of(target.at)))
        self.mode.preview(self.planner.attack(self._unit, target, self.firing), "Enter or click")

    def move(self, point: QPointF, held: bool) -> None:
        piece = self.piece_at(point)
        if piece and piece.id in self._targets and piece.id != self._targets[self._place]:
            self.step(self._targets.index(piece.id) - self._place)

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        self.move(point, True)
        if (piece := self.piece_at(point)) and piece.id in self._targets:
            return True
        self.canvas.put_down()
        return self.canvas.tool.press(point, modifiers)

    def release(self, point: QPointF) -> None:
        self.commit()

    def key(self, event: QKeyEvent) -> bool:
        if event.key() not in ARROWS:
            return super().key(event)
        self.step(sum(ARROWS[event.key()]))
        return True


class Ruler(GridTool):
    hint = "Drag to measure; from one unit to another it goes edge to edge · Esc ends"

    def __init__(self, mode: "GridControls") -> None:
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
