"""Where a unit goes when it has nobody to strike, and which way it faces."""

from battlemap.rules.grid import orders
from battlemap.rules.grid.combat.targets import height_of
from battlemap.rules.grid.model.geometry import SPAN, SQUARE_FEET, Arc, Facing, Square, arc_of, squares_apart
from battlemap.tactics.grid import attack_options
from battlemap.tactics.grid.estimates import Fighter, Way
from battlemap.tactics.grid.goals import Brief
from battlemap.tactics.grid.known_field import Survey
from battlemap.tactics.pilot import Decision

_MOST_MARKS = 3
# In steps: how much longer the way round must be for a narrow place to be worth holding.
_DETOUR = 12
# Where to look for a hidden enemy, in sixths of the map, and the rounds to spend on each.
_SEARCH, _ROUNDS_EACH = ((3, 3), (1, 1), (3, 1), (5, 1), (5, 3), (5, 5), (3, 5), (1, 5), (1, 3)), 3


def marks(survey: Survey, brief: Brief) -> list[Fighter]:
    """The enemies to make for, the best first: near ones that it is a match for."""
    sought = [foe for _, foe in survey.foes if foe.id in brief.quarry] if brief.quarry else []
    me, harm = survey.me, survey.harm
    if sought or me.kit.shoots or len(survey.foes) < 2:
        return sought or [foe for _, foe in survey.foes[:_MOST_MARKS]]
    rated = [
        (
            3 * apart / max(1, me.kit.steps) - harm(me, foe, Way.FRONT).gain + harm(foe, me, Way.FRONT).gain,
            foe,
        )
        for apart, foe in survey.foes[:_MOST_MARKS]
    ]
    return [foe for _, foe in sorted(rated, key=lambda pair: pair[0])]


def free_stops(survey: Survey) -> int:
    """Where it can go without meeting an enemy."""
    return survey.reach.stops & ~survey.zones()


def head_for(survey: Survey, goal: int, point: Square, why: str, stops: int) -> Decision | None:
    """As far along the best way as it can get. None if there is no way, or no nearer square."""
    best, steps = survey.way_to(goal, stops)
    if not best or best & survey.here:
        return None
    to = survey.chart.nearest(best, point)
    if steps > SPAN and squares_apart(to, point) >= squares_apart(survey.unit.at, point):
        why += ", by the way round"
    return survey.move(to, why)


