"""A list of damage types, such as "cold, fire; piercing and slashing from nonmagical attacks"."""

import re
from functools import lru_cache

from battlemap.files.creatures.figures.values import ordinary
from battlemap.rules.grid.definitions.vocabulary import DamageType

WEAPON_DAMAGE = ("bludgeoning", "piercing", "slashing")
_MOST_TEXT = 600
_TYPE = rf"(?:{'|'.join(DamageType)})(?: damage)?"
_PHYSICAL = r"(?:bludgeoning|piercing|slashing)(?: damage)?"
_BETWEEN = r"(?:,? and |,? or |, | )"
_RUN = rf"{_PHYSICAL}(?:{_BETWEEN}{_PHYSICAL}){{0,2}}"
_ORDINARY = r"(?:non-? ?(?:magic|silver|adamantine)\w*|mundane|normal)"
_WHEN = r"from|while|when|that|except|unless|against|with|in|if|by|dealt|caused|during|only|made|but|not"
_CONDITION = rf"(?: ?\([^()]*\)?| ?\*| (?:{_WHEN}|{_ORDINARY})\b(?:(?!, {_TYPE})[^;])*)"
# A condition is on the weapon types together, on a list that "and" closes, or else on one type.
_CONDITIONAL = re.compile(
    rf"\b(?:{_RUN}|(?:{_TYPE}, ){{0,12}}{_TYPE},? (?:and|or) (?!{_PHYSICAL}){_TYPE}|{_TYPE}){_CONDITION}"
    rf"|(?:{_ORDINARY}|\bmagical)\)?:? (?:(?:weapons?|attacks?):? )?\(?(?:{_RUN}|{_TYPE})"
    rf"|\b(?:while|when|in|if)\b[^;:]*:[^;]*"
    rf"|\b(?:except|but)\b[^;]*|\((?!{_TYPE}[,)])[^()]*\)"
)
# Some tools put a semicolon wherever the book has a comma.
_PARTED = re.compile(
    rf"(?:(?<=bludgeoning)|(?<=piercing)); (?=and |piercing; (?:and )?slashing|slashing (?:{_WHEN})\b)"
)
# Or a comma before the condition.
_CUT_OFF = re.compile(
    rf"[,;] (?=(?:from|that|except|unless|but)\b|\()|(?<=slashing), (?={_ORDINARY} ?(?:$|;|only))"
)
_TYPES = re.compile(rf"\b(?:{'|'.join(DamageType)})\b")


def damage_types(value: object) -> list[str]:
    """Return the damage types that are listed with no condition such as "from nonmagical attacks"."""
    if isinstance(value, list):
        # Some tools part one clause at its commas, and others give each clause whole.
        value = ", ".join(each for each in value[:50] if isinstance(each, str))
    return list(_always(value[:_MOST_TEXT])) if value and isinstance(value, str) else []


@lru_cache(maxsize=512)
def _always(text: str) -> tuple[str, ...]:
    text = " ".join(ordinary(text).replace("&", " and ").replace("_", " ").split())
    text = re.sub(r" ?; ?", "; ", re.sub(r" ?[,/|] ?", ", ", text))
    text = _CUT_OFF.sub(" ", _PARTED.sub(", ", text))
    return tuple(sorted(set(_TYPES.findall(_CONDITIONAL.sub(";", text)))))
