"""What a unit is after: its stance if it has one, or else what the battle's objective asks of it."""

from dataclasses import dataclass

from battlemap.rules.core.stances import Posture, Stance
from battlemap.rules.grid.model.geometry import Square, box_around, shared_squares, spot
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.objective import Aim, Objective
from battlemap.tactics.grid.known_field import Survey

# The last rounds in which a unit waits for the enemy to come: at a narrow place, in hiding, behind walls.
_AT_NARROWS, _IN_HIDING, _BEHIND_WALLS = 4, 8, 20
# Fewer sections of wall than this shelter only those who stand on them.
_FORT = 3
_DARING, _RECKLESS = 1.0, 100.0


@dataclass(slots=True)
class Brief:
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


def brief_of(survey: Survey) -> Brief:
    unit, now = survey.unit, survey.turn.round
    # Someone must strike first, so daring grows as the battle goes on.
    brief = Brief(_DARING + 0.25 * now, shy=survey.me.kit.shoots, wary=now <= _AT_NARROWS)
    if unit.stance and _by_stance(survey, unit.stance, brief):
        return brief
    if unit.hidden:
        brief.patient, brief.purpose = now <= _IN_HIDING and not _needed(survey), "lie in wait"
    if survey.battle.machines:
        ours, theirs = survey.walls
        if len(ours) >= _FORT + len(theirs):
            brief.walled = now <= _BEHIND_WALLS and survey.is_inside(survey.me)
        elif ours:
            brief.walled = now <= _IN_HIDING and bool(survey.covering(ours) & survey.here)
    if survey.battle.objective:
        _by_objective(survey, survey.battle.objective, brief)
    return brief


def _needed(survey: Survey) -> bool:
    """Whether a friend in the open has begun to take losses, and the enemy is not coming this way."""
    far = bool(survey.foes) and survey.foes[0][0] > 2 * survey.me.kit.steps
    return far and any(
        friend.br < friend.unit.card.br and not friend.unit.hidden for friend in survey.friends
    )


def _by_stance(survey: Survey, stance: Stance[Square], brief: Brief) -> bool:
    """False for a stance that is over."""
    if stance.kind is Posture.GO_FOR:
        machine = next((each for each in survey.machines if each.id == stance.target), None)
        quarry = machine.guard if machine and not machine.wall else stance.target
        if any(foe.id == quarry for _, foe in survey.foes):
            brief.quarry, brief.single_minded, brief.daring = (quarry or "",), True, _RECKLESS
        elif machine and survey.table.hostile(survey.unit, machine):
            brief.wreck, brief.urgent = machine, True
        else:
            return False
    elif stance.kind is Posture.GO_TO and stance.at:
        board = survey.board
        brief.goal = board.bit(survey.chart.nearest(survey.chart.land or board.all, board.clamp(stance.at)))
        brief.urgent, brief.shy, brief.purpose = True, False, f"its place at {spot(stance.at)}"
        brief.rooted = bool(brief.goal & board.bit(survey.unit.at))
    elif stance.kind is Posture.HOLD:
        brief.rooted = True
    elif stance.kind is Posture.SKIRMISH:
        brief.shy, brief.daring = True, -1
    else:
        brief.shy, brief.daring = False, _RECKLESS
    brief.wary = False
    return True


def _by_objective(survey: Survey, objective: Objective, brief: Brief) -> None:
    armies, area = survey.battle.armies, objective.area
    ours = armies[objective.side] == armies[survey.unit.side]
    defending = ours == (objective.kind is Aim.HOLD)
    if objective.kind is Aim.DESTROY:
        if ours:
            brief.quarry, brief.wary, brief.walled = (objective.unit or "",), False, False
        elif objective.unit == survey.unit.id and any(friend.fighting for friend in survey.friends):
            brief.shy, brief.patient, brief.daring, brief.purpose = (
                True,
                True,
                -_RECKLESS,
                "keep out of harm's way",
            )
        return
    if area:
        brief.quarry = tuple(foe.id for _, foe in survey.foes if shared_squares(area, box_around(foe.at)))
    if defending:
        # Time is on its side, unless the enemy has all the time in the world.
        brief.patient = ours or survey.turn.round <= _BEHIND_WALLS
        brief.daring, brief.wary = (0, True) if brief.patient else (brief.daring, False)
        brief.purpose = "hold out for the objective"
    else:
        brief.daring, brief.wary, brief.patient, brief.walled = brief.daring + 2, False, False, False
    if area and (defending or ours):
        _man_the_area(survey, survey.board.covering(area), brief, defending=defending)


def _man_the_area(survey: Survey, area: int, brief: Brief, *, defending: bool) -> None:
    board = survey.board
    held = any(friend.fighting and board.bit(friend.at) & area for friend in survey.friends)
    if board.bit(survey.unit.at) & area:
        # The only one there must stay, unless the fight is there too.
        brief.rooted = not held and not brief.quarry
        brief.purpose = "hold the objective"
    elif not (held and defending and (brief.walled or not brief.patient)) and (defending or not brief.quarry):
        brief.goal, brief.urgent, brief.purpose = area, not held, "the objective"
        brief.wary = brief.wary and held
