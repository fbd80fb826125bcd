"""Holding a bridge, a ford or a gap in a wall, so that the enemy comes at it one at a time."""

from battlemap.rules.grid.model.geometry import SPAN, Square, squares_apart
from battlemap.tactics.grid import marching
from battlemap.tactics.grid.fighters import Fighter
from battlemap.tactics.grid.known_field import KnownField

# In steps: how much longer the way round must be for a narrow place to be worth holding.
_DETOUR = 12


def _land_and_gaps(known: KnownField) -> tuple[int, int]:
    """Return the squares that neither the ground nor a wall bars, and the narrow places among them."""
    terrain = known.terrain
    shut = known.covering(known.walls[0] + known.walls[1]) if known.battle.machines else 0
    return terrain.land & ~shut, terrain.narrows(terrain.barred | shut) if shut else terrain.natural_narrows


def post(known: KnownField) -> Square | None:
    """Return the near end of the narrow place on the enemy's way to its army, if it can be there first."""
    terrain, board = known.terrain, known.board
    walkers = [foe for _, foe in known.foes if not foe.unit.flying]
    land, gaps = _land_and_gaps(known)
    if not walkers or not gaps:
        return None
    source, at = board.bit(walkers[0].at), known.unit.at
    behind = board.bit(board.nearest(land & ~gaps, _home(known))) if land & ~gaps else 0
    way, direct = terrain.flood(source, land, 0, behind)
    way_round, longer = terrain.flood(source, land & ~gaps | source, 0, behind)
    if not way or (way_round and longer <= direct + _DETOUR):
        return None
    # The last narrow square on their shortest way is the first that it meets going back along it.
    theirs = terrain.within(source, land, direct - 1)
    mouth, _ = terrain.flood(behind, land, 0, gaps & theirs)
    if not mouth:
        return None
    to = board.nearest(mouth, walkers[0].at)
    if squares_apart(at, to) <= 1:
        return at
    mine = squares_apart(at, to) / max(1, known.me.steps)
    its = (squares_apart(walkers[0].at, to) - SPAN) / max(1, walkers[0].steps)
    return to if mine <= max(1, its) else None


def blocking_squares(known: KnownField, target: Fighter) -> int:
    """Return the squares, its own or in reach, that would bar that enemy's only good way to the unit."""
    terrain, board, at = known.terrain, known.board, known.unit.at
    land, gaps = _land_and_gaps(known)
    gaps &= board.around(at, known.me.steps)
    if not gaps or target.unit.flying:
        return 0
    here, source = known.here, board.bit(target.at)
    if gaps & here:
        # It holds already, if what is behind it can be got at only through this gap.
        behind = board.around(at, 2 * SPAN + 2) & land & ~gaps
        return here if _beyond(known, source, land & ~gaps, behind) else 0
    way, direct = terrain.flood(source, land, terrain.difficult, here)
    way_round, longer = terrain.flood(source, land & ~gaps, terrain.difficult, here)
    return gaps & marching.free_stops(known) if way and (not way_round or longer > direct + _DETOUR) else 0


def _beyond(known: KnownField, source: int, land: int, squares: int) -> bool:
    """Whether some of the squares are much farther from the source than the nearest of them."""
    board, first, front = known.board, None, source
    for steps in range(board.right + board.bottom):
        first = steps if first is None and front & squares else first
        if first is not None and steps > first + 4 * SPAN + _DETOUR:
            break
        front = board.spread(front) & land | front
    return bool(squares & ~front)


def _home(known: KnownField) -> Square:
    """Return where its rearmost friend stands or, if it is alone, the ground at its back."""
    threat, (x, y) = known.foes[0][1].at, known.unit.at
    friends = [each.at for each in known.friends if each.fighting]
    far = max(1, squares_apart(threat, (x, y)))
    back = known.board.clamp((x + (x - threat[0]) * 2 * SPAN // far, y + (y - threat[1]) * 2 * SPAN // far))
    return max([back, *friends], key=lambda at: squares_apart(at, threat))
