"""What one unit of a location battle does in this phase. Its move is an ordered list of behaviours."""

from itertools import islice
from typing import Any

import networkx as nx

from battlemap.rules.core.directives import Directive, Tactic
from battlemap.rules.core.frozen import evolve
from battlemap.rules.core.sides import Temper
from battlemap.rules.core.story.model import Aim, Objective
from battlemap.rules.locations import orders
from battlemap.rules.locations.model import figures
from battlemap.rules.locations.model.state import Phase, Unit, other_side
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.movement.moving import check_to_engage, check_to_go
from battlemap.rules.locations.turns import activation
from battlemap.rules.locations.turns.options import objection
from battlemap.tactics.locations.estimates import passes, prospect, worth
from battlemap.tactics.pilot import STAY, Decision, Outcome

# A unit joins a fight that is a little against it, as waiting wins nothing.
_DARING = 0.12
_DARES: dict[Tactic | None, float] = {Tactic.ATTACK: 100, Tactic.SKIRMISH: -0.15}
_STANDING = (Tactic.HOLD, Tactic.GO_TO)
# A unit weighs up no more targets than this, the nearest first.
_MOST_TARGETS = 40


def _stance_of(unit: Unit) -> Tactic | None:
    return unit.stance.kind if unit.stance else None


class TurnPlanner:
    """Picks a unit's next order, in one state of the battle."""

    def __init__(self, table: LocationTable) -> None:
        self.table, self.region = table, table.region
        self._outshoots: dict[str, bool] = {}

    def decide(self, unit: Unit) -> Decision | None:
        """Return the order of the first behaviour that applies, or None if the unit does best to wait."""
        if self.table.turn.phase is not Phase.MOVEMENT:
            return self._strike(unit, ranged=self.table.turn.phase is Phase.RANGED)
        if unit.engaged:
            return None
        # A stance whose place the GM has taken off the map is over.
        stance = unit.stance
        if stance and stance.at and stance.at not in self.region.locations:
            stance = None
        tactic = stance.kind if stance else self._tactic_by_temper(unit.side)
        held = self.table.held_by(other_side(unit.side))
        outcome = (
            self.hasten_a_friend(unit, held)
            or (self.follow_stance(unit, stance) if stance else self.play_for_objectives(unit))
            or self.keep_in_range(unit, tactic, held)
            or self.engage_an_enemy(unit, tactic, held)
            or self.advance(unit, tactic, held)
        )
        return outcome if isinstance(outcome, Decision) else None

    def _targets(self, unit: Unit) -> list[Unit]:
        return [self.table[key] for key in islice(activation.targets(self.table, unit), _MOST_TARGETS)]

    def _strike(self, unit: Unit, *, ranged: bool) -> Decision | None:
        """Attack or shoot at its quarry, or else at the best mark, unless that would gain nothing."""
        rated = [(prospect(self.table, unit, each, ranged=ranged), each) for each in self._targets(unit)]
        quarry = unit.stance and unit.stance.target
        (gain, kills), target = max(rated, key=lambda pair: (pair[1].id == quarry, pair[0][0]))
        if gain <= 0 and target.id != quarry and _stance_of(unit) is not Tactic.ATTACK:
            return None
        if target.id == quarry:
            which = "its quarry"
        else:
            which = "already broken" if target.broken else "the best mark" if rated[1:] else "the only mark"
        verb, kind = ("shoot at", orders.Shoot) if ranged else ("attack", orders.Attack)
        why = f"{verb} {target.short_name}, {which} ({kills:.0%} to destroy it)"
        return Decision.by(unit, kind(unit=unit.id, target=target.id), why)

    def hasten_a_friend(self, scouts: Unit, held: set[str]) -> Decision | None:
        """Have scouts speed the best friend near them that is marching to the enemy."""
        table = self.table
        if not table.kind(scouts).hastens:
            return None
        marching = [
            friend
            for at in (scouts.at, *self.region.neighbours(scouts.at))
            for friend in table.line_up(at, scouts.side)
            if at not in held and friend.id != scouts.id and friend.range is None
            if figures.moves(table, friend) == activation.actions_left(table, friend) == 1
            and not friend.player
        ]
        if not marching or not held:
            return None
        friend = max(marching, key=lambda each: worth(table, each))
        order = orders.Hasten(unit=scouts.id, target=friend.id)
        why = f"hasten {friend.short_name} towards the enemy"
        return None if objection(table.battle, order) else Decision.by(scouts, order, why)

    def follow_stance(self, unit: Unit, stance: Directive[str]) -> Outcome:
        """Go to the place, or after the enemy, that its stance names."""
        if stance.at and stance.at != unit.at:
            return self._march(unit, {stance.at}, "to its place at {}") or STAY
        quarry = self.table.battle.units.get(stance.target or "")
        if quarry and quarry.on_field and quarry.side != unit.side:
            return self._hunt(unit, quarry) or STAY
        return None

    def play_for_objectives(self, unit: Unit) -> Outcome:
        """Make for an objective, or stay at one. Two units go to each place, and all hunt a named enemy."""
        table, foe = self.table, other_side(unit.side)
        for each in self.objectives(unit.side):
            ours, piece = each.side == unit.side, table.battle.units.get(each.unit or "")
            if each.kind is Aim.ESCAPE and ours:
                if each.at and each.unit in (None, unit.id):
                    return self._march(unit, {each.at}, "to get away by {}")
            elif piece and piece.on_field and piece.side == foe:
                return self._hunt(unit, piece)
            elif piece is unit and each.kind is not Aim.ESCAPE:
                return STAY
            elif each.at and unit.range is None:
                there = [friend.id for friend in table.line_up(each.at, unit.side) if not friend.broken]
                if unit.id in there[:2]:
                    return None if table.line_up(each.at, foe) else STAY
                if len(there) < 2 and unit.at != each.at:
                    return self._march(unit, {each.at}, "to the objective at {}")
        return None

    def keep_in_range(self, unit: Unit, tactic: Tactic | None, held: set[str]) -> Outcome:
        """Keep shooters where they have a mark, and out of melee."""
        if unit.range is None:
            return None
        return STAY if tactic in _STANDING else self._stand_off(unit, held) or STAY

    def engage_an_enemy(self, unit: Unit, tactic: Tactic | None, held: set[str]) -> Outcome:
        """Engage an enemy that is here, if it dares."""
        if unit.at not in held:
            return None
        daring = _DARES.get(tactic) or (-_DARING if self.outshoots(unit.side) else _DARING)
        return self._engage(unit, self._targets(unit), daring) or STAY

    def advance(self, unit: Unit, tactic: Tactic | None, held: set[str]) -> Outcome:
        """March towards the enemy, unless it has been told to stand, or does better to wait."""
        if tactic in _STANDING:
            return STAY
        if tactic is not Tactic.ATTACK and (unit.broken or self._is_better_waiting(unit, held)):
            return STAY
        return self._march(unit, held, "towards the enemy at {}")

    def _tactic_by_temper(self, side: str) -> Tactic | None:
        return Tactic.ATTACK if self.table.battle.sides[side].temper is Temper.RABBLE else None

    def plan_in_words(self, side: str) -> str:
        """Return what the side means to do, to follow "means to"."""
        if self.objectives(side):
            return "play for the objectives, two units to each place"
        if self._tactic_by_temper(side):
            return "rush at whoever is nearest"
        if self.outshoots(side):
            return "let the enemy come, as it outshoots them"
        return "advance, and gang up where it can"

    def outshoots(self, side: str) -> bool:
        """Whether more of the side's shooters have a mark than the enemy's: then time is on its side."""
        if side not in self._outshoots:
            self._outshoots[side] = self._firepower(side) > 1.5 * self._firepower(other_side(side))
        return self._outshoots[side]

    def _firepower(self, side: str) -> float:
        """Return the worth of the side's shooters that have an enemy in range."""
        table, held = self.table, self.table.held_by(other_side(side))
        bows = (u for u in table.units() if u.side == side and u.on_field and u.range is not None)
        firing = (u for u in bows if not u.engaged and self._has_in_range(u, held))
        return sum(worth(table, unit) for unit in firing)

    def _has_in_range(self, unit: Unit, places: set[str]) -> bool:
        return any(not activation.out_of_range(self.table, unit, at) for at in places)

    def _is_better_waiting(self, unit: Unit, held: set[str]) -> bool:
        """Whether it would march out to a losing fight while its side's shooters are doing the work."""
        table = self.table
        near = [at for at in self.region.neighbours(unit.at) if at in held]
        enemies = [enemy for at in near for enemy in table.line_up(at, other_side(unit.side))][:_MOST_TARGETS]
        if not enemies or not self.outshoots(unit.side):
            return False
        return all(self._match_up(evolve(unit, {"at": enemy.at}), enemy) <= _DARING for enemy in enemies)

    def objectives(self, side: str) -> list[Objective]:
        """Return the open objectives that the side knows of, the most valuable first."""
        known = (
            e for e in self.table.battle.plot.objectives if not e.met and (e.side == side or not e.secret)
        )
        return sorted(known, key=lambda each: -(each.points or 1000))

    def _hunt(self, unit: Unit, quarry: Unit) -> Decision | None:
        """Go after that enemy: get it in range, engage it, or march to it."""
        if unit.range is not None:
            return self._stand_off(unit, {quarry.at})
        if unit.at == quarry.at:
            return self._engage(unit, [quarry], _DARES[Tactic.ATTACK])
        return self._march(unit, {quarry.at}, "after its quarry at {}")

    def _engage(self, unit: Unit, targets: list[Unit], daring: float) -> Decision | None:
        """Engage the best of the targets, unless the fight is more against the unit than `daring`."""
        rated = [(self._match_up(unit, target), target) for target in targets]
        value, target = max(
            rated, key=lambda pair: (pair[0] + _DARING) * passes(check_to_engage(self.table, unit, pair[1]))
        )
        if value + daring <= 0:
            return None
        if target.broken:
            reason = "already broken"
        elif target.engaged:
            reason = "to gang up on it"
        else:
            reason = "the best match-up here" if target.range is None else "to stop the shooting"
        why = f"engage {target.short_name}, {reason}"
        return Decision.by(unit, orders.Engage(unit=unit.id, target=target.id), why)

    def _match_up(self, unit: Unit, target: Unit) -> float:
        """Return what the unit would gain in a turn of melee with the target, less what it would lose."""
        table = self.table
        ours = evolve(unit, {"engaged": (target.id,)})
        theirs = evolve(target, {"engaged": (*target.engaged, unit.id)})
        given = prospect(table, ours, theirs, ranged=False)[0] * figures.attacks(table, unit)
        if target.engaged:
            # It has someone to strike already.
            return given
        taken = prospect(table, theirs, ours, ranged=False)[0] * figures.attacks(table, target)
        return given - max(0, taken) + 0.15 * (target.range is not None)

    def _stand_off(self, unit: Unit, held: set[str]) -> Decision | None:
        """Keep an enemy in range, from a place that the enemy is not in."""
        table = self.table
        if not self._has_in_range(unit, held):
            return self._march(unit, held, "to get {} in range")
        here = table.line_up(unit.at, other_side(unit.side))
        threatened = any(not enemy.engaged and enemy.range is None for enemy in here)
        if not threatened or _stance_of(unit) is Tactic.ATTACK:
            return None
        clear = (at for at in activation.destinations(table, unit) if at not in held)
        if not (safe := [at for at in clear if self._has_in_range(evolve(unit, {"at": at}), held)]):
            return None
        to = max(safe, key=lambda at: passes(check_to_go(table, unit, at)) + 0.2 * self.region[at].cover)
        why = f"fall back to {self.region[to].name}, to shoot from a distance"
        return Decision.by(unit, orders.Move(unit=unit.id, to=to), why)

    def _march(self, unit: Unit, goals: set[str], purpose: str) -> Decision | None:
        """Make one move along the way to the goals that takes fewest turns, allowing for Move checks."""
        table, flying = self.table, self.table.kind(unit).flies

        def turns(one: str, other: str, _: Any) -> float | None:
            if other not in self.region.ways_out(one, flying=flying):
                return None
            chance = passes(check_to_go(table, evolve(unit, {"at": one}), other))
            return 1 / chance if chance else None

        if not goals or not activation.destinations(table, unit):
            return None
        # The search stops a little past the nearest goal by routes, so a big map costs no more than a small.
        nearest = min(self.region.distances(unit.at).get(goal, len(self.region.locations)) for goal in goals)
        for cutoff in (nearest + 2, None):
            costs, paths = nx.single_source_dijkstra(self.region.graph, unit.at, cutoff=cutoff, weight=turns)
            assert isinstance(costs, dict) and isinstance(paths, dict)
            if reached := [at for at in costs if at in goals and at != unit.at]:
                goal = min(reached, key=lambda at: costs[at] - 0.3 * self._need(unit, at))
                to = paths[goal][1]
                aim = purpose.format(self.region[goal].name)
                why = f"move {aim}" if to == goal else f"move {aim}, by {self.region[to].name}"
                return Decision.by(unit, orders.Move(unit=unit.id, to=to), why)
        return None

    def _need(self, unit: Unit, at: str) -> int:
        """Return how much one more unit would count there: most where it tips the numbers."""
        ours, theirs = (len(self.table.line_up(at, side)) for side in (unit.side, other_side(unit.side)))
        return 2 if 0 < ours <= theirs + 1 else 1 if theirs == 1 else 0
