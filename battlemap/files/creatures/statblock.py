"""What every format is read into, and the one place that fills the gaps and says so."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from math import ceil

from battlemap.files.creatures import phrases
from battlemap.files.creatures.values import (
    DISTANCE,
    challenge,
    feet,
    modifier_of,
    plain,
    range_in,
    shown,
    whole,
)
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.schema import adapter_for, validate
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.spellbook import MOST_POWERS
from battlemap.rules.grid.definitions.vocabulary import Save
from battlemap.rules.grid.model.unit_card import Size
from battlemap.rules.grid.scenario.unit_specs import CreatureEntry

WAYS = ("walk", "fly", "swim", "climb", "burrow")
_SIZES = "|".join(Size)
_SIZE = re.compile(rf"\b({_SIZES})\b( ?(?:or|to|/|,|-) ?(?:{_SIZES})\b)?")
_SHORT_SIZES = {size[0]: size for size in Size} | {
    "sm": Size.SMALL,
    "med": Size.MEDIUM,
    "lg": Size.LARGE,
    "grg": Size.GARGANTUAN,
}
_WAY = rf"(?:({'|'.join(WAYS)})(?:m?ing)?(?: speed)?)"
_WAY_FIRST = re.compile(rf"(?:{_WAY}|speed)?[: ]*{DISTANCE}")
_WAY_LAST = re.compile(rf"{DISTANCE} ?{_WAY}")
# "(fly)" and "(fly 60 ft.)" belong to the line; "(40 ft. in wolf form)" is an aside.
_IN_BRACKETS = re.compile(rf"\( ?({_WAY}(?:[: ]*{DISTANCE})?|{DISTANCE} ?{_WAY}) ?\)")
_ASIDE = re.compile(r"\([^()]*\)|\b(?:it can )?hovers?\b|\b(?:in|while|when) [^,;]*")
_PASSIVE = re.compile(r"passive (?:perception|wisdom \(perception\)):? ?(\d{1,3})", re.IGNORECASE)


def checked(creature: Json) -> Json:
    """Validate a creature, and return it as the library keeps it, with every figure filled in."""
    if "cr" not in creature:
        raise BadInput("cr: is missing")
    try:
        entry = validate(adapter_for(CreatureEntry), creature | {"count": 1})
    except UnicodeEncodeError:
        raise BadInput("holds half of a character, which is not text") from None
    figures = entry.model_dump(mode="json", exclude={"count", "mount", "powers"})
    saves = entry.group().creature.saves
    figures["saves"] = {save.value: bonus for save, bonus in zip(Save, saves, strict=True)} if saves else None
    figures["powers"] = [power.written() for power in entry.powers]
    if entry.passive_perception is None:
        figures["passive_perception"] = 10 + entry.perception
    return figures


@lru_cache(maxsize=512)
def _speeds_in(text: str) -> tuple[tuple[str, str, str], ...]:
    """Return the way, number and unit of each speed in a line; none if any of it is not understood."""
    found = []
    # "30, 60 fly" names each way after its distance.
    if not re.search(rf"{_WAY}[: ]*\d", text):
        found = [(way, number, unit) for number, unit, way in _WAY_LAST.findall(text)]
        text = _WAY_LAST.sub(",", text)
    left = re.sub(r"\b(?:and|or)\b", "", _WAY_FIRST.sub("", text)).strip(" ,;/.")
    return () if left else (*found, *_WAY_FIRST.findall(text))


@dataclass
class StatBlock:
    """A creature's figures as they are read. None is one that the file lacks; abilities are modifiers."""

    name: object
    cr: object
    size: object = None
    dexterity: int | None = None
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
    powers: list[Json] = field(default_factory=list)

    @property
    def proficiency(self) -> int:
        return max(2, 1 + ceil(Fraction(challenge(self.cr) or 0) / 4))

    def read_scores(self, score_of: Callable[[Save], object]) -> None:
        """Read the six ability scores. `score_of` looks one up in the record."""
        for ability in Save:
            if (modifier := modifier_of(score_of(ability), ability.label)) is not None:
                self.abilities[ability] = modifier
        self.dexterity = self.abilities.get(Save.DEXTERITY)

    def modifier(self, short_name: str) -> int:
        """Return the modifier of an ability such as "dex", or 0 if it is not known."""
        ability = phrases.SHORT_ABILITIES.get(short_name)
        return self.abilities.get(ability, 0) if ability else 0

    def average_hp(self, dice: object, sides: object = None) -> int | None:
        """Return the average hit points of so many hit dice, which are its size's unless `sides` is given."""
        if not (count := whole(dice, "Hit dice")):
            return None
        die = whole(sides, "The hit die") or dict(zip(Size, (4, 6, 8, 10, 12, 20), strict=True))[self._size()]
        return max(1, count * (die + 1) // 2 + count * self.modifier("con"))

    def read_defences(self, hp: object, ac: object, saves: object, resists: object, immune: object) -> None:
        """Read hit points, AC, saves and damage types. A bad HP or AC is left out, with a remark."""
        self.hp, self.ac = self._figure(hp, "Hit points", 1, 100_000), self._figure(ac, "AC", 0, 50)
        self.saves |= phrases.saves_in(saves)
        self.resists, self.immune = phrases.damage_types(resists), phrases.damage_types(immune)

    def _figure(self, value: object, what: str, least: int, most: int) -> int | None:
        with suppress(BadInput):
            if (number := phrases.leading_number(value, what)) is None or least <= number <= most:
                return number
        self.assumed.append(f'{what} "{shown(value)}" is left out')
        return None

    def read_skills(self, listed: object) -> None:
        found = phrases.bonuses(listed, "A skill")
        self.stealth, self.perception = found.get("stealth"), found.get("perception")

    def read_actions(self, actions: Iterable[tuple[object, object]]) -> None:
        """Read its range and its powers from its actions, each of which is a name and a description."""
        named = [
            (name if isinstance(name, str) else "", text) for name, text in actions if isinstance(text, str)
        ]
        self.range = range_in(text for _, text in named)
        for name, text in named:
            for power in phrases.powers_in(name, text) if phrases.is_power(name) else ():
                if isinstance(power, str):
                    self.assumed.append(f"{shown(power)} is left out")
                elif len(self.powers) == MOST_POWERS:
                    self.assumed.append(f"{shown(power['name'])} is left out")
                else:
                    self.powers.append(power)

    def read_speed(self, value: object, way: str = "walk", unit: str = "") -> None:
        """Read one speed, or a line such as "30 ft., fly 60 ft. (hover)"."""
        if (text := plain(value, "Speed")) is None:
            return
        if set(bare := re.findall(r"[^\s,;/]+", text)) <= set(WAYS):
            # Some lists say only that it flies or swims.
            self.speeds |= dict.fromkeys(("walk", *bare), 30)
            self.assumed.append("speed 30, as no distance is given")
            return
        found = _speeds_in(self._without_asides(text))
        ways = [named or way for named, _, _ in found]
        if not found or len(set(ways)) < len(ways):
            raise BadInput(f'Speed "{shown(value)}" is not understood; write it as "30 ft., fly 60 ft."')
        for named, (_, number, its_unit) in zip(ways, found, strict=True):
            self.speeds[named] = max(self.speeds.get(named, 0), feet(number, its_unit or unit))
            if (its_unit or unit).startswith("m"):
                self.assumed.append("metres, at 1.5 to 5 feet")

    def _without_asides(self, text: str) -> str:
        text = _IN_BRACKETS.sub(r" \1 ", text)
        for aside in filter(re.compile(r"\d").search, _ASIDE.findall(text)):
            self.assumed.append(f'the speed "{shown(aside)}" is left out')
        return " ".join(_ASIDE.sub(" ", text).split())

    def read_speeds(self, speeds: object, unit: object = "") -> None:
        """Read a table of speeds by way of moving, or a line of them."""
        name = plain(unit, "The unit of speed") or ""
        if name not in ("", "ft", "feet", "m", "meters", "metres"):
            raise BadInput(f'its speed is in "{shown(unit)}", not feet or metres')
        if isinstance(speeds, dict):
            for way in WAYS:
                self.read_speed(speeds.get(way), way, name)
        else:
            self.read_speed(speeds, unit=name)

    def read_senses(self, text: object) -> None:
        found = _PASSIVE.search(" ".join(text.split())) if isinstance(text, str) else None
        if found and self.passive is None:
            self.passive = int(found[1])

    def creature(self) -> Json:
        """Return the creature as the library keeps it, noting in `assumed` each gap that is filled."""
        if not isinstance(self.name, str) or not self.name.strip():
            raise BadInput("has no name")
        if (cr := challenge(self.cr)) is None:
            raise BadInput("has no CR")
        size, speed, perception = self._size(), self._speed(), self._perception()
        dexterity = self._given_or(self.dexterity, 0, "Dexterity +0, as none is given")
        passive = self._given_or(self.passive, 10 + perception, "passive is 10 + Perception")
        if missing := [what for what, figure in (("hit points", self.hp), ("AC", self.ac)) if figure is None]:
            self.assumed.append(f"the usual {' and '.join(missing)} for its CR")
        as_read = ("stealth", "range", "hp", "ac", "resists", "immune", "powers")
        figures = {
            "name": self.name.strip(),
            "cr": cr,
            "size": size,
            "speed": speed,
            "flying": self.speeds.get("fly", 0) > 0,
            "dexterity": dexterity,
            "perception": perception,
            "passive_perception": passive,
            "saves": {save.value: bonus for save, bonus in (self.abilities | self.saves).items()} or None,
        }
        return checked(figures | {key: getattr(self, key) for key in as_read})

    def _given_or(self, given: int | None, otherwise: int, assumption: str) -> int:
        if given is not None:
            return given
        self.assumed.append(assumption)
        return otherwise

    def _size(self) -> Size:
        if (text := plain(self.size, "Size")) is None:
            self.assumed.append("Medium, as no size is given")
            return Size.MEDIUM
        if short := _SHORT_SIZES.get(text.rstrip(".")):
            return short
        if not (found := _SIZE.search(text)):
            raise BadInput(f'Size "{shown(self.size)}" is not one of Tiny to Gargantuan')
        if found[2]:
            self.assumed.append(f"{found[1].capitalize()}, the first of two sizes")
        return Size(found[1])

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
