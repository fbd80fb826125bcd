"""Who has won: by the GM's word, by the objective, or as the last army standing."""

from dataclasses import replace

from battlemap.narration.log import Span
from battlemap.rules.core.gm.battle_settings import Verdict
from battlemap.rules.core.table import narration
from battlemap.rules.grid.model.geometry import box_around, shared_squares, spot
from battlemap.rules.grid.model.objective import Aim, Objective
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Status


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


_STANDING = frozenset({Status.FIGHTING, Status.RESERVE})


def outcome(battle: GridBattle) -> Verdict | None:
    """How the battle has ended, if it has: by the GM's word, its objective, or with one army left."""
    if battle.verdict:
        return battle.verdict
    if battle.objective and is_met(battle):
        return Verdict(battle.objective.side)
    standing: set[str] = set()
    for unit in battle.units.values():
        if unit.side not in standing and unit.status in _STANDING:
            if standing and battle.armies[unit.side] != battle.armies[min(standing)]:
                return None
            standing.add(unit.side)
    return Verdict(next((side for side in battle.sides if side in standing), None))


def winners(battle: GridBattle, verdict: Verdict | None) -> list[str]:
    """The winner and its allies."""
    if not verdict or not verdict.winner:
        return []
    return [side for side, army in battle.armies.items() if army == battle.armies[verdict.winner]]


@narration
def announce(table: GridTable, before: GridBattle) -> None:
    battle = table.commit()
    verdict = outcome(battle)
    if not verdict or not (battle.turn.round or battle.verdict):
        return
    earlier = outcome(before)
    if earlier and winners(before, earlier) == winners(battle, verdict):
        return
    title: list[str | Span] = []
    for side in winners(battle, verdict):
        title += [" and " if title else "Victory to ", Span(battle.sides[side].name, side)]
    why = "No enemy is still fighting" if title else "Nobody fights on"
    if battle.verdict or is_met(battle):
        why = "The GM's decision" if battle.verdict else "The objective is met"
    table.say("victory", *(title or ["The battle is drawn"]), note=why)
