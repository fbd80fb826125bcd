"""Which objective a unit plays for, and what that asks of it."""

from battlemap.rules.core.directives import Tactic
from battlemap.rules.core.story.model import Aim, Objective
from battlemap.rules.grid.model.geometry import box_around, feet_apart, shared_squares, squares_apart
from battlemap.tactics.grid.generalship.plan import PATIENCE, Plan
from battlemap.tactics.grid.goals import RECKLESS, Goals
from battlemap.tactics.grid.known_field import KnownField

# What an objective that wins the battle counts for, in points.
_OUTRIGHT = 10
# How much more daring it is when it must take the ground.
_PRESSED = 6


def objective_for(known: KnownField, plan: Plan) -> Objective:
    """Return the objective that names the unit, or else the one worth most for its distance and helpers."""
    if len(plan.objectives) == 1:
        return plan.objectives[0]
    pieces = {each.id: box_around(each.at) for each in (*known.army, *known.all_foes())}
    pieces |= {machine.id: machine.box for machine in known.machines}

    def appeal(each: Objective) -> tuple[bool, float]:
        box, worth = each.area or pieces.get(each.unit or ""), each.points or _OUTRIGHT
        if not box:
            return False, worth / 100
        far = feet_apart(box, box_around(known.unit.at))
        nearer = sum(f.fighting and feet_apart(box, box_around(f.at)) < far for f in known.army)
        return each.unit == known.unit.id, worth / (1 + nearer) ** 2 / (1 + far / 1000)

    return max(plan.objectives, key=appeal)


def play_for(known: KnownField, plan: Plan, objective: Objective, goals: Goals) -> None:
    """Set the unit's goals so that it meets its side's objective, or thwarts the enemy's."""
    armies = known.battle.armies
    ours = armies[objective.side] == armies[known.unit.side]
    if objective.kind is Aim.ESCAPE:
        _escape(known, objective, goals, ours=ours)
    elif objective.kind in (Aim.HOLD, Aim.TAKE):
        _ground(known, plan, objective, goals, ours=ours)
    elif ours != (objective.kind is Aim.PROTECT):
        _hunt(known, objective, goals)
    elif objective.unit == known.unit.id and any(friend.fighting for friend in known.friends):
        goals.avoids_charges = goals.patient = True
        goals.daring, goals.purpose = -RECKLESS, "keep out of harm's way"
    elif objective.unit and (
        ward := known.table.machines.get(objective.unit) or known.battle.units.get(objective.unit)
    ):
        near = (foe.id for _, foe in known.foes if squares_apart(foe.at, ward.at) <= foe.steps + 10)
        goals.quarry = tuple(near)


def _hunt(known: KnownField, objective: Objective, goals: Goals) -> None:
    """Send the unit against the piece that the objective names, or against the weakest wall near it."""
    goals.holds_narrows = goals.keeps_to_walls = goals.patient = False
    hostile = [each for each in known.machines if known.table.hostile(known.unit, each)]
    if objective.unit:
        machine = next((each for each in hostile if each.id == objective.unit), None)
    else:
        machine = min(
            (m for m in hostile if m.wall),
            key=lambda m: m.hp + squares_apart(m.at, known.unit.at),
            default=None,
        )
    hero = known.battle.heroes.get(objective.unit or "")
    if machine and (machine.wall or not machine.guard):
        goals.wreck = None if known.me.shoots or known.me.rides else machine
    else:
        goals.quarry = ((machine.guard if machine else hero.unit if hero else objective.unit) or "",)


def _escape(known: KnownField, objective: Objective, goals: Goals, *, ours: bool) -> None:
    """Send the unit to the way out or, if the objective is the enemy's, after the one who would escape."""
    area = known.board.covering(objective.area) if objective.area else 0
    if not ours:
        goals.quarry, goals.holds_narrows = (objective.unit,) if objective.unit else (), False
    elif objective.side == known.unit.side and objective.unit in (None, known.unit.id):
        goals.goal, goals.urgent, goals.avoids_charges, goals.purpose = area, True, False, "the way out"
        goals.holds_narrows = goals.keeps_to_walls = goals.patient = False
        goals.daring, goals.flees = -RECKLESS, True


def _ground(known: KnownField, plan: Plan, objective: Objective, goals: Goals, *, ours: bool) -> None:
    """Have the unit defend or take the ground that the objective names."""
    area, defending = objective.area, ours == (objective.kind is Aim.HOLD)
    if plan.directive.kind is Tactic.CLOSE_IN and defending:
        return
    if area:
        goals.quarry = tuple(foe.id for _, foe in known.foes if shared_squares(area, box_around(foe.at)))
    if defending:
        # Time is on its side, unless the enemy has all the time in the world.
        goals.patient = ours or known.turn.round <= PATIENCE
        goals.daring, goals.holds_narrows = (0, True) if goals.patient else (goals.daring, False)
        goals.purpose = "hold out for the objective"
    else:
        goals.daring += _PRESSED
        goals.holds_narrows = goals.patient = goals.keeps_to_walls = False
    if area and (defending or ours):
        _man_the_area(known, known.board.covering(area), goals, defending=defending)


def _man_the_area(known: KnownField, area: int, goals: Goals, *, defending: bool) -> None:
    """Send the unit to the area, or keep it there, unless friends hold it already."""
    held = any(friend.fighting and known.board.bit(friend.at) & area for friend in known.friends)
    if known.here & area:
        # The only one there must stay, unless the fight is there too.
        goals.stays_put = not held and not goals.quarry
        goals.purpose = "hold the objective"
    elif not (held and defending and (goals.keeps_to_walls or not goals.patient)) and (
        defending or not goals.quarry
    ):
        goals.goal, goals.urgent, goals.purpose = area, not held, "the objective"
        goals.holds_narrows = goals.holds_narrows and held
