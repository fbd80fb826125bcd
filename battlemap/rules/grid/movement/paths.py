"""Planning a move: its path and cost, or the reason why there is none."""

from collections.abc import Sequence
from dataclasses import dataclass

from battlemap.rules.core.errors import Refusal
from battlemap.rules.grid.conditions.perils import perils_to
from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.derived.zones import difficult_squares
from battlemap.rules.grid.model.bitboard import Board
from battlemap.rules.grid.model.geometry import (
    SPAN,
    SQUARE_FEET,
    Square,
    box_around,
    feet,
    overlapping,
    shared_squares,
    spot,
    straight_line,
)
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.movement.reach import Reach, reach_with
from battlemap.rules.grid.movement.routing import must_flee_far, too_near
from battlemap.rules.grid.movement.walls import is_walled_in, may_enter

# How far past its movement a unit's search goes, to say what a refused move would have cost.
_LOOK_FURTHER = 1600


@dataclass(frozen=True, slots=True)
class PlannedPath:
    """A move's path and cost. With an `objection`, it is the path that "Do it anyway" would take."""

    path: tuple[Square, ...]
    cost: int
    objection: str | None = None
    # The unseen enemies that cut it short.
    surprises: tuple[str, ...] = ()


def obstacle(table: GridTable, unit: Unit, at: Square, *, moving: bool = False) -> str | None:
    """Say why the unit cannot stand here, or return None. A `moving` unit minds only what it can see."""
    through = table.turn_of(unit.id).through
    for other in table.near(at, SPAN - 1):
        if other.id not in (unit.id, through) and not (moving and table.unseen(other, unit)):
            return f"{unit.name} would overlap {other.name}"
    if table.battle.field.bars(at):
        return f"{unit.name} would stand on impassable ground"
    reasons = (wall_in_the_way(table, unit, at, wall, moving=moving) for wall in table.walls_under(at))
    return next(filter(None, reasons), None)


def wall_in_the_way(
    table: GridTable, unit: Unit, at: Square, wall: Machine, *, moving: bool = False
) -> str | None:
    """Say why the unit cannot stand here on this section of wall, or return None if it can."""
    if table.hostile(unit, wall) and not (moving and may_enter(table, unit, wall)):
        return f"{unit.name} would stand on {wall.name}, which is the enemy's"
    if shared_squares(box_around(at), wall.front):
        return f"{unit.name} would stand astride {wall.name}"
    return None


def require_on_map(table: GridTable, unit: Unit, at: Square) -> None:
    if not table.battle.field.holds(at):
        raise Refusal(f"{unit.name} would be off the map at {spot(at)}", final=True)


def plan(table: GridTable, unit: Unit, to: Square, via: Sequence[Square] = ()) -> PlannedPath:
    """Find the cheapest path through the waypoints, with the first reason why the rules would refuse it."""
    for square in (*via, to):
        require_on_map(table, unit, square)
    left = figures.movement_left(table, unit)
    path: tuple[Square, ...] = ()
    objection = obstacle(table, unit, to, moving=True)
    if unit.routing and too_near(table, unit, Board(*to, *to)):
        objection = objection or f"{unit.name} is routing, and will go no nearer to the enemy"
    for end in (*via, to):
        start = path[-1] if path else unit.at
        if end == start:
            continue
        if path and _ends_move(table, unit, (unit.at, *path)[-2], start):
            objection = objection or f"The move ends at the waypoint {spot(start)}"
        spare = max(0, left - cost_of(table, unit, path))
        reach = Reach(table, unit, spare, start) if path else reach_with(table, unit, spare)
        leg = reach.path(end) or Reach(table, unit, spare + _LOOK_FURTHER, start).path(end)
        if leg and table.conditions:
            leg = _round_areas(table, reach, leg)
        if leg is None:
            objection = objection or _no_way(table, unit, start, end, left)
        path += leg or straight_line(start, end)
    if not path:
        raise Refusal(f"{unit.name}: already there", final=True)
    cost = cost_of(table, unit, path)
    if cost > left:
        objection = objection or f"That move takes {feet(cost)}, with {feet(left)} left"
    if must_flee_far(table, unit) and not reach_with(table, unit, left).can_stop(to):
        objection = objection or f"{unit.name} is routing, and must flee as far as it can (house rule)"
    path, surprises = _cut_short(table, unit, path)
    return PlannedPath(path, cost_of(table, unit, path) if surprises else cost, objection, surprises)


