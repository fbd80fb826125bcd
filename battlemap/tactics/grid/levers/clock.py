"""The clock: an objective by which an outmatched side wins if it lasts until a round ends."""

from dataclasses import replace

from battlemap.rules.core.story.model import Aim, Objective
from battlemap.rules.core.story.specs import written_objective
from battlemap.rules.grid.model.state import GridBattle
from battlemap.tactics.levers import Change, Plan


def own_clock(battle: GridBattle) -> Objective | None:
    """Return the objective that is the battle's clock already, if it has one."""
    deciding = (each for each in battle.plot.objectives if not (each.points or each.met))
    return next((each for each in deciding if each.kind in (Aim.HOLD, Aim.PROTECT)), None)


def has_room_for_one(battle: GridBattle) -> bool:
    """Whether a clock may be added. A battle that has begun, or has aims of its own, keeps its story."""
    return not (battle.turn.round or battle.plot.objectives or battle.plot.last_round)


def clock_set(battle: GridBattle, plan: Plan, *, ours: bool, walled: bool) -> Change:
    """Return the change that gives the battle the plan's clock. It is `ours` if our army must hold out."""
    own = own_clock(battle)
    if not plan.clock or (own and own.round == plan.clock):
        return Change("", [])
    if own:
        moved = replace(own, round=plan.clock)
        listed = [moved if each is own else each for each in battle.plot.objectives if not each.main]
        order = (
            {"do": "objective", "objective": written_objective(moved)}
            if own.main
            else {"do": "objectives", "objectives": list(map(written_objective, listed))}
        )
        return Change(f"The clock runs out in round {plan.clock}, and not in round {own.round}.", [order])
    if not ours:
        name, task = (
            "Relief",
            f"{'Take the walls' if walled else 'Break the enemy'} before their relief comes",
        )
    elif walled:
        name, task = "Dawn", "Hold the walls until dawn"
    else:
        name, task = "Relief", "Hold out until relief comes"
    aim = written_objective(Objective(Aim.HOLD, plan.holder, plan.clock, name=name))
    return Change(f"{task}, in round {plan.clock}.", [{"do": "objectives", "objectives": [aim]}])
