"""Keeping away from slower enemies, by circling them rather than backing into a corner."""

from itertools import product

from battlemap.rules.grid.model.geometry import SPAN, Square, squares_apart
from battlemap.tactics.grid import attack_options, marching
from battlemap.tactics.grid.known_field import KnownField
from battlemap.tactics.pilot import Decision

_MOST_CHASERS, _SAMPLES = 8, 9


def _closer(at: Square, to: Square, steps: int) -> Square:
    """Return where a chaser gets to in a turn."""
    apart = squares_apart(at, to)
    share = min(steps, max(0, apart - SPAN - 1)) / max(1, apart)
    return round(at[0] + (to[0] - at[0]) * share), round(at[1] + (to[1] - at[1]) * share)


def evade(known: KnownField) -> Decision | None:
    """Move out of reach of a charge, to the place that leaves it most such places next turn."""
    board, me, (x, y) = known.board, known.me, known.unit.at
    chasers = [foe for _, foe in known.foes if not foe.shoots][:_MOST_CHASERS]
    if not chasers or not known.mobile:
        return None
    land = known.terrain.land & known.battle.field.inland(board)
    if not (safe := (marching.free_stops(known) | known.here) & land & ~known.danger()):
        return marching.keep_away(known)
    within = attack_options.firing_range(known)

    def prospects(at: Square) -> float:
        coming = [(_closer(foe.at, at, foe.steps), foe.steps) for foe in chasers]
        room = board.around(at, me.steps) & land
        for there, steps in coming:
            room &= ~board.around(there, steps + SPAN)
        # A shooter wants a mark next turn too.
        far = within and min(squares_apart(there, at) for there, _ in coming) > within
        return room.bit_count() * (0.3 if far else 1) + (at == (x, y))

    spread = [round(me.steps * (2 * n / (_SAMPLES - 1) - 1)) for n in range(_SAMPLES)]
    places = dict.fromkeys(
        board.nearest(safe, board.clamp((x + east, y + south))) for east, south in product(spread, spread)
    )
    to = max(places, key=prospects)
    return None if to == (x, y) else known.move(to, "circle away, out of reach of a charge")
