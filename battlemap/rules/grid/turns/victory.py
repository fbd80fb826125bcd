"""Who has won: by the GM's word, by the objective, or as the last army standing."""

from battlemap.rules.core.common_events import SideHalved, Won, WonBy
from battlemap.rules.core.gm.battle_settings import Verdict
from battlemap.rules.core.sides import under_half
from battlemap.rules.core.story.model import Aim, Objective
from battlemap.rules.core.story.objectives import ahead
from battlemap.rules.core.table import recording
from battlemap.rules.grid.combat.events import Routed, Suffered
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Status


def _won_outright(battle: GridBattle) -> Objective | None:
    """Return the objective that has won the battle, if any has."""
    won = (each for each in battle.plot.objectives if each.met and not each.points)
    return next(won, None) if battle.turn.round else None


def is_out_of_time(battle: GridBattle) -> bool:
    return battle.plot.last_round is not None and battle.turn.round > battle.plot.last_round


_STANDING = frozenset({Status.FIGHTING, Status.RESERVE})


def outcome(battle: GridBattle) -> Verdict | None:
    """Return how the battle has ended, or None: by the GM's word, an objective, time, or one army left."""
    if battle.verdict:
        return battle.verdict
    plot = battle.plot
    if plot.due:
        return None
    if plot.objectives and (met := _won_outright(battle)):
        return Verdict(met.side)
    if plot.last_round and is_out_of_time(battle):
        return Verdict(ahead(plot.objectives, battle.armies))
    standing: set[str] = set()
    for unit in battle.mustered():
        if unit.side not in standing and unit.status in _STANDING:
            if standing and battle.armies[unit.side] != battle.armies[min(standing)]:
                return None
            standing.add(unit.side)
    last = next((side for side in battle.sides if side in standing), None)
    return Verdict(_ahead_after_an_escape(battle) or last)


def _ahead_after_an_escape(battle: GridBattle) -> str | None:
    """Return who leads on points if any unit has got away, as an army that did was not beaten."""
    objectives = battle.plot.objectives
    return ahead(objectives, battle.armies) if any(each.escaped for each in objectives) else None


def winners(battle: GridBattle, verdict: Verdict | None) -> tuple[str, ...]:
    """Return the winning side and its allies."""
    return battle.allies_of(verdict.winner) if verdict and verdict.winner else ()


def _halved(battle: GridBattle, now: GridBattle) -> list[str]:
    """Return the sides under half strength, counting only the units that everybody can see `now`."""
    seen = (unit for unit in battle.mustered() if unit.id in now.units and not now.units[unit.id].secret)
    return under_half((unit.side, unit.br if unit.fighting else 0, unit.card.br) for unit in seen)


@recording
def announce(table: GridTable, before: GridBattle) -> None:
    """Record that the order has won the battle, or has brought a side under half strength."""
    battle = table.commit()
    verdict = outcome(battle)
    if not verdict:
        if battle.turn.round and any(isinstance(each, Suffered | Routed) for each in table.events):
            for side in [side for side in _halved(battle, battle) if side not in _halved(before, battle)]:
                table.record(SideHalved(battle.sides[side].who))
        return
    if not (battle.turn.round or battle.verdict):
        return
    earlier = outcome(before)
    if earlier and winners(before, earlier) == winners(battle, verdict):
        return
    on_points = is_out_of_time(battle) or _ahead_after_an_escape(battle)
    by = WonBy.POINTS if on_points else WonBy.LAST_STANDING
    if battle.broken != before.broken:
        by = WonBy.BREAKING
    words = ""
    if battle.verdict:
        by = WonBy.RULING
    elif aim := _won_outright(battle):
        by = WonBy.OBJECTIVE
        if aim.kind is Aim.HOLD and aim.name and aim.shown_to_all:
            words = f"{aim.name}: they held out until the end of round {aim.round}"
    table.record(Won(tuple(battle.sides[side].who for side in winners(battle, verdict)), by, words))