def _round_areas(table: GridTable, reach: Reach, leg: tuple[Square, ...]) -> tuple[Square, ...]:
    """Return a way that keeps out of harmful spells, if the leg does not and that one costs no more."""
    unit, board, end, avoid = reach.unit, reach.board, leg[-1], 0
    for each, squares in perils_to(table, unit, board).items():
        avoid |= squares if each.area and not squares & (board.bit(reach.start) | board.bit(end)) else 0
    if not avoid or not any(board.bit(at) & avoid for at in leg) or not (cost := reach.cost(end)):
        return leg
    return Reach(table, unit, cost, reach.start, board=board, avoid=avoid).path(end) or leg


def _no_way(table: GridTable, unit: Unit, start: Square, end: Square, left: float) -> str:
    for square in straight_line(start, end) if is_walled_in(table, unit) else ():
        for wall in table.walls_under(square):
            if may_enter(table, unit, wall) and shared_squares(box_around(square), wall.front):
                return f"{wall.name} is solid: {unit.name} can get on and off it from behind only"
    return f"{unit.name}: no way to {spot(end)} within {feet(left)}"


def _cut_short(
    table: GridTable, unit: Unit, path: tuple[Square, ...]
) -> tuple[tuple[Square, ...], tuple[str, ...]]:
    """End the path at, or just before, the first unseen enemies that it meets. Return it and their ids."""
    lurkers = [
        other
        for other in map(table.__getitem__, table.battle.lurking)
        if other.on_field and table.unseen(other, unit)
    ]
    for index in range(len(path) - 1 if unit.flying else 0, len(path)) if lurkers else ():
        at = path[index]
        if met := [
            other.id for other in lurkers if _in_the_way(table, other, at) or table.in_melee(unit, other, at)
        ]:
            path = path[: index + 1]
            while path and (
                obstacle(table, unit, path[-1], moving=True)
                or any(_in_the_way(table, other, path[-1]) for other in lurkers)
            ):
                path = path[:-1]
            return path, tuple(met)
    return path, ()


def _in_the_way(table: GridTable, lurker: Unit, at: Square) -> bool:
    """Return whether a unit at `at` would overlap the unseen unit, or share its section of wall."""
    walls = table.walls_under(lurker.at)
    return overlapping(at, lurker.at) or any(shared_squares(box_around(at), wall.box) for wall in walls)


def cost_of(table: GridTable, unit: Unit, path: Sequence[Square]) -> int:
    if unit.flying or not path:
        return len(path) * SQUARE_FEET
    rows, slowed = table.battle.field.difficult_rows, set(difficult_squares(table))
    if table.battle.wall_blocks:
        slowed.update(square for square in path if _is_rubble(table, square))
    return (len(path) + sum([rows[y] >> x & 1 or (x, y) in slowed for x, y in path])) * SQUARE_FEET


def _is_rubble(table: GridTable, square: Square) -> bool:
    walls = table.walls_near(square, 0)
    return any(not wall.on_field and shared_squares(wall.box, (*square, *square)) for wall in walls)


def newly_met(table: GridTable, unit: Unit, before: Square, after: Square) -> list[Unit]:
    """Return the enemies that a step brings into melee range."""
    return [enemy for enemy in table.opponents(unit, after) if not table.in_melee(unit, enemy, before)]


def last_step(unit: Unit, path: Sequence[Square]) -> tuple[Square, Square]:
    """Return the start and the end of the path's last step. A whole flight counts as one step."""
    return (unit.at if unit.flying or len(path) < 2 else path[-2]), (path[-1] if path else unit.at)


def _ends_move(table: GridTable, unit: Unit, before: Square, after: Square) -> bool:
    if unit.flying:
        return False
    met = [enemy for enemy in newly_met(table, unit, before, after) if not table.unseen(enemy, unit)]
    return bool(met) or (unit.routing and table.battle.field.at_edge(after))
