"""A unit's breath, presence or spell: whether to use one, and where to go to do so."""

from collections.abc import Iterator
from typing import NamedTuple

from battlemap.rules.grid.magic.powers import Power, powers_of
from battlemap.rules.grid.magic_orders import UsePower
from battlemap.rules.grid.model.geometry import SPAN, SQUARE_FEET, Facing, Square, squares_apart, squares_for
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.movement.moving import guards_among
from battlemap.tactics.grid import attack_options, marching
from battlemap.tactics.grid.approaches import Approach
from battlemap.tactics.grid.fighters import Fighter
from battlemap.tactics.grid.generalship import weights
from battlemap.tactics.grid.goals import Goals
from battlemap.tactics.grid.heroes.spell_worth import Aim, best_aim
from battlemap.tactics.grid.known_field import KnownField, within
from battlemap.tactics.grid.terrain_map import union
from battlemap.tactics.pilot import Decision

# In casualties: the least that a power must be worth, and how much more a move must add to it.
_SOMETHING, _FOR_A_MOVE = 0.5, 0.75
# So many enemies are tried from other squares, with so many of its powers.
_MOST_MARKS, _MOST_POWERS = 3, 2
_MOST_SPELLS = 4


class _Use(NamedTuple):
    aim: Aim
    power: Power
    slot: int | None


def _ready(known: KnownField) -> list[Power]:
    return [each for each in powers_of(known.unit, known.battle) if not each.waiting]


def _worth_weighing(known: KnownField) -> list[Power]:
    """Return its powers, its best few harmful spells and, as weighing is slow, each other spell in turn."""
    powers, harmful, others = list[Power](), list[Power](), list[Power]()
    for each in _ready(known):
        (powers if not each.caster else harmful if each.spell.effects[0].hurts else others).append(each)
    harmful.sort(key=lambda each: each.spell.targeted)
    return powers + harmful[:_MOST_SPELLS] + (others and [others[known.turn.round % len(others)]])


def _weigh(known: KnownField, table: GridTable, power: Power, *, thrifty: bool = False) -> _Use:
    """Aim the power as well as it can. It has only this battle for its slots, so it takes the highest."""
    slot = power.slots[-1 if power.spell.grows and not thrifty else 0] if power.slots else None
    return _Use(
        best_aim(table, table[known.unit.id], power.spell, slot or power.spell.level, power), power, slot
    )


def _rival(known: KnownField, mark: str) -> float:
    """Return what a power must beat: most of what an attack on the enemy in question would do."""
    foe = known.pressing[0] if known.pressing else known.estimator.roster.fighters.get(mark)
    if not foe or not known.table.hostile(known.unit, foe.unit):
        return _SOMETHING
    way = Approach.SHOT if known.me.shoots and not known.pressing else Approach.FRONT
    return max(_SOMETHING, known.estimate(known.me, foe, way).loss * (1 if known.pressing else 0.6))


def _valued(known: KnownField, goals: Goals, aim: Aim) -> float:
    """Return an aim's worth, with its mark counting for as much as it would in an attack."""
    mark = known.estimator.roster.fighters.get(aim.mark)
    is_a_foe = mark and known.table.hostile(known.unit, mark.unit)
    return aim.worth * attack_options.weight_of(goals, mark) if mark and is_a_foe else aim.worth


def _reach(power: Power) -> int:
    """Return how far from an enemy, centre to centre, the power still falls well inside it."""
    spell = power.spell
    return max(SPAN, squares_for(spell.range) - (0 if spell.targeted else 1))


def _stands(known: KnownField, power: Power, foe: Fighter) -> Iterator[Square]:
    """Yield the squares worth trying the power on that enemy from: out of melee, if its range allows."""
    board, (x, y), stops = known.board, foe.at, known.reach.stops
    clear = stops & ~known.zones()
    if power.spell.range:
        if squares := (in_range := board.around(foe.at, _reach(power))) & clear or in_range & stops:
            yield board.nearest(squares & ~known.danger() or squares, known.unit.at)
        return
    # A cone or a line covers most from the middle of a side. One square off, no guard can strike.
    for apart, squares in ((SPAN + 1, clear), (SPAN, stops)):
        sides = [(x + apart * east, y + apart * south) for east, south in (each.step for each in Facing)]
        square_on = union(board.bit(each) for each in sides if known.battle.field.contains(each))
        if squares := squares & square_on or squares & board.around(foe.at, apart):
            yield board.nearest(squares, known.unit.at)


