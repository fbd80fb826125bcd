"""An actor's data, and the formulas in which Foundry stores its bonuses."""

import re
from math import floor

from battlemap.files.creatures.figures.sums import total_of
from battlemap.files.creatures.figures.values import challenge, shown
from battlemap.files.creatures.foundry.effects import apply_effects
from battlemap.files.creatures.statblock import StatBlock
from battlemap.files.creatures.stored import Stored
from battlemap.rules.core.system import Json

_REFERENCE = re.compile(r"@([a-zA-Z](?:[\w.]|-(?=[a-zA-Z]{2}))*)")
_OF_AN_ABILITY = re.compile(r"abilities\.(\w+)\.(mod|dc)")
_FLAVOUR = re.compile(r"\[[^\[\]]*\]")
_MOST_FORMULA = 200


def system_of(document: Stored) -> Stored:
    """Return the data of an actor or an item, which early versions keep under another key."""
    return document.table("system" if "system" in document else "data")


def unwrapped(value: object) -> object:
    """Return a figure that the earliest versions keep in a table, beside its label."""
    return value.get("value", value) if isinstance(value, dict) else value


class Actor:
    """An actor, with the stat block that is being read from it."""

    def __init__(self, record: Json) -> None:
        document = Stored(record)
        self.system, self.items = system_of(document), document.tables("items")
        self.by_id = {item.text("_id"): item for item in self.items}
        self.flags = document.table("flags", "dnd5e")
        apply_effects(document, self.system, [(item, system_of(item)) for item in self.items])
        cr, size = (unwrapped(self.system.get(*keys)) for keys in (("details", "cr"), ("traits", "size")))
        self.block = StatBlock(record["name"], challenge(cr), size, assumed=document.remarks)
        self.abilities = self.system.table("abilities")
        self.block.read_scores(lambda ability: self.abilities.get(ability[:3], "value"))
        levels = sum(system_of(item).number("levels") or 0 for item in self.items_of("class"))
        self.proficiency = max(self.block.proficiency, (levels + 7) // 4)
        # The figures that a formula may name, and that are worked out and not stored.
        self.derived: dict[str, float] = {"prof": self.proficiency, "attributes.prof": self.proficiency}
        self.spellcasting = str(unwrapped(self.system.get("attributes", "spellcasting")) or "")
        # The bonus's own formula may name a DC.
        self._dc_bonus = 0
        self._dc_bonus = self.bonus(self.system.get("bonuses", "spell", "dc"))
        for key in ("attributes.spelldc", "attributes.spell.dc"):
            self.derived[key] = self.dc(self.spellcasting)

    def items_of(self, *kinds: str) -> list[Stored]:
        return [item for item in self.items if item.text("type") in kinds]

    def dc(self, ability: str) -> int:
        """Return the DC of a save that an ability such as "con" sets."""
        return 8 + self.proficiency + self.block.modifier(ability) + self._dc_bonus

    def filled(self, formula: object, ability: str = "") -> str:
        """Return a formula with figures for the names in it. `@mod` is the modifier of `ability`."""

        def figure(found: re.Match[str]) -> str:
            if found[1] == "mod":
                return str(self.block.modifier(ability))
            if of := _OF_AN_ABILITY.fullmatch(found[1]):
                return str(self.dc(of[1]) if of[2] == "dc" else self.block.modifier(of[1]))
            value = self.derived.get(found[1], Stored(self.system.values).get(*found[1].split(".")))
            text = found[0] if value is None else str(value)[:_MOST_FORMULA]
            return text if text.isdigit() else f"({text})"

        text = str(formula)
        return _REFERENCE.sub(figure, _FLAVOUR.sub("", text)) if len(text) <= _MOST_FORMULA else ""

    def total(self, formula: object, what: str, ability: str = "") -> float | None:
        """Return what a formula comes to. A blank gives None, and so does one with dice, with a remark."""
        if formula is None or formula == "":
            return None
        if (total := total_of(self.filled(formula, ability))) is None:
            self.block.assumed.append(f'{what} "{shown(formula)}" is left out')
        return total

    def bonus(self, *formulas: object) -> int:
        return sum(floor(self.total(each, "the bonus") or 0) for each in formulas if each)
