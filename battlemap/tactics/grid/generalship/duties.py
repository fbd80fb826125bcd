"""A unit's duty: its stance, or else its brigade's order, or else its part in the army's plan."""

from battlemap.rules.core.sides import Temper
from battlemap.rules.core.stances import Posture, Stance
from battlemap.rules.core.story.model import Objective
from battlemap.rules.grid.model.brigade import Brigade, Task
from battlemap.rules.grid.model.geometry import SPAN, Square, spot, squares_apart
from battlemap.tactics.grid.generalship import chokes
from battlemap.tactics.grid.generalship.objectives import objective_for, play_for
from battlemap.tactics.grid.generalship.plan import Intent, Plan, plan_of
from battlemap.tactics.grid.generalship.weights import WEIGHTS
from battlemap.tactics.grid.goals import RECKLESS, Goals
from battlemap.tactics.grid.known_field import KnownField

# The last round in which a unit waits in hiding, or on a lone stretch of wall.
_IN_HIDING = 8
# The rounds that it allows itself to get to an objective.
_IN_TIME = 3
# How much more daring an order to attack makes it.
_ORDERED = 7.0
_ON_THE_DEFENCE = (Intent.DEFEND, Intent.OUTLAST, Intent.HOLD_WALLS)


def goals_of(known: KnownField) -> Goals:
    unit, now = known.unit, known.turn.round
    # Someone must strike first, so daring grows as the battle goes on.
    goals = Goals(WEIGHTS.daring + WEIGHTS.impatience * now, shy=known.me.shoots, wary=now <= WEIGHTS.narrows)
    goals.temper = known.battle.sides[unit.side].temper
    goals.daring += WEIGHTS.rashness * (goals.temper is not Temper.CUNNING)
    if unit.stance and _by_stance(known, unit.stance, goals):
        return goals
    plan = plan_of(known)
    goals.rams = plan.rams
    goals.daring += WEIGHTS.haste * now * (not plan.outshoots)
    if unit.brigade and _by_brigade(known, unit.brigade, goals):
        return goals
    _by_plan(known, plan, goals)
    if unit.hidden and plan.intent is not Intent.RUSH:
        goals.patient, goals.purpose = now <= _IN_HIDING and not _needed(known), "lie in wait"
    if objective := objective_for(known, plan):
        waiting = unit.hidden and goals.patient and _has_time(known, objective)
        play_for(known, plan, objective, goals)
        if waiting:
            goals.patient, goals.purpose, goals.goal, goals.urgent = True, "lie in wait", 0, False
    if (
        plan.intent in _ON_THE_DEFENCE
        and known.foes
        and not unit.hidden
        and not goals.urgent
        and not goals.rooted
    ):
        _at_the_choke(known, plan, goals)
    return goals


def _by_plan(known: KnownField, plan: Plan, goals: Goals) -> None:
    intent, me, now = plan.intent, known.me, known.turn.round
    if intent is Intent.RUSH:
        goals.daring, goals.shy, goals.wary = RECKLESS, False, False
    elif intent in (Intent.EVADE, Intent.KITE):
        goals.evades = goals.shy = True
        goals.daring, goals.purpose = -RECKLESS, "keep away until time runs out" * (intent is Intent.EVADE)
    elif intent is Intent.CLOSE:
        goals.daring, goals.wary = goals.daring + _ORDERED, False
    elif intent is Intent.HOLD_WALLS:
        goals.walled = known.is_inside(me)
    elif known.battle.machines and known.walls[0]:
        goals.walled = now <= _IN_HIDING and bool(known.covering(known.walls[0]) & known.here)
    if intent in (Intent.ADVANCE, Intent.DEFEND) and not (me.shoots or me.rides):
        goals.pace = plan.pace


