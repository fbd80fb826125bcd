"""Squares that the app proposes: where a routing unit flees to, and where a charge arrives."""

from math import dist

from battlemap.rules.grid import figures
from battlemap.rules.grid.geometry import SPAN, Facing, Square, facing_towards, squares_apart
from battlemap.rules.grid.movement import held_fast
from battlemap.rules.grid.reach import Reach
from battlemap.rules.grid.state import Unit
from battlemap.rules.grid.table import GridTable


def reach_of(table: GridTable, unit: Unit) -> Reach:
    """Where the unit can still go this turn."""
    return Reach(table, unit, 0 if held_fast(table, unit) else figures.movement_left(table, unit))


def flight(table: GridTable, unit: Unit) -> Square | None:
    """The square farthest from the nearest enemy; None if every move takes it nearer."""
    reach = reach_of(table, unit)
    enemies = [other.at for other in table.units() if other.on_field and table.hostile(unit, other)]
    if not enemies or not reach.stops:
        return None
    # Widen a ring round every enemy until it would leave no square, halving the range each time.
    field, safest = table.battle.field, reach.stops
    near, far = 0, max(field.width, field.height)
    while near < far:
        middle = (near + far + 1) // 2
        outside = reach.stops
        for enemy in enemies:
            outside &= ~reach.board.around(enemy, middle - 1)
        near, far, safest = (middle, far, outside) if outside else (near, middle - 1, safest)
    closest = sorted(enemies, key=lambda enemy: dist(enemy, unit.at))[:8]
    best = max(
        reach.board.squares(safest),
        key=lambda square: (field.at_edge(square), sum(dist(square, enemy) for enemy in closest)),
    )
    here = min(squares_apart(unit.at, enemy) for enemy in enemies)
    if near < here and field.at_edge(unit.at):
        along = [square for square in reach.squares() if field.at_edge(square)]
        return min(along, key=lambda square: dist(square, unit.at), default=None)
    return best if near >= here else None


def contact_squares(target: Unit, side: Facing) -> list[Square]:
    """Where a unit stands to touch that side of the target, squarest first."""
    (x, y), (east, south) = target.at, side.step
    # The corners belong to two sides, and are a last resort for either.
    slides = sorted(range(-SPAN, SPAN + 1), key=abs)
    return [(x + east * SPAN - south * slide, y + south * SPAN + east * slide) for slide in slides]


def charge_square(reach: Reach, target: Unit, point: tuple[float, float]) -> Square | None:
    """The squarest place in reach on the side of the target that `point` is nearest to."""
    squares = contact_squares(target, facing_towards(target.at, point))
    return next((square for square in squares if reach.can_stop(square) or square == reach.start), None)


def nearest_charge(reach: Reach, target: Unit) -> Square | None:
    """The place to charge the target from when the GM names no side: the one that faces the charger."""
    if not reach.stops & reach.board.around(target.at, SPAN):
        return None
    sides = sorted(Facing, key=lambda side: dist(contact_squares(target, side)[0], reach.start))
    squares = (square for side in sides for square in contact_squares(target, side)[:-2])
    corners = (square for side in sides for square in contact_squares(target, side)[-2:])
    return next((square for square in (*squares, *corners) if reach.can_stop(square)), None)
