"""Bringing a hero into a battle, from a scenario or in play."""

from dataclasses import replace

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.sides import find_side
from battlemap.rules.grid.heroes import riding
from battlemap.rules.grid.model.hero import MOST_HEROES, Hero, HeroStatus
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.scenario.hero_specs import HeroEntry
from battlemap.rules.grid.scenario.machine_specs import require_on_field
from battlemap.rules.grid.turns import rounds


def enrol(table: GridTable, entry: HeroEntry) -> Hero:
    """Its id must be new."""
    if len(table.heroes) >= MOST_HEROES:
        raise BadInput(f"a battle can have at most {MOST_HEROES} heroes")
    unit = table.find(entry.unit) if entry.unit else None
    if not (at := unit.at if unit else entry.at) or not (side := entry.side or (unit and unit.side)):
        raise BadInput('a hero needs a "unit" to ride with, or a "side" and a square "at"')
    if entry.leads and not unit:
        raise BadInput('leads: needs the "unit" that they lead')
    require_on_field(table, entry.name or entry.id, at)
    blank = Hero(
        entry.id, entry.id, find_side(side, table.battle.sides), at, damage=5 + 2 * (entry.level or 1)
    )
    if unit and table.hostile(blank, unit):
        raise BadInput(f"unit: {unit.name} is an enemy of their side")
    hero = entry.typed_over(table, blank)
    status = entry.status or (HeroStatus.DOWN if hero.hp == 0 else HeroStatus.FIGHTING)
    waits = not unit and bool(entry.reserve or entry.arrives)
    table.heroes = table.heroes | {
        hero.id: replace(hero, status=status, reserve=waits, arrives=entry.arrives if waits else None)
    }
    if unit and unit.br and table.heroes[hero.id].in_the_battle:
        riding.mount(table, hero.id, unit.id, leads=bool(entry.leads))
    rounds.give_place(table, hero.id)
    return table.hero(hero.id)
