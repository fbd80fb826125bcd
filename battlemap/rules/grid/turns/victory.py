"""Who has won: by the GM's word, by the objective, or as the last army standing."""

from dataclasses import replace

from battlemap.rules.core.common_events import SideHalved, Won, WonBy
from battlemap.rules.core.gm.battle_settings import Verdict
from battlemap.rules.core.sides import under_half
from battlemap.rules.core.table import recording
from battlemap.rules.grid.combat.events import Routed, Suffered
from battlemap.rules.grid.model.geometry import box_around, shared_squares
from battlemap.rules.grid.model.objective import Aim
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


def objective_names(battle: GridBattle) -> tuple[str, str]:
    """The names of the objective's side, and of any unit that it must destroy."""
    objective = battle.objective
    if not objective:
        return "", ""
    return battle.sides[objective.side].name, battle.units[objective.unit].name if objective.unit else ""


def objective_text(battle: GridBattle) -> str:
    return battle.objective.text(*objective_names(battle)) if battle.objective else ""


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


def _halved(battle: GridBattle, now: GridBattle) -> list[str]:
    """Only the units that everybody can see `now` are counted, so the news gives nothing away."""
    seen = (unit for key, unit in battle.units.items() if key in now.units and not now.units[key].secret)
    return under_half((unit.side, unit.br * unit.fighting, unit.card.br) for unit in seen)


@recording
def announce(table: GridTable, before: GridBattle) -> None:
    battle = table.commit()
    verdict = outcome(battle)
    if (
        not verdict
        and battle.turn.round
        and any(isinstance(each, Suffered | Routed) for each in table.events)
    ):
        for side in [side for side in _halved(battle, battle) if side not in _halved(before, battle)]:
            table.record(SideHalved(battle.sides[side].who))
    if not verdict or not (battle.turn.round or battle.verdict):
        return
    earlier = outcome(before)
    if earlier and winners(before, earlier) == winners(battle, verdict):
        return
    by = WonBy.RULING if battle.verdict else WonBy.OBJECTIVE if is_met(battle) else WonBy.LAST_STANDING
    table.record(Won(tuple(battle.sides[side].who for side in winners(battle, verdict)), by))
