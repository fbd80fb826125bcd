"""The ways in which a unit could fight this turn, each with what it is likely to gain."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from battlemap.rules.grid.abilities.vocabulary import Gift
from battlemap.rules.grid.combat.targets import can_fire, height_of, out_of_reach
from battlemap.rules.grid.model import figures
from battlemap.rules.grid.model.geometry import (
    SPAN,
    SQUARE_FEET,
    Arc,
    Facing,
    arc_of,
    squares_apart,
    squares_for,
)
from battlemap.rules.grid.model.house_rules import FlankFrom
from battlemap.rules.grid.movement.moving import opportunists
from battlemap.tactics.grid.estimates import Fighter, Harm, Way
from battlemap.tactics.grid.goals import Brief
from battlemap.tactics.grid.known_field import Survey

_MOST_CHARGED, _MOST_SHOT = 3, 6
# How much more a blow at the quarry counts.
_QUARRY = 2.5
# An enemy's answer counts for less than a blow struck now: much can happen first.
_LATER = 0.6
# Each enemy more than there are friends about the target, in BR.
_ALONE, _ABOUT = 0.5, 12


class Blow(NamedTuple):
    """`value` allows for the enemy's answer. With `squares`, it is a charge to one of them."""

    value: float
    way: Way
    target: Fighter
    harm: Harm
    squares: int = 0
    # The side of the target that they are on.
    side: Facing = Facing.NORTH


def _weight(brief: Brief, target: Fighter) -> float:
    return _QUARRY if target.id in brief.quarry else 1


def _can_flank(survey: Survey, target: Fighter) -> bool:
    if survey.battle.house_rules.flank_from is FlankFrom.CONTACT:
        return True
    return arc_of(survey.turn.began_at or survey.unit.at, target.at, target.unit.facing) is not Arc.FRONT


def incoming(survey: Survey, guarded: bool = False) -> dict[str, float]:
    """What each enemy in melee range is likely to do to it."""
    return {foe.id: survey.harm(foe, survey.me, Way.FRONT, guarded).gain for foe in survey.pressing}


def toll(survey: Survey) -> float:
    """Of the opportunity attacks that a move would draw."""
    me, striking = survey.me, {enemy.id for enemy in opportunists(survey.table, survey.unit)}
    return sum(
        survey.harm(foe, me, Way(arc_of(foe.at, me.at, me.unit.facing) is not Arc.FRONT)).gain
        for foe in survey.pressing
        if foe.id in striking
    )


def strikes(survey: Survey, brief: Brief) -> Iterator[Blow]:
    """From where it stands, at the enemies in melee range."""
    me, answers = survey.me, incoming(survey)
    fires = can_fire(survey.table, survey.unit)
    for target in survey.touching:
        flank = arc_of(me.at, target.at, target.unit.facing) is not Arc.FRONT and _can_flank(survey, target)
        for way in (Way(flank), Way.FIRE) if fires else (Way(flank),):
            harm = survey.harm(me, target, way, target.unit.guarding)
            answered = sum(answers.values()) - harm.out * answers.get(target.id, 0)
            yield Blow(harm.gain * _weight(brief, target) - _LATER * answered, way, target, harm)


def guarding(survey: Survey, brief: Brief) -> float:
    """A guard strikes every enemy that ends its turn in melee range, and is harder to hit."""
    me, struck = survey.me, 0.0
    for foe in () if me.kit.shoots else survey.pressing:
        struck += survey.harm(me, foe, Way.GUARD, foe.unit.guarding).gain * _weight(brief, foe)
    return 0.8 * struck - _LATER * sum(incoming(survey, guarded=True).values())


def charges(survey: Survey, brief: Brief, floor: float) -> Iterator[Blow]:
    farthest = survey.feet // SQUARE_FEET + SPAN
    if not (near := [foe for apart, foe in survey.foes if apart <= farthest]):
        return
    sought = [foe for foe in near if foe.id in brief.quarry] if brief.quarry else []
    targets = sought if brief.single_minded else list(dict.fromkeys([*near[:_MOST_CHARGED], *sought[:2]]))
    paid = toll(survey) if survey.pressing else 0
    if paid:
        # Working out its reach is slow, and leaving a melee is seldom worth it.
        targets = [each for each in targets if _at_best(survey, brief, each) - paid > floor]
    # Where it would touch two or more.
    once = crowded = 0
    for foe in near if targets else ():
        zone = survey.zone(foe)
        once, crowded = once | zone, crowded | once & zone
    for target in targets:
        if squares := survey.reach.stops & survey.zone(target):
            yield from _charges_at(survey, brief, target, squares, crowded, paid)


