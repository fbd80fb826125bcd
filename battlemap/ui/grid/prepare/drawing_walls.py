"""Drawing a line of wall, or putting a gate in one."""

from dataclasses import replace

from PySide6.QtCore import QPointF

from battlemap.drawing.grid.looks import area_of, centre_of, machine_look, square_at
from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import CREAM, PATH
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.bearings import outwards
from battlemap.rules.grid.model.geometry import SPAN, SQUARE_FEET, Facing, Square, feet
from battlemap.rules.grid.model.table import GridTable
from battlemap.ui.grid.prepare.square_tools import FacingStroke, paint_ghosts, squares_between
from battlemap.ui.grid.prepare.stamping import machine_keys, sample_machine
from battlemap.ui.grid.tools.base import nearest_on_map
from battlemap.ui.map.callout import callout
from battlemap.ui.prepare.workshop import Workshop


class DrawingWall(FacingStroke):
    def __init__(self, workshop: Workshop, template: Json) -> None:
        super().__init__(workshop)
        self._template = template
        self._look = machine_look(next(iter(sample_machine(workshop, template).view.machines.values())))
        what = (
            "Click a section of wall to make it a gate" if template.get("gate") else "Drag a line of sections"
        )
        self.hint = f"{what} · R turns its front · Esc stops"

    def _facing(self, at: Square, across: bool | None) -> Facing:
        facing = outwards(self.workshop.battle, self.workshop.side, at, across=across)
        return facing.turned(self._turned * (1 if across is None else 2))

    def _line(self, start: QPointF, end: QPointF) -> tuple[Square, Facing, int]:
        """Return the first section's middle, the wall's facing, and how many sections fit on the map."""
        field, (east, south) = self.workshop.battle.field, squares_between(start, end)
        at = nearest_on_map(field, square_at(start))
        if not self.is_drag(start, end):
            return at, self._facing(at, None), 1
        across = abs(east) >= abs(south)
        first, length, size = (at[0], east, field.width) if across else (at[1], south, field.height)
        room = size - first if length > 0 else first + 1
        count = max(1, min(round((abs(length) + 1) / SPAN), room // SPAN))
        middle = first + 2 if length > 0 else first - SPAN * count + 3
        middle = min(max(middle, 2), size - 3)
        return (middle, at[1]) if across else (at[0], middle), self._facing(at, across), count

    def _section_at(self, point: QPointF) -> Json:
        """Return the keys that put a new section in place of the one at the point, if there is one."""
        table, (x, y) = GridTable(self.workshop.battle), square_at(point)
        for wall in table.walls_near((x, y), 1):
            if area_of(wall.box).adjusted(-8, -8, 8, 8).contains(point):
                return {"at": wall.at, "facing": wall.facing, "side": wall.side, "id": wall.id}
        return {}

    def use(self, start: QPointF, end: QPointF) -> None:
        at, facing, count = self._line(start, end)
        keys = machine_keys(self._template, self.workshop.side, at=at, facing=facing, sections=count)
        old = {} if self.is_drag(start, end) else self._section_at(end)
        instead = [old.pop("id")] if old else []
        self.workshop.deploy({"machines": [keys | old], "instead_of": instead})

    def preview(self, ink: Ink, start: QPointF, end: QPointF) -> None:
        at, facing, count = self._line(start, end)
        if not self.is_drag(start, end) and (old := self._section_at(start)):
            at, facing = old["at"], old["facing"]
        side = self.workshop.battle.sides.get(self.workshop.side)
        look = replace(self._look, front=facing.quarters, colour=(side or self._look).colour)
        along = QPointF(*map(abs, facing.step[::-1]))
        homes = [centre_of(at) + along * n * SPAN * SQUARE_FEET for n in range(count)]
        paint_ghosts(ink, [(look, home) for home in homes])
        for home in homes:
            with ink.aside(home.x(), home.y(), angle=90 * facing.quarters):
                ink.polygon([(-9, -18), (9, -18), (0, -31)], PATH, pen(CREAM, 1.5))
        if count > 1:
            callout(ink, end - QPointF(0, 36), f"{count} sections", feet(count * SPAN * SQUARE_FEET))
