"""Turning a unit's directive into its goals: its stance, or its brigade's order, or its side's plan."""

from battlemap.rules.core.directives import Directive, Tactic
from battlemap.rules.core.sides import Temper
from battlemap.rules.core.story.model import Objective
from battlemap.rules.grid.model.geometry import SPAN, Square, spot, squares_apart
from battlemap.tactics.grid import sieges
from battlemap.tactics.grid.generalship import chokes, weights
from battlemap.tactics.grid.generalship.objectives import objective_for, play_for
from battlemap.tactics.grid.generalship.plan import Plan, plan_of
from battlemap.tactics.grid.goals import RECKLESS, Goals
from battlemap.tactics.grid.known_field import KnownField

# The last round in which a unit waits in hiding, or on a lone stretch of wall.
_IN_HIDING = 8
# The rounds that it allows itself to get to an objective.
_IN_TIME = 3
# How much more daring it is when it has been told to press on.
_ORDERED = 7.0
_DEFENSIVE = (Tactic.DEFEND, Tactic.OUTLAST, Tactic.HOLD_WALLS)


def goals_of(known: KnownField) -> Goals:
    """Return what the active unit is after, by the first directive that it has."""
    unit, now = known.unit, known.turn.round
    temper = known.battle.sides[unit.side].temper
    # Someone must strike first, so daring grows as the battle goes on.
    daring = weights.DARING + weights.IMPATIENCE * now
    if temper is not Temper.CUNNING:
        daring += weights.RASHNESS
    goals = Goals(daring, temper, avoids_charges=known.me.shoots, holds_narrows=now <= weights.NARROWS)
    if unit.stance and _follow(known, unit.stance, goals):
        return goals
    plan = plan_of(known)
    goals.rams = plan.rams
    if not plan.outshoots:
        goals.daring += weights.HASTE * now
    if unit.brigade and unit.brigade.directive:
        _follow_with_brigade(known, unit.brigade.name, unit.brigade.directive, goals)
    else:
        _follow_with_side(known, plan, goals)
    return goals


def _follow(known: KnownField, directive: Directive[Square], goals: Goals) -> bool:
    """Set the goals of a unit that acts by itself. Return False if its target is out of the fight."""
    match directive.kind:
        case Tactic.ATTACK:
            goals.avoids_charges, goals.daring = False, RECKLESS
        case Tactic.CLOSE_IN:
            goals.daring += _ORDERED
        case Tactic.HOLD:
            goals.stays_put = True
        case Tactic.SKIRMISH:
            goals.avoids_charges, goals.daring = True, -1
        case Tactic.GO_TO if directive.at:
            goals.goal = known.board.bit(known.terrain.land_near(directive.at))
            goals.purpose, goals.stays_put = f"its place at {spot(directive.at)}", goals.goal == known.here
            goals.urgent, goals.avoids_charges = True, False
        case Tactic.GO_FOR if not _go_for(known, directive.target, goals):
            return False
    goals.holds_narrows = False
    return True


def _go_for(known: KnownField, target: str | None, goals: Goals) -> bool:
    """Aim the unit at an enemy or a machine. Return False if that is out of the fight."""
    machine = next((each for each in known.machines if each.id == target), None)
    quarry = machine.guard if machine and not machine.wall else target
    if quarry and any(foe.id == quarry for _, foe in known.foes):
        goals.quarry, goals.single_minded, goals.daring = (quarry,), True, RECKLESS
    elif machine and known.table.hostile(known.unit, machine):
        goals.wreck, goals.urgent = machine, True
    else:
        return False
    return True