def _at_best(survey: Survey, brief: Brief, target: Fighter) -> float:
    given = survey.harm(survey.me, target, Way.FLANK, target.unit.guarding, target not in survey.touching)
    answer = survey.harm(target, survey.me, Way.FRONT).gain
    return given.gain * _weight(brief, target) - _LATER * (1 - given.out) * answer


def _charges_at(
    survey: Survey, brief: Brief, target: Fighter, squares: int, crowded: int, paid: float
) -> Iterator[Blow]:
    me, facing, harm = survey.me, survey.unit.facing, survey.harm
    guarded, flankable = target.unit.guarding, _can_flank(survey, target)
    fresh = target not in survey.touching
    # A guard strikes as it arrives, and again on its own turn.
    times = _LATER + (guarded and fresh and not target.kit.shoots)
    answer, cost = harm(target, me, Way.FRONT).gain, paid + _ALONE * _odds_against(survey, target)
    for side, along in survey.chart.sides_of(target.at):
        if not (along := along & squares):
            continue
        way = Way.FLANK if flankable and side is not target.unit.facing else Way.FRONT
        given, taken = harm(me, target, way, guarded, fresh), answer
        if turns := facing.turns_to(side.turned(2)):
            # Unless it keeps enough back to turn, it is flanked in its turn.
            if spared := along & survey.reach.within(survey.feet - turns * survey.speed / 4):
                along = spared
            else:
                taken = harm(target, me, Way.FLANK).gain
        value = given.gain * _weight(brief, target) - (times - _LATER * given.out) * taken - cost
        if along & ~crowded:
            yield Blow(value, way, target, given, along & ~crowded, side)
        else:
            yield Blow(value - _LATER * max(1, answer), way, target, given, along, side)


def _odds_against(survey: Survey, target: Fighter) -> int:
    """How many more of the enemy than of its friends are about the target."""
    # The charger is counted among its friends only if it was near already.
    (x, y), more = target.at, -(squares_apart(survey.unit.at, target.at) > 2 * _ABOUT)
    for _, foe in survey.foes:
        more += abs(foe.at[0] - x) <= _ABOUT and abs(foe.at[1] - y) <= _ABOUT
    for friend in survey.army if more > 0 else ():
        more -= (
            friend.fighting and abs(friend.at[0] - x) <= 2 * _ABOUT and abs(friend.at[1] - y) <= 2 * _ABOUT
        )
    return max(0, min(4, more))


def carry(survey: Survey) -> int:
    """How far off, centre to centre, it can hit an enemy on level ground; 0 if it cannot shoot or fire."""
    table, unit = survey.table, survey.unit
    if not (survey.me.kit.shoots or unit.machine):
        return 0
    feet = figures.shooting_range(table, unit) if survey.me.kit.shoots else 0
    if unit.machine:
        feet = max(feet, table.machines[unit.machine].range or 0)
    return squares_for(feet) if feet > SQUARE_FEET else 0


def shots(survey: Survey, brief: Brief) -> Iterator[Blow]:
    """From where it stands, if it is not in combat. `is_allowed` has the last word on the range."""
    table, me, farthest = survey.table, survey.me, carry(survey)
    if not farthest:
        return
    ways = [Way.SHOT] * me.kit.shoots + [Way.FIRE] * can_fire(table, me.unit)
    farthest += max(0, height_of(table, me.unit)) // SQUARE_FEET
    near = [foe for apart, foe in survey.foes if apart <= farthest]
    sought = [foe for foe in near if foe.id in brief.quarry] if brief.quarry else []
    fleeing = () if near else [enemy for apart, enemy in survey.enemies[:1] if apart <= farthest]
    for target in sought if sought and brief.single_minded else (*near[:_MOST_SHOT], *sought[:2], *fleeing):
        for way in ways:
            harm = survey.harm(me, target, way, target.unit.guarding)
            yield Blow(harm.gain * _weight(brief, target), way, target, harm)


def is_allowed(survey: Survey, blow: Blow) -> bool:
    battle, unit = survey.battle, survey.unit
    plain = not battle.machines and Gift.CANNOT_BE_ATTACKED not in battle.lore.standing
    if plain and (blow.way is not Way.SHOT or squares_apart(unit.at, blow.target.at) <= carry(survey)):
        return True
    if blow.squares:
        unit = replace(unit, at=next(survey.board.squares(blow.squares)))
    return not out_of_reach(survey.table, unit, blow.target.unit, firing=blow.way is Way.FIRE)


def best(survey: Survey, blows: list[Blow]) -> Blow | None:
    blows.sort(key=lambda blow: -blow.value)
    return next((blow for blow in blows if is_allowed(survey, blow)), None)
