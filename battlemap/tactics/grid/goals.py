"""What a unit is after: its stance if it has one, or else what the battle's objective asks of it."""

from dataclasses import dataclass

from battlemap.rules.core.stances import Posture, Stance
from battlemap.rules.grid.model.brigade import Brigade, Task
from battlemap.rules.grid.model.geometry import SPAN, Square, box_around, shared_squares, spot, squares_apart
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.objective import Aim, Objective
from battlemap.tactics.grid.known_field import KnownField

# The last rounds in which a unit waits for the enemy to come: at a narrow place, in hiding, behind walls.
_AT_NARROWS, _IN_HIDING, _BEHIND_WALLS = 4, 8, 20
# Fewer sections of wall than this shelter only those who stand on them.
_FORT = 3
# The rounds that it allows itself to get to an objective.
_IN_TIME = 3
_DARING, _ORDERED, _RECKLESS = 1.0, 3.0, 100.0


@dataclass(slots=True)
class Goals:
    """What one unit is after, for one decision."""

    # How far against it, in BR, an exchange of blows may be for the unit still to charge.
    daring: float
    # It never moves; it waits for the enemy to come; it keeps out of the way of charges.
    rooted: bool = False
    patient: bool = False
    shy: bool = False
    # Whether it would stop to hold a narrow place, and stay within its own walls.
    wary: bool = False
    walled: bool = False
    # The squares to get to, and whether that comes before any fight.
    goal: int = 0
    urgent: bool = False
    # The enemies that matter most, and whether they alone do.
    quarry: tuple[str, ...] = ()
    single_minded: bool = False
    # A machine or wall that its stance sends it against.
    wreck: Machine | None = None
    purpose: str = ""
    # The most squares that it marches in a turn, so as to keep its place in a formation; 0 for no limit.
    pace: int = 0


def goals_of(known: KnownField) -> Goals:
    unit, now = known.unit, known.turn.round
    # Someone must strike first, so daring grows as the battle goes on.
    goals = Goals(_DARING + 0.25 * now, shy=known.me.shoots, wary=now <= _AT_NARROWS)
    if unit.stance and _by_stance(known, unit.stance, goals):
        return goals
    if unit.brigade and _by_brigade(known, unit.brigade, goals):
        return goals
    if unit.hidden:
        goals.patient, goals.purpose = now <= _IN_HIDING and not _needed(known), "lie in wait"
    if known.battle.machines:
        ours, theirs = known.walls
        if len(ours) >= _FORT + len(theirs):
            goals.walled = now <= _BEHIND_WALLS and known.is_inside(known.me)
        elif ours:
            goals.walled = now <= _IN_HIDING and bool(known.covering(ours) & known.here)
    if known.battle.objective:
        waiting = goals.patient and _has_time(known, known.battle.objective)
        _by_objective(known, known.battle.objective, goals)
        if waiting:
            goals.patient, goals.purpose, goals.goal, goals.urgent = True, "lie in wait", 0, False
    return goals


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
            goals.quarry, goals.single_minded, goals.daring = (quarry or "",), True, _RECKLESS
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
        goals.shy, goals.daring = False, _RECKLESS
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
        goals.shy, goals.daring = task is Task.FALL_BACK and not arrived, -_RECKLESS if goals.urgent else 0
    goals.goal, goals.purpose = 0 if arrived else board.bit(post), f"its place in {brigade.name}"
    if task is not Task.FALL_BACK:
        fellows = (
            f for f in known.army if f.fighting and f.unit.brigade and f.unit.brigade.name == brigade.name
        )
        goals.pace = min((f.steps for f in fellows if not f.unit.machine), default=0)
    return True


def _by_objective(known: KnownField, objective: Objective, goals: Goals) -> None:
    armies, area = known.battle.armies, objective.area
    ours = armies[objective.side] == armies[known.unit.side]
    defending = ours == (objective.kind is Aim.HOLD)
    if objective.kind is Aim.DESTROY:
        if ours:
            goals.quarry, goals.wary, goals.walled = (objective.unit or "",), False, False
        elif objective.unit == known.unit.id and any(friend.fighting for friend in known.friends):
            goals.shy, goals.patient, goals.daring, goals.purpose = (
                True,
                True,
                -_RECKLESS,
                "keep out of harm's way",
            )
        return
    if area:
        goals.quarry = tuple(foe.id for _, foe in known.foes if shared_squares(area, box_around(foe.at)))
    if defending:
        # Time is on its side, unless the enemy has all the time in the world.
        goals.patient = ours or known.turn.round <= _BEHIND_WALLS
        goals.daring, goals.wary = (0, True) if goals.patient else (goals.daring, False)
        goals.purpose = "hold out for the objective"
    else:
        goals.daring, goals.wary, goals.patient, goals.walled = goals.daring + 2, False, False, False
    if area and (defending or ours):
        _man_the_area(known, known.board.covering(area), goals, defending=defending)


def _man_the_area(known: KnownField, area: int, goals: Goals, *, defending: bool) -> None:
    board = known.board
    held = any(friend.fighting and board.bit(friend.at) & area for friend in known.friends)
    if board.bit(known.unit.at) & area:
        # The only one there must stay, unless the fight is there too.
        goals.rooted = not held and not goals.quarry
        goals.purpose = "hold the objective"
    elif not (held and defending and (goals.walled or not goals.patient)) and (defending or not goals.quarry):
        goals.goal, goals.urgent, goals.purpose = area, not held, "the objective"
        goals.wary = goals.wary and held