def _risk(known: KnownField, at: Square) -> float:
    """Return what the enemies that it would touch there are likely to do to it. A guard strikes at once."""
    risk = 0.0
    for foe in within(known.foes, known.feet // SQUARE_FEET + SPAN):
        if known.zone(foe) & known.board.bit(at):
            guards = foe.unit.guarding and len(guards_among(known.table, known.unit, [foe.unit]))
            risk += (weights.LATER + guards) * max(0, known.estimate(foe, known.me, Approach.FRONT).gain)
    return risk


def _is_backed(known: KnownField, foe: Fighter) -> bool:
    """Return whether it can go for that enemy without leaving its army behind, to fight them all alone."""
    friends = [each for each in known.army if each.fighting and each is not known.me]
    near = squares_apart(known.me.at, foe.at) <= foe.steps + SPAN
    return near or not friends or any(squares_apart(each.at, foe.at) <= each.steps + SPAN for each in friends)


def _move(known: KnownField, goals: Goals, powers: list[Power], here: float) -> Decision | None:
    """Move to where one of its best harmful powers does most, if that is more than it does `here`."""
    harmful = [each for each in powers if each.spell.effects[0].hurts and not each.spell.surrounds_its_user]
    # A caster closes for a cone only when it has nothing left to throw.
    harmful = [each for each in harmful if each.spell.recharge or each.spell.range] or harmful
    sallies = known.unit.flying or not goals.keeps_to_walls
    best: tuple[float, Square, _Use] | None = None
    for power in harmful[:_MOST_POWERS]:
        marks = within(known.foes, known.feet // SQUARE_FEET + _reach(power))
        marks = [each for each in marks if (sallies or known.is_inside(each)) and _is_backed(known, each)]
        sought = [each for each in marks if each.id in goals.quarry]
        for foe in dict.fromkeys([*sought[:1], *(() if goals.single_minded else marks[:_MOST_MARKS])]):
            for at in _stands(known, power, foe):
                table = GridTable(known.battle, quiet=True)
                table.change(known.unit.id, at=at)
                use = _weigh(known, table, power)
                if use.aim.worth > _rival(known, use.aim.mark):
                    value = _valued(known, goals, use.aim) - _risk(known, at)
                    best = best if best and best[0] >= value else (value, at, use)
    paid = attack_options.opportunity_losses(known) if best and known.pressing else 0
    if not best or best[0] - paid <= (here and here + _FOR_A_MOVE):
        return None
    _, at, (aim, power, _) = best
    return known.move(at, f"close on {known.table.actor(aim.mark).short_name}, to use {power.spell.name}")


def use_a_power(known: KnownField, goals: Goals, *, free: bool) -> Decision | None:
    """Use the power that does most or, if the unit is `free` to, move to where one does more."""
    if not known.foes or not (powers := _worth_weighing(known)):
        return None
    aim, power, slot = max(
        (_weigh(known, known.table, each) for each in powers), key=lambda use: use.aim.worth
    )
    worth = aim.worth if aim.worth > _rival(known, aim.mark) else 0
    if (
        free
        and not (worth and known.pressing)
        and (move := _move(known, goals, powers, worth and _valued(known, goals, aim)))
    ):
        return move
    if not worth:
        return None
    if power.slots and slot != power.slots[0]:
        lower = _weigh(known, known.table, power, thrifty=True)
        aim, _, slot = lower if lower.aim.worth > worth - _SOMETHING else (aim, power, slot)
    why = f"{power.spell.name} on {known.table.actor(aim.mark).short_name}, with no friend in the way"
    return known.order(UsePower, why, power=power.spell.id, at=aim.at, target=aim.target, slot=slot)


def _is_recharging(known: KnownField) -> bool:
    powers = powers_of(known.unit, known.battle) if known.unit.spent else ()
    return any(each.waiting and each.spell.recharge and each.spell.effects[0].hurts for each in powers)


def keep_its_distance(known: KnownField) -> Decision | None:
    """Move out of reach of a charge, or as far off as it can, to get its breath back or to cast again."""
    if not known.foes or not known.mobile or known.me.walls or not known.danger() & known.here:
        return None
    if not _is_recharging(known) and not any(
        e.spell.range and e.spell.effects[0].hurts for e in _ready(known)
    ):
        return None
    stops = marching.free_stops(known) & known.battle.field.inland(known.board)
    near, best = [foe.at for _, foe in known.foes[: 2 * _MOST_MARKS]], stops & ~known.danger()
    for gap in range(known.foes[0][0] + known.me.steps, known.foes[0][0] + 1, -1):
        best = best or stops & ~union(known.board.around(at, gap) for at in near)
    return known.move_into(best, "fall back, to strike again from afar") if best else None