def _at_the_choke(known: KnownField, plan: Plan, goals: Goals) -> None:
    """The strongest foot plugs it. The rest wait behind, once it is there."""
    if known.unit.id == plan.plug:
        if to := chokes.post(known, chokes.home_of(known)):
            goals.rooted, goals.patient, goals.walled = to == known.unit.at, True, False
            goals.goal, goals.urgent = (0, False) if goals.rooted else (known.board.bit(to), True)
            goals.purpose = "hold the narrow place" if goals.rooted else "the narrow place"
    elif plan.plug and not goals.walled and plan.intent is Intent.DEFEND and known.terrain.natural_narrows:
        plug = known.estimator.roster.fighters[plan.plug]
        if known.board.around(plug.at, plug.steps) & known.terrain.natural_narrows:
            goals.behind, goals.purpose = plug.at, "wait behind the narrow place"


def _has_time(known: KnownField, objective: Objective) -> bool:
    """Whether an ambusher can leave the objective to friends in the open, or to a later round."""
    if any(friend.fighting and not friend.unit.hidden for friend in known.friends):
        return True
    return objective.round is None or objective.round - known.turn.round > _IN_TIME


def _needed(known: KnownField) -> bool:
    """Whether a friend in the open has begun to take losses, and the enemy is not coming this way."""
    far = bool(known.foes) and known.foes[0][0] > 2 * known.me.steps
    return far and any(friend.br < friend.unit.card.br and not friend.unit.hidden for friend in known.friends)


def _by_stance(known: KnownField, stance: Stance[Square], goals: Goals) -> bool:
    """False for a stance that is over."""
    if stance.kind is Posture.GO_FOR:
        machine = next((each for each in known.machines if each.id == stance.target), None)
        quarry = machine.guard if machine and not machine.wall else stance.target
        if any(foe.id == quarry for _, foe in known.foes):
            goals.quarry, goals.single_minded, goals.daring = (quarry or "",), True, RECKLESS
        elif machine and known.table.hostile(known.unit, machine):
            goals.wreck, goals.urgent = machine, True
        else:
            return False
    elif stance.kind is Posture.GO_TO and stance.at:
        board = known.board
        goals.goal = board.bit(known.terrain.nearest(known.terrain.land or board.all, board.clamp(stance.at)))
        goals.urgent, goals.shy, goals.purpose = True, False, f"its place at {spot(stance.at)}"
        goals.rooted = bool(goals.goal & board.bit(known.unit.at))
    elif stance.kind is Posture.HOLD:
        goals.rooted = True
    elif stance.kind is Posture.SKIRMISH:
        goals.shy, goals.daring = True, -1
    else:
        goals.shy, goals.daring = False, RECKLESS
    goals.wary = False
    return True


def _by_brigade(known: KnownField, brigade: Brigade, goals: Goals) -> bool:
    """False where the unit is left to its own judgement."""
    task, board, me = brigade.order, known.board, known.me
    if task is None:
        return False
    goals.wary = False
    if task is Task.HOLD:
        goals.rooted = True
        return True
    if task is Task.ATTACK:
        goals.daring += _ORDERED
    if not brigade.post or not brigade.to:
        return True
    post = known.terrain.nearest(known.terrain.land or board.all, board.clamp(brigade.post))
    arrived = squares_apart(post, me.at) <= (SPAN if task is Task.ATTACK else 1)
    if task is Task.ATTACK:
        goals.quarry = tuple(foe.id for _, foe in known.foes if squares_apart(foe.at, brigade.to) <= 2 * SPAN)
        # It keeps its ranks until the enemy is within a charge, and a wall is for the rams.
        if arrived or me.unit.machine or (known.foes and known.foes[0][0] <= me.steps + SPAN):
            return True
    else:
        goals.patient, goals.rooted = True, arrived and task is not Task.SCREEN
        goals.urgent = not arrived and task is Task.FALL_BACK
        goals.shy, goals.daring = task is Task.FALL_BACK and not arrived, -RECKLESS if goals.urgent else 0
    goals.goal, goals.purpose = 0 if arrived else board.bit(post), f"its place in {brigade.name}"
    if task is not Task.FALL_BACK:
        fellows = (
            f for f in known.army if f.fighting and f.unit.brigade and f.unit.brigade.name == brigade.name
        )
        goals.pace = min((f.steps for f in fellows if not f.unit.machine), default=0)
    return True
