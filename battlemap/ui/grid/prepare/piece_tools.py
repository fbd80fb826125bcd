"""Preparing the grid's pieces: selecting and moving them, stamping them down, and drawing walls."""

from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent

from battlemap.drawing.grid.looks import area_of, centre_of, look_of, machine_look, square_at
from battlemap.drawing.ink import Ink, pen, width_of
from battlemap.drawing.palette import ALARM, CREAM, PATH
from battlemap.drawing.stamps import stamp
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.geometry import SPAN, SQUARE_FEET, Facing, Square, feet
from battlemap.rules.grid.model.table import GridTable
from battlemap.ui.grid.prepare import forms
from battlemap.ui.grid.prepare.pieces_in_hand import PiecesInHand
from battlemap.ui.map.canvas import callout
from battlemap.ui.map.tool import ARROWS, ENTER, Tool
from battlemap.ui.prepare.selecting import Gesture, PrepareTool, SelectingPointer, paint_box

if TYPE_CHECKING:
    from battlemap.ui.grid.prepare.workshop import GridWorkshop

# Past this many, a ghost is an outline.
_MOST_GHOSTS = 40
_WARNING = "#F08C7D"


def step_of(event: QKeyEvent) -> Square:
    far = SPAN if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1
    return ARROWS[event.key()][0] * far, ARROWS[event.key()][1] * far


def _squares(start: QPointF, end: QPointF) -> Square:
    return round((end - start).x() / SQUARE_FEET), round((end - start).y() / SQUARE_FEET)


def _paint_look(ink: Ink, look: Any) -> None:
    look.paint(ink)


def _paint_ghosts(ink: Ink, ghosts: list[tuple[Any, QPointF]], by: Square, colour: str = PATH) -> None:
    edge = pen(colour, 2 / ink.painter.transform().m11(), (3, 2.5))
    for look, home in ghosts:
        at = home + QPointF(*by) * SQUARE_FEET
        if len(ghosts) <= _MOST_GHOSTS:
            with ink.aside(opacity=0.75):
                stamp(ink, at, 66, _paint_look, look)
        ink.box(look.body.translated(at), None, 7, edge)


class GridPointer(SelectingPointer["GridWorkshop"]):
    def piece_at(self, point: QPointF) -> str | None:
        """A marker or a wall is picked before the unit there, which has room elsewhere to be picked by."""
        battle, scene = self.workshop.battle, self.canvas.battle_scene
        props = [key for key, prop in scene.props.items() if prop.body.contains(point)]
        small = [
            k for k in props if k in battle.markers or (k in battle.machines and battle.machines[k].wall)
        ]
        machines = [key for key in props if key in battle.machines]
        return next(filter(None, [*reversed(small), scene.token_at(point), *machines]), None)

    def shift(self, start: QPointF, end: QPointF) -> None:
        self.game.order("arrange", pieces=self.workshop.chosen, by=_squares(start, end))

    def paint_shift(self, ink: Ink, start: QPointF, end: QPointF) -> None:
        sprites = filter(None, map(self.canvas.battle_scene.sprite, self.workshop.chosen))
        _paint_ghosts(ink, [(sprite.look, sprite.home) for sprite in sprites], _squares(start, end))

    def fixture_at(self, point: QPointF) -> Tool | None:
        for label in reversed(self.workshop.battle.field.labels):
            half = width_of(label.text, 28, "italic") / 2 if abs(label.angle) < 30 else 30
            if (body := QRectF(-half, -20, 2 * half, 40).translated(centre_of(label.at))).contains(point):
                edit = partial(forms.label, self.workshop, label.at)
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


class SquareTool(PrepareTool["GridWorkshop"]):
    """The arrows move its point, and Enter is a click there."""

    @property
    def square(self) -> Square:
        return square_at(self.canvas.centre if self.point is None else self.point)

    def key(self, event: QKeyEvent) -> bool:
        here = centre_of(self.square)
        if event.key() in ARROWS:
            self.move(here + QPointF(*step_of(event)) * SQUARE_FEET, self.start is not None)
        elif event.key() in ENTER:
            self.enter(here)
        return event.key() in (*ARROWS, *ENTER)

    def enter(self, here: QPointF) -> None:
        self.press(here, Qt.KeyboardModifier.NoModifier)
        self.release(here)


class StrokeTool(SquareTool):
    """Enter begins the drag, and Enter again ends it."""

    def enter(self, here: QPointF) -> None:
        if self.start is None:
            self.press(here, Qt.KeyboardModifier.NoModifier)
        else:
            self.release(here)


