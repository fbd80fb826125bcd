"""Holding a bridge, a ford or a gap in a wall, so that the enemy comes at it one at a time."""

from battlemap.rules.grid.model.geometry import SPAN, Square, squares_apart
from battlemap.tactics.grid.known_field import KnownField

# In steps: how much longer the way round must be for a narrow place to be worth holding.
_DETOUR = 12


def post(known: KnownField, home: Square) -> Square | None:
    """The near end of the narrow place on the enemy's way to `home`, if it can be there first."""
    terrain, board = known.terrain, known.board
    walkers = [foe for _, foe in known.foes if not foe.unit.flying]
    shut = known.covering(known.walls[0] + known.walls[1]) if known.battle.machines else 0
    gaps = terrain.narrows(terrain.barred | shut) if shut else terrain.natural_narrows
    if not walkers or not gaps:
        return None
    land, source, at = terrain.land & ~shut, board.bit(walkers[0].at), known.unit.at
    behind = board.bit(board.nearest(land & ~gaps, home)) if land & ~gaps else 0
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
    mine, its = (
        squares_apart(at, to) / max(1, known.me.steps),
        (squares_apart(walkers[0].at, to) - SPAN) / max(1, walkers[0].steps),
    )
    return to if mine <= max(1, its) else None


def home_of(known: KnownField) -> Square:
    """Where its rearmost friend stands or, if it is alone, the ground at its back."""
    threat, (x, y) = known.foes[0][1].at, known.unit.at
    friends = [each.at for each in known.army if each.fighting and each is not known.me]
    far = max(1, squares_apart(threat, (x, y)))
    back = known.board.clamp((x + (x - threat[0]) * 2 * SPAN // far, y + (y - threat[1]) * 2 * SPAN // far))
    return max([back, *friends], key=lambda at: squares_apart(at, threat))
