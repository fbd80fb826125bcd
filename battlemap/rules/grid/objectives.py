"""Winning by a battle's objective."""

from dataclasses import replace

from battlemap.rules.grid.features import Aim, Objective
from battlemap.rules.grid.geometry import box_around, shared_squares, spot
from battlemap.rules.grid.state import GridBattle, Status
from battlemap.rules.grid.table import GridTable


def is_met(battle: GridBattle) -> bool:
    objective = battle.objective
    if not objective or not battle.turn.round:
        return False
    quarry = battle.units.get(objective.unit or "")
    return objective.met or (quarry is not None and quarry.status in (Status.DESTROYED, Status.FLED))


def judge_round(table: GridTable) -> None:
    """As a round ends. An area is taken by standing in it with no enemy there still fighting."""
    objective, armies = table.battle.objective, table.battle.armies
    if not objective or objective.met or objective.kind is Aim.DESTROY:
        return
    area, ours = objective.area, armies[objective.side]
    there = {
        armies[unit.side]
        for unit in table.units()
        if unit.fighting and (not area or shared_squares(area, box_around(unit.at)))
    }
    held = ours in there and table.turn.round >= (objective.round or 0)
    if held and (objective.kind is Aim.HOLD or len(there) == 1):
        table.amend(objective=replace(objective, met=True))


def objective_text(battle: GridBattle) -> str:
    objective: Objective | None = battle.objective
    if not objective:
        return ""
    side, area = battle.sides[objective.side].name, objective.area
    where = f"the area from {spot(area[:2])} to {spot(area[2:])}" if area else "out"
    if objective.kind is Aim.HOLD:
        return f"{side} must hold {where} until the end of round {objective.round}"
    if objective.kind is Aim.TAKE:
        return f"{side} must end a round alone in {where}"
    return f"{side} must destroy {battle.units[objective.unit or ''].name}"
