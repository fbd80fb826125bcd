"""Wounds and blasts, as they land."""

from collections.abc import Iterable
from fractions import Fraction

from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.grid.combat import machine_damage
from battlemap.rules.grid.combat.casualties import MOST_BR, suffer
from battlemap.rules.grid.combat.events import Struck
from battlemap.rules.grid.combat.morale import check_owed, owe_check
from battlemap.rules.grid.definitions.reasons import Reason, Why
from battlemap.rules.grid.definitions.spell import SpellKind
from battlemap.rules.grid.magic import aiming, harm
from battlemap.rules.grid.magic.aiming import Casting
from battlemap.rules.grid.magic.events import Caught, DamageRolled, HeroCaught, Hindered
from battlemap.rules.grid.magic.harm import Blow, Toll
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Hindrance, Unit


def roll_damage(table: GridTable, casting: Casting) -> Blow:
    """Each type of damage is rolled once, for everyone."""
    name, parts = casting.spell.name, casting.spell.harm(casting.slot)
    pools = tuple(
        table.roll_pool(
            [Modifier.rolling(kind.value, dice)], f"{name}: {kind} damage", casting.caster, MOST_BR
        )
        for dice, kind in parts
    )
    table.record(DamageRolled(pools, tuple(kind for _, kind in parts), casting.spell.save, casting.dc))
    return casting.blow([pool.total for pool in pools])


def take_toll(
    table: GridTable, unit: Unit, name: str, toll: Toll, by: str | None = None, most: int = MOST_BR
) -> None:
    """`check_owed` must follow."""
    casualties, carried = toll.rounded(unit)
    if not table.quiet:
        standing = sum(each.standing for each in harm.ranks_of(unit, table.battle.house_rules))
        figures = float(toll.fallen), float(toll.exact), float(unit.carried)
        table.record(Caught(table.who(unit), name, toll.caught, standing, *figures))
    table.change(unit.id, carried=carried)
    source = name if casualties <= most else f"{name}, {most} at most"
    suffer(table, unit.id, [Modifier(source, min(casualties, most))], None, by=by)


def wound(table: GridTable, unit: Unit, name: str, hit_points: Fraction | int, group: int = 0) -> None:
    take_toll(table, unit, name, harm.wound_toll(unit, table.battle.house_rules, hit_points, group))
    table.then(check_owed, unit.id)


def scorch(table: GridTable, casting: Casting, blow: Blow, units: Iterable[tuple[Unit, int]]) -> None:
    """Every unit takes its losses before any makes its check."""
    by = casting.caster if casting.caster in table.battle.units else None
    for unit, cells in list(units):
        take_toll(
            table, unit, casting.spell.name, harm.blast_toll(unit, table.battle.house_rules, cells, blow), by
        )
        table.then(check_owed, unit.id)


def batter(table: GridTable, name: str, machine: Machine, damage: int) -> None:
    if damage:
        table.then(_batter, name, machine.id, damage)


def _batter(table: GridTable, name: str, key: str, damage: int) -> None:
    table.lead(Struck(table.who(table.machine(key)), Reason(Why.ABILITY, name)))
    machine_damage.damage(table, key, [Modifier(name, damage)], None)


def warn(table: GridTable, hero: Hero, name: str, blow: Blow) -> None:
    """The player makes the save at the table."""
    damage, types = tuple(n for n, _ in blow.parts), tuple(kind for _, kind in blow.parts)
    table.record(HeroCaught(table.who(hero), name, damage, types, blow.save, blow.dc, blow.save_cancels))


def blast(table: GridTable, casting: Casting) -> None:
    assert casting.area
    name, blow = casting.spell.name, roll_damage(table, casting)
    heroes, machines = (
        aiming.heroes_reached(table, casting),
        aiming.machines_reached(table, casting.area, casting.spares),
    )
    scorch(table, casting, blow, aiming.units_reached(table, casting))
    for hero in heroes:
        warn(table, hero, name, blow)
    for machine in machines:
        batter(table, name, machine, blow.on_machine(machine))


def hinder(table: GridTable, casting: Casting) -> None:
    """A fear calls for a retreat check, where anything else gives disadvantage."""
    spell, blow = casting.spell, casting.blow()
    fear = spell.kind is SpellKind.FEAR
    for unit, cells in list(aiming.units_reached(table, casting)):
        share = harm.hindered_share(unit, table.battle.house_rules, cells, blow)
        takes_hold, stalls = share >= harm.HINDERS_AT, share >= harm.STALLS_AT
        table.record(Hindered(table.who(unit), spell.name, int(100 * share), takes_hold, stalls, fear))
        if fear and spell.once and casting.caster:
            table.change(unit.id, awed_by=(*unit.awed_by, casting.caster))
        if stalls or (takes_hold and not fear):
            stalls = stalls or bool(unit.hindered and unit.hindered.stalls)
            name = unit.hindered.name if fear and unit.hindered else "" if fear else spell.name
            table.change(unit.id, hindered=Hindrance(name, 1 + (unit.id == table.turn.active), stalls))
        if takes_hold and fear:
            owe_check(table, unit.id, Reason(Why.ABILITY, spell.name))
            table.then(check_owed, unit.id)
    for hero in aiming.heroes_reached(table, casting):
        warn(table, hero, spell.name, blow)