def advance(survey: Survey, brief: Brief, targets: list[Fighter]) -> Decision | None:
    """On the first of the targets that it has a way to or, failing those, on any enemy."""
    board, carry, stops = survey.board, attack_options.carry(survey), free_stops(survey)
    safe = stops & ~survey.danger() if brief.shy or survey.me.kit.rides else 0
    for mark in targets:
        name, goal = mark.unit.short_name, board.around(mark.at, max(carry, SPAN + 1))
        if not carry and survey.battle.machines and survey.walls[1] and not survey.table.climbs(survey.unit):
            goal = survey.behind_walls(mark)
        if carry and (stands := stops & goal):
            return _firing_place(survey, stands & safe or stands, mark)
        poised = board.around(mark.at, SPAN + survey.me.kit.steps * 2 // 3)
        if not carry and safe & poised and not poised & survey.here:
            why = f"close on {name}, but keep out of reach of a charge"
            if decision := head_for(survey, goal, mark.at, why, safe):
                return decision
        shy = brief.shy and not carry
        if decision := head_for(survey, goal, mark.at, f"advance on {name}", safe if shy else stops):
            return decision
        if survey.way_to(goal, 0)[0]:
            return None
    everyone = 0
    for _, foe in survey.foes:
        everyone |= board.around(foe.at, max(carry, SPAN + 1))
    return head_for(survey, everyone, targets[0].at, "find a way to the enemy", stops)


def _highest(survey: Survey, squares: int) -> tuple[int, int]:
    """The highest of the squares, and their height; 0 for the lowest ground."""
    return next(
        ((squares & high, level) for level, high in survey.chart.heights if squares & high), (squares, 0)
    )


def _firing_place(survey: Survey, squares: int, mark: Fighter) -> Decision:
    squares, level = _highest(survey, squares)
    why = f"move into range of {mark.unit.short_name}" + ", on high ground" * (level > 0)
    return survey.move(survey.chart.nearest(squares, survey.unit.at), why)


def keep_away(survey: Survey) -> Decision | None:
    """Out of reach of a charge or, if it is out of reach already, up to higher ground within range."""
    board, at = survey.board, survey.unit.at
    if not survey.foes or not survey.mobile or (survey.battle.machines and survey.table.walls_under(at)):
        return None
    danger, mark, carry = survey.danger(), survey.foes[0][1], attack_options.carry(survey)
    in_range = board.around(mark.at, carry)
    if danger & board.bit(at):
        if not board.around(at, int(survey.feet // SQUARE_FEET)) & ~danger:
            return None
        if not (safe := free_stops(survey) & ~danger & survey.battle.field.inland(board)):
            return None
        squares, why = _highest(survey, safe & in_range or safe)[0], "fall back out of reach of a charge"
        return survey.move(survey.chart.nearest(squares, at), why)
    here = height_of(survey.table, survey.unit)
    wanted = board.around(at, int(survey.feet // SQUARE_FEET)) & in_range & ~danger if carry else 0
    if _highest(survey, wanted)[1] > max(0, here):
        squares, level = _highest(survey, wanted & free_stops(survey))
        if level > max(0, here):
            return survey.move(survey.chart.nearest(squares, at), "take the high ground, for a longer range")
    return None


def refuge(survey: Survey) -> tuple[Square | None, bool]:
    """Where to go on leaving a melee, and whether that is out of reach of a charge."""
    stops, foe = free_stops(survey), (survey.pressing or survey.touching)[0]
    if safe := stops & ~survey.danger():
        return survey.chart.nearest(safe, survey.unit.at), True
    (x, y), steps = survey.unit.at, survey.me.kit.steps
    away = x + (x - foe.at[0]) * steps // SPAN, y + (y - foe.at[1]) * steps // SPAN
    stops = stops & survey.board.around(foe.at, attack_options.carry(survey)) or stops
    return (survey.chart.nearest(stops, survey.board.clamp(away)) if stops else None), False


def narrows(survey: Survey, mark: Fighter) -> int:
    """The squares, of those in reach and its own, that would bar the enemy's only good way to it."""
    chart, board, at = survey.chart, survey.board, survey.unit.at
    shut = survey.covering(survey.walls[0] + survey.walls[1]) if survey.battle.machines else 0
    gaps = (chart.narrows(chart.barred | shut) if shut else chart.natural_narrows) & board.around(
        at, survey.me.kit.steps
    )
    if not gaps or mark.unit.flying:
        return 0
    here, land, source = board.bit(at), chart.land & ~shut, board.bit(mark.at)
    if gaps & here:
        # It holds already, if what is behind it can be got at only through this gap.
        behind = board.around(at, 2 * SPAN + 2) & land & ~gaps
        return here if _beyond(survey, source, land & ~gaps, behind) else 0
    way, direct = chart.flood(source, land, chart.difficult, here)
    way_round, longer = chart.flood(source, land & ~gaps, chart.difficult, here)
    return gaps & free_stops(survey) if way and (not way_round or longer > direct + _DETOUR) else 0


def _beyond(survey: Survey, source: int, land: int, squares: int) -> bool:
    """Whether some of the squares are much farther from the source than the nearest of them."""
    board, first, front = survey.board, None, source
    for steps in range(board.right + board.bottom):
        first = steps if first is None and front & squares else first
        if first is not None and steps > first + 4 * SPAN + _DETOUR:
            break
        front = board.spread(front) & land | front
    return bool(squares & ~front)


def man_the_walls(survey: Survey, mark: Fighter) -> Decision | None:
    ramparts = survey.covering(survey.walls[0]) & ~survey.ramparts.no_stopping
    here = survey.here
    if ramparts & here or survey.me.kit.rides or not ramparts:
        return None
    stops = free_stops(survey)
    if stops & ramparts:
        return survey.move(survey.chart.nearest(stops & ramparts, mark.at), "man the wall")
    if ramparts & survey.board.around(survey.unit.at, 2 * SPAN):
        return None
    inside = stops & ~survey.board.spread(survey.ramparts.no_stopping)
    return head_for(survey, ramparts, mark.at, "make for the wall", inside & _within_walls(survey))


def _within_walls(survey: Survey) -> int:
    land, region = survey.chart.land & ~survey.covering(survey.walls[0]), survey.here
    for _ in range(survey.me.kit.steps):
        region |= survey.board.spread(region) & land
    return region


def search(survey: Survey) -> Decision | None:
    field, board = survey.battle.field, survey.board
    east, south = _SEARCH[(survey.turn.round - 1) // _ROUNDS_EACH % len(_SEARCH)]
    point = board.clamp((field.width * east // 6, field.height * south // 6))
    return head_for(survey, board.around(point, SPAN), point, "search for the enemy", free_stops(survey))


def turn_to(survey: Survey, facing: Facing, why: str) -> Decision | None:
    turns = survey.unit.facing.turns_to(facing)
    if not turns or turns * survey.speed / 4 > survey.feet or survey.unit.guarding:
        return None
    return survey.order(orders.Face, why, to=facing)


def face_the_enemy(survey: Survey) -> Decision | None:
    """So as to have most of those in melee range, or else the nearest, in front."""
    unit = survey.unit
    threats = survey.pressing or [foe for _, foe in survey.foes[:1]]
    if 4 * survey.feet < survey.speed or all(
        arc_of(foe.at, unit.at, unit.facing) is Arc.FRONT for foe in threats
    ):
        return None

    def covered(facing: Facing) -> float:
        ahead = sum(foe.worth for foe in threats if arc_of(foe.at, unit.at, facing) is Arc.FRONT)
        return ahead - unit.facing.turns_to(facing) / 10

    return turn_to(survey, max(Facing, key=covered), "turn, so as not to be flanked")
