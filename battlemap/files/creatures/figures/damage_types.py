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
_ASIDE = re.compile(r"\( ?(?:see|absor|heal)[^()]*\)")
_ALL_BUT = re.compile(r"\ball(?: damage)?(?: types)? (?:except|but)\b([^;]*)")
_SPELT_OUT = {r"\bb[,/ ]*p[,/ ]*s\b": ", ".join(WEAPON_DAMAGE), "lightening": "lightning"}
# What else such a list may rightly hold: conditions, as in the layout of 2024, and words for none.
_NO_TYPE = re.compile(
    r"\w+ed\b|prone|unconscious|exhaust|disease|invisible|sleep|none|false|magic|weapon|attack|spell"
    r"|^(?:and|or|damage|n|a|na|nan|null|\W)*$"
)


def damage_types(value: object) -> list[str]:
    """Return the damage types that are listed with no condition such as "from nonmagical attacks"."""
    return list(_always(_as_text(value))[0])


def other_words(value: object) -> tuple[str, ...]:
    """Return the entries of a list of damage types that are not understood."""
    return _always(_as_text(value))[1]


def _as_text(value: object) -> str:
    if isinstance(value, list):
        # Some tools part one clause at its commas, and others give each clause whole.
        value = ", ".join(each for each in value[:50] if isinstance(each, str))
    return value[:_MOST_TEXT] if isinstance(value, str) else ""


@lru_cache(maxsize=512)
def _always(text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    text = " ".join(_ASIDE.sub("", ordinary(text)).replace("&", " and ").replace("_", " ").split())
    for short, whole in _SPELT_OUT.items():
        text = re.sub(short, whole, text)
    text = _ALL_BUT.sub(lambda but: ", ".join(each for each in DamageType if each not in but[1]), text)
    text = re.sub(r" ?; ?", "; ", re.sub(r" ?[,/|] ?", ", ", text))
    text = _CONDITIONAL.sub(";", _CUT_OFF.sub(" ", _PARTED.sub(", ", text)))
    entries = (each.strip() for each in re.split("[,;]", text))
    unknown = tuple(each for each in entries if not _TYPES.search(each) and not _NO_TYPE.search(each))
    return tuple(sorted(set(_TYPES.findall(text)))), unknown
