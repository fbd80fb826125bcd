"""A monster's record while the changes of a copy are made to it, and the figures that they refer to."""

import re
from math import floor

from battlemap.files.creatures.figures.phrases import SHORT_ABILITIES
from battlemap.files.creatures.figures.sums import total_of
from battlemap.files.creatures.statblock import StatBlock
from battlemap.files.creatures.stored import Stored
from battlemap.rules.core.system import Json

# The lists of what `read_features` takes, and then of its spells. Each entry is kept as a name and its text.
FEATURES = ("trait", "action", "bonus", "reaction", "spellcasting")
_VARIABLE = re.compile(r"<\$([a-z_]+?)(?:__([^$]{1,100}))?\$>")
_SIZE_FACTORS = {"L": 2, "H": 3, "G": 4}


def first(value: object, key: str) -> object:
    """Return a figure that stands alone, in a table under `key`, or first in a list of either."""
    value = next(iter(value), None) if isinstance(value, list) else value
    return value.get(key, value.get("special", value)) if isinstance(value, dict) else value


class Monster(Stored):
    """A record, with the block that is read from it. The block's `model` is any bestiary creature copied."""

    __slots__ = ("block",)

    def __init__(self, values: Json, block: StatBlock) -> None:
        super().__init__(values, block.assumed)
        self.block = block

    @property
    def proficiency(self) -> int:
        return StatBlock("", first(self.get("cr"), "cr")).proficiency

    def modifier(self, ability: str) -> int:
        """Return the modifier of an ability such as "dex". The bestiary has only saves to tell it by."""
        if (score := self.number(ability)) is not None:
            return (score - 10) // 2
        if not (model := self.block.model) or ability not in SHORT_ABILITIES:
            return 0
        if ability == "dex":
            return int(model["dexterity"])
        save = SHORT_ABILITIES[ability]
        self.remarks.append(f"its {save.label} is told by its save, as the bestiary keeps no scores")
        bonus = int((model["saves"] or {}).get(save, 0))
        return min(bonus, int(model["perception"])) if ability == "wis" else bonus

    def filled(self, text: str) -> str:
        """Return text with figures for its variables, such as <$dc__con$>."""
        return _VARIABLE.sub(self._variable, text)

    def _variable(self, found: re.Match[str]) -> str:
        detail = found[2] or ""
        match found[1]:
            case "prof_bonus":
                return str(self.proficiency)
            case "dex_mod":
                return str(self.modifier("dex"))
            case "dc" | "spell_dc":
                return str(8 + self.proficiency + self.modifier(detail))
            case "to_hit":
                return f"{self.proficiency + self.modifier(detail):+}"
            case "damage_mod":
                return f"{self.modifier(detail):+}"
            case "size_mult":
                factor = _SIZE_FACTORS.get(str(first(self.get("size"), "")), 1)
                return str(floor(factor * (total_of(detail) or 1)))
        # The rest are names and averages, none of which is read.
        return ""
