"""A hero as a scenario or an order describes them."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationInfo, model_validator

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.icons import Icon
from battlemap.rules.core.pictures import Picture, with_portraits
from battlemap.rules.core.schema import Bonus, Line, Name, Prose, Schema, Whole, validate
from battlemap.rules.grid.definitions.effect import Dc
from battlemap.rules.grid.definitions.spell import TOP_LEVEL
from battlemap.rules.grid.definitions.spellbook import SpellRefs, learn, look_up
from battlemap.rules.grid.definitions.uses import AbilityGiver, AbilityRefs
from battlemap.rules.grid.definitions.vocabulary import Holder
from battlemap.rules.grid.heroes.classes import proposal
from battlemap.rules.grid.model.hero import Hero, HeroStatus
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.scenario.unit_specs import Feet, RoundNumber, SquareEntry

Level = Annotated[Whole, Field(ge=1, le=30)]
Slots = Annotated[tuple[Annotated[Whole, Field(ge=0, le=20)], ...], Field(max_length=TOP_LEVEL)]
HitPoints = Annotated[Whole, Field(ge=0, le=10_000)]
_PLAIN = (
    *("name", "player", "calling", "level", "charisma", "strength", "initiative", "speed", "spell_dc"),
    *("damage", "range", "icon", "notes"),
)


class HeroFigures(Schema):
    """What is on a hero's sheet. Whatever is left out stays as it is. An `hp` of 0 is not counted."""

    name: Name | None = None
    player: Line | None = None
    calling: Line | None = Field(None, alias="class")
    level: Level | None = None
    charisma: Bonus | None = None
    strength: Bonus | None = None
    initiative: Bonus | None = None
    speed: Annotated[Whole, Field(ge=0, le=150)] | None = None
    spell_dc: Dc | None = None
    slots: Slots | None = None
    slots_left: Slots | None = None
    spells: SpellRefs | None = None
    abilities: AbilityRefs | None = None
    damage: HitPoints | None = None
    hp: HitPoints | None = None
    current_hp: HitPoints | None = None
    range: Feet | None = None
    icon: Icon | None = None
    picture: Picture | None = None
    notes: Prose | None = None
    status: HeroStatus | None = None
    leads: bool | None = None

    def typed_over(self, table: GridTable, hero: Hero) -> Hero:
        """The battle takes in the spells, abilities and picture that this names."""
        battle, changes = (
            table.battle,
            {key: value for key in _PLAIN if (value := getattr(self, key)) is not None},
        )
        if self.spells is not None:
            spells = {spell.id: spell for spell in (look_up(battle.spells, name) for name in self.spells)}
            changes["spells"] = tuple(spells)
            table.amend(spells=learn(battle.spells, spells.values()))
        if self.abilities is not None:
            giver = AbilityGiver(battle.book)
            changes["abilities"] = giver.teach(self.abilities, Holder.COMMANDER, hero.abilities)
            table.amend(book=giver.book)
        if "picture" in self.model_fields_set:
            changes["portrait"] = self.picture.key if self.picture else ""
            table.amend(portraits=with_portraits(battle.portraits, [self.picture]))
        return replace(hero, **changes | self._slots(hero) | self._hit_points(hero))

    def _slots(self, hero: Hero) -> dict[str, Any]:
        """With a new full number, those that were spent stay spent."""
        full = hero.full_slots if self.slots is None else self.slots
        spent = [most - left for most, left in zip(hero.full_slots, hero.slots, strict=True)] + [
            0
        ] * TOP_LEVEL
        left = tuple(max(0, most - gone) for most, gone in zip(full, spent, strict=False))
        if self.slots_left is not None:
            left = (*self.slots_left, *[0] * len(full))[: max(len(full), len(self.slots_left))]
            if len(left) > len(full) or any(n > most for n, most in zip(left, full, strict=True)):
                raise BadInput('slots_left: is more than they have in "slots"')
        return {"slots": left, "full_slots": full}

    def _hit_points(self, hero: Hero) -> dict[str, Any]:
        full = hero.full_hp if self.hp is None else self.hp or None
        if self.current_hp is not None:
            return {"hp": self.current_hp, "full_hp": max(full or 1, self.current_hp)}
        lost = (hero.full_hp or 0) - (hero.hp or 0)
        return {"hp": full and max(int(hero.hp != 0), full - lost), "full_hp": full}


class HeroEntry(HeroFigures):
    """A `class` fills in whatever is left out."""

    id: Name
    side: Name | None = None
    unit: Name | None = None
    at: SquareEntry | None = None
    reserve: bool = False
    arrives: RoundNumber | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_class(cls, data: Any, info: ValidationInfo) -> Any:
        if not isinstance(data, dict) or not (data := cls.tidy(data)).get("class") or not info.context:
            return data
        level = validate(TypeAdapter(Level), data.get("level", 1))
        proposed = proposal(str(data["class"]), level, info.context)
        return proposed | data | {"class": proposed["class"]}
