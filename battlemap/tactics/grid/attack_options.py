"""The ways in which a unit could fight this turn, each with what it is likely to gain."""

from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import NamedTuple

from battlemap.rules.core.frozen import evolve
from battlemap.rules.core.sides import Temper
from battlemap.rules.grid.combat.targets import (
    can_fire,
    circled,
    clash_of,
    has_flanks,
    height_of,
    out_of_reach,
)
from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.model.geometry import (
    SPAN,
    SQUARE_FEET,
    Arc,
    Facing,
    squares_apart,
    squares_for,
)
from battlemap.rules.grid.movement.moving import guards_among, opportunists
from battlemap.tactics.grid.approaches import Approach, approach_of, melee_approach
from battlemap.tactics.grid.estimates import Estimate
from battlemap.tactics.grid.fighters import Fighter
from battlemap.tactics.grid.generalship import weights
from battlemap.tactics.grid.goals import Goals
from battlemap.tactics.grid.known_field import KnownField, within

_MOST_CHARGED, _MOST_SHOT = 3, 6
# How much more a blow at the quarry counts.
_QUARRY = 2.5
# In squares, how near to the target a unit is about it.
_ABOUT = 12
# By how many quarter turns a side of a unit is from its front.
_ARCS = (Arc.FRONT, Arc.SIDE, Arc.REAR)


class AttackOption(NamedTuple):
    """An attack that the unit could make: with `squares`, a charge to one of them."""

    # With the enemy's answer allowed for.
    value: float
    approach: Approach
    target: Fighter
    estimate: Estimate
    squares: int = 0
    # The side of the target that they are on.
    side: Facing = Facing.NORTH


def weight_of(goals: Goals, target: Fighter) -> float:
    """Return how much a blow at that enemy counts, where 1 is usual."""
    if target.id in goals.quarry:
        return _QUARRY
    if goals.temper is not Temper.CUNNING:
        return 1
    lost = 1 - target.br / target.unit.card.br
    return (weights.SHOOTERS if target.shoots else 1) * (1 - weights.SPENT * lost)


def incoming(known: KnownField, guarded: bool = False) -> dict[str, float]:
    """Return what each enemy in melee range is likely to do to the unit."""
    return {foe.id: known.estimate(foe, known.me, Approach.FRONT, guarded).gain for foe in known.pressing}


def opportunity_losses(known: KnownField) -> float:
    """Return what the unit would probably lose to opportunity attacks, if it moved."""
    me, striking = known.me, {enemy.id for enemy in opportunists(known.table, known.unit)}
    return sum(
        known.estimate(foe, me, approach_of(clash_of(known.table, foe.unit, me.unit), in_melee=True)).gain
        for foe in known.pressing
        if foe.id in striking
    )


def strikes(known: KnownField, goals: Goals) -> Iterator[AttackOption]:
    """Yield the unit's attacks on the enemies in melee range, from where it stands."""
    me, answers = known.me, incoming(known)
    fires = can_fire(known.table, known.unit)
    for target in known.touching:
        melee = known.approach_to(target)
        for way in (melee, Approach.FIRE_IN_MELEE) if fires else (melee,):
            estimate = known.estimate(me, target, way, target.unit.guarding)
            answered = sum(answers.values()) - estimate.out * answers.get(target.id, 0)
            value = estimate.gain * weight_of(goals, target) - weights.LATER * answered
            yield AttackOption(value, way, target, estimate)


def _strikes_on_guard(known: KnownField) -> bool:
    """Whether the rules would have the unit strike, were it guarding."""
    guard = evolve(known.unit, {"guarding": True})
    return any(guards_among(known.table, foe.unit, [guard]) for foe in known.pressing)


def guarding(known: KnownField, goals: Goals) -> float:
    """Return the value of guarding: a blow at each enemy in melee range, less their likely answers."""
    me, struck = known.me, 0.0
    for foe in known.pressing if _strikes_on_guard(known) else ():
        struck += known.estimate(me, foe, Approach.GUARD, foe.unit.guarding).gain * weight_of(goals, foe)
    return struck - weights.LATER * sum(incoming(known, guarded=True).values())


def charges(known: KnownField, goals: Goals, floor: float) -> Iterator[AttackOption]:
    """Yield its charges at its quarry and the nearest enemies, but none that cannot beat `floor`."""
    farthest = known.feet // SQUARE_FEET + SPAN
    if not (near := within(known.foes, farthest)):
        return
    sought = [foe for foe in near if foe.id in goals.quarry] if goals.quarry else []
    near = near[:1] if goals.temper is Temper.RABBLE else near
    targets = sought if goals.single_minded else list(dict.fromkeys([*near[:_MOST_CHARGED], *sought[:2]]))
    paid = opportunity_losses(known) if known.pressing else 0
    if paid:
        # Working out its reach is slow, and leaving a melee is seldom worth it.
        targets = [each for each in targets if _at_best(known, goals, each) - paid > floor]
    # Where it would touch two or more.
    once = crowded = 0
    for foe in near if targets else ():
        zone = known.zone(foe)
        once, crowded = once | zone, crowded | once & zone
    for target in targets:
        if squares := known.reach.stops & known.zone(target):
            yield from _charges_at(known, goals, target, squares, crowded, paid)


