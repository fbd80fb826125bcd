"""Heroes with units: riding along, taking command and giving it up."""

from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import Commander
from battlemap.rules.grid.siege.crews import mend_cloak


def own_commander(battle: GridBattle, unit: Unit) -> Commander | None:
    """Whoever would lead it if no hero did."""
    return next((h.deputy for h in battle.heroes.values() if h.leads and h.unit == unit.id), unit.commander)


def keep_cooldowns(table: GridTable, key: str) -> Hero:
    """While a hero leads, it is the unit's commander whose abilities are used up."""
    hero = table.hero(key)
    commander = table[hero.unit].commander if hero.unit else None
    return (
        table.change_hero(key, abilities=commander.abilities) if commander and commander.hero == key else hero
    )


def seat(table: GridTable, key: str) -> None:
    """A unit's leading hero is its commander, and it has none while they are down."""
    if (hero := table.heroes[key]).leads and hero.unit:
        table.change(hero.unit, commander=hero.as_commander if hero.fighting else None)
        mend_cloak(table, hero.unit)


def take_command(table: GridTable, key: str) -> None:
    if not (unit := table.heroes[key].unit) or table.heroes[key].leads:
        return
    for other in table.riders(unit):
        step_down(table, other.id)
    table.change_hero(key, leads=True, deputy=table[unit].commander)
    seat(table, key)


def step_down(table: GridTable, key: str) -> None:
    if (hero := keep_cooldowns(table, key)).leads and hero.unit:
        table.change(hero.unit, commander=hero.deputy)
        table.change_hero(key, leads=False, deputy=None)
        mend_cloak(table, hero.unit)


def dismount(table: GridTable, key: str) -> Hero:
    """The hero stands alone on their unit's centre square."""
    step_down(table, key)
    return table.change_hero(key, unit=None)


def mount(table: GridTable, key: str, unit: str, *, leads: bool = False) -> Hero:
    dismount(table, key)
    table.change_hero(key, unit=unit, reserve=False, arrives=None)
    if leads:
        take_command(table, key)
    return table.hero(key)
