"""Dragging a unit, a PC or a location."""

from dataclasses import replace

from PySide6.QtCore import QPointF

from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.locations.places import HERO_RADIUS, paint_hero
from battlemap.drawing.palette import PATH
from battlemap.rules.locations.model.state import PARTY, Unit
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.locations.tools.base import LocationTool
from battlemap.ui.map.callout import callout
from battlemap.ui.map.tool import AimedTool


class DraggingUnit(LocationTool, AimedTool):
    hint = "Drop on a location, an enemy, or a friend's place in the line-up · Esc cancels"

    def __init__(self, gm_map: LocationMap, unit: Unit, *, freely: bool) -> None:
        super().__init__(gm_map)
        self._unit, self._freely = unit, freely
        self._aimed: object = None
        gm_map.game.select([unit.id])

    def move(self, point: QPointF, held: bool) -> None:
        super().move(point, held)
        planner, unit = self.map.planner, self._unit
        other, place = self.unit_at(point, unit.id), self.map.scene.prop_at(point)
        if (other, place, planner.waive) != self._aimed:
            self._aimed, plan = (other, place, planner.waive), None
            if place and (self._freely or (other and other.side == unit.side and place == unit.at)):
                plan = planner.place(unit, place, other)
            elif other and other.side != unit.side:
                plan = planner.aim(unit, other)
            elif place and place != unit.at:
                plan = planner.go(unit, place)
            self.map.preview(plan, "Release")

    def commit(self) -> None:
        if not (self.map.marks.plan or self.map.scene.prop_at(self.point)):
            self.map.game.complain(f"Drop {self._unit.name} on a location, or on an enemy")
        super().commit()

    def paint(self, ink: Ink) -> None:
        with ink.aside(self.point.x(), self.point.y(), opacity=0.65):
            replace(self.map.scene.tokens[self._unit.id].look, badges=(), ready=False).paint(ink)


class DraggingPC(LocationTool):
    """A tool that drags a PC to a location, or onto a unit to go with it."""

    hint = "Drop on a location, or on a unit to go with it · Esc cancels"

    def __init__(self, gm_map: LocationMap, pc: str) -> None:
        super().__init__(gm_map)
        self._hero = gm_map.battle.party[pc]

    def _company(self, point: QPointF) -> Unit | None:
        unit = self.unit_at(point)
        return unit if unit and unit.side == PARTY else None

    def release(self, point: QPointF) -> None:
        unit, place = self._company(point), self.map.scene.prop_at(point)
        self.canvas.put_down()
        if place:
            self.map.game.order("edit-pc", pc=self._hero.id, at=place, unit=unit.id if unit else None)
        else:
            self.map.game.complain(f"Drop {self._hero.name} on a location, or on a unit")

    def paint(self, ink: Ink) -> None:
        unit = self._company(self.point)
        names = [each.name for each in self.map.battle.party.values()]
        paint_hero(ink, self._hero.name, self.point, HERO_RADIUS, party=names)
        callout(
            ink, self.point - QPointF(0, HERO_RADIUS), self._hero.name, f"With {unit.name}" if unit else ""
        )


class DraggingLocation(LocationTool):
    hint = "Release to put the location here · Esc cancels"

    def __init__(self, gm_map: LocationMap, place: str, grip: QPointF) -> None:
        super().__init__(gm_map)
        # The location's outline, as it lies about the pointer.
        self._place, self._body = place, gm_map.scene.props[place].body.translated(-grip)

    def release(self, point: QPointF) -> None:
        centre = (self._body.center() + point).toPoint()
        self.canvas.put_down()
        self.map.game.order("location", at=self._place, position=centre.toTuple())

    def paint(self, ink: Ink) -> None:
        ink.box(self._body.translated(self.point), "#55FBF6E6", 16, pen(PATH, 2 / self.canvas.zoom, (3, 2.5)))