def _at_best(known: KnownField, goals: Goals, target: Fighter) -> float:
    """Return the value of a charge at the flank, which no charge at that enemy can beat."""
    given = known.estimate(
        known.me, target, Approach.FLANK, target.unit.guarding, target not in known.touching
    )
    answer = known.estimate(target, known.me, Approach.FRONT).gain
    return given.gain * weight_of(goals, target) - weights.LATER * (1 - given.out) * answer


def _charges_at(
    known: KnownField, goals: Goals, target: Fighter, squares: int, crowded: int, paid: float
) -> Iterator[AttackOption]:
    """Yield a charge at each side of the target. `paid` is the cost of leaving a melee to make it."""
    me, facing, estimate = known.me, known.unit.facing, known.estimate
    guarded, flankable = target.unit.guarding, not circled(known.table, me.unit, target.unit)
    fresh = target not in known.touching
    # A guard strikes as it arrives, and again on its own turn.
    times = weights.LATER + (guarded and fresh and len(guards_among(known.table, me.unit, [target.unit])))
    answer = estimate(target, me, Approach.FRONT).gain
    cost = paid + weights.ALONE * _odds_against(known, target)
    sides = [(side, along & squares) for side, along in known.terrain.sides_of(target.at) if along & squares]
    if goals.temper is not Temper.CUNNING and sides:
        # It goes straight in.
        sides = [min(sides, key=lambda pair: squares_apart(known.board.nearest(pair[1], me.at), me.at))]
    ours, theirs = has_flanks(known.table, me.unit), has_flanks(known.table, target.unit)
    for side, along in sides:
        arc = _ARCS[side.turns_to(target.unit.facing)] if theirs else Arc.FRONT
        way = melee_approach(arc, flanking=flankable)
        given, taken = estimate(me, target, way, guarded, fresh), answer
        if ours and (towards := side.turned(2)) is not facing:
            # Unless it keeps enough back to turn, it is flanked in its turn.
            if spared := along & known.reach.within(known.feet_after_turning(towards)):
                along = spared
            else:
                taken = estimate(target, me, Approach.FLANK).gain
        value = given.gain * weight_of(goals, target) - (times - weights.LATER * given.out) * taken - cost
        if along & ~crowded:
            yield AttackOption(value, way, target, given, along & ~crowded, side)
        else:
            yield AttackOption(value - weights.LATER * max(1, answer), way, target, given, along, side)


def _odds_against(known: KnownField, target: Fighter) -> int:
    """Return how many more enemies than friends are near the target, from 0 to 4."""
    # The charger is counted among its friends only if it was near already.
    (x, y), more = target.at, -(squares_apart(known.unit.at, target.at) > 2 * _ABOUT)
    for foe in within(known.foes, squares_apart(known.unit.at, target.at) + _ABOUT):
        more += abs(foe.at[0] - x) <= _ABOUT and abs(foe.at[1] - y) <= _ABOUT
    for friend in known.army if more > 0 else ():
        more -= (
            friend.fighting and abs(friend.at[0] - x) <= 2 * _ABOUT and abs(friend.at[1] - y) <= 2 * _ABOUT
        )
    return max(0, min(4, more))


def firing_range(known: KnownField) -> int:
    return range_of(known, known.me)


def range_of(known: KnownField, fighter: Fighter) -> int:
    """Return how many squares it can shoot or fire on level ground, centre to centre, or 0."""
    table, unit = known.table, fighter.unit
    if not (fighter.shoots or unit.machine):
        return 0
    feet = figures.shooting_range(table, unit) if fighter.shoots else 0
    if unit.machine:
        feet = max(feet, table.machines[unit.machine].range or 0)
    return squares_for(feet) if feet > SQUARE_FEET else 0


def shots(known: KnownField, goals: Goals) -> Iterator[AttackOption]:
    """Yield the unit's shots from where it stands. Some may be out of range, which `best` checks."""
    table, me, farthest = known.table, known.me, firing_range(known)
    if not farthest:
        return
    ways = [Approach.SHOT] if me.shoots else []
    if can_fire(table, me.unit):
        ways.append(Approach.FIRE)
    farthest += max(0, height_of(table, me.unit)) // SQUARE_FEET
    near = within(known.foes, farthest)
    sought = [foe for foe in near if foe.id in goals.quarry] if goals.quarry else []
    fleeing = () if near else [enemy for apart, enemy in known.enemies[:1] if apart <= farthest]
    for target in sought if sought and goals.single_minded else (*near[:_MOST_SHOT], *sought[:2], *fleeing):
        for way in ways:
            estimate = known.estimate(me, target, way, target.unit.guarding)
            yield AttackOption(estimate.gain * weight_of(goals, target), way, target, estimate)


def best(known: KnownField, options: Iterable[AttackOption]) -> AttackOption | None:
    """Return the most valuable of the options that the rules allow."""
    for option in sorted(options, key=attrgetter("value"), reverse=True):
        unit = known.unit
        if option.squares:
            unit = evolve(unit, {"at": next(known.board.squares(option.squares & -option.squares))})
        if not out_of_reach(known.table, unit, option.target.unit, firing=option.approach.firing):
            return option
    return None
