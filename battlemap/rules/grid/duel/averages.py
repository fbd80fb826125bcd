"""Finishing a duel that nobody is there to play: each side deals its average damage each round."""

from battlemap.rules.core.dice import parse_dice
from battlemap.rules.grid.duel import blows, orders
from battlemap.rules.grid.duel.interlude import end_interlude
from battlemap.rules.grid.duel.under_way import ending_of, quarry, the_duel, the_interlude, yet_to_strike
from battlemap.rules.grid.effects.foe import Foe
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.orders import EndInterlude

# For a hero whose own is not known.
USUAL_AC = 15


def average_damage(foe: Foe, hero: Hero) -> int:
    """Return what a round of the foe's attacks deals the hero, with its misses and critical hits."""
    ac, damage = USUAL_AC if hero.ac is None else hero.ac, 0.0
    for each in foe.attacks:
        hits, dice = max(1, min(19, 21 + each.bonus - ac)), parse_dice(each.dice)
        damage += (hits * each.damage + each.number * (dice.average - dice.bonus)) / 20
    return round(damage)


def finish(table: GridTable, order: orders.FinishDuel) -> None:
    """Play the next blow, and queue the rest. The foe breaks off at half its hit points."""
    duel, foe = the_duel(table)
    number, hero = the_interlude(table).round, quarry(table, duel)
    if not hero or ending_of(table, duel, foe):
        end_interlude(table, EndInterlude())
        return
    if waiting := yet_to_strike(table, duel, number):
        blows.wound_foe(table, orders.WoundFoe(hero=waiting[0].id, damage=waiting[0].damage))
    elif foe.bloodied:
        blows.break_off(table, orders.BreakOff())
    elif any(each.by_foe and each.round == number for each in duel.exchanges):
        blows.end_round(table)
    else:
        damage = min(average_damage(foe, hero), blows.MOST_DAMAGE)
        blows.attack(table, orders.FoeAttack(damage=damage), by_averages=True)
    table.cause = None
    table.then(finish, order)
