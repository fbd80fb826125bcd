"""A creature as a scenario or the bestiary describes it."""

from dataclasses import fields
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from battlemap.rules.core.characters.sheets import Slots
from battlemap.rules.core.characters.stat_block import CreatureAttack, StatBlock
from battlemap.rules.core.names import Word, fold, suggestion
from battlemap.rules.core.schema import Bonus, Library, Name, OneOrMore, Schema, Whole, adapter_for, validate
from battlemap.rules.grid.definitions.creature_words import Affliction, ChallengeRating, CreatureType, Trait
from battlemap.rules.grid.definitions.effect import Dc
from battlemap.rules.grid.definitions.spellbook import Powers
from battlemap.rules.grid.definitions.uses import AbilityRef
from battlemap.rules.grid.definitions.vocabulary import DamageType, Save
from battlemap.rules.grid.derived.figures import MOST_SPEED
from battlemap.rules.grid.model.unit_card import Creature, Group, Size

Feet = Annotated[Whole, Field(ge=0, le=20_000)]
MOST_ATTACKS, MOST_CAST = 8, 100
Uses = Annotated[Whole, Field(ge=0, le=20)]
W = TypeVar("W", bound=Word)
# In order, and each of them once.
Words = Annotated[
    tuple[W, ...], OneOrMore, Field(max_length=50), AfterValidator(lambda words: tuple(sorted(set(words))))
]


class CreatureEntry(Schema):
    name: Name
    count: Annotated[Whole, Field(ge=1, le=100_000)]
    mount: bool = False
    cr: ChallengeRating
    size: Size = Size.MEDIUM
    speed: Annotated[Whole, Field(ge=0, le=MOST_SPEED // 10)] = 30
    flying: bool = False
    dexterity: Bonus = 0
    initiative: Bonus | None = None
    stealth: Bonus | None = None
    perception: Bonus = 0
    passive_perception: Bonus | None = None
    range: Feet | None = None
    hp: Annotated[Whole, Field(ge=1, le=100_000)] | None = None
    ac: Annotated[Whole, Field(ge=0, le=50)] | None = None
    saves: dict[Save, Bonus] | None = None
    type: CreatureType | None = None
    resists: Words[DamageType] = ()
    immune: Words[DamageType] = ()
    vulnerable: Words[DamageType] = ()
    condition_immune: Words[Affliction] = ()
    traits: Words[Trait] = ()
    attacks: Annotated[tuple[CreatureAttack, ...], OneOrMore, Field(max_length=MOST_ATTACKS)] = ()
    powers: Powers = ()
    spell_dc: Dc | None = None
    slots: Slots = ()
    # Names, whether or not the app knows them: those that take a slot, and those that take none.
    spells: Annotated[tuple[AbilityRef, ...], OneOrMore, Field(max_length=MOST_CAST)] = ()
    # Each with its uses a day, or 0 if it is cast at will.
    innate: Annotated[dict[AbilityRef, Uses], Field(max_length=MOST_CAST)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_bestiary(cls, data: Any, info: ValidationInfo) -> Any:
        if not isinstance(data, dict) or "cr" in (data := cls.tidy(data)) or "name" not in data:
            return data
        library: Library | None = info.context
        bestiary, name = library("creatures") if library else {}, str(data["name"])
        if (known := bestiary.get(fold(name))) is None:
            near = suggestion(name, (creature["name"] for creature in bestiary.values()))
            raise ValueError(f'"{name[:80]}" is not in the bestiary, and has no cr.{near}')
        # A Perception typed over brings its own passive score.
        derived = {"passive_perception": None} if "perception" in data else {}
        if isinstance(data.get("saves"), dict):
            data["saves"] = (known.get("saves") or {}) | {fold(str(k)): v for k, v in data["saves"].items()}
        return {**known, **derived, **data, "name": known["name"]}

    @classmethod
    def of(cls, group: Group) -> "CreatureEntry":
        """Return the entry whose `group` is this one."""
        figures = {each.name: getattr(group.creature, each.name) for each in fields(Creature)}
        figures["saves"] = dict(zip(Save, group.creature.saves, strict=False))
        figures["innate"] = dict(group.creature.innate)
        return cls.model_construct(**figures, count=group.count, mount=group.mount)

    @property
    def all_saves(self) -> tuple[int, ...]:
        """The six bonuses, or none if no save is given."""
        usual = dict.fromkeys(Save, 0) | {Save.DEXTERITY: self.dexterity}
        return tuple((usual | self.saves).values()) if self.saves else ()

    def group(self) -> Group:
        passive = 10 + self.perception if self.passive_perception is None else self.passive_perception
        figures = {key: value for key, value in self if key in Creature.__dataclass_fields__}
        figures.update(passive_perception=passive, saves=self.all_saves)
        innate = tuple((str(name), uses) for name, uses in (self.innate or {}).items())
        figures.update(spells=tuple(map(str, self.spells)), innate=innate)
        return Group(Creature(**figures), self.count, self.mount)


def _stat_block(value: object, info: ValidationInfo) -> object:
    if isinstance(value, str):
        value = {"name": value} if value.strip() else None
    if not isinstance(value, dict):
        return None if value is False else value
    entry = validate(adapter_for(CreatureEntry), {"count": 1} | value, info.context)
    return entry.group().creature.stat_block


# A commander's or a champion's: a name in the bestiary, or a creature's keys. A blank takes it away.
OwnCreature = Annotated[
    StatBlock | None, BeforeValidator(_stat_block, json_schema_input_type=str | dict[str, Any] | None)
]
