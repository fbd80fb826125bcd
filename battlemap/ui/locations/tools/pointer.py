"""Pointing at the location map: what a hover, a click, a drag or a right click begins."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt

from battlemap.rules.locations.model.state import Phase, Unit
from battlemap.rules.locations.turns.options import Plan
from battlemap.ui.locations.forms import units_and_places
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.locations.tools.base import LocationTool
from battlemap.ui.locations.tools.dragging import DraggingLocation, DraggingPC, DraggingUnit
from battlemap.ui.map.tool import Grip, Tool


class LocationPointer(LocationTool):
    """The tool in hand between gestures."""

    def __init__(self, gm_map: LocationMap, show_party: Callable[[], object]) -> None:
        super().__init__(gm_map)
        self._show_party = show_party

    def _aim(self, unit: Unit | None) -> Plan | None:
        """Return what the acting unit would do to this enemy, or None if a click should only select it."""
        actor = self.map.actor()
        if not actor or not unit or unit.side == actor.side:
            return None
        if unit.id not in self.map.marks.targets and (
            self.map.view.units[unit.id].up or self.map.phase is Phase.MOVEMENT
        ):
            return None
        return self.map.planner.aim(actor, unit)

    def move(self, point: QPointF, held: bool) -> None:
        unit, shown = self.unit_at(point), self.map.marks.plan
        pc = self.map.scene.hero_at(point)
        self.map.marks.point_at(unit.id if unit else None, pc)
        self.canvas.show_hand(pointing=bool(unit or pc or self.map.heading_at(point)))
        if not (unit and shown and shown.target == unit.id):
            self.map.preview(self._aim(unit), "Click")

    def leave(self) -> None:
        self.drop()

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        gm_map, unit, place = self.map, self.unit_at(point), self.map.scene.prop_at(point)
        if gm_map.game.controller.waiting:
            marked = [*gm_map.marks.targets, *gm_map.marks.places]
            if answer := next((each for each in (unit and unit.id, place) if each in marked), None):
                gm_map.game.answer(answer)
                return True
        if pc := gm_map.scene.hero_at(point):
            self._grip(point, self._show_party, lambda: DraggingPC(gm_map, pc))
        elif unit and modifiers & Qt.KeyboardModifier.ControlModifier:
            gm_map.game.toggle(unit.id)
        elif unit:
            freely = bool(modifiers & Qt.KeyboardModifier.ShiftModifier)
            self._grip(point, lambda: self._click(unit), lambda: DraggingUnit(gm_map, unit, freely=freely))
        elif place and (self.map.heading_at(point) or gm_map.battle.turn.scene):
            self._grip(
                point, lambda: self._click_place(place), lambda: DraggingLocation(gm_map, place, point)
            )
        else:
            return False
        return True

    def _grip(self, point: QPointF, click: Callable[[], object], drag: Callable[[], Tool]) -> None:
        self.canvas.take_up(Grip(self.canvas, point, click, drag))

    def _click(self, unit: Unit) -> None:
        plan = self._aim(unit)
        if not plan or plan.objection:
            self.map.game.select([unit.id])
        if plan:
            self.map.game.do(plan.order)

    def _click_place(self, place: str) -> None:
        if self.map.battle.turn.scene:
            self.map.game.order("stage", at=place)
        else:
            units_and_places.location(self.map, place)

    def right_click(self, point: QPointF) -> None:
        gm_map, unit = self.map, self.unit_at(point)
        if unit and unit.id not in gm_map.game.selection:
            gm_map.game.select([unit.id])
        self.drop()
        gm_map.pointed = self.map.scene.prop_at(point)
        sections = ["Unit/turn", "Unit/rulings", "Unit/edit"] if unit else ["View/zoom", "Battle/set-up"]
        gm_map.pop_up_on_map(sections, point)
