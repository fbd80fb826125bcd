"""The field as the active unit knows it. Nothing else in the autopilot looks at enemy units."""

from bisect import bisect_right
from copy import copy
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Any

from battlemap.rules.core.schema import Order
from battlemap.rules.grid import orders
from battlemap.rules.grid.combat.targets import clash_of, out_of_sight
from battlemap.rules.grid.conditions.perils import perils_to
from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.geometry import (
    HALF,
    SPAN,
    SQUARE_FEET,
    Facing,
    Square,
    ahead_of,
    squares_apart,
)
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.movement.moving import held_fast
from battlemap.rules.grid.movement.paths import plan
from battlemap.rules.grid.movement.reach import Reach, reach_with
from battlemap.rules.grid.movement.walls import Ramparts
from battlemap.tactics.grid.approaches import Approach, approach_of
from battlemap.tactics.grid.estimates import Estimator
from battlemap.tactics.grid.fighters import Fighter
from battlemap.tactics.grid.terrain_map import TerrainMap, union
from battlemap.tactics.pilot import Decision

# However many there are, a unit minds only so many of the nearest enemies.
_MOST_MINDED = 16
_MOST_WAYPOINTS = 50
_APART = itemgetter(0)


@lru_cache(maxsize=8192)
def _order(kind: type[Order], **keys: Any) -> Order:
    return kind(**keys)


def within(ranked: list[tuple[int, Fighter]], squares: float) -> list[Fighter]:
    """Return those of a unit's `enemies` or `foes` that are within so many squares, the nearest first."""
    return [each for _, each in ranked[: bisect_right(ranked, squares, key=_APART)]]


def outlasts_a_turn(table: GridTable, ground: Condition) -> bool:
    """Return whether it is an area that will strike whoever is still in it as their next turn starts."""
    return ground.kind == "lasting" and (ground.until is None or ground.until > table.turn.round + 1)


