"""A D&D Beyond character's scores, and the modifiers from their race, classes, feats and items."""

import re
from collections import defaultdict
from collections.abc import Iterator

from battlemap.files.characters.figures import proficiency
from battlemap.files.creatures.figures.values import modifier_of
from battlemap.files.creatures.stored import Stored

# In the order of their ids, from 1.
_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_NEW_MAXIMUM = re.compile(r"maximum (?:of|is now) (\d\d)\b", re.IGNORECASE)
_PROFICIENCY_BONUS = 1


def ability_of(stored: Stored, key: str) -> str:
    """Return the first three letters of the ability whose id is under this key, or ""."""
    number = stored.number(key) or 0
    return _ABILITIES[number - 1][:3] if 1 <= number <= len(_ABILITIES) else ""


class Modifiers:
    """Those that are in force, with the level and the ability modifiers on which their values depend."""

    def __init__(self, data: Stored) -> None:
        self._data = data
        self.level = sum(each.number("level") or 0 for each in data.tables("classes"))
        self.proficiency = proficiency(self.level)
        self.equipped = [
            each.table("definition") for each in data.tables("inventory") if each.flag("equipped")
        ]
        # By a class feature's id: the level that it needs, and their level in its class.
        self._features = dict(_features(data))
        self._by_kind: dict[tuple[str, str], list[Stored]] = defaultdict(list)
        for each in (*self._own(), *self._of_items()):
            self._by_kind[each.text("type"), each.text("subType")].append(each)
        self.abilities: dict[str, int] = {}
        for number, name in enumerate(_ABILITIES, 1):
            if (modifier := modifier_of(self._score(number, name), name.capitalize())) is not None:
                self.abilities[name[:3]] = modifier

    def of(self, kind: str, subject: str) -> list[Stored]:
        return self._by_kind[kind, subject]

    def value(self, modifier: Stored) -> int:
        """Return a modifier's number, with any ability modifier or proficiency bonus that it adds."""
        number = modifier.number("value") or modifier.number("fixedValue") or 0
        trained = self.proficiency * (_PROFICIENCY_BONUS in modifier.entries("bonusTypes"))
        return number + self.abilities.get(ability_of(modifier, "statId"), 0) + trained

    def bonus(self, subject: str, *, always: bool = False) -> int:
        """Return the sum of the bonuses to something. One with a condition counts only if `always`."""
        return sum(
            self.value(each) for each in self.of("bonus", subject) if always or not each.text("restriction")
        )

    def settings(self, subject: str) -> list[int]:
        return [self.value(each) for each in self.of("set", subject)]

    def levels_for(self, modifier: Stored) -> int:
        """Return their levels in the class that gives a modifier, or all their levels if none does."""
        own = self._features.get(str(modifier.get("componentId")))
        return own[1] if own and modifier.get("source") == "class" else self.level

    def _own(self) -> Iterator[Stored]:
        # A background of 2024 raises scores in place of an older race.
        feats = self._data.tables("background", "definition", "grantedFeats")
        by_background = any("Ability Score" in each.text("name") for each in feats)
        for source in ("race", "class", "background", "feat"):
            for each in self._data.tables("modifiers", source):
                needed, levels = self._features.get(str(each.get("componentId")), (0, 0))
                replaced = by_background and source == "race" and each.text("subType").endswith("-score")
                if not replaced and (source != "class" or needed <= levels):
                    yield Stored(each.values | {"source": source}, each.remarks)

    def _of_items(self) -> Iterator[Stored]:
        items = [(each.table("definition"), _is_in_use(each)) for each in self._data.tables("inventory")]
        if any(item.get("grantedModifiers") for item, _ in items):
            return (each for item, in_use in items if in_use for each in item.tables("grantedModifiers"))
        idle = {str(item.get("id")) for item, in_use in items if item.get("id") and not in_use}
        return (
            each
            for each in self._data.tables("modifiers", "item")
            if str(each.get("componentId")) not in idle
        )

    def _score(self, number: int, name: str) -> int | None:
        base, added, typed = (
            next(
                (each.number("value") for each in self._data.tables(key) if each.number("id") == number), None
            )
            for key in ("stats", "bonusStats", "overrideStats")
        )
        if typed or base is None:
            return typed
        bonuses = self.of("bonus", f"{name}-score")
        raised = [
            each for each in self.of("bonus", "ability-score-maximum") if each.number("statId") == number
        ]
        limits = [
            int(found[1]) for each in bonuses if (found := _NEW_MAXIMUM.search(each.text("restriction")))
        ]
        most = max(base, 20 + sum(each.number("value") or 0 for each in raised), *limits)
        score = min(most, base + sum(each.number("value") or 0 for each in bonuses)) + (added or 0)
        return max([score, *(each.number("value") or 0 for each in self.of("set", f"{name}-score"))])


def _features(data: Stored) -> Iterator[tuple[str, tuple[int, int]]]:
    for entry in data.tables("classes"):
        listed = [each.table("definition") for each in entry.tables("classFeatures")]
        listed += [
            each
            for key in ("definition", "subclassDefinition")
            for each in entry.tables(key, "classFeatures")
        ]
        for each in listed:
            if each.get("id") is not None:
                yield str(each.get("id")), (each.number("requiredLevel") or 0, entry.number("level") or 0)


def _is_in_use(item: Stored) -> bool:
    """Whether an item's modifiers count. A tome that has been read is neither worn nor attuned."""
    kind = item.table("definition")
    if kind.flag("isConsumable") or (kind.flag("canAttune") and not item.flag("isAttuned")):
        return False
    return item.flag("equipped") or kind.get("canEquip") is False
