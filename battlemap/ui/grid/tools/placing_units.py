"""Putting a unit anywhere on the map, outside the rules of movement."""

from collections.abc import Callable

from PySide6.QtCore import QPointF

from battlemap.drawing.grid.looks import look_of, square_at
from battlemap.rules.grid import orders
from battlemap.rules.grid.definitions.uses import AbilityGiver
from battlemap.rules.grid.model.bearings import towards_the_enemy
from battlemap.rules.grid.model.geometry import Square
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.options import Plan
from battlemap.rules.grid.scenario.unit_specs import UnitEntry
from battlemap.rules.grid.views.gm import unit_view
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.grid.tools.base import PickingSquare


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
    unit = gm_map.planner.table[gm_map.game.selection[-1]]
    _start_placing(gm_map, PlacingUnit(gm_map, unit.at, lambda to: gm_map.planner.place(unit, to)), unit)


def bring_on(gm_map: GridMap, entry: UnitEntry) -> None:
    """Let the GM choose where reinforcements arrive."""
    battle = gm_map.planner.battle
    unit = entry.unit(entry.side, AbilityGiver(battle.book), battle.house_rules.scale)

    def plan(at: Square) -> Plan:
        facing = (
            entry.facing if "facing" in entry.model_fields_set else towards_the_enemy(battle, unit.side, at)
        )
        order = orders.Reinforce(unit=entry.model_copy(update={"at": at, "facing": facing}))
        objection = gm_map.planner.objection(order)
        return Plan(order, unit, at, facing, title=unit.name, detail=f"BR {unit.br}", objection=objection)

    middle = battle.field.board.clamp(square_at(gm_map.canvas.centre))
    _start_placing(gm_map, PlacingUnit(gm_map, middle, plan), unit)


def _start_placing(gm_map: GridMap, tool: PlacingUnit, unit: Unit) -> None:
    gm_map.canvas.start_tool(tool)
    gm_map.marks.newcomer = look_of(unit_view(gm_map.planner.table, unit))
    tool.aim(None)
