"""What every format is read into."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil
from typing import Self

from battlemap.files.creatures.figures.damage_types import damage_types, other_words
from battlemap.files.creatures.figures.nature import conditions_among, conditions_in, type_in
from battlemap.files.creatures.figures.phrases import SHORT_ABILITIES, bonuses, leading_number
from battlemap.files.creatures.figures.speeds import WAYS, speeds_in
from battlemap.files.creatures.figures.spellcasting import Casting
from battlemap.files.creatures.figures.values import (
    challenge,
    modifier_of,
    plain,
    shown,
    size_in,
    whole,
)
from battlemap.files.creatures.library_form import checked
from battlemap.files.library import library
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fold
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.vocabulary import Save
from battlemap.rules.grid.derived.figures import MOST_SPEED
from battlemap.rules.grid.model.unit_card import Size

_PASSIVE = re.compile(r"passive (?:perception|wisdom \(perception\))[:= ]*(\d{1,3})", re.IGNORECASE)
_HIT_DIE = dict(zip(Size, (4, 6, 8, 10, 12, 20), strict=True))


class _Figure(AbstractContextManager[None, bool]):
    def __init__(self, remarks: list[str]) -> None:
        self._remarks = remarks

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> bool:
        if isinstance(error, BadInput):
            self._remarks.append(f"{error}, so it is left out")
        return isinstance(error, BadInput)


@dataclass
class StatBlock:
    """A creature's figures as they are read. None is one that the file lacks; abilities are modifiers.

    Each `read_` method takes a value as the file has it. A blank changes nothing, and a value that cannot
    be read becomes a remark. The scores are read first, as other figures are worked out from them.
    """

    name: object
    cr: object
    size: object = None
    dexterity: int | None = None
    initiative: int | None = None
    stealth: int | None = None
    perception: int | None = None
    passive: int | None = None
    range: int | None = None
    speeds: dict[str, int] = field(default_factory=dict)
    assumed: list[str] = field(default_factory=list)
    hp: int | None = None
    ac: int | None = None
    # Each ability's modifier, and the bonuses of the saves that it is proficient in.
    abilities: dict[Save, int] = field(default_factory=dict)
    saves: dict[Save, int] = field(default_factory=dict)
    resists: list[str] = field(default_factory=list)
    immune: list[str] = field(default_factory=list)
    vulnerable: list[str] = field(default_factory=list)
    condition_immune: list[str] = field(default_factory=list)
    creature_type: str | None = None
    traits: list[str] = field(default_factory=list)
    attacks: list[Json] = field(default_factory=list)
    powers: list[Json] = field(default_factory=list)
    casting: Casting = field(default_factory=Casting)
    # The creature of the bestiary that this is a copy of.
    model: Json = field(default_factory=dict)
    # The keys of the figures for which its file has no place, such as a sheet with no column for them.
    lacks: frozenset[str] = frozenset()

    @classmethod
    def copy_of(cls, name: object) -> Self:
        """Return the bestiary's creature of this name, to be changed. Raises `BadInput` if there is none."""
        if not (known := library("creatures").get(fold(str(name)))):
            raise BadInput(f'is a copy of "{shown(name)}", which is in neither the file nor the bestiary')
        model = checked(known)
        block = cls(model["name"], model["cr"], model["size"], model=model)
        for key in ("dexterity", "initiative", "stealth", "range", "hp", "ac"):
            setattr(block, key, model.get(key))
        block.resists, block.immune, block.powers = model["resists"], model["immune"], model["powers"]
        for key in ("vulnerable", "condition_immune", "traits", "attacks"):
            setattr(block, key, model.get(key, []))
        block.creature_type, block.casting = model.get("type"), Casting.of(model)
        block.assumed.append(f"its other figures are those of the bestiary's {model['name']}")
        return block

    def figure(self) -> AbstractContextManager[None, bool]:
        """Return a context in which a `BadInput` costs only the figure that is being read, with a remark."""
        return _Figure(self.assumed)

    def number(self, value: object, what: str) -> int | None:
        """Return a whole number, or None with a remark if the value is not one."""
        with self.figure():
            return whole(value, what)
        return None

    @property
    def proficiency(self) -> int:
        return max(2, 1 + ceil(Fraction(challenge(self.cr) or 0) / 4))

    def read_scores(self, score_of: Callable[[Save], object]) -> None:
        """Read the six ability scores. `score_of` looks one up in the record."""
        for ability in SHORT_ABILITIES.values():
            with self.figure():
                if (modifier := modifier_of(score_of(ability), ability.label)) is not None:
                    self.abilities[ability] = modifier
        self.dexterity = self.abilities.get(Save.DEXTERITY, self.dexterity)

    def modifier(self, short_name: str) -> int:
        """Return the modifier of an ability such as "dex", or 0 if it is not known."""
        ability = SHORT_ABILITIES.get(short_name)
        return self.abilities.get(ability, 0) if ability else 0

    def average_hp(self, dice: object, sides: object = None) -> int | None:
        """Return the average hit points of so many hit dice, which are its size's unless `sides` is given."""
        if not (count := self.number(dice, "The number of hit dice")):
            return None
        die = self.number(sides, "The hit die") or _HIT_DIE[self.known_size()]
        return max(1, count * (die + 1) // 2 + count * self.modifier("con"))

    def known_size(self) -> Size:
        """Return its size, with a remark if that has to be assumed."""
        with self.figure():
            if found := size_in(self.size):
                size, has_two = found
                if has_two:
                    self.assumed.append(f"{size.capitalize()}, the first of two sizes")
                return size
        self.assumed.append("Medium, as no size is given")
        return Size.MEDIUM

    def read_type(self, value: object) -> None:
        """Read its type, which may stand between its size and its alignment."""
        with self.figure():
            self.creature_type = type_in(value) or self.creature_type

    def read_defences(self, hp: object, ac: object, saves: object = None) -> None:
        """Read hit points, AC and saves."""
        for key, what, value in (("hp", "Hit points", hp), ("ac", "AC", ac)):
            with self.figure():
                if (number := leading_number(value, what)) is not None:
                    setattr(self, key, number)
        self.read_saves(saves)

    def read_immunities(
        self, resists: object, immune: object, vulnerable: object, conditions: object
    ) -> None:
        """Read three lists of damage types, and the conditions that it is immune to."""
        for key, listed in (("resists", resists), ("immune", immune), ("vulnerable", vulnerable)):
            if listed is not None:
                setattr(self, key, damage_types(listed) if listed else [])
                for words in other_words(listed) if listed else ():
                    self.assumed.append(f'"{shown(words)}" is not a type of damage, so it is left out')
        if conditions is not None:
            self.condition_immune = []
        for known, remarks in (
            (conditions_in(conditions), conditions_among(immune)) if conditions or immune else ()
        ):
            self.condition_immune = [*self.condition_immune, *known]
            self.assumed += remarks

    def read_saves(self, listed: object) -> None:
        """Read the saves from "Dex +4, Con +2", a table, or a list of either."""
        for name, value in bonuses(listed).items():
            save = SHORT_ABILITIES.get(name[:3])
            if save and (bonus := self._bonus(value, save, f"The {save.label} save")) is not None:
                self.saves[save] = bonus

    def read_skills(self, listed: object) -> None:
        """Read Stealth and Perception from "Stealth +4, Perception +2", a table, or a list of either."""
        found = bonuses(listed)
        for skill, ability in (("stealth", Save.DEXTERITY), ("perception", Save.WISDOM)):
            if (bonus := self._bonus(found.get(skill), ability, skill.capitalize())) is not None:
                setattr(self, skill, bonus)

    def _bonus(self, value: object, ability: Save, what: str) -> int | None:
        """Read a skill's or a save's bonus, and work out one that is only said to be proficient."""
        if value is None or type(value) is int:
            return value
        if value is not True:
            return self.number(value, what)
        self.assumed.append(f"{what} is worked out from its CR, as no bonus is given")
        return self.abilities.get(ability, 0) + self.proficiency

    def read_initiative(self, value: object) -> None:
        """Read an Initiative bonus, such as "+7 (17)"."""
        if (bonus := self.number(value, "Initiative")) is None:
            return
        if self.is_a_score(value, "dex"):
            self.assumed.append(f"Initiative {bonus} is 10 plus its bonus")
            bonus -= 10
        self.initiative = bonus

    def is_a_score(self, value: object, ability: str) -> bool:
        """Whether a number with no sign is too high for a bonus, and so is 10 plus the bonus."""
        text, modifier = str(value).strip().removesuffix(".0"), self.modifier(ability)
        if not (text.isdecimal() and len(text) < 3 and SHORT_ABILITIES[ability] in self.abilities):
            return False
        return int(text) >= 10 + modifier and int(text) > modifier + 2 * self.proficiency

    def read_speed(self, value: object, way: str = "walk", unit: str = "") -> None:
        """Read one speed, a line such as "30 ft., fly 60 ft. (hover)", or the parts of a line in a list."""
        with self.figure():
            line = ", ".join(map(str, value[:20])) if isinstance(value, list) else value
            if (text := plain(line, "Speed")) is not None:
                found = speeds_in(text, way, unit)
                self.assumed += found.remarks
                for each, distance in found.by_way:
                    if distance > MOST_SPEED // 10:
                        raise BadInput(f"A speed of {distance:,} ft is over the limit of {MOST_SPEED // 10}")
                    self.speeds[each] = max(self.speeds.get(each, 0), distance)

    def read_speeds(self, speeds: object, unit: object = "") -> None:
        """Read a table of speeds by way of moving, or a line of them."""
        with self.figure():
            name = plain(unit, "The unit of speed") or ""
            if name not in ("", "ft", "feet", "m", "meters", "metres"):
                raise BadInput(f'Speed is in "{shown(unit)}", not feet or metres')
            if not isinstance(speeds, dict):
                self.read_speed(speeds, unit=name)
                return
            for way, value in speeds.items():
                if value is not None and value is not False and way.lower() in WAYS:
                    self.read_speed(value, way.lower(), name)

    def read_senses(self, senses: object) -> None:
        """Read passive Perception from a line of senses or a list of them, unless it is known already."""
        text = ", ".join(map(str, senses[:20])) if isinstance(senses, list) else senses
        found = _PASSIVE.search(" ".join(text.split())) if isinstance(text, str) else None
        if found and self.passive is None:
            self.passive = int(found[1])
