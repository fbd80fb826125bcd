"""What a creature is: its type, the conditions that it is immune to, and the traits that a battle uses."""

import re
from functools import lru_cache

from battlemap.files.creatures.figures.values import SIZE, ordinary
from battlemap.rules.grid.definitions.creature_words import Affliction, CreatureType, Trait

_MOST_TEXT = 600
_TYPES = {kind.value: kind for kind in CreatureType} | {"monstrositie": CreatureType.MONSTROSITY}
_TYPE = re.compile(rf"\b({'|'.join(_TYPES)})s?\b")
_SWARM = re.compile(rf"\bswarm of (?:{SIZE})?")
# How each condition's word begins, since people also write "charm", "paralysis" and "fear".
_STEMS = {
    "blind": Affliction.BLINDED,
    "charm": Affliction.CHARMED,
    "deaf": Affliction.DEAFENED,
    "exhaust": Affliction.EXHAUSTION,
    "fright": Affliction.FRIGHTENED,
    "fear": Affliction.FRIGHTENED,
    "grappl": Affliction.GRAPPLED,
    "incapacitat": Affliction.INCAPACITATED,
    "invisib": Affliction.INVISIBLE,
    "paraly": Affliction.PARALYZED,
    "petrif": Affliction.PETRIFIED,
    "poison": Affliction.POISONED,
    "prone": Affliction.PRONE,
    "restrain": Affliction.RESTRAINED,
    "stun": Affliction.STUNNED,
    "unconscious": Affliction.UNCONSCIOUS,
}
CONDITION = re.compile(rf"\b({'|'.join(_STEMS)})\w*")
_SOMETIMES = re.compile(r"\(|\*|\b(?:while|when|if|unless|except|only|during|from|by|with|in)\b")
# A comma within brackets parts nothing.
_ENTRY = re.compile(r"(?:\([^()]*\)?|[^,;/|(\n])+")
_NOTHING = re.compile(r"(?:and|or|none|false|n|a|na|nan|null|\W)*")
_TRAITS = {
    "magicresistance": Trait.MAGIC_RESISTANCE,
    "magicalresistance": Trait.MAGIC_RESISTANCE,
    "greatermagicresistance": Trait.MAGIC_RESISTANCE,
    # It has advantage against every spell that it is not immune to.
    "limitedmagicimmunity": Trait.MAGIC_RESISTANCE,
    "regeneration": Trait.REGENERATION,
    "siegemonster": Trait.SIEGE_MONSTER,
}


def type_in(text: str) -> CreatureType | None:
    """Read the type in "Medium humanoid (any race), any alignment" or "swarm of Tiny beasts"."""
    return _type_in(text[:200])


@lru_cache(maxsize=512)
def _type_in(text: str) -> CreatureType | None:
    text = ordinary(text).replace("_", " ")
    found = _TYPE.search(re.sub(r"\([^()]*\)", "", text)) or _TYPE.search(text)
    if found:
        return _TYPES[found[1]]
    return CreatureType.BEAST if text.strip() == "swarm" or _SWARM.search(text) else None


def conditions_in(value: object) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the conditions that a list names with no "while" or the like, and its unknown entries."""
    if isinstance(value, list):
        value = ", ".join(each for each in value[:50] if isinstance(each, str))
    return _conditions_in(value[:_MOST_TEXT]) if isinstance(value, str) else ((), ())


@lru_cache(maxsize=512)
def _conditions_in(text: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    known: set[str] = set()
    unknown = []
    for entry in _ENTRY.findall(ordinary(text)):
        stems = CONDITION.findall(entry)
        if not stems and not _NOTHING.fullmatch(entry):
            unknown.append(entry.strip(" .").removeprefix("and "))
        elif not _SOMETIMES.search(entry):
            known.update(_STEMS[stem].value for stem in stems)
    return tuple(sorted(known)), tuple(unknown)


def trait_called(heading: str) -> Trait | None:
    """Return the trait that has this heading, if a battle uses it."""
    return _TRAITS.get("".join(filter(str.isalpha, heading[:80].partition("(")[0].lower())))
