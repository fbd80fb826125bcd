"""Where a unit goes when it has nobody to strike, and which way it faces."""

from battlemap.rules.core.sides import Temper
from battlemap.rules.grid import orders
from battlemap.rules.grid.combat.targets import has_flanks, height_of
from battlemap.rules.grid.model.geometry import SPAN, SQUARE_FEET, Arc, Facing, Square, arc_of, squares_apart
from battlemap.tactics.grid import attack_options
from battlemap.tactics.grid.approaches import Approach
from battlemap.tactics.grid.fighters import Fighter
from battlemap.tactics.grid.goals import Goals
from battlemap.tactics.grid.known_field import KnownField
from battlemap.tactics.grid.terrain_map import union
from battlemap.tactics.pilot import Decision

_MOST_SOUGHT = 3
# In squares.
_LONG_MARCH = 100
# Where to look for a hidden enemy, in sixths of the map, and the rounds to spend on each.
_SEARCH, _ROUNDS_EACH = ((3, 3), (1, 1), (3, 1), (5, 1), (5, 3), (5, 5), (3, 5), (1, 5), (1, 3)), 3


def targets_to_seek(known: KnownField, goals: Goals) -> list[Fighter]:
    """Return the enemies to make for, the best first: its quarry, or near ones that it is a match for."""
    sought = [foe for _, foe in known.foes if foe.id in goals.quarry] if goals.quarry else []
    me, estimate = known.me, known.estimate
    if sought or me.shoots or len(known.foes) < 2 or goals.temper is Temper.RABBLE:
        return sought or [foe for _, foe in known.foes[:_MOST_SOUGHT]]

    def cost(pair: tuple[int, Fighter]) -> float:
        apart, foe = pair
        given, taken = estimate(me, foe, Approach.FRONT).gain, estimate(foe, me, Approach.FRONT).gain
        return 3 * apart / max(1, me.steps) - given + taken

    return [foe for _, foe in sorted(known.foes[:_MOST_SOUGHT], key=cost)]


def free_stops(known: KnownField) -> int:
    """Return the squares that the unit can move to without meeting an enemy."""
    return known.reach.stops & ~known.zones()


