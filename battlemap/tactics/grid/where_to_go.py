"""Which march a unit makes when it has no attack worth making, and what it does about machines on the way."""

from collections.abc import Sequence

from battlemap.rules.core.schema import Order
from battlemap.rules.grid.model.geometry import SPAN, squares_apart
from battlemap.rules.grid.model.machine import Machine
from battlemap.tactics.grid import attack_options, marching, sieges
from battlemap.tactics.grid.fighters import Fighter
from battlemap.tactics.grid.goals import Goals
from battlemap.tactics.grid.known_field import KnownField
from battlemap.tactics.pilot import Decision


class MarchPlanner:
    """Picks the unit's march. A unit that is not `free` to move may still man or batter what it touches."""

    def __init__(self, known: KnownField, goals: Goals, given: Sequence[Order], *, free: bool) -> None:
        self.known, self.goals, self.given, self.free = known, goals, given, free
        self.targets = marching.targets_to_seek(known, goals)

    def decide(self) -> Decision | None:
        known, goals = self.known, self.goals
        if known.battle.machines and (decision := self._siege()):
            return decision
        if not self.free:
            return None
        if goals.goal:
            decision = self._to_the_goal()
            if decision or goals.patient or known.unit.stance:
                return decision
            # The enemy is in the way.
            goals.urgent, goals.goal, goals.purpose = False, 0, ""
        if self.targets:
            return self._seek()
        return None if goals.patient else marching.search(known)

    def _to_the_goal(self) -> Decision | None:
        known, goal = self.known, self.goals.goal
        stops = marching.free_stops(known)
        if not stops & goal:
            stops |= known.reach.stops & goal
        if self.goals.pace:
            stops &= known.board.around(known.unit.at, self.goals.pace)
        point = known.terrain.nearest(goal, known.unit.at)
        return marching.head_for(known, goal, point, f"make for {self.goals.purpose}", stops)

    def _siege(self) -> Decision | None:
        known, goals = self.known, self.goals
        goal = goals.goal or (known.behind_walls(self.targets[0]) if self.targets else 0)
        staying = goals.rooted or goals.walled or (goals.patient and not goals.goal)
        wall = goals.wreck or (sieges.wall_to_breach(known, goal) if goal and not staying else None)
        if self.free and goal and not staying and (decision := sieges.open_the_gate(known, goal)):
            return decision
        if goals.walled and not self.given and (decision := sieges.shut_the_gate(known)):
            return decision
        if self.free and not staying and (decision := sieges.abandon(known, breaching=bool(wall))):
            return decision
        return self._crew(breaching=bool(wall)) or (self._breach(wall) if wall else None)

    def _crew(self, *, breaching: bool) -> Decision | None:
        known, goals = self.known, self.goals
        if (
            goals.wreck
            or (goals.urgent and not breaching)
            or any(each.do == "abandon" for each in self.given)
        ):
            return None
        if not (machine := sieges.machine_to_man(known, goals, breaching=breaching)):
            return None
        return sieges.man(known, machine) or self._walk_to(machine, f"go to man {machine.name}")

    def _breach(self, wall: Machine) -> Decision | None:
        """Climbers, shooters and riders leave the battering to others."""
        known, told = self.known, self.goals.wreck
        spared = known.me.rides and any(each.fighting and not each.rides for each in known.army)
        if (
            self.goals.rams
            and not known.unit.machine
            and not known.table.climbs(known.unit)
            and not (known.me.shoots and self.targets)
        ):
            return self._wait_for_the_ram(wall, riding=spared)
        if spared and not told:
            return self._wait_for_the_ram(wall, riding=True)
        if not told and (
            known.table.climbs(known.unit) or (attack_options.firing_range(known) and self.targets)
        ):
            return None
        decision = sieges.batter_from_here(known, wall) or self._walk_to(
            wall, f"make for {wall.name}, to break it"
        )
        if decision or told:
            return decision
        # There is no room at that section, so it tries any that it touches.
        touched = (each for each in known.walls[1] if sieges.beside(known, each.box) & known.here)
        nearest = sieges.weakest_first(known, list(touched))
        return sieges.batter_from_here(known, nearest[0]) if nearest else None

    def _wait_for_the_ram(self, wall: Machine, *, riding: bool) -> Decision | None:
        """Foot comes up behind the ram and leaves it room. Riders wait out of bowshot."""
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
        to = known.terrain.nearest(
            known.way_to(sieges.beside(known, wall.box), stops, 0)[0] & stops or stops, known.unit.at
        )
        settled = stops & known.here and squares_apart(to, known.unit.at) <= 2
        return (
            None
            if settled
            else known.move(to, f"wait {'out of bowshot' if riding else 'behind the ram'} for the breach")
        )

    def _walk_to(self, machine: Machine, why: str) -> Decision | None:
        known = self.known
        if not self.free:
            return None
        goal = sieges.beside(known, machine.box)
        return marching.head_for(known, goal, machine.at, why, marching.free_stops(known))

    def _intruders(self) -> list[Fighter]:
        """A unit on the wall leaves it only for those that are close."""
        known = self.known
        posted = known.table.walls_under(known.unit.at)
        near = (foe for apart, foe in known.foes if not posted or apart <= 2 * SPAN)
        return list(filter(known.is_inside, near))

    def _seek(self) -> Decision | None:
        known, goals, me, targets = self.known, self.goals, self.known.me, self.targets
        if goals.walled and not (targets := self._intruders()):
            goals.purpose = "hold the wall"
            return marching.man_the_walls(known, self.targets[0])
        if goals.behind and not me.shoots:
            return None
        if goals.behind and me.shoots:
            near = marching.free_stops(known) & known.board.around(goals.behind, SPAN + 2)
            near &= (
                ~known.board.around(targets[0].at, squares_apart(targets[0].at, goals.behind) + SPAN - 1)
                & ~known.terrain.natural_narrows
            )
            there = squares_apart(me.at, goals.behind) <= SPAN + 2
            return (
                known.move(known.terrain.nearest(near, goals.behind), "stand behind the narrow place")
                if near and not there
                else None
            )
        if goals.wary and not (me.shoots or me.rides or known.unit.flying or known.unit.hidden):
            if (gap := marching.narrows(known, known.foes[0][1])) & known.here:
                goals.purpose = "hold the narrow place"
                return None
            if gap:
                return known.move(
                    known.terrain.nearest(gap, known.unit.at), "take the narrow place, to bar the way"
                )
        if goals.patient and not goals.walled:
            return marching.keep_away(known) if goals.shy and not known.unit.hidden else None
        # It will be in reach of a charge, with no movement left to turn.
        exposed = not me.shoots and not self.given and known.foes[0][0] <= me.steps + 2 * SPAN
        return (marching.face_the_enemy(known) if exposed else None) or marching.advance(
            known, goals, targets[:3]
        )
