"""What a creature is: its type, the conditions that it is immune to, and the traits that a battle uses."""

import re
from collections.abc import Iterable
from functools import lru_cache

from battlemap.files.creatures.figures.values import SIZE, ordinary, plain, shown
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import suggestion
from battlemap.rules.grid.definitions.creature_words import Affliction, CreatureType, Trait
from battlemap.rules.grid.definitions.vocabulary import DamageType

# The words that are understood, and a remark on each of the others.
Listed = tuple[tuple[str, ...], tuple[str, ...]]
_MOST_TEXT = 600
_TYPES = {kind.value: kind.value for kind in CreatureType} | {"monstrosities": "monstrosity"}
_TYPE = re.compile(rf"\b({'|'.join(_TYPES)})s?\b")
_BESIDE_A_TYPE = re.compile(rf"\b(?:{SIZE}|or|to|legendary|swarm(?: of)?|[tsmlhg])\b|\([^()]*\)?|,.*|/")
_CONDITIONS = {each.value: each.value for each in Affliction} | {
    spelling: condition.value
    for condition, spellings in (
        (Affliction.BLINDED, "blind blindness"),
        (Affliction.CHARMED, "charm"),
        (Affliction.DEAFENED, "deaf deafness"),
        (Affliction.EXHAUSTION, "exhausted"),
        (Affliction.FRIGHTENED, "fear fright"),
        (Affliction.GRAPPLED, "grapple"),
        (Affliction.PARALYZED, "paralysed paralysis"),
        (Affliction.PETRIFIED, "petrification"),
        (Affliction.POISONED, "poison"),
        (Affliction.STUNNED, "stun"),
    )
    for spelling in spellings.split()
}
_SOMETIMES = re.compile(r"[(*]|\b(?:while|when|if|unless|except|only|during|from|by|with|in)\b")
_OF_DAMAGE = re.compile(rf"\b(?:{'|'.join(DamageType)}|damage|weapons?|attacks?|silvered)\b")
# A comma within brackets parts nothing.
_ENTRY = re.compile(r"(?:\([^()]*\)?|[^,;/|(\n])++")
_FILLERS = {"and", "or", "the", "condition", "conditions", "none", "false", "n", "a", "na", "nan", "null"}
_TRAITS = {each.replace("-", ""): each.value for each in Trait} | {
    "magicalresistance": Trait.MAGIC_RESISTANCE.value,
    "greatermagicresistance": Trait.MAGIC_RESISTANCE.value,
    # It has advantage against every spell that it is not immune to.
    "limitedmagicimmunity": Trait.MAGIC_RESISTANCE.value,
}


def type_in(value: object) -> str | None:
    """Read the type in "Medium humanoid (any race), any alignment" or "swarm of Tiny beasts"."""
    text = plain(value[:200] if isinstance(value, str) else value, "The type")
    found, problem = _type_in(text) if text else (None, "")
    if problem:
        raise BadInput(problem)
    return found


@lru_cache(maxsize=512)
def _type_in(text: str) -> tuple[str | None, str]:
    bare = " ".join(_BESIDE_A_TYPE.sub(" ", text).split())
    if found := _TYPE.search(bare) or _TYPE.search(text):
        return _TYPES[found[1]], ""
    if not bare and "swarm" in text:
        return CreatureType.BEAST.value, ""
    return None, bare and _unknown(bare, "a type of creature", CreatureType)


def _unknown(word: str, what: str, known: Iterable[str]) -> str:
    near = suggestion(word, known, cutoff=0.7).replace(" Did", "did")
    return f'"{shown(word)}" is not {what}{f" ({near})" if near else ""}'


def _as_text(value: object) -> str:
    if isinstance(value, list):
        value = ", ".join(str(each)[:_MOST_TEXT] for each in value[:50] if each)
    return str(value)[:_MOST_TEXT] if value else ""


def conditions_in(value: object) -> Listed:
    """Read a list of conditions. One that holds only at times, as "while raging", is passed over."""
    return _conditions(_as_text(value), among_damage=False)


def conditions_among(immunities: object) -> Listed:
    """Read the conditions in a list that also has damage types, as in the layout of 2024."""
    return _conditions(_as_text(immunities), among_damage=True)


@lru_cache(maxsize=512)
def _conditions(text: str, *, among_damage: bool) -> Listed:
    known, remarks = list[str](), list[str]()
    for entry in _ENTRY.findall(ordinary(text)):
        if among_damage and _OF_DAMAGE.search(entry):
            continue
        named, *proviso = _SOMETIMES.split(entry, maxsplit=1)
        words = [word for word in re.findall(r"[^\W_]+", named) if word not in _FILLERS]
        if not (others := [word for word in words if word not in _CONDITIONS]):
            known += [] if proviso else [_CONDITIONS[word] for word in words]
        # Any other word among damage types is remarked on as one of those.
        elif not among_damage or others[-1].endswith("ed"):
            remarks.append(f"{_unknown(' '.join(words), 'a condition', Affliction)}, so it is left out")
    return tuple(sorted(set(known))), tuple(remarks)


def trait_called(heading: str) -> str | None:
    """Return the trait that has this heading, if a battle uses it."""
    return _TRAITS.get("".join(filter(str.isalpha, heading[:80].partition("(")[0].lower())))


def traits_in(value: object) -> Listed:
    """Read a list of traits' names."""
    return _traits(_as_text(value))


@lru_cache(maxsize=512)
def _traits(text: str) -> Listed:
    entries = [name.strip(" .") for each in _ENTRY.findall(text) for name in each.split(" and ")]
    names = [each for each in entries if re.search(r"\w", each) and each.lower() not in _FILLERS]
    others = (_unknown(name, "a trait that a battle uses", Trait) for name in names if not trait_called(name))
    return tuple(filter(trait_called, names)), tuple(f"{each}, so it is left out" for each in others)
