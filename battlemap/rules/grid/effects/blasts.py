"""Damage and healing in hit points, as they land on units, heroes and machines."""

from fractions import Fraction

from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.grid.combat import casualties, machine_damage, regeneration
from battlemap.rules.grid.combat.casualties import MOST_BR
from battlemap.rules.grid.combat.events import Struck
from battlemap.rules.grid.combat.morale import check_owed
from battlemap.rules.grid.definitions.conditions import CONDITIONS
from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.definitions.reasons import Reason, Why
from battlemap.rules.grid.effects import harm, hero_harm, immunity
from battlemap.rules.grid.effects.delivery import (
    WHOLE_UNIT,
    Delivery,
    heroes_reached,
    machines_reached,
    units_reached,
)
from battlemap.rules.grid.effects.events import Caught, DamageRolled, Untouched
from battlemap.rules.grid.effects.harm import Blow, Casualties
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit


def deal_damage(table: GridTable, effect: Effect, delivery: Delivery) -> None:
    """Roll the damage once, and deal it to all that it reaches. Every unit loses before any checks."""
    name, parts = delivery.name, effect.harm(delivery.upcast)
    pools = tuple(
        table.roll_pool(
            [Modifier.rolling(kind.value, dice)], f"{name}: {kind} damage", delivery.user, MOST_BR
        )
        for dice, kind in parts
    )
    blow = delivery.blow(effect, [pool.total for pool in pools])
    table.record(DamageRolled(pools, tuple(kind for _, kind in parts), blow.save, blow.dc))
    heroes = [] if immunity.wrong_type(effect) else heroes_reached(table, delivery)
    machines = machines_reached(table, delivery)
    for unit, cells in list(units_reached(table, delivery)):
        if passes_over(table, effect, name, unit):
            continue
        felt = immunity.sparing(blow, effect, unit, table.battle.house_rules, delivery.upcast)
        if effect.up_to_cr and all(
            e.creature.name in felt.spared for e in harm.ranks_of(unit, table.battle.house_rules)
        ):
            table.record(
                Untouched(
                    table.who(unit),
                    f"The damage of {name}",
                    f"its CR is over {effect.highest_cr(delivery.upcast)}",
                )
            )
            continue
        lost = casualties_of(table, effect, delivery, felt, unit, cells)
        swept = [] if immunity.wrong_type(effect) else swept_up(table, delivery, unit, lost.rounded(unit)[0])
        heroes += [hero for hero in swept if hero not in heroes]
        inflict(table, unit, name, lost, delivery.unit(table), burns=_burns(felt, unit))
        if delivery.area:
            table.then(check_owed, unit.id)
    for hero in heroes:
        table.then(hero_harm.catch, hero.id, name, blow, delivery.user)
    for machine in machines:
        damage_machine(table, name, machine.id, blow.on_machine(machine))


def swept_up(table: GridTable, delivery: Delivery, unit: Unit, lost: int) -> list[Hero]:
    """Return the unit's riders if an area that counts several times, as a breath does, fells half of it."""
    return table.riders(unit.id) if delivery.area and delivery.times > 1 and 2 * lost >= unit.br else []


def _burns(blow: Blow, unit: Unit) -> bool:
    """Return whether any of the unit's creatures takes fire or acid from the blow."""
    flames = blow._replace(parts=tuple(part for part in blow.parts if part[1] in regeneration.BURNING))
    return any(flames.expected(group.creature) for group in unit.card.groups if group.creature.traits)


def passes_over(table: GridTable, effect: Effect, name: str, unit: Unit) -> bool:
    """Return whether the effect does nothing to any of the unit's creatures, and if so tell why."""
    if why := immunity.untouched(effect, unit, table.battle.house_rules):
        table.record(Untouched(table.who(unit), name, why))
    return bool(why)


def can_stall(effect: Effect) -> bool:
    """Return whether the hindrance or fear is of a kind that can cost a unit its action."""
    return not effect.condition or CONDITIONS[effect.condition].stalls


def is_alone(table: GridTable, unit: Unit) -> bool:
    """Return whether the unit is one creature, so that a share of it is a chance."""
    return sum(each.heads for each in harm.ranks_of(unit, table.battle.house_rules)) == 1


