"""Where a unit goes when it has no attack worth making, as an ordered list of behaviours."""

from collections.abc import Sequence

from battlemap.rules.core.schema import Order
from battlemap.rules.grid.model.geometry import SPAN, squares_apart
from battlemap.rules.grid.model.machine import Machine
from battlemap.tactics.grid import attack_options, marching, sieges
from battlemap.tactics.grid.generalship import chokes
from battlemap.tactics.grid.goals import Goals
from battlemap.tactics.grid.known_field import KnownField
from battlemap.tactics.pilot import STAY, Decision, Outcome


class MarchPlanner:
    """Picks the unit's march. A unit that is not `free` to move may still man or batter what it touches."""

    def __init__(self, known: KnownField, goals: Goals, given: Sequence[Order], *, free: bool) -> None:
        self.known, self.goals, self.given, self.free = known, goals, given, free
        self.targets = marching.targets_to_seek(known, goals)

    def decide(self) -> Decision | None:
        """Return the order of the first behaviour that applies, or None to stay where it is."""
        if self.known.battle.machines and (decision := self.work_machines()):
            return decision
        outcome = self.free and (
            self.make_for_the_goal()
            or self.search()
            or self.hold_the_walls()
            or self.stand_behind_the_narrows()
            or self.take_the_narrows()
            or self.wait_for_the_enemy()
            or self.advance()
        )
        return outcome if isinstance(outcome, Decision) else None

    def make_for_the_goal(self) -> Outcome:
        """Move towards its goal. If the enemy bars the way, it gives the goal up, unless told to wait."""
        known, goals = self.known, self.goals
        if not goals.goal:
            return None
        stops = marching.free_stops(known)
        if not stops & goals.goal:
            stops |= known.reach.stops & goals.goal
        if goals.pace:
            stops &= known.board.around(known.unit.at, goals.pace)
        point = known.board.nearest(goals.goal, known.unit.at)
        move = marching.head_for(known, goals.goal, point, f"make for {goals.purpose}", stops)
        if move or goals.patient or known.unit.stance:
            return move or STAY
        goals.urgent, goals.goal, goals.purpose = False, 0, ""
        return None

    def search(self) -> Outcome:
        """Look for the enemy, if it can see none."""
        if self.targets:
            return None
        return STAY if self.goals.patient else marching.search(self.known) or STAY

    def hold_the_walls(self) -> Outcome:
        """Man its own walls. If enemies have got inside, they become its targets instead."""
        known = self.known
        if not self.goals.keeps_to_walls:
            return None
        # A unit on the wall leaves it only for those that are close.
        posted = known.table.walls_under(known.unit.at)
        near = [foe for apart, foe in known.foes if not posted or apart <= 2 * SPAN]
        if intruders := list(filter(known.is_inside, near)):
            self.targets = intruders
            return None
        self.goals.purpose = "hold the wall"
        return marching.man_the_walls(known, self.targets[0]) or STAY

    def stand_behind_the_narrows(self) -> Outcome:
        """Keep behind the friend who plugs a narrow place. Shooters come up close."""
        known, plug, enemy = self.known, self.goals.behind, self.targets[0].at
        if not plug:
            return None
        if not known.me.shoots or squares_apart(known.me.at, plug) <= SPAN + 2:
            return STAY
        near = marching.free_stops(known) & known.board.around(plug, SPAN + 2)
        beyond = known.board.around(enemy, squares_apart(enemy, plug) + SPAN - 1)
        if not (near := near & ~beyond & ~known.terrain.natural_narrows):
            return STAY
        return known.move_into(near, "stand behind the narrow place", near=plug)

    def take_the_narrows(self) -> Outcome:
        """Put foot in a narrow place that the enemy must come through."""
        known, me = self.known, self.known.me
        if not self.goals.holds_narrows or me.shoots or me.rides or me.unit.flying or me.unit.hidden:
            return None
        if not (gap := chokes.blocking_squares(known, known.foes[0][1])):
            return None
        if gap & known.here:
            self.goals.purpose = "hold the narrow place"
            return STAY
        return known.move_into(gap, "take the narrow place, to bar the way")

    def wait_for_the_enemy(self) -> Outcome:
        """Let the enemy come, moving only to keep out of reach of a charge."""
        known, goals = self.known, self.goals
        if not goals.patient or goals.keeps_to_walls:
            return None
        return (marching.keep_away(known) if goals.avoids_charges and not known.unit.hidden else None) or STAY

    def advance(self) -> Decision | None:
        """Advance on its targets, turning first if that will take it within reach of a charge."""
        known, me = self.known, self.known.me
        exposed = not me.shoots and not self.given and known.foes[0][0] <= me.steps + 2 * SPAN
        turn = marching.face_the_enemy(known) if exposed else None
        return turn or marching.advance(known, self.goals, self.targets[:3])

    def work_machines(self) -> Decision | None:
        """Open or shut a gate, leave or man a machine, or make a breach."""
        known, goals = self.known, self.goals
        goal = goals.goal or (known.behind_walls(self.targets[0]) if self.targets else 0)
        staying = goals.stays_put or goals.keeps_to_walls or (goals.patient and not goals.goal)
        wall = goals.wreck or (sieges.wall_to_breach(known, goal) if goal and not staying else None)
        if self.free and goal and not staying and (decision := sieges.open_the_gate(known, goal)):
            return decision
        if goals.keeps_to_walls and not self.given and (decision := sieges.shut_the_gate(known)):
            return decision
        if self.free and not staying and (decision := sieges.abandon(known, breaching=bool(wall))):
            return decision
        return self._crew(breaching=bool(wall)) or (self._breach(wall) if wall else None)

    def _crew(self, *, breaching: bool) -> Decision | None:
        """Man a machine that is of use, or walk to it."""
        known, goals = self.known, self.goals
        has_left_one = any(each.do == "abandon" for each in self.given)
        if goals.wreck or (goals.urgent and not breaching) or has_left_one:
            return None
        if not (machine := sieges.machine_to_man(known, goals, breaching=breaching)):
            return None
        return sieges.man(known, machine) or self._walk_to(machine, f"go to man {machine.name}")

    def _breach(self, wall: Machine) -> Decision | None:
        """Batter the wall, or walk to it. Climbers, shooters and riders leave that to others."""
        known, told = self.known, self.goals.wreck
        spared = known.me.rides and any(each.fighting and not each.rides for each in known.army)
        climbs = known.table.climbs(known.unit)
        if self.goals.rams and not (known.unit.machine or climbs or (known.me.shoots and self.targets)):
            return self._wait_for_the_ram(wall, riding=spared)
        if spared and not told:
            return self._wait_for_the_ram(wall, riding=True)
        if not told and (climbs or (attack_options.firing_range(known) and self.targets)):
            return None
        why = f"make for {wall.name}, to break it"
        decision = sieges.batter_from_here(known, wall) or self._walk_to(wall, why)
        if decision or told:
            return decision
        # There is no room at that section, so it tries any that it touches.
        touched = [each for each in known.walls[1] if sieges.beside(known, each) & known.here]
        nearest = sieges.weakest_first(known, touched)
        return sieges.batter_from_here(known, nearest[0]) if nearest else None

    def _wait_for_the_ram(self, wall: Machine, *, riding: bool) -> Decision | None:
        """Bring foot up behind the ram, leaving it room, or keep riders out of bowshot."""
        known, goals = self.known, self.goals
        rams = [known.estimator.roster.fighters[key] for key in goals.rams]
        goals.patient, goals.purpose, self.targets = True, "wait for the breach", []
        # No nearer than the ram is, so as not to stand under the walls while it comes up.
        near = max(2 * SPAN + 1, min((squares_apart(ram.at, wall.at) for ram in rams), default=0))
        stops = (marching.free_stops(known) | known.here) & ~known.board.around(wall.at, near - 1)
        for _, foe in known.foes[:8] if riding else ():
            stops = stops & ~known.board.around(foe.at, attack_options.range_of(known, foe)) or stops
        for ram in rams:
            stops = stops & ~sieges.lane(known, ram, wall) or stops
        if not self.free or not stops:
            return None
        closest = known.way_to(sieges.beside(known, wall), stops, 0)[0] & stops
        to = known.board.nearest(closest or stops, known.unit.at)
        if stops & known.here and squares_apart(to, known.unit.at) <= 2:
            return None
        return known.move(to, f"wait {'out of bowshot' if riding else 'behind the ram'} for the breach")

    def _walk_to(self, machine: Machine, why: str) -> Decision | None:
        known = self.known
        if not self.free:
            return None
        goal = sieges.beside(known, machine)
        return marching.head_for(known, goal, machine.at, why, marching.free_stops(known))
