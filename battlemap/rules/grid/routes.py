"""Planning a move: its path and cost, or the reason why there is none."""

from collections.abc import Sequence
from dataclasses import dataclass

from battlemap.rules.core.errors import Refusal
from battlemap.rules.grid import figures
from battlemap.rules.grid.field import Going
from battlemap.rules.grid.geometry import SPAN, SQUARE_FEET, Square, feet, spot, straight_line, touching
from battlemap.rules.grid.reach import Reach
from battlemap.rules.grid.state import Unit
from battlemap.rules.grid.table import GridTable

# How far past its movement a unit's search goes, to say what a refused move would have cost.
_LOOK_FURTHER = 1600


@dataclass(frozen=True, slots=True)
class Route:
    """`objection` is why the rules refuse it; the path is then what "Do it anyway" would take."""

    path: tuple[Square, ...]
    cost: int
    objection: str | None = None


def obstacle(table: GridTable, unit: Unit, at: Square) -> str | None:
    """Why the unit cannot stand at this square of the map."""
    for other in table.near(at, SPAN - 1):
        if other.id != unit.id:
            return f"{unit.name} would overlap {other.name}"
    if table.battle.field.bars(at):
        return f"{unit.name} would stand on impassable ground"
    return None


def require_on_map(table: GridTable, unit: Unit, at: Square) -> None:
    if not table.battle.field.holds(at):
        raise Refusal(f"{unit.name} would be off the map at {spot(at)}", final=True)


def plan(table: GridTable, unit: Unit, to: Square, via: Sequence[Square] = ()) -> Route:
    for square in (*via, to):
        require_on_map(table, unit, square)
    left = figures.movement_left(table, unit)
    path: tuple[Square, ...] = ()
    objection = obstacle(table, unit, to)
    for end in (*via, to):
        start = path[-1] if path else unit.at
        if end == start:
            continue
        if path and _ends_move(table, unit, (unit.at, *path)[-2], start):
            objection = objection or f"The move ends at the waypoint {spot(start)}"
        spare = max(0, left - cost_of(table, unit, path))
        leg = Reach(table, unit, spare, start).path(end) or Reach(
            table, unit, spare + _LOOK_FURTHER, start
        ).path(end)
        if leg is None:
            objection = objection or f"{unit.name}: no way to {spot(end)} within {feet(left)}"
        path += leg or straight_line(start, end)
    if not path:
        raise Refusal(f"{unit.name}: already there", final=True)
    cost = cost_of(table, unit, path)
    if cost > left:
        objection = objection or f"That move takes {feet(cost)}, with {feet(left)} left"
    return Route(path, cost, objection)


def cost_of(table: GridTable, unit: Unit, path: Sequence[Square]) -> int:
    field = table.battle.field
    slow = 0 if unit.card.flying else sum(field[square].kind is Going.DIFFICULT for square in path)
    return (len(path) + slow) * SQUARE_FEET


def newly_met(table: GridTable, unit: Unit, before: Square, after: Square) -> list[Unit]:
    """The enemies that a step brings into melee range."""
    return [enemy for enemy in table.opponents(unit, after) if not touching(enemy.at, before)]


def last_step(unit: Unit, path: Sequence[Square]) -> tuple[Square, Square]:
    """For a flying unit only where it stops counts, so its whole flight is one step."""
    return (unit.at if unit.card.flying or len(path) == 1 else path[-2]), path[-1]


def _ends_move(table: GridTable, unit: Unit, before: Square, after: Square) -> bool:
    if unit.card.flying:
        return False
    return bool(newly_met(table, unit, before, after)) or (unit.routing and table.battle.field.at_edge(after))
