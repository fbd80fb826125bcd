"""A character as a file or an order describes them, and written back in the same keys."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from itertools import zip_longest
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, WithJsonSchema

from battlemap.rules.core.characters import C, Character, Cost, Fate
from battlemap.rules.core.characters.stat_block import StatBlock
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.icons import Icon
from battlemap.rules.core.names import fold
from battlemap.rules.core.pictures import Image, Picture
from battlemap.rules.core.schema import Bonus, Line, Name, OneOrMore, Prose, Schema, Whole

THE_GM = "The GM"
MOST_LEVELS = 30
Level = Annotated[Whole, Field(ge=1, le=MOST_LEVELS)]
Slots = Annotated[tuple[Annotated[Whole, Field(ge=0, le=20)], ...], Field(max_length=9)]
HitPoints = Annotated[Whole, Field(ge=0, le=10_000)]
Wounds = Annotated[Whole, Field(ge=0, le=100_000)]
Ids = Annotated[tuple[Name, ...], OneOrMore, Field(max_length=200)]
Spent = Annotated[dict[Name, Annotated[Whole, Field(ge=0, le=1000)]], Field(max_length=200)]
# A fate as a `status` key spells it.
StatusEntry = Annotated[
    Fate,
    BeforeValidator(lambda word: Fate.WELL if fold(str(word)) == Fate.WELL.status else word),
    WithJsonSchema({"type": "string", "enum": [fate.status for fate in Fate]}),
]


class CostEntry(Schema):
    """One line of a character's harm. Its text alone will do."""

    main_key = "text"
    text: Annotated[Prose, Field(min_length=1)]
    source: Line = THE_GM
    turn: Annotated[Whole, Field(ge=0)] = 0
    lasting: bool = True


CostEntries = Annotated[tuple[CostEntry, ...], OneOrMore, Field(max_length=10_000)]


def harm_of(entries: Iterable[CostEntry], character: Character) -> tuple[Cost, ...]:
    """Return a new record of harm. A text alone that the character already has keeps its source and turn."""
    had: dict[str, list[Cost]] = {}
    for cost in reversed(character.harm):
        had.setdefault(cost.text, []).append(cost)
    return tuple(
        had[each.text].pop()
        if had.get(each.text) and each.model_fields_set == {"text"}
        else Cost(**dict(each))
        for each in entries
    )


class Sheet(Schema):
    """What is on a character's sheet. Whatever is left out stays as it is. An `hp` or `ac` of 0 is none."""

    name: Name | None = None
    player: Line | None = None
    character_class: Line | None = Field(None, alias="class")
    level: Level | None = None
    charisma: Bonus | None = None
    strength: Bonus | None = None
    initiative: Bonus | None = None
    stealthy: bool | None = None
    speed: Annotated[Whole, Field(ge=0, le=150)] | None = None
    spell_dc: Annotated[Whole, Field(ge=1, le=50)] | None = Field(default=None, title="Spell save DC")
    slots: Slots | None = None
    slots_left: Slots | None = None
    spells: Ids | None = None
    features: Ids | None = None
    spent: Spent | None = None
    abilities: Ids | None = None
    damage: HitPoints | None = Field(default=None, title="Damage a round")
    hp: HitPoints | None = Field(default=None, title="Hit points")
    current_hp: HitPoints | None = None
    temp_hp: HitPoints | None = None
    ac: Annotated[Whole, Field(ge=0, le=50)] | None = Field(default=None, title="Armour class")
    creature: StatBlock | None = None
    wounds: Wounds | None = None
    raised_for: Level | None = None
    range: Annotated[Whole, Field(ge=0, le=20_000)] | None = Field(default=None, title="Range, in feet")
    icon: Icon | None = None
    picture: Picture | None = None
    notes: Prose | None = None
    harm: CostEntries | None = None

    def applied_to(self, character: C) -> C:
        """Return the character with these keys typed over theirs. The caller keeps the picture."""
        changes = self.given(*_SAME_NAME)
        if self.ac == 0:
            changes["ac"] = None
        if self.spent is not None:
            changes["spent"] = tuple(sorted(map(fold, Counter(self.spent).elements())))
        if self.harm is not None:
            changes["harm"] = harm_of(self.harm, character)
        if "picture" in self.model_fields_set:
            changes["portrait"] = self.picture.key if self.picture else ""
        changes |= self._slots(character) | self._hit_points(character)
        return replace(character, **changes | self._creature(character))

    def _creature(self, character: Character) -> dict[str, Any]:
        """Return their creature. A new one brings its hit points and AC, unless those are given too."""
        block = self.creature
        if not block or block == character.creature:
            return {"creature": block} if "creature" in self.model_fields_set else {}
        changes: dict[str, Any] = {} if self.ac is not None or block.ac is None else {"ac": block.ac}
        if block.hp and self.hp is None:
            changes |= self.model_copy(update={"hp": block.hp})._hit_points(character)
        return changes

    def _slots(self, character: Character) -> dict[str, Any]:
        """Return their slots, left and full. With a new full number, those that were spent stay spent."""
        full = character.full_slots if self.slots is None else self.slots
        if self.slots_left is None:
            levels = zip_longest(full, character.full_slots, character.slots, fillvalue=0)
            left = [max(0, most - (had - unspent)) for most, had, unspent in levels]
        else:
            left = [*self.slots_left, *[0] * (len(full) - len(self.slots_left))]
            if len(left) > len(full) or any(n > most for n, most in zip(left, full, strict=True)):
                raise BadInput('slots_left: is more than they have in "slots"')
        return {"slots": tuple(left[: len(full)]), "full_slots": full}

    def _hit_points(self, character: Character) -> dict[str, Any]:
        """Return their hit points, left and full. With a new full number, those that were lost stay lost."""
        full = character.full_hp if self.hp is None else self.hp or None
        if self.current_hp is not None:
            return {"hp": self.current_hp, "full_hp": max(full or 1, self.current_hp)}
        lost = (character.full_hp or 0) - (character.hp or 0)
        return {"hp": full and max(int(character.hp != 0), full - lost), "full_hp": full}


# Each key that has the name of a character's field, with its spelling in a file.
_SAME_NAME = {
    name: key.alias or name
    for name, key in Sheet.model_fields.items()
    if name in Character.__dataclass_fields__
}


def written_sheet(
    character: Character, portraits: Mapping[str, Image], *, whole: bool = False
) -> dict[str, Any]:
    """Return the character's id and `Sheet` keys, without their fate.

    Usual figures are left out, unless it must be `whole` because a class would propose others.
    """

    def keys_of(each: Character) -> dict[str, Any]:
        return {spelling: getattr(each, name) for name, spelling in _SAME_NAME.items()} | {
            "slots": each.full_slots,
            "slots_left": None if each.slots == each.full_slots else each.slots,
            "hp": each.full_hp or 0,
            "ac": each.ac or 0,
            "current_hp": None if each.hp == each.full_hp else each.hp,
            "creature": each.creature and each.creature.written(),
            "spent": dict(Counter(each.spent)) or None,
            "temp_hp": each.temp_hp or None,
            "raised_for": each.raised_for or None,
            "picture": portraits.get(each.portrait),
            "harm": [asdict(cost) for cost in each.harm] or None,
        }

    usual = keys_of(Character(id="", name=""))
    return {"id": character.id} | {
        key: value
        for key, value in keys_of(character).items()
        if value not in (None, "") and (whole or value != usual[key])
    }
