"""Which march a unit makes when it has no blow worth striking, and what it does about machines on the way."""

from collections.abc import Sequence

from battlemap.rules.core.schema import Order
from battlemap.rules.grid.model.geometry import SPAN
from battlemap.rules.grid.model.machine import Machine
from battlemap.tactics.grid import attack_options, marching, sieges
from battlemap.tactics.grid.estimates import Fighter
from battlemap.tactics.grid.goals import Brief
from battlemap.tactics.grid.known_field import Survey
from battlemap.tactics.pilot import Decision


class Guide:
    """A unit that is not `free` to move may still man or batter what it touches."""

    def __init__(self, survey: Survey, brief: Brief, given: Sequence[Order], *, free: bool) -> None:
        self.survey, self.brief, self.given, self.free = survey, brief, given, free
        self.targets = marching.marks(survey, brief)

    def decide(self) -> Decision | None:
        survey, brief = self.survey, self.brief
        if survey.battle.machines and (decision := self._siege()):
            return decision
        if not self.free:
            return None
        if brief.goal:
            decision = self._to_the_goal()
            if decision or brief.patient or survey.unit.stance:
                return decision
            # The enemy is in the way.
            brief.urgent, brief.goal, brief.purpose = False, 0, ""
        if self.targets:
            return self._seek()
        return None if brief.patient else marching.search(survey)

    def _to_the_goal(self) -> Decision | None:
        survey, goal = self.survey, self.brief.goal
        stops = marching.free_stops(survey)
        if not stops & goal:
            stops |= survey.reach.stops & goal
        point = survey.chart.nearest(goal, survey.unit.at)
        return marching.head_for(survey, goal, point, f"make for {self.brief.purpose}", stops)

    def _siege(self) -> Decision | None:
        survey, brief = self.survey, self.brief
        goal = brief.goal or (survey.behind_walls(self.targets[0]) if self.targets else 0)
        staying = brief.rooted or brief.walled or (brief.patient and not brief.goal)
        wall = brief.wreck or (sieges.wall_to_breach(survey, goal) if goal and not staying else None)
        if self.free and not staying and (decision := sieges.abandon(survey, breaching=bool(wall))):
            return decision
        return self._crew(breaching=bool(wall)) or (self._breach(wall) if wall else None)

    def _crew(self, *, breaching: bool) -> Decision | None:
        survey, brief = self.survey, self.brief
        if (
            brief.wreck
            or (brief.urgent and not breaching)
            or any(each.do == "abandon" for each in self.given)
        ):
            return None
        if not (machine := sieges.machine_to_man(survey, brief, breaching=breaching)):
            return None
        return sieges.man(survey, machine) or self._walk_to(machine, f"go to man {machine.name}")

    def _breach(self, wall: Machine) -> Decision | None:
        """Climbers, shooters and riders leave the battering to others."""
        survey, told = self.survey, self.brief.wreck
        spared = survey.me.kit.rides and any(each.fighting and not each.kit.rides for each in survey.army)
        if not told and (
            spared or survey.table.climbs(survey.unit) or (attack_options.carry(survey) and self.targets)
        ):
            return None
        decision = sieges.batter_from_here(survey, wall) or self._walk_to(
            wall, f"make for {wall.name}, to break it"
        )
        if decision or told:
            return decision
        # There is no room at that section, so it tries any that it touches.
        touched = (each for each in survey.walls[1] if sieges.beside(survey, each.box) & survey.here)
        nearest = sieges.weakest_first(survey, list(touched))
        return sieges.batter_from_here(survey, nearest[0]) if nearest else None

    def _walk_to(self, machine: Machine, why: str) -> Decision | None:
        survey = self.survey
        if not self.free:
            return None
        goal = sieges.beside(survey, machine.box)
        return marching.head_for(survey, goal, machine.at, why, marching.free_stops(survey))

    def _intruders(self) -> list[Fighter]:
        """A unit on the wall leaves it only for those that are close."""
        survey = self.survey
        posted = survey.table.walls_under(survey.unit.at)
        near = (foe for apart, foe in survey.foes if not posted or apart <= 2 * SPAN)
        return list(filter(survey.is_inside, near))

    def _seek(self) -> Decision | None:
        survey, brief, kit, targets = self.survey, self.brief, self.survey.me.kit, self.targets
        if brief.walled and not (targets := self._intruders()):
            brief.purpose = "hold the wall"
            return marching.man_the_walls(survey, self.targets[0])
        if brief.wary and not (kit.shoots or kit.rides or survey.unit.flying or survey.unit.hidden):
            if (gap := marching.narrows(survey, survey.foes[0][1])) & survey.here:
                brief.purpose = "hold the narrow place"
                return None
            if gap:
                return survey.move(
                    survey.chart.nearest(gap, survey.unit.at), "take the narrow place, to bar the way"
                )
        if brief.patient and not brief.walled:
            return marching.keep_away(survey) if brief.shy and not survey.unit.hidden else None
        # It will be in reach of a charge, with no movement left to turn.
        exposed = not kit.shoots and not self.given and survey.foes[0][0] <= kit.steps + 2 * SPAN
        return (marching.face_the_enemy(survey) if exposed else None) or marching.advance(
            survey, brief, targets[:3]
        )
