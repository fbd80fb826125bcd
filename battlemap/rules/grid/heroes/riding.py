"""Heroes with units: riding along, taking command and giving it up."""

from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.siege.crews import mend_cloak


def set_leading(table: GridTable, key: str, leads: bool) -> None:
    """Put a hero at the head of the unit that they ride with, or have them step down."""
    hero = table.characters[key]
    if hero.unit and leads != table.leads(hero):
        unit = table[hero.unit]
        before = table.characters[unit.leader].player if unit.leader else ""
        table.change(hero.unit, leader=key if leads else None)
        hand_over(table, hero.unit, before, hero.player if leads else "")
        mend_cloak(table, hero.unit)


def hand_over(table: GridTable, unit: str, before: str, player: str) -> None:
    """Make the unit its new leader's player's, unless the GM has given it to somebody else."""
    if table[unit].player in ("", before):
        table.change(unit, player=player)


def dismount(table: GridTable, key: str, *, sallying: bool = False) -> Hero:
    """Stand a hero alone on their unit's centre square. If they led it, they do again once they rejoin it.

    One who is `sallying` goes on leading it until the turn ends.
    """
    unit = table.characters[key].unit
    hero = table.change_hero(key, unit=None, home=unit if sallying else table.characters[key].home)
    if unit:
        mend_cloak(table, unit)
    return hero


def mount(table: GridTable, key: str, unit: str, *, leads: bool | None = None) -> Hero:
    """Have a hero ride with a unit. Unless `leads` is given, they lead it if they did when they left it."""
    left = table.home_of(table.characters[key])
    table.change_hero(key, unit=unit, home=None, reserve=False, arrives=None, announced=False)
    if leads is not None:
        set_leading(table, key, leads)
    for each in (left.id, unit) if left else (unit,):
        mend_cloak(table, each)
    return table.hero(key)
