"""Squares that the app proposes: where a routing unit flees to, and where a charge arrives."""

from functools import partial
from itertools import repeat
from math import dist

from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.model.geometry import (
    HALF,
    SPAN,
    Facing,
    Square,
    facing_towards,
)
from battlemap.rules.grid.model.table import GridTable, Piece, box_of
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.movement.moving import held_fast
from battlemap.rules.grid.movement.reach import Reach, reach_with
from battlemap.rules.grid.movement.routing import farthest, pursuers


def reach_of(table: GridTable, unit: Unit) -> Reach:
    """Find where the unit can still go this turn."""
    return reach_with(table, unit, 0 if held_fast(table, unit) else figures.movement_left(table, unit))


def flight_owed(table: GridTable, unit: Unit) -> Square | None:
    """Return where the active unit flees to, if it is routing and has yet to move this turn."""
    return flight(table, unit) if unit.routing and table.turn.began_at == unit.at else None


def flight(table: GridTable, unit: Unit) -> Square | None:
    """Return the square in reach that is farthest from the nearest enemy, or None if all are nearer."""
    reach = reach_of(table, unit)
    enemies = pursuers(table, unit)
    if not enemies or not reach.stops:
        return None
    field = table.battle.field
    if safest := farthest(unit, enemies, reach.board, reach.stops):
        closest = sorted(enemies, key=partial(dist, unit.at))[:8]
        return max(
            reach.board.squares(safest & ~field.inland(reach.board) or safest),
            key=lambda square: sum(map(dist, closest, repeat(square))),
        )
    along = [square for square in reach.squares() if field.at_edge(square)] if field.at_edge(unit.at) else []
    return min(along, key=partial(dist, unit.at), default=None)


def contact_squares(target: Piece, side: Facing) -> list[Square]:
    """List where a unit can stand to touch that side of the target, the most central first."""
    (x, y), (east, south) = target.at, side.step
    _, _, right, bottom = box_of(target)
    across, down = right - x + HALF + 1, bottom - y + HALF + 1
    # The corners belong to two sides, and are a last resort for either.
    slides = sorted(range(-down, down + 1) if east else range(-across, across + 1), key=abs)
    return [(x + east * across - south * slide, y + south * down + east * slide) for slide in slides]


def _arrives(reach: Reach, target: Piece, square: Square) -> bool:
    there = reach.can_stop(square) or square == reach.start
    return there and (not isinstance(target, Unit) or reach.table.in_melee(reach.unit, target, square))


def charge_square(reach: Reach, target: Piece, point: tuple[float, float]) -> Square | None:
    """Return the most central square in reach on the side of the target that `point` is nearest to."""
    squares = contact_squares(target, facing_towards(target.at, point))
    return next((square for square in squares if _arrives(reach, target, square)), None)


def nearest_charge(reach: Reach, target: Piece) -> Square | None:
    """Return a square in reach from which to charge the target, trying its nearest side first."""
    if not reach.stops & reach.board.around(target.at, SPAN):
        return None
    rows = [contact_squares(target, side) for side in Facing]
    rows.sort(key=lambda row: dist(row[0], reach.start))
    corners_last = [at for row in rows for at in row[:-2]] + [at for row in rows for at in row[-2:]]
    return next((at for at in corners_last if at != reach.start and _arrives(reach, target, at)), None)
