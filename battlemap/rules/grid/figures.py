"""A unit's figures as they stand, each as the modifiers that make it up."""

from battlemap.rules.core.modifiers import Modifier, disadvantage, total
from battlemap.rules.grid.state import Morale, Stat, Unit
from battlemap.rules.grid.table import GridTable

BASE_DR = 10
MOST_SPEED = 6000


def effects_on(table: GridTable, unit: Unit, stat: Stat) -> list[Modifier]:
    return [effect.modifier for effect in table.effects if effect.unit == unit.id and effect.stat is stat]


def br_modifier(table: GridTable, unit: Unit) -> list[Modifier]:
    return [Modifier(f"BR {unit.br}", unit.br // 5), *effects_on(table, unit, Stat.MODIFIER)]


def attack_bonus(table: GridTable, unit: Unit) -> list[Modifier]:
    return br_modifier(table, unit) + effects_on(table, unit, Stat.ATTACK)


def defence(table: GridTable, unit: Unit) -> list[Modifier]:
    """What the DR has above 10."""
    return br_modifier(table, unit) + effects_on(table, unit, Stat.DR)


def speed(table: GridTable, unit: Unit) -> int:
    return max(0, min(MOST_SPEED, unit.card.speed + total(effects_on(table, unit, Stat.SPEED))))


def movement_left(table: GridTable, unit: Unit) -> float:
    return max(0, speed(table, unit) - table.turn_of(unit.id).spent)


def turning_cost(table: GridTable, unit: Unit) -> float:
    """Of one turn of 90°."""
    return speed(table, unit) / 4


def shooting_range(table: GridTable, unit: Unit) -> int:
    return max(0, unit.card.range + total(effects_on(table, unit, Stat.RANGE)))


def charisma(unit: Unit) -> int:
    return unit.commander.charisma if unit.commander else 0


def initiative(unit: Unit) -> int:
    return unit.card.initiative + charisma(unit)


def stealth(unit: Unit) -> int:
    trained = unit.card.trained_stealth
    if trained is None or (unit.commander and not unit.commander.stealthy):
        return unit.card.stealth
    return trained


def disorder(unit: Unit) -> list[Modifier]:
    """What a unit with no commander has on its d20s."""
    return [] if unit.commander else [disadvantage("unorganized")]


def outnumbered(table: GridTable, unit: Unit) -> bool:
    opponents = table.opponents(unit)
    return bool(opponents) and sum([enemy.br for enemy in opponents]) >= 2 * unit.br


def morale(table: GridTable, unit: Unit) -> tuple[Morale, list[str]]:
    """The effective level, and why it differs from the base."""
    level, reasons = unit.morale, []
    if outnumbered(table, unit):
        level = level.shifted(-1)
        reasons.append("outnumbered")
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
        "unorganized": unit.commander is None,
        "last-line": unit.last_line,
    }
    return [condition for condition, holds in held.items() if holds]