class KnownField:
    """The active unit, the enemies that it can see and the ground that it can reach, for one decision."""

    def __init__(self, battle: GridBattle, terrain: TerrainMap, estimator: Estimator, active: str) -> None:
        self.battle, self.turn, self.terrain, self.board = battle, battle.turn, terrain, terrain.board
        roster = estimator.roster
        roster.follow(battle)
        self.table = table = roster.table
        self.me, self.estimator, self.estimate = roster.fighters[active], estimator, estimator.attack
        unit = self.unit = self.me.unit
        # Its own square, as a set of squares.
        self.here = self.board.bit(unit.at)
        (x, y), (self.army, self._seen) = unit.at, roster.ranks(unit.side)
        if battle.lurking:
            self._seen = [enemy for enemy in self._seen if not table.unseen(enemy.unit, unit)]
        # Nearest first, each with the squares between their centres. `foes` are those still fighting.
        self.enemies: list[tuple[int, Fighter]] = []
        self.touching: list[Fighter] = []
        for enemy in self._seen:
            across, down = enemy.at
            across, down = across - x if across > x else x - across, down - y if down > y else y - down
            self.enemies.append((apart := across if across > down else down, enemy))
            if apart <= SPAN and table.in_melee(unit, enemy.unit):
                self.touching.append(enemy)
        self.enemies.sort(key=_APART)
        self.foes = [pair for pair in self.enemies if pair[1].fighting]
        self.pressing = [enemy for enemy in self.touching if enemy.fighting] if self.touching else []
        self.feet = figures.movement_left(table, unit)
        # The harmful ground that it knows of; the squares that it goes round; and those not to stay on.
        self.perils = perils_to(table, unit, self.board) if battle.conditions else {}
        self.hazards = self.no_stopping = 0
        for each, squares in self.perils.items():
            self.hazards |= 0 if squares & self.here else squares
            self.no_stopping |= squares if outlasts_a_turn(table, each) else 0
        # Kept by hand, as `cached_property` here costs a play-out about 1% of its time.
        self._reach: Reach | None = None
        self._mobile: bool | None = None

    def feet_after_turning(self, facing: Facing) -> float:
        """Return the movement that it would have left after turning that way, which may be negative."""
        return self.feet - self.unit.facing.turns_to(facing) * figures.turning_cost(self.table, self.unit)

    def approach_to(self, target: Fighter, *, firing: bool = False) -> Approach:
        """Return how the rules would judge its attack on that enemy, from where it stands."""
        clash = clash_of(self.table, self.unit, target.unit, firing=firing)
        return approach_of(clash, in_melee=target in self.touching)

    def all_foes(self) -> list[Fighter]:
        """Return every enemy that it can see and that is still fighting, in the order listed."""
        return [each for each in self._seen if each.fighting]

    @property
    def friends(self) -> list[Fighter]:
        return [each for each in self.army if each is not self.me]

    def order(self, kind: type[Order], why: str, **keys: Any) -> Decision:
        """Return the decision that this unit gives an order of that kind."""
        unit = self.unit
        return Decision(_order(kind, unit=unit.id, **keys), why and f"{unit.short_name}: {why}", unit.id)

    @property
    def mobile(self) -> bool:
        """Whether it has the movement to leave its square, and nothing holds it."""
        if self._mobile is None:
            self._mobile = self.feet >= SQUARE_FEET and not held_fast(self.table, self.unit)
        return self._mobile

    @property
    def reach(self) -> Reach:
        """Where it could go with the movement that it has left, were nothing holding it."""
        if self._reach is None:
            shunned = self.hazards | self.no_stopping
            shunned = shunned and shunned & self.board.around(self.unit.at, int(self.feet // SQUARE_FEET))
            if shunned or not self.battle.field.small:
                reach = Reach(self.table, self.unit, self.feet, board=self.board, avoid=self.hazards)
                # One that cannot get clear in a move may still make its way.
                reach.stops = reach.stops & ~shunned or reach.stops
                self._reach = reach
            else:
                self._reach = reach_with(self.table, self.unit, self.feet)
        return self._reach

    def heedless(self) -> "KnownField":
        """Return the field as it would be to a unit that minded no harmful ground."""
        rash = copy(self)
        rash.perils, rash.hazards, rash.no_stopping, rash._reach = {}, 0, 0, None
        return rash

    def _via(self, to: Square) -> tuple[Square, ...]:
        """Return waypoints round any hazard that the shortest way would run into."""
        if not self.hazards or self.unit.flying or to == self.unit.at:
            return ()
        if not any(self.board.bit(at) & self.hazards for at in plan(self.table, self.unit, to).path):
            return ()
        around = self.reach.path(to) or ()
        return around[:-1] if len(around) <= _MOST_WAYPOINTS else ()

    def travel(self, kind: type[Order], to: Square, why: str, **keys: Any) -> Decision:
        """Return a move or a charge to that square, by a way that avoids hazards."""
        if via := self._via(to):
            keys["via"] = via
        return self.order(kind, why, to=to, **keys)

    def move(self, to: Square, why: str) -> Decision:
        return self.travel(orders.Move, to, why)

    def move_into(self, squares: int, why: str, near: Square | None = None) -> Decision:
        """Move to whichever of the squares is nearest to the unit or, if it is given, to `near`."""
        return self.move(self.board.nearest(squares, near or self.unit.at), why)

    def zone(self, enemy: Fighter) -> int:
        """Return the squares on which the unit would be in melee with that enemy."""
        zone = self.board.around(enemy.at, SPAN)
        return zone & ~self.ramparts.sheltered_from(enemy.unit) if self.battle.machines else zone

    def behind_walls(self, enemy: Fighter) -> int:
        """Return the enemy's square or, if it is on a wall, the ground at its back."""
        walls = self.table.walls_under(enemy.at)
        beyond = union(self.board.beyond(wall.at, wall.facing) for wall in walls)
        return self.board.around(enemy.at, SPAN if walls else 0) & ~beyond

    def is_inside(self, fighter: Fighter | Machine) -> bool:
        """Whether that piece is on or behind the nearest of this side's walls."""
        walls = [(squares_apart(wall.at, fighter.at), wall) for wall in self.walls[0]]
        if not walls:
            return False
        near = min(walls, key=_APART)[0] + HALF
        return all(ahead_of(wall.at, wall.facing, fighter.at) < 0 for apart, wall in walls if apart <= near)

    def zones(self) -> int:
        """Return the squares within its move on which it would be in melee with any enemy."""
        found, farthest = 0, self.feet // SQUARE_FEET + SPAN
        for apart, enemy in self.enemies:
            if apart > farthest:
                break
            found |= self.zone(enemy)
        return found

    def danger(self) -> int:
        """Return the squares on which an enemy could charge it next turn, were the ground open."""
        around, foes = self.board.around, self.foes[:_MOST_MINDED]
        return union([around(foe.at, foe.steps + SPAN) for _, foe in foes if not foe.shoots])

    @cached_property
    def ramparts(self) -> Ramparts:
        field = self.battle.field
        return Ramparts(self.table, self.unit, self.board, self.unit.at, max(field.width, field.height))

    @cached_property
    def machines(self) -> list[Machine]:
        """The machines and walls that are whole, and that it knows of."""
        table, whole = self.table, (each for each in self.battle.machines.values() if each.on_field)
        return [
            table.machine(each.id) if each.guard else each
            for each in whole
            if not each.guard or not out_of_sight(table, self.unit, each)
        ]

    @cached_property
    def walls(self) -> tuple[list[Machine], list[Machine]]:
        """The standing sections of wall: its own side's, and the enemy's."""
        ours: list[Machine] = []
        theirs: list[Machine] = []
        for machine in self.battle.machines.values():
            if machine.blocks:
                (theirs if self.table.hostile(self.unit, machine) else ours).append(machine)
        return ours, theirs

    def covering(self, walls: list[Machine]) -> int:
        """Return the squares on which the unit would overlap any of those walls."""
        return union(self.board.covering(wall.box) for wall in walls)

    def way_to(self, goal: int, stops: int, closed: int | None = None) -> tuple[int, int]:
        """Return those of `stops` and its own square that are fewest steps from the goal, and the steps."""
        terrain, until = self.terrain, stops | self.here
        if self.unit.flying:
            return terrain.flood(goal, self.board.all, 0, until)
        land, slow = terrain.land, terrain.difficult
        if self.battle.machines:
            land = land & ~(self.ramparts.closed if closed is None else closed) | until
            slow |= self.ramparts.rubble
        # With no way round harmful ground, it goes up to the edge.
        if stops and self.hazards and (way := terrain.flood(goal, land & ~self.hazards, slow, until))[0]:
            return way
        return terrain.flood(goal, land, slow, until)