def _follow_with_brigade(known: KnownField, name: str, directive: Directive[Square], goals: Goals) -> None:
    """Set the goals of a unit that goes to its post in a formation, at the pace of the slowest."""
    tactic, me, goals.holds_narrows = directive.kind, known.me, False
    goals.stays_put = tactic is Tactic.HOLD
    if tactic is Tactic.ATTACK:
        goals.daring += _ORDERED
    if goals.stays_put or not directive.post or not directive.at:
        return
    post = known.terrain.land_near(directive.post)
    arrived = squares_apart(post, me.at) <= (SPAN if tactic is Tactic.ATTACK else 1)
    if tactic is Tactic.ATTACK:
        goals.quarry = tuple(f.id for _, f in known.foes if squares_apart(f.at, directive.at) <= 2 * SPAN)
        # It keeps its ranks until the enemy is within a charge, and a wall is for the rams.
        if arrived or me.unit.machine or (known.foes and known.foes[0][0] <= me.steps + SPAN):
            return
    else:
        goals.patient, goals.stays_put = True, arrived and tactic is not Tactic.SCREEN
        goals.urgent = goals.avoids_charges = tactic is Tactic.FALL_BACK and not arrived
        goals.daring = -RECKLESS if goals.urgent else 0
    goals.goal, goals.purpose = 0 if arrived else known.board.bit(post), f"its place in {name}"
    if tactic is not Tactic.FALL_BACK:
        fellows = [f for f in known.army if f.fighting and f.unit.brigade and f.unit.brigade.name == name]
        goals.pace = min((f.steps for f in fellows if not f.unit.machine), default=0)


def _follow_with_side(known: KnownField, plan: Plan, goals: Goals) -> None:
    """Set the goals for a unit's part in its side's plan: in the line, in ambush, or at an objective."""
    tactic, me, early = plan.directive.kind, known.me, known.turn.round <= _IN_HIDING
    if tactic in (Tactic.ATTACK, Tactic.CLOSE_IN):
        _follow(known, plan.directive, goals)
    elif tactic in (Tactic.EVADE, Tactic.KITE):
        goals.evades = goals.avoids_charges = True
        goals.daring = -RECKLESS
        goals.purpose = "keep away until time runs out" if tactic is Tactic.EVADE else ""
    elif tactic is Tactic.HOLD_WALLS:
        goals.keeps_to_walls = known.is_inside(me)
    elif known.battle.machines and known.walls[0]:
        goals.keeps_to_walls = early and bool(known.covering(known.walls[0]) & known.here)
    if tactic is Tactic.STORM:
        sieges.storm(known, goals)
    if tactic in (Tactic.ADVANCE, Tactic.DEFEND) and not (me.shoots or me.rides):
        goals.pace = plan.pace
        goals.daring += _ORDERED * (known.turn.round >= 3)
    if me.unit.hidden and tactic is not Tactic.ATTACK:
        goals.patient, goals.purpose = early and not _is_needed(known), "lie in wait"
    if plan.objectives:
        objective = objective_for(known, plan)
        waiting = me.unit.hidden and goals.patient and _has_time(known, objective)
        play_for(known, plan, objective, goals)
        if waiting:
            goals.patient, goals.purpose, goals.goal, goals.urgent = True, "lie in wait", 0, False
    if tactic in _DEFENSIVE and known.foes and not (me.unit.hidden or goals.urgent or goals.stays_put):
        _defend_narrows(known, plan, goals)


def _defend_narrows(known: KnownField, plan: Plan, goals: Goals) -> None:
    """Send the strongest foot to plug a narrow place, and have the rest wait behind once it is near."""
    if known.unit.id == plan.plug:
        if to := chokes.post(known):
            goals.stays_put, goals.patient, goals.keeps_to_walls = to == known.unit.at, True, False
            goals.goal, goals.urgent = (0, False) if goals.stays_put else (known.board.bit(to), True)
            goals.purpose = "hold the narrow place" if goals.stays_put else "the narrow place"
    elif plan.plug and not goals.keeps_to_walls and plan.directive.kind is Tactic.DEFEND:
        plug = known.estimator.roster.fighters[plan.plug]
        if known.board.around(plug.at, plug.steps) & known.terrain.natural_narrows:
            goals.behind, goals.purpose = plug.at, "wait behind the narrow place"


def _has_time(known: KnownField, objective: Objective) -> bool:
    """Whether an ambusher can leave the objective to friends in the open, or to a later round."""
    if any(friend.fighting and not friend.unit.hidden for friend in known.friends):
        return True
    return objective.round is None or objective.round - known.turn.round > _IN_TIME


def _is_needed(known: KnownField) -> bool:
    """Whether a friend in the open has begun to take losses, and the enemy is not coming this way."""
    far = bool(known.foes) and known.foes[0][0] > 2 * known.me.steps
    return far and any(friend.br < friend.unit.card.br and not friend.unit.hidden for friend in known.friends)