def _waypoint(known: KnownField, goal: int, point: Square) -> int:
    """Return a nearer goal for a long march over open land, as searching all the way is slow; or 0."""
    (x, y), board, ahead = known.unit.at, known.board, 2 * known.me.steps
    apart = squares_apart(known.unit.at, point)
    if apart <= max(_LONG_MARCH, ahead) or goal & board.around(known.unit.at, ahead):
        return 0
    between = board.box(min(x, point[0]), min(y, point[1]), max(x, point[0]), max(y, point[1]))
    if between & (known.terrain.barred | known.hazards) or (
        known.battle.machines and between & known.ramparts.closed
    ):
        return 0
    return board.bit((x + (point[0] - x) * ahead // apart, y + (point[1] - y) * ahead // apart))


def head_for(known: KnownField, goal: int, point: Square, why: str, stops: int) -> Decision | None:
    """Move to whichever of `stops` is farthest along the best way to the goal, if any gains ground."""
    best, steps = known.way_to(_waypoint(known, goal, point) or goal, stops)
    if not best or best & known.here:
        return None
    to = known.board.nearest(best, point)
    if steps > SPAN and squares_apart(to, point) >= squares_apart(known.unit.at, point):
        why += ", by the way round"
    return known.move(to, why)


def advance(known: KnownField, goals: Goals, targets: list[Fighter]) -> Decision | None:
    """Move towards the first of the targets that it has a way to or, failing those, towards any enemy."""
    board, within, stops = known.board, attack_options.firing_range(known), free_stops(known)
    if goals.pace:
        stops &= board.around(known.unit.at, goals.pace)
    careful = goals.avoids_charges or (known.me.rides and goals.temper is not Temper.RABBLE)
    safe = stops & ~known.danger() if careful else 0
    for target in targets:
        name, goal = target.unit.short_name, board.around(target.at, max(within, SPAN + 1))
        if not within and known.battle.machines and known.walls[1] and not known.table.climbs(known.unit):
            goal = known.behind_walls(target)
        if within and (stands := stops & goal):
            stands, level = _highest(known, stands & safe or stands)
            why = f"move into range of {name}" + (", on high ground" if level > 0 else "")
            return known.move_into(stands, why)
        poised = board.around(target.at, SPAN + known.me.steps * 2 // 3)
        if not within and safe & poised and not poised & known.here:
            why = f"close on {name}, but keep out of reach of a charge"
            if decision := head_for(known, goal, target.at, why, safe):
                return decision
        shy = goals.avoids_charges and not within
        if decision := head_for(known, goal, target.at, f"advance on {name}", safe if shy else stops):
            return decision
        if known.way_to(goal, 0)[0]:
            return None
    everyone = union(board.around(foe.at, max(within, SPAN + 1)) for _, foe in known.foes)
    return head_for(known, everyone, targets[0].at, "find a way to the enemy", stops)


def _highest(known: KnownField, squares: int) -> tuple[int, int]:
    """Return the highest of the squares and their height, which is 0 for the lowest ground."""
    for level, high in known.terrain.heights:
        if squares & high:
            return squares & high, level
    return squares, 0


def keep_away(known: KnownField) -> Decision | None:
    """Move out of reach of a charge or, if none threatens, up to higher ground within range."""
    board, at = known.board, known.unit.at
    if not known.foes or not known.mobile or (known.battle.machines and known.table.walls_under(at)):
        return None
    danger, target, within = known.danger(), known.foes[0][1], attack_options.firing_range(known)
    in_range, near = board.around(target.at, within), board.around(at, int(known.feet // SQUARE_FEET))
    # Its reach is slow to work out, so each case first asks whether any square `near` would do.
    if danger & known.here:
        if not near & ~danger or not (safe := free_stops(known) & ~danger & known.battle.field.inland(board)):
            return None
        squares, why = _highest(known, safe & in_range or safe)[0], "fall back out of reach of a charge"
        return known.move_into(squares, why)
    height, wanted = max(0, height_of(known.table, known.unit)), near & in_range & ~danger
    if within and _highest(known, wanted)[1] > height:
        squares, level = _highest(known, wanted & free_stops(known))
        if level > height:
            return known.move_into(squares, "take the high ground, for a longer range")
    return None


def refuge(known: KnownField) -> tuple[Square | None, bool]:
    """Return where to go on leaving a melee, and whether that is out of reach of a charge."""
    stops, foe = free_stops(known), (known.pressing or known.touching)[0]
    if safe := stops & ~known.danger():
        return known.board.nearest(safe, known.unit.at), True
    (x, y), steps = known.unit.at, known.me.steps
    away = x + (x - foe.at[0]) * steps // SPAN, y + (y - foe.at[1]) * steps // SPAN
    stops = stops & known.board.around(foe.at, attack_options.firing_range(known)) or stops
    return (known.board.nearest(stops, known.board.clamp(away)) if stops else None), False


def man_the_walls(known: KnownField, target: Fighter) -> Decision | None:
    """Move onto its own side's wall, at the place nearest to the target, or towards it."""
    here, walls = known.here, known.covering(known.walls[0])
    ramparts = walls & ~known.ramparts.no_stopping
    if ramparts & here or known.me.rides or not ramparts:
        return None
    stops = free_stops(known)
    if stops & ramparts:
        return known.move_into(stops & ramparts, "man the wall", near=target.at)
    if ramparts & known.board.around(known.unit.at, 2 * SPAN):
        return None
    inside = stops & ~known.board.spread(known.ramparts.no_stopping)
    # It does not cross its own walls to get there.
    inside &= known.terrain.within(here, known.terrain.land & ~walls, known.me.steps)
    return head_for(known, ramparts, target.at, "make for the wall", inside)


def search(known: KnownField) -> Decision | None:
    """Move towards the part of the map that is to be searched in this round."""
    field, board = known.battle.field, known.board
    east, south = _SEARCH[(known.turn.round - 1) // _ROUNDS_EACH % len(_SEARCH)]
    point = board.clamp((field.width * east // 6, field.height * south // 6))
    return head_for(known, board.around(point, SPAN), point, "search for the enemy", free_stops(known))


def turn_to(known: KnownField, facing: Facing, why: str) -> Decision | None:
    """Turn to face that way, if it needs to and has the movement."""
    if facing is known.unit.facing or known.unit.guarding or known.feet_after_turning(facing) < 0:
        return None
    return known.order(orders.Face, why, to=facing) if has_flanks(known.table, known.unit) else None


def face_the_enemy(known: KnownField) -> Decision | None:
    """Turn to put most of those in melee range, or else the nearest enemy, in front."""
    unit = known.unit
    if known.me.walls and not known.pressing:
        # Nothing beyond the wall can flank it, and it is there to look outwards.
        return turn_to(known, known.me.walls[0].facing, "turn to look over the wall")
    threats = known.pressing or [foe for _, foe in known.foes[:1]]
    if not known.feet or all(arc_of(foe.at, unit.at, unit.facing) is Arc.FRONT for foe in threats):
        return None

    def covered(facing: Facing) -> float:
        ahead = sum(foe.worth for foe in threats if arc_of(foe.at, unit.at, facing) is Arc.FRONT)
        return ahead - unit.facing.turns_to(facing) / 10

    return turn_to(known, max(Facing, key=covered), "turn, so as not to be flanked")
