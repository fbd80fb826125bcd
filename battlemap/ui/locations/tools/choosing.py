"""Picking one of several plans, by key or by click."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, Qt

from battlemap.rules.locations.turns.options import Plan
from battlemap.ui.locations.map.gm_map import LocationMap
from battlemap.ui.locations.tools.base import LocationTool
from battlemap.ui.map.tool import SteppingTool


class Choosing(LocationTool, SteppingTool):
    hint = "The arrows pick the next · Enter or a click does it · Esc cancels"

    def __init__(self, gm_map: LocationMap, plans: Sequence[Plan]) -> None:
        super().__init__(gm_map)
        self.plans, self._place = plans, -1

    def step(self, by: int = 1) -> None:
        self._place = (self._place + by) % len(self.plans)
        plan = self.plans[self._place]
        self.canvas.bring_into_sight(self.map.marks.goal_of(plan))
        self.map.preview(plan, "Enter or click")

    def _plan_at(self, point: QPointF) -> Plan | None:
        token, place = self.map.scene.token_at(point), self.map.scene.prop_at(point)
        return next((p for p in self.plans if (p.target == token if p.target else p.to == place)), None)

    def move(self, point: QPointF, held: bool) -> None:
        if (plan := self._plan_at(point)) and plan is not self.map.marks.plan:
            self.step(self.plans.index(plan) - self._place)

    def press(self, point: QPointF, modifiers: Qt.KeyboardModifier) -> bool:
        if not (plan := self._plan_at(point)) and self.map.scene.prop_at(point):
            self.map.game.complain("That is not one of the marked choices")
        self.map.preview(plan)
        self.commit()
        return True


def pick_a_plan(gm_map: LocationMap, command: str) -> None:
    plans, tool = gm_map.plans_for(command), gm_map.canvas.tool
    if not isinstance(tool, Choosing) or tool.plans != plans:
        gm_map.canvas.take_up(tool := Choosing(gm_map, plans))
    gm_map.canvas.setFocus()
    tool.step()


def toggle_waiver(gm_map: LocationMap) -> None:
    gm_map.planner.waive = not gm_map.planner.waive
    plan, tool = gm_map.marks.plan, gm_map.canvas.tool
    if isinstance(tool, Choosing):
        tool.plans = [gm_map.planner.anew(each) for each in tool.plans]
    if plan:
        gm_map.preview(gm_map.planner.anew(plan), "Click")
    else:
        gm_map.game.complain(f"The next Move check {'is waived' if gm_map.planner.waive else 'stands'}")
