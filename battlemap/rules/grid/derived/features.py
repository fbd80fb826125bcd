"""A hero's class features as they stand: their rank, the uses that are left, and what always holds."""

from collections.abc import Mapping

from battlemap.rules.core.characters import Character
from battlemap.rules.core.names import fold
from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.definitions.feature import TOP_RANK, Timing
from battlemap.rules.grid.definitions.growth import grown
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit


def features_of(table: GridTable, hero: Hero, *timings: Timing) -> list[Spell]:
    """Return those of the hero's features that are used at one of these times."""
    held = map(table.battle.spells.__getitem__, hero.features)
    return [each for each in held if each.timing in timings]


def growth_of(hero: Character, spell: Spell) -> int:
    """Return how many ranks the hero has above the feature's first. It stands in for a spell's slot."""
    rank = grown(spell.feature.rank, hero.level, hero.charisma) if spell.feature else 1
    if spell.feature and spell.feature.as_needed:
        rank = uses_left(hero, spell) or 1
    return max(1, min(rank, TOP_RANK)) - 1


def pool_of(spell: Spell) -> str:
    return fold((spell.feature and spell.feature.pool) or spell.name)


def pools_held(spells: Mapping[str, Spell], hero: Character) -> dict[str, str]:
    """Return the pool of each of the hero's features, by the feature's id and by its own."""
    held = map(spells.__getitem__, hero.features + hero.spells)
    return {key: pool_of(each) for each in held if each.feature for key in (each.id, pool_of(each))}


def points(hero: Character, spell: Spell) -> tuple[int, int] | None:
    """Return what is left in the feature's pool and all that it holds, or None if it has no limit."""
    if not spell.feature or not spell.feature.uses:
        return None
    full = max(1, grown(spell.feature.uses, hero.level, hero.charisma))
    return max(0, full - hero.spent.count(pool_of(spell))), full


def uses_left(hero: Character, spell: Spell) -> int | None:
    """Return how many more times the hero can use the feature, or None if there is no limit."""
    held = points(hero, spell)
    return held[0] // spell.feature.cost if held and spell.feature else None


def auras_on(table: GridTable, unit: Unit) -> list[tuple[str, Effect, int]]:
    """Return what the unit has from the heroes who ride with it: each a name, a modifier and its growth.

    The same feature from two heroes counts once, at its best.
    """
    best: dict[str, int] = {}
    for hero in table.heroes.values():
        if hero.features and unit.id == (hero.unit or hero.home) and hero.fighting:
            for spell in features_of(table, hero, Timing.ALWAYS):
                best[spell.id] = max(best.get(spell.id, 0), growth_of(hero, spell))
    spells = table.battle.spells
    return [(spells[key].name, each, growth) for key, growth in best.items() for each in spells[key].effects]
