"""The effects that only a hero can be given: temporary hit points, and spell slots that were spent."""

from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.grid.combat.casualties import MOST_BR
from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.definitions.vocabulary import EffectKind
from battlemap.rules.grid.effects.delivery import Delivery
from battlemap.rules.grid.effects.events import SlotsRegained, Warded
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable

HIGHEST_REGAINED = 5


def slots_regained(hero: Hero, levels: int) -> tuple[int, ...]:
    """Return the levels of the spent slots that so many levels in all bring back, highest first."""
    back: list[int] = []
    for level in range(min(len(hero.slots), HIGHEST_REGAINED), 0, -1):
        spent = hero.full_slots[level - 1] - hero.slots[level - 1]
        back += [level] * min(spent, (levels - sum(back)) // level)
    return tuple(back)


def _roll(table: GridTable, effect: Effect, delivery: Delivery) -> int:
    pool = [Modifier.rolling(delivery.name, effect.dice(delivery.upcast))]
    return table.roll_pool(pool, delivery.name, delivery.user, MOST_BR).total


def _ward(table: GridTable, effect: Effect, delivery: Delivery, hero: Hero) -> None:
    """Give temporary hit points, which never add to those that the hero has."""
    points = max(hero.temp_hp, _roll(table, effect, delivery))
    table.record(Warded(table.who(table.change_hero(hero.id, temp_hp=points)), points))


def _regain_slots(table: GridTable, effect: Effect, delivery: Delivery, hero: Hero) -> None:
    back = slots_regained(hero, _roll(table, effect, delivery))
    slots = tuple(left + back.count(level) for level, left in enumerate(hero.slots, 1))
    table.record(SlotsRegained(table.who(table.change_hero(hero.id, slots=slots)), back))


BOONS = {EffectKind.TEMPORARY_HP: _ward, EffectKind.SLOTS: _regain_slots}
