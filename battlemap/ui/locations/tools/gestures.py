"""The location map's gestures: pointing, dragging a unit, a PC or a location, and choosing by key."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QKeyEvent

from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.locations.places import HEADER, HERO_RADIUS, paint_hero
from battlemap.drawing.palette import PATH
from battlemap.rules.locations.model.state import PARTY, Phase, Unit
from battlemap.rules.locations.turns.options import Plan
from battlemap.ui.locations.forms import units_and_places
from battlemap.ui.map.canvas import callout
from battlemap.ui.map.tool import ARROWS, DRAG_PIXELS, ENTER, Tool

if TYPE_CHECKING:
    from battlemap.ui.locations.controls import LocationControls


class MapTool(Tool):
    def __init__(self, mode: "LocationControls") -> None:
        super().__init__(mode.canvas)
        self.mode = mode

    def unit_at(self, point: QPointF, besides: str | None = None) -> Unit | None:
        found = self.mode.scene.token_at(point, besides)
        return self.mode.view.units[found].unit if found else None

    def place_at(self, point: QPointF) -> str | None:
        return self.mode.scene.prop_at(point) or None

    def commit(self) -> None:
        plan = self.mode.marks.plan
        self.canvas.put_down()
        if plan:
            self.mode.game.do(plan.order)

    def drop(self) -> None:
        self.mode.marks.point_at()
        self.mode.preview(None)


class Pointer(MapTool):
    """The tool in hand between gestures."""

    def _aim(self, unit: Unit | None) -> Plan | None:
        """A click on an enemy that may itself act, and is no target, only selects it."""
        actor = self.mode.actor()
        if not actor or not unit or unit.side == actor.side:
            return None
        if unit.id not in self.mode.marks.targets and (
            self.mode.view.units[unit.id].up or self.mode.phase is Phase.MOVEMENT
        ):
            return None
        return self.mode.planner.aim(actor, unit)

    def move(self, point: QPointF, held: bool) -> None:
        unit, shown = self.unit_at(point), self.mode.marks.plan
        pc = self.mode.scene.hero_at(point)
        self.mode.marks.point_at(unit.id if unit else None, pc)
        live = unit or pc or self._heading_at(point)
        self.canvas.viewport().setCursor(
            Qt.CursorShape.PointingHandCursor if live else Qt.CursorShape.ArrowCursor
        )
        if not (unit and shown and shown.target == unit.id):
            self.mode.preview(self._aim(unit), "Click")

    def leave(self) -> None:
        self.drop()

    def _heading_at(self, point: QPointF) -> str | None:
        place = self.place_at(point)
        return place if place and point.y() < self.mode.scene.props[place].body.top() + HEADER else None

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        mode, unit, place = self.mode, self.unit_at(point), self.place_at(point)
        if mode.game.controller.waiting:
            answer = (
                unit.id
                if unit and unit.id in mode.marks.targets
                else place
                if place in mode.marks.places
                else None
            )
            if answer:
                mode.game.attempt(lambda: mode.game.controller.answer(answer))
                return True
        if pc := mode.scene.hero_at(point):
            self._grip(point, mode.show_party, lambda: DraggingPC(mode, pc))
        elif unit and modifiers & Qt.KeyboardModifier.ControlModifier:
            mode.game.toggle(unit.id)
        elif unit:
            freely = bool(modifiers & Qt.KeyboardModifier.ShiftModifier)
            self._grip(point, lambda: self._click(unit), lambda: DraggingUnit(mode, unit, freely=freely))
        elif place and (self._heading_at(point) or mode.view.battle.turn.scene):
            self._grip(point, lambda: self._click_place(place), lambda: DraggingLocation(mode, place, point))
        else:
            return False
        return True

    def _grip(self, point: QPointF, click: Callable[[], object], drag: Callable[[], Tool]) -> None:
        self.canvas.take_up(Grip(self.mode, point, click, drag))

    def _click(self, unit: Unit) -> None:
        plan = self._aim(unit)
        if not plan or plan.objection:
            self.mode.game.select([unit.id])
        if plan:
            self.mode.game.do(plan.order)

    def _click_place(self, place: str) -> None:
        if self.mode.view.battle.turn.scene:
            self.mode.game.order("stage", at=place)
        else:
            units_and_places.location(self.mode, place)

    def right_click(self, point: QPointF) -> None:
        mode, unit = self.mode, self.unit_at(point)
        if unit and unit.id not in mode.game.selection:
            mode.game.select([unit.id])
        self.drop()
        mode.pointed = self.place_at(point)
        sections = ["Unit/turn", "Unit/rulings", "Unit/edit"] if unit else ["View/zoom", "Battle/set-up"]
        mode.pop_up(sections, self.canvas.viewport().mapToGlobal(self.canvas.to_view(point)))


class Grip(MapTool):
    """A press, until it turns out to be a click or a drag."""

    def __init__(
        self, mode: "LocationControls", point: QPointF, click: Callable[[], object], drag: Callable[[], Tool]
    ) -> None:
        super().__init__(mode)
        self._point, self._click, self._drag = point, click, drag

    def move(self, point: QPointF, held: bool) -> None:
        if QLineF(self._point, point).length() * self.canvas.zoom > DRAG_PIXELS:
            self.canvas.take_up(self._drag(), mid_drag=True)
            self.canvas.tool.move(point, held)

    def release(self, point: QPointF) -> None:
        self.canvas.put_down()
        self._click()


class DraggingUnit(MapTool):
    def __init__(self, mode: "LocationControls", unit: Unit, *, freely: bool) -> None:
        super().__init__(mode)
        self._unit, self._freely, self._point = unit, freely, QPointF()
        self._aimed: object = None
        self.hint = "Drop on a location, an enemy, or a friend's place in the line-up · Esc cancels"
        mode.game.select([unit.id])

    def move(self, point: QPointF, held: bool) -> None:
        self._point, planner, unit = point, self.mode.planner, self._unit
        other, place = self.unit_at(point, unit.id), self.place_at(point)
        if (other, place, planner.waive) != self._aimed:
            self._aimed, plan = (other, place, planner.waive), None
            if place and (self._freely or (other and other.side == unit.side and place == unit.at)):
                plan = planner.place(unit, place, other)
            elif other and other.side != unit.side:
                plan = planner.aim(unit, other)
            elif place and place != unit.at:
                plan = planner.go(unit, place)
            self.mode.preview(plan, "Release")
        self.canvas.redraw()

    def release(self, point: QPointF) -> None:
        self.move(point, True)
        self.commit()

    def paint(self, ink: Ink) -> None:
        with ink.aside(self._point.x(), self._point.y(), opacity=0.65):
            replace(self.mode.scene.tokens[self._unit.id].look, badges=(), ready=False).paint(ink)


class DraggingPC(MapTool):
    """A PC is dragged to a location, or onto a unit to go with it."""

    hint = "Drop on a location, or on a unit to go with it · Esc cancels"

    def __init__(self, mode: "LocationControls", pc: str) -> None:
        super().__init__(mode)
        self._hero, self.point = mode.view.battle.party[pc], QPointF()

    def _company(self) -> Unit | None:
        unit = self.unit_at(self.point)
        return unit if unit and unit.side == PARTY else None

    def move(self, point: QPointF, held: bool) -> None:
        self.point = point
        self.canvas.redraw()

    def release(self, point: QPointF) -> None:
        self.point = point
        unit, place = self._company(), self.place_at(point)
        self.canvas.put_down()
        if place:
            self.mode.game.order("edit-pc", pc=self._hero.id, at=place, unit=unit.id if unit else None)

    def paint(self, ink: Ink) -> None:
        unit = self._company()
        names = [each.name for each in self.mode.view.battle.party.values()]
        paint_hero(ink, self._hero.name, self.point, HERO_RADIUS, party=names)
        callout(
            ink, self.point - QPointF(0, HERO_RADIUS), self._hero.name, f"With {unit.name}" if unit else ""
        )


class DraggingLocation(MapTool):
    hint = "Release to put the location here · Esc cancels"

    def __init__(self, mode: "LocationControls", place: str, grip: QPointF) -> None:
        super().__init__(mode)
        self._place, self._grip, self._body = place, grip, mode.scene.props[place].body
        self._shift = QPointF()

    def move(self, point: QPointF, held: bool) -> None:
        self._shift = point - self._grip
        self.canvas.redraw()

    def release(self, point: QPointF) -> None:
        centre = (self._body.center() + point - self._grip).toPoint()
        self.canvas.put_down()
        self.mode.game.order("location", at=self._place, position=(centre.x(), centre.y()))

    def paint(self, ink: Ink) -> None:
        ink.box(
            self._body.translated(self._shift), "#55FBF6E6", 16, pen(PATH, 2 / self.canvas.zoom, (3, 2.5))
        )


class Choosing(MapTool):
    """Picking one of several plans, by key or by click."""

    hint = "The arrows pick the next · Enter or a click does it · Esc cancels"

    def __init__(self, mode: "LocationControls", plans: Sequence[Plan]) -> None:
        super().__init__(mode)
        self.plans, self._place = plans, -1

    def step(self, by: int = 1) -> None:
        self._place = (self._place + by) % len(self.plans)
        plan, scene = self.plans[self._place], self.mode.scene
        self.canvas.bring_into_sight(
            scene.tokens[plan.target].body if plan.target else scene.props[plan.to or ""].body
        )
        self.mode.preview(plan, "Enter or click")

    def _plan_at(self, point: QPointF) -> Plan | None:
        token, place = self.mode.scene.token_at(point), self.place_at(point)
        return next((p for p in self.plans if (p.target == token if p.target else p.to == place)), None)

    def move(self, point: QPointF, held: bool) -> None:
        if (plan := self._plan_at(point)) and plan is not self.mode.marks.plan:
            self.step(self.plans.index(plan) - self._place)

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        self.mode.preview(self._plan_at(point))
        self.commit()
        return True

    def key(self, event: QKeyEvent) -> bool:
        if event.key() in ENTER:
            self.commit()
        elif event.key() in ARROWS:
            self.step(sum(ARROWS[event.key()]))
        return event.key() in (*ENTER, *ARROWS)
