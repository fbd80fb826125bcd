"""What a deed is worth once its dash and its danger are counted."""

from typing import NamedTuple

from battlemap.rules.grid.heroes import fates
from battlemap.rules.grid.heroes.sally_planner import Errand, Sally, planner_for
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.orders import Deed
from battlemap.rules.grid.play.errands import errand_of

# In casualties: losing all the hit points that a hero has left, staying out, and a command left behind.
_A_LIFE, _STAYING_OUT, _A_COMMAND = 0.8, 0.1, 1.5
# A hero takes no blow unless they have more than so many hit points for each of its d6.
_TO_SPARE = 4
# The hit points that a hero is taken to have if the app does not count them.
_UNCOUNTED = 40


class Option(NamedTuple):
    """A deed, and what it is worth in casualties."""

    worth: float
    order: Deed
    why: str


def may_dash(table: GridTable, hero: Hero) -> bool:
    """Return whether the hero would leave their place. Nobody runs out of an ambush."""
    return not (hero.unit and table[hero.unit].secret)


def price(table: GridTable, hero: Hero, errand: Errand, sally: Sally | None) -> float | None:
    """Return what the errand costs in casualties, or None if it might well fell the hero."""
    strikers = sally.strikers(table) if sally else errand.strikers(table, hero)
    dice = sum(fates.strike_dice(table, hero, each) for each in strikers)
    hp = _UNCOUNTED if hero.hp is None else hero.hp + hero.temp_hp
    if dice and any(each.rules.halves_blows for each in table.conditions_on(hero)):
        hp *= 2
    if hp <= _TO_SPARE * dice or (sally and sally.perils(table)):
        return None
    stranded = _STAYING_OUT + _A_COMMAND * table.leads(hero) if sally and sally.one_way else 0
    return _A_LIFE * 3.5 * dice / hp + stranded


def weighed(table: GridTable, hero: Hero, order: Deed, worth: float, why: str) -> Option | None:
    """Return the deed with any sally that it needs, less its price, or None if it is not to be done."""
    errand, sally = errand_of(order, table, hero), None
    if not errand.works(table, hero):
        if not may_dash(table, hero) or not (sally := planner_for(table, hero).best(errand)):
            return None
        order = order.model_copy(update={"sally": sally.at})
    cost = price(table, hero, errand, sally)
    return None if cost is None else Option(worth - cost, order, why)
