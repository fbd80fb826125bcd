"""A hero as a scenario or an order describes them."""

from dataclasses import replace
from typing import Any, Self

from pydantic import PrivateAttr, TypeAdapter, ValidationInfo, model_validator

from battlemap.rules.core.characters.sheets import Ids, Level, Sheet, StatusEntry
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fold, suggestion
from battlemap.rules.core.pictures import with_portraits
from battlemap.rules.core.schema import Library, Name, validate
from battlemap.rules.grid.definitions.spellbook import SpellRefs, find_feature, learn, look_up
from battlemap.rules.grid.definitions.uses import AbilityGiver, AbilityRefs
from battlemap.rules.grid.definitions.vocabulary import Holder
from battlemap.rules.grid.derived.features import pools_held
from battlemap.rules.grid.heroes.classes import class_names, features_after, proposal
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.scenario.creature_specs import OwnCreature
from battlemap.rules.grid.scenario.unit_specs import RoundNumber, SquareEntry

_PROPOSED = {"charisma", "strength", "initiative", "speed", "range", "spell_dc", "slots", "spells", "hp"}


def _spent(table: GridTable, before: Hero, hero: Hero) -> tuple[str, ...]:
    """Return the pools of the uses that are gone. Those of a feature that was taken away go with it."""
    pools = pools_held(table.battle.spells, hero)
    for key in hero.spent:
        if key not in pools and key not in before.spent:
            raise BadInput(f'spent: {hero.name} has no class feature "{key}".{suggestion(key, list(pools))}')
    return tuple(sorted(pools[key] for key in hero.spent if key in pools))


class HeroFigures(Sheet):
    """A hero's sheet on the grid, whose spells and abilities must be the battle's or the library's."""

    spells: SpellRefs | None = None
    features: SpellRefs | None = None
    abilities: AbilityRefs | None = None
    creature: OwnCreature = None
    status: StatusEntry | None = None
    leads: bool | None = None
    # Where a new class or level finds its features.
    _library: Library | None = PrivateAttr(None)

    @model_validator(mode="after")
    def _keep_library(self, info: ValidationInfo) -> Self:
        self._library = info.context or self._library
        return self

    def _features(self, table: GridTable, before: Hero, hero: Hero) -> tuple[str, ...]:
        """Return the ids of the hero's features, and have the battle take them in."""
        names, library, known = self.features, self._library, table.battle.spells
        if names is None:
            names = features_after(before, hero, library) if library else hero.features
        found = {each.id: each for each in (find_feature(known, name, library) for name in names)}
        if plain := [
            each.name for each in found.values() if not (each.feature or each.id in before.features)
        ]:
            raise BadInput(f"features: {plain[0]} is a spell, and not a class feature")
        if found:
            table.amend(spells=learn(known, found.values()))
        return tuple(found)

    def typed_over(self, table: GridTable, before: Hero) -> Hero:
        """Return the hero with these keys. The battle takes in the spells, abilities and picture named."""
        battle, hero = table.battle, self.applied_to(before)
        if self.spells is not None:
            spells = {spell.id: spell for spell in (look_up(battle.spells, name) for name in self.spells)}
            hero = replace(hero, spells=tuple(spells))
            table.amend(spells=learn(battle.spells, spells.values()))
        hero = replace(hero, features=self._features(table, before, hero))
        hero = replace(hero, spent=_spent(table, before, hero))
        if self.abilities is not None:
            giver = AbilityGiver(battle.book)
            hero = hero.holding(giver.teach(self.abilities, Holder.COMMANDER, before.held))
            table.amend(book=giver.book)
        if self.picture:
            table.amend(portraits=with_portraits(battle.portraits, [self.picture]))
        return hero


class HeroEntry(HeroFigures):
    """A new hero, and where they stand. A `class` fills in whatever is left out."""

    id: Name
    side: Name | None = None
    unit: Name | None = None
    at: SquareEntry | None = None
    reserve: bool = False
    arrives: RoundNumber | None = None
    announced: bool = False
    # Units that they led when they left them, and will lead again on rejoining.
    away_from: Ids | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_class(cls, data: Any, info: ValidationInfo) -> Any:
        if not isinstance(data, dict) or not (data := cls.tidy(data)).get("class") or not info.context:
            return data
        if data.keys() >= _PROPOSED and fold(str(data["class"])) not in class_names(info.context):
            # Nothing is left to propose, so the class need not be in this computer's library.
            return data
        level = validate(TypeAdapter(Level), data.get("level", 1))
        proposed = proposal(str(data["class"]), level, info.context)
        if data.get("creature"):
            proposed = {key: value for key, value in proposed.items() if key not in ("hp", "ac")}
        return proposed | data | {"class": proposed["class"]}
