"""A unit's figures as they stand, each as the modifiers that make it up."""

from battlemap.rules.core.modifiers import Modifier, disadvantage, total
from battlemap.rules.grid.definitions.vocabulary import Gift, Stat
from battlemap.rules.grid.derived.modifiers import Clash, granted, modifiers_on
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Morale, Unit

BASE_DR = 10
MOST_SPEED = 6000


def br_modifier(
    table: GridTable, unit: Unit, other: Unit | None = None, clash: Clash | None = None
) -> list[Modifier]:
    return [Modifier(f"BR {unit.br}", unit.br // 5), *modifiers_on(table, unit, Stat.MODIFIER, other, clash)]


def attack_bonus(
    table: GridTable, unit: Unit, other: Unit | None = None, clash: Clash | None = None
) -> list[Modifier]:
    return br_modifier(table, unit, other, clash) + modifiers_on(table, unit, Stat.ATTACK, other, clash)


def defence(
    table: GridTable, unit: Unit, other: Unit | None = None, clash: Clash | None = None
) -> list[Modifier]:
    """Return the modifiers that make up what the DR has above 10."""
    return br_modifier(table, unit, other, clash) + modifiers_on(table, unit, Stat.DR, other, clash)


def hauling(table: GridTable, unit: Unit) -> bool:
    """Return whether the unit mans a machine that goes where it goes."""
    return unit.machine is not None and not table.machines[unit.machine].wall


def cannot_move(table: GridTable, mover: Unit | Hero) -> bool:
    return any(each.rules.no_movement for each in table.conditions_on(mover))


def speed(table: GridTable, unit: Unit) -> int:
    base = unit.card.speed
    if unit.machine and hauling(table, unit):
        if table.opponents(unit):
            return 0
        base = table.machines[unit.machine].speed
    if table.conditions and cannot_move(table, unit):
        return 0
    if table.conditions or table.battle.book.standing:
        base += total(modifiers_on(table, unit, Stat.SPEED))
    return max(0, min(MOST_SPEED, base))


def movement_left(table: GridTable, unit: Unit) -> float:
    return max(0, speed(table, unit) - table.turn_of(unit.id).spent)


def turning_cost(table: GridTable, unit: Unit) -> float:
    """Return the feet of movement that a turn of 90° costs."""
    return speed(table, unit) / 4


def shooting_range(table: GridTable, unit: Unit) -> int:
    return max(0, unit.card.range + total(modifiers_on(table, unit, Stat.RANGE)))


def leadership(table: GridTable, unit: Unit) -> Modifier:
    """Return the commander's Charisma, or their Strength where an ability lets that stand in."""
    commander = table.leader_of(unit)
    if not commander:
        return Modifier("commander's Charisma", 0)
    if commander.strength > commander.charisma and (why := granted(table, unit, Gift.STRENGTH_FOR_CHARISMA)):
        return Modifier(f"commander's Strength, by {why}", commander.strength)
    return Modifier("commander's Charisma", commander.charisma)


def initiative(table: GridTable, unit: Unit) -> int:
    return unit.card.initiative + leadership(table, unit).amount


def stealth(table: GridTable, unit: Unit) -> int:
    trained = unit.card.trained_stealth
    if trained is None or ((leader := table.leader_of(unit)) and not leader.stealthy):
        return unit.card.stealth
    return trained


def on_every_roll(
    table: GridTable, unit: Unit, other: Unit | None = None, clash: Clash | None = None
) -> list[Modifier]:
    """Return the modifiers that the unit has on all its d20s, but for initiative ties."""
    found = modifiers_on(table, unit, Stat.ALL_ROLLS, other, clash)
    return found if table.leader_of(unit) else [*found, disadvantage("unorganized")]


def outnumbered(table: GridTable, unit: Unit) -> bool:
    opponents = table.opponents(unit)
    return bool(opponents) and sum([enemy.br for enemy in opponents]) >= 2 * unit.br


def morale(table: GridTable, unit: Unit) -> tuple[Morale, list[str]]:
    """Return the effective level of morale, and the reasons why it differs from the base."""
    shifts = modifiers_on(table, unit, Stat.MORALE_LEVEL)
    if outnumbered(table, unit):
        shifts.append(Modifier("outnumbered", -1))
    level, reasons = unit.morale.shifted(total(shifts)), [shift.source for shift in shifts]
    if unit.last_line and level.rank < Morale.INSPIRED.rank:
        return Morale.INSPIRED, ["the last line"]
    return level, reasons


def conditions(table: GridTable, unit: Unit) -> list[str]:
    if not unit.on_field:
        return []
    held = {
        "routing": unit.routing,
        "guarding": unit.guarding,
        "flanked": unit.flanked,
        "outnumbered": outnumbered(table, unit),
        "in-combat": bool(table.opponents(unit)),
        "unorganized": table.leader_of(unit) is None,
        **{each.status: True for each in table.conditions_on(unit) if each.status},
        "last-line": unit.last_line,
        "hidden": unit.hidden,
        "ambushing": unit.ambush > 0,
        "cloaked": unit.cloaked,
        "on-the-wall": bool(table.walls_under(unit.at)),
    }
    return [condition for condition, holds in held.items() if holds]
