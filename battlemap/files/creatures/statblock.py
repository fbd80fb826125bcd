"""What every format is read into, and the one place that fills the gaps and says so."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from fractions import Fraction
from math import ceil
from typing import Self

from battlemap.files.creatures.figures.actions import range_in
from battlemap.files.creatures.figures.attacks import Attack, attack_in
from battlemap.files.creatures.figures.damage_types import damage_types, other_words
from battlemap.files.creatures.figures.multiattack import is_multiattack, round_of
from battlemap.files.creatures.figures.nature import conditions_in, trait_called, type_in
from battlemap.files.creatures.figures.phrases import SHORT_ABILITIES, bonuses, leading_number
from battlemap.files.creatures.figures.powers import Power, is_power, other_blast, powers_in, title_of
from battlemap.files.creatures.figures.speeds import WAYS, speeds_in
from battlemap.files.creatures.figures.spellcasting import Casting, is_spellcasting
from battlemap.files.creatures.figures.values import (
    challenge,
    label_of,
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
from battlemap.rules.grid.definitions.spellbook import MOST_POWERS
from battlemap.rules.grid.definitions.vocabulary import Save
from battlemap.rules.grid.derived.figures import MOST_SPEED
from battlemap.rules.grid.model.unit_card import Size
from battlemap.rules.grid.scenario.creature_specs import MOST_ATTACKS

_PASSIVE = re.compile(r"passive (?:perception|wisdom \(perception\))[:= ]*(\d{1,3})", re.IGNORECASE)
_UNPRINTED = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f]")
_BONUS = range(-50, 51)
# What each figure is called, and what a battle can use.
_LIMITS = {
    "dexterity": ("Dexterity", _BONUS),
    "initiative": ("Initiative", _BONUS),
    "stealth": ("Stealth", _BONUS),
    "perception": ("Perception", _BONUS),
    "passive": ("Passive Perception", range(-40, 61)),
    "range": ("Range", range(20_001)),
    "hp": ("Hit points", range(1, 100_001)),
    "ac": ("AC", range(51)),
}
_HIT_DIE = dict(zip(Size, (4, 6, 8, 10, 12, 20), strict=True))
_SAVE_NAMES = {save: save.value for save in Save}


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
        for ability in _SAVE_NAMES:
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
        die = self.number(sides, "The hit die") or _HIT_DIE[self._size()]
        return max(1, count * (die + 1) // 2 + count * self.modifier("con"))

    def read_defences(self, hp: object, ac: object, saves: object, resists: object, immune: object) -> None:
        """Read hit points, AC, saves and damage types."""
        for key, value in (("hp", hp), ("ac", ac)):
            with self.figure():
                if (number := leading_number(value, _LIMITS[key][0])) is not None:
                    setattr(self, key, number)
        self.read_saves(saves)
        if resists is not None:
            self.resists = damage_types(resists)
        if immune is not None:
            self.immune = damage_types(immune)
        for words in (*other_words(resists), *other_words(immune)):
            self.assumed.append(f'"{shown(words)}" is not a type of damage, so it is left out')

    def read_nature(self, kind: object, vulnerable: object, conditions: object) -> None:
        """Read its type, its vulnerabilities, and the conditions that it is immune to."""
        if isinstance(kind, str) and (found := type_in(kind)):
            self.creature_type = found.value
        if vulnerable is not None:
            self.vulnerable = damage_types(vulnerable)
        if conditions is not None:
            self.condition_immune = list(conditions_in(conditions)[0])

    def read_traits(self, traits: Iterable[tuple[str, str]]) -> None:
        """Add those of these traits that a battle uses, and any spells. Each is a name and a description."""
        for name, text in traits:
            if trait := trait_called(name):
                self.traits.append(trait.value)
            elif is_spellcasting(name):
                self.casting.read(name, text, lambda ability: 8 + self.proficiency + self.modifier(ability))

    def _read_attacks(self, actions: list[tuple[str, str]]) -> None:
        attacks: list[Attack] = []
        for name, text in actions:
            with self.figure():
                if attack := attack_in(name, text):
                    attacks.append(attack)
        multiattack = next((text for name, text in actions if is_multiattack(name)), "")
        made = round_of(attacks, multiattack, (title_of(name) for name, _ in actions))
        self.attacks = [each.written(min(number, 20)) for each, number in made.items()][:MOST_ATTACKS]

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

    def read_actions(self, actions: Iterable[tuple[object, object]]) -> None:
        """Add the range and the powers of these actions, each of which is a name and a description."""
        named: list[tuple[str, str]] = []
        with self.figure():
            for name, text in actions:
                if isinstance(text, str):
                    named.append((name if isinstance(name, str) else "", text))
        with self.figure():
            self.range = max(self.range or 0, range_in(text for _, text in named) or 0) or None
        self._read_attacks(named)
        powers: list[Power] = []
        for name, text in named:
            with self.figure():
                if is_power(name):
                    powers += powers_in(name, text)
                elif blast := other_blast(name, text):
                    raise BadInput(f"{shown(blast)} is not a breath")
        self.add_powers(powers)

    def add_powers(self, powers: list[Power]) -> None:
        """Add powers. One such as "Breath Weapons", which only lists the breaths, gives them its limit."""
        breaths = [power for power in powers if power.dc and not power.frightens]
        lists = [power for power in powers if breaths and not power.dc and "weapon" in power.name.lower()]
        for breath in breaths if lists else ():
            if not breath.recharge and not breath.times:
                breath.recharge, breath.times = lists[0].recharge, lists[0].times
        # A sentence that ends with a power's name can look like a second heading for it.
        described = {power.name for power in powers if power.dc} | {power.name for power in lists}
        for power in powers:
            if power.dc or not any(name.endswith(power.name) for name in described):
                self.add_power(power)

    def add_power(self, power: Power) -> None:
        """Add a power, in place of any of the same name, or remark on why it is left out."""
        with self.figure():
            others = [each for each in self.powers if label_of(each.get("name")) != label_of(power.name)]
            if len(others) == MOST_POWERS:
                raise BadInput(f"{shown(power.name)} is over the limit of {MOST_POWERS} powers")
            self.powers = [*others, power.written()]
            self.assumed += power.remarks()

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

    def creature(self) -> Json:
        """Return the creature as the library keeps it, noting in `assumed` each gap that is filled."""
        if not isinstance(self.name, str) or not self.name.strip():
            raise BadInput("has no name")
        if (cr := challenge(self.cr)) is None:
            raise BadInput("has no CR")
        self._drop_what_is_past_its_limits()
        self._fill_from_the_model()
        size, speed, perception = self._size(), self._speed(), self._perception()
        dexterity = self._given_or(self.dexterity, 0, "Dexterity +0, as none is given")
        passive = self._given_or(self.passive, 10 + perception, "passive is 10 + Perception")
        if missing := [what for what, figure in (("hit points", self.hp), ("AC", self.ac)) if figure is None]:
            self.assumed.append(f"the usual {' and '.join(missing)} for its CR")
        saves = {_SAVE_NAMES[save]: bonus for save, bonus in (self.abilities | self.saves).items()}
        as_read = (
            "initiative",
            "stealth",
            "range",
            "hp",
            "ac",
            "resists",
            "immune",
            "powers",
            "vulnerable",
            "condition_immune",
            "traits",
            "attacks",
        )
        figures = {
            "name": " ".join(_UNPRINTED.sub("", self.name).split()),
            "cr": cr,
            "type": self.creature_type,
            "size": size,
            "speed": speed,
            "flying": self.speeds.get("fly", 0) > 0,
            "dexterity": dexterity,
            "perception": perception,
            "passive_perception": passive,
            "saves": (self.model.get("saves") or {}) | saves or None,
        }
        return checked(figures | self.casting.written() | {key: getattr(self, key) for key in as_read})

    def unknown(self) -> frozenset[str]:
        """Return the keys of the creature's figures that were assumed because the file does not give them."""
        missing = {key for key in ("size", "dexterity", "hp", "ac") if getattr(self, key) in (None, "")}
        missing |= set() if self.speeds else {"speed", "flying"}
        return self.lacks | missing | ({"passive_perception"} if "perception" in self.lacks else set())

    def _drop_what_is_past_its_limits(self) -> None:
        for key, (what, allowed) in _LIMITS.items():
            if (number := getattr(self, key)) is not None and number not in allowed:
                self._remark_on(what, number, allowed)
                setattr(self, key, None)
        for by_ability in (self.abilities, self.saves):
            for save in [save for save, bonus in by_ability.items() if bonus not in _BONUS]:
                self._remark_on(f"The {save.label} save", by_ability.pop(save), _BONUS)

    def _remark_on(self, what: str, number: int, allowed: Sequence[int]) -> None:
        with self.figure():
            raise BadInput(f"{what} {shown(number)} is not from {allowed[0]} to {allowed[-1]:,}")

    def _fill_from_the_model(self) -> None:
        """Give a copy those figures of its model that nothing which was read has changed."""
        if not (model := self.model):
            return
        if not self.speeds:
            self.speeds["fly" if model["flying"] else "walk"] = model["speed"]
        if self.perception is None and Save.WISDOM not in self.abilities:
            self.perception = model["perception"]
            self.passive = model["passive_perception"] if self.passive is None else self.passive

    def _given_or(self, given: int | None, otherwise: int, assumption: str) -> int:
        if given is not None:
            return given
        self.assumed.append(assumption)
        return otherwise

    def _size(self) -> Size:
        with self.figure():
            if found := size_in(self.size):
                size, has_two = found
                if has_two:
                    self.assumed.append(f"{size.capitalize()}, the first of two sizes")
                return size
        self.assumed.append("Medium, as no size is given")
        return Size.MEDIUM

    def _speed(self) -> int:
        best = max(self.speeds.get("walk", 0), self.speeds.get("fly", 0))
        if not best and any(self.speeds.values()):
            self.assumed.append("speed 0, as it neither walks nor flies")
        return self._given_or(best if self.speeds else None, 30, "speed 30, as none is given")

    def _perception(self) -> int:
        if self.perception is not None:
            return self.perception
        if Save.WISDOM in self.abilities:
            return self.abilities[Save.WISDOM]
        if self.passive is not None:
            return self._given_or(None, self.passive - 10, "Perception is its passive score less 10")
        return self._given_or(None, 0, "Perception +0, as neither it nor Wisdom is given")