class Stamping(SquareTool):
    """With `once`, what it puts down is selected and the tool is done."""

    def __init__(self, workshop: "GridWorkshop", in_hand: PiecesInHand, *, once: bool = False) -> None:
        super().__init__(workshop)
        self._once = once
        self._load(in_hand)
        each = "Click to put them down" if once else "Each click puts one down"
        self.hint = f"{each}{' · On a unit, it is manned' * self._bare_machine} · R turns · Esc stops"

    def _load(self, in_hand: PiecesInHand) -> None:
        self.in_hand, view = in_hand, in_hand.view
        self._bare_machine = not view.units and [m.machine.wall for m in view.machines.values()] == [False]
        self._ghosts: list[tuple[Any, QPointF]] = [
            (machine_look(each), centre_of(each.machine.at))
            for each in view.machines.values()
            if each.machine.wall or not each.machine.guard
        ]
        self._ghosts += [(look_of(each), centre_of(each.unit.at)) for each in view.units.values()]
        # Where it last put one down. Over that, the ghost would only complain.
        self._last: Square | None = None

    def turn(self, quarters: int) -> bool:
        self._load(self.in_hand.turned(quarters))
        self.canvas.redraw()
        return True

    def use(self, start: QPointF, end: QPointF) -> None:
        by = self.in_hand.shift_to(square_at(end))
        pieces, position = self.in_hand.shifted(by), self.game.controller.position
        if self._bare_machine and (crew := self.canvas.battle_scene.token_at(end)):
            pieces["machines"][0] |= {"guard": crew}
        self.workshop.deploy(pieces, select=self._once)
        if self.game.controller.position > position:
            self._last = by
            if self._once:
                self.workshop.hold(self.workshop.pointer)

    def paint(self, ink: Ink) -> None:
        if self.point is None or (by := self.in_hand.shift_to(self.square)) == self._last:
            return
        self._last, objection = None, self.in_hand.objection(by)
        _paint_ghosts(ink, self._ghosts, by, ALARM if objection else PATH)
        if objection:
            area = area_of(self.in_hand.box).translated(QPointF(*by) * SQUARE_FEET)
            callout(ink, QPointF(area.center().x(), area.top()), objection, colour=_WARNING)


class DrawingWall(StrokeTool):
    def __init__(self, workshop: "GridWorkshop", template: Json) -> None:
        super().__init__(workshop)
        self._template, self._turned = template, 0
        self._look = machine_look(next(iter(workshop.sample(template).view.machines.values())))
        what = (
            "Click a section of wall to make it a gate" if template.get("gate") else "Drag a line of sections"
        )
        self.hint = f"{what} · R turns its front · Esc stops"

    def turn(self, quarters: int) -> bool:
        self._turned += quarters
        self.canvas.redraw()
        return True

    def _facing(self, at: Square, across: bool) -> Facing:
        """Away from its own side's units."""
        own = [unit.at for unit in self.workshop.battle.units.values() if unit.side == self.workshop.side]
        beyond = bool(own) and fmean(each[across] for each in own) < at[across]
        return (Facing.NORTH if across else Facing.WEST).turned(2 * (beyond + self._turned))

    def _line(self, start: QPointF, end: QPointF) -> tuple[Square, Facing, int]:
        """The middle of its first section, its facing, and how many sections the map has room for."""
        field, at, (east, south) = self.workshop.battle.field, square_at(start), _squares(start, end)
        at = min(max(at[0], 0), field.width - 1), min(max(at[1], 0), field.height - 1)
        if not self.is_drag(start, end):
            return at, Facing.NORTH.turned(self._turned), 1
        across = abs(east) >= abs(south)
        first, length, size = (at[0], east, field.width) if across else (at[1], south, field.height)
        room = size - first if length > 0 else first + 1
        count = max(1, min(round((abs(length) + 1) / SPAN), room // SPAN))
        middle = first + 2 if length > 0 else first - SPAN * count + 3
        middle = min(max(middle, 2), size - 3)
        return (middle, at[1]) if across else (at[0], middle), self._facing(at, across), count

    def _section_at(self, point: QPointF) -> Json:
        """The keys that put this in the place of the section there."""
        table, (x, y) = GridTable(self.workshop.battle), square_at(point)
        for wall in table.walls_near((x, y), 1):
            if area_of(wall.box).adjusted(-8, -8, 8, 8).contains(point):
                return {"at": wall.at, "facing": wall.facing, "side": wall.side, "id": wall.id}
        return {}

    def use(self, start: QPointF, end: QPointF) -> None:
        at, facing, count = self._line(start, end)
        keys = self.workshop.machine(self._template) | {"at": at, "facing": facing, "sections": count}
        old = {} if self.is_drag(start, end) else self._section_at(end)
        instead = [old.pop("id")] if old else []
        self.workshop.deploy({"machines": [keys | old], "instead_of": instead})

    def paint(self, ink: Ink) -> None:
        if self.point is None:
            return
        start = self.point if self.start is None else self.start
        at, facing, count = self._line(start, self.point)
        if not self.is_drag(start, self.point) and (old := self._section_at(start)):
            at, facing = old["at"], old["facing"]
        colour = self.workshop.battle.sides[self.workshop.side].colour
        look, along = (
            replace(self._look, front=facing.quarters, colour=colour),
            QPointF(*map(abs, facing.step[::-1])),
        )
        homes = [centre_of(at) + along * n * SPAN * SQUARE_FEET for n in range(count)]
        _paint_ghosts(ink, [(look, home) for home in homes], (0, 0))
        for home in homes:
            with ink.aside(home.x(), home.y(), angle=90 * facing.quarters):
                ink.polygon([(-9, -18), (9, -18), (0, -31)], PATH, pen(CREAM, 1.5))
        if count > 1:
            callout(ink, self.point - QPointF(0, 36), f"{count} sections", feet(count * SPAN * SQUARE_FEET))