def share_held(table: GridTable, effect: Effect, delivery: Delivery, unit: Unit, cells: int) -> Fraction:
    """Return the share of the unit that is caught by a hindrance or a fear, and fails its save."""
    rules = table.battle.house_rules
    blow = immunity.sparing(delivery.blow(effect), effect, unit, rules)
    share = harm.hindered_share(unit, rules, cells, blow)
    if not effect.creatures:
        return share
    standing = sum(each.standing for each in harm.ranks_of(unit, rules))
    seized = harm.KNOT * effect.reaches(delivery.upcast) * delivery.times
    return min(share, harm.hindered_share(unit, rules, WHOLE_UNIT, blow) * seized / standing)


def casualties_of(
    table: GridTable, effect: Effect, delivery: Delivery, blow: Blow, unit: Unit, cells: int
) -> Casualties:
    """Return what the blow costs the unit: as a blast if it comes from an area, and else as a wound."""
    rules = table.battle.house_rules
    if delivery.area or delivery.cells_entered:
        return harm.blast_casualties(unit, rules, cells, blow)
    first = harm.ranks_of(unit, rules)[0]
    damage = blow.expected(first.creature) * min(effect.reaches(delivery.upcast), first.standing)
    damage *= delivery.casters or 1
    wound = harm.wound_casualties(unit, rules, damage)
    if delivery.user not in table.heroes:
        return wound
    return max(wound, harm.fight_casualties(unit, rules, damage), key=lambda lost: lost.exact)


def inflict(
    table: GridTable, unit: Unit, name: str, lost: Casualties, by: str | None = None, *, burns: bool = False
) -> None:
    """Round the casualties and take them off the unit. `check_owed` must follow."""
    whole, carried = lost.rounded(unit)
    if not table.quiet:
        standing = sum(each.standing for each in harm.ranks_of(unit, table.battle.house_rules))
        table.record(
            Caught(
                who=table.who(unit),
                name=name,
                caught=lost.caught,
                standing=standing,
                fallen=float(lost.fallen),
                exact=float(lost.exact),
                carried=float(unit.carried),
                counted_by=lost.counted_by,
                hp=unit.hp[1] if unit.hp else 0,
            )
        )
    if burns and lost.exact:
        regeneration.burn(table, unit.id)
    casualties.suffer(table, unit.id, [Modifier(name, whole)], None, by=by, carried=carried)


def damage_machine(table: GridTable, name: str, key: str, damage: int) -> None:
    """Queue the damage to a machine or a wall, if there is any."""
    if damage:
        table.then(strike_machine, key, (Modifier(name, damage),), Reason(Why.ABILITY, name))


def strike_machine(table: GridTable, key: str, pool: tuple[Modifier, ...], reason: Reason) -> None:
    table.lead(Struck(table.who(table.machine(key)), reason))
    machine_damage.damage(table, key, pool, None)


def healing_dice(table: GridTable, effect: Effect, delivery: Delivery) -> list[Modifier]:
    """Return what the effect heals: BR or, where it heals creatures, the hit points of each."""
    pool = [Modifier.rolling(delivery.name, effect.dice(delivery.upcast))]
    if effect.creatures and not effect.no_modifier and (hero := table.heroes.get(delivery.user or "")):
        pool.append(Modifier("spellcasting modifier", hero.spell_dc - 8 - hero.proficiency))
    return pool


def br_healed(table: GridTable, unit: Unit, rolled: int, creatures: int) -> tuple[int, Fraction]:
    """Return the BR that healing so many creatures restores, never of fatal losses, and what is carried."""
    rules = table.battle.house_rules
    wound = harm.wound_casualties(unit, rules, rolled * min(creatures, harm.ranks_of(unit, rules)[0].heads))
    least = 0 if unit.card.great_monster else Fraction(rolled, harm.DAMAGE_A_POINT)
    back, carried = wound._replace(exact=-max(wound.exact, Fraction(least))).rounded(unit)
    curable = unit.missing_br - unit.fatal
    return (-back, carried) if -back <= curable else (curable, Fraction())
