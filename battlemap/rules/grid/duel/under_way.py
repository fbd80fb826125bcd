"""The interlude or the duel that is under way, and how it stands."""

from dataclasses import replace
from typing import Any

from battlemap.rules.core.errors import Refusal
from battlemap.rules.grid.effects.foe import Foe, foe_in
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.interlude import Duel, Ending, Interlude
from battlemap.rules.grid.model.table import GridTable


def require_none(table: GridTable) -> None:
    if table.battle.interlude:
        raise Refusal("An interlude is already under way", final=True)


def the_interlude(table: GridTable) -> Interlude:
    if not table.battle.interlude:
        raise Refusal("No interlude is under way", final=True)
    return table.battle.interlude


def the_duel(table: GridTable) -> tuple[Duel, Foe]:
    interlude = table.battle.interlude
    if not interlude or not interlude.duel:
        raise Refusal("No duel is under way", final=True)
    return interlude.duel, foe_in(table, table[interlude.challenged], interlude.duel)


def undecided(table: GridTable) -> tuple[Duel, Foe]:
    """Return the duel and its foe, and refuse if there is nothing left to fight for."""
    duel, foe = the_duel(table)
    if ending_of(table, duel, foe):
        raise Refusal("The duel is decided, and only waits to be ended", final=True)
    return duel, foe


def duellist(table: GridTable, duel: Duel, name: str) -> Hero:
    """Find the named hero, and refuse unless they are in the duel."""
    hero = table.find_hero(name)
    if hero.id not in duel.heroes or hero.id in duel.withdrawn:
        raise Refusal(f"{hero.name} is not in the duel", final=True)
    return hero


def change_duel(table: GridTable, **changes: Any) -> Duel:
    interlude = the_interlude(table)
    assert interlude.duel
    table.amend(interlude=replace(interlude, duel=(duel := replace(interlude.duel, **changes))))
    return duel


def standing(table: GridTable, duel: Duel) -> list[Hero]:
    """Return the heroes who are still in the fight."""
    heroes = (table.hero(key) for key in duel.heroes if key not in duel.withdrawn)
    return [hero for hero in heroes if hero.fighting and table.is_present(hero)]


def ending_of(table: GridTable, duel: Duel, foe: Foe) -> Ending | None:
    """Return how the duel is decided, or None while it goes on."""
    if not foe.hp:
        return Ending.FOE_FELL
    if duel.stopped or standing(table, duel):
        return duel.stopped
    return Ending.WITHDREW if all(table.heroes[key].fighting for key in duel.heroes) else Ending.HEROES_DOWN


def yet_to_strike(table: GridTable, duel: Duel, number: int) -> list[Hero]:
    """Return those who stand and have not struck in the round of that number."""
    done = {each.hero for each in duel.exchanges if each.round == number and not each.by_foe}
    return [hero for hero in standing(table, duel) if hero.id not in done]


def quarry(table: GridTable, duel: Duel) -> Hero | None:
    """Return whom the foe attacks next: the same hero as before, or else the first who stands."""
    heroes = {hero.id: hero for hero in standing(table, duel)}
    attacked = (each.hero for each in reversed(duel.exchanges) if each.by_foe and not each.power)
    return heroes.get(next(attacked, "")) or next(iter(heroes.values()), None)
