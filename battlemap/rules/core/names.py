"""Names match in any letter case, with spaces, hyphens or underscores."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Any, Self, TypeVar

from battlemap.rules.core.errors import BadInput

V = TypeVar("V")
_GAPS = re.compile(r"[\s_\-‐‑–]+")
_ENDINGS = (
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "fe"),
    ("men", "man"),
    ("ice", "ouse"),
    ("oxen", "ox"),
    ("eese", "oose"),
    ("i", "us"),
    ("i", ""),
    ("ae", "a"),
    ("es", "s"),
    ("yes", "ys"),
)
_PLURALS = (
    ("(?<![Hh]u)(?<![Ss]ha)man$", "men"),
    ("(ol|ar|[Ee]l|ie)f$", r"\1ves"),
    ("([^aeiou])y$", r"\1ies"),
    ("(folk|[Dd]row|[^a-z])$", r"\1"),
    ("(s|x|ch|sh)$", r"\1es"),
)


def fold(name: str) -> str:
    """Return a name in lower case with hyphens for its gaps, as names are compared."""
    return _GAPS.sub("-", unicodedata.normalize("NFKC", name).strip().casefold())


def singulars(word: str) -> Iterator[str]:
    """Yield the word, and then whatever it might be the plural of."""
    yield word
    yield from (word[: -len(end)] + one for end, one in _ENDINGS if word.endswith(end) and len(word) > 2)


def spellings(name: str) -> Iterator[str]:
    """Yield the folded name, and then with each word in the singular: "man-at-arms", "swarm of rats"."""
    words = fold(name).split("-")
    for index in reversed(range(len(words))):
        for form in singulars(words[index]):
            yield "-".join([*words[:index], form, *words[index + 1 :]])


def suggestion(name: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """Return a sentence that offers the nearest known name, or "" if none is near."""
    spelt = {fold(each): each for each in known}
    near = difflib.get_close_matches(fold(name[:80]), spelt, n=1, cutoff=cutoff)
    return f' Did you mean "{spelt[near[0]]}"?' if near else ""


def find(name: str, known: Collection[str], what: str) -> str:
    """Return the known spelling of `name`, or raise BadInput that suggests one."""
    if name in known:
        return name
    wanted = fold(name)
    for each in known:
        if fold(each) == wanted:
            return each
    raise BadInput(f'there is no {what} "{name[:80]}".{suggestion(name, known)}')


def names_of(things: Mapping[str, Any]) -> dict[str, str]:
    """Return the name of each of these sides, units or places, by its id."""
    return {key: each.name for key, each in things.items()}


def id_of(name: str, names: Mapping[str, str], what: str) -> str:
    """Return the id that is spelt so or, failing that, the id with that name. `names` are by id."""
    if name in names:
        return name
    taken = set(map(fold, names))
    ids = {key: key for key in names} | {
        title: key for key, title in names.items() if fold(title) not in taken
    }
    return ids[find(name, ids, what)]


def find_named(name: str, things: Mapping[str, V], what: str) -> V:
    """Return the thing that has this id or, failing that, this name."""
    return things[name if name in things else id_of(name, names_of(things), what)]


class Namer:
    """Hands out ids and names that are not taken, in a time that does not grow with their number."""

    def __init__(self, ids: Iterable[str] = (), names: set[str] | None = None) -> None:
        self._ids, self._names = {fold(each) for each in ids}, set() if names is None else names
        self._counts: dict[str, int] = {}

    def id_for(self, name: str) -> str:
        key = fold(name)[:60] or "unit"
        return self._free(key, f"{key}-", self._ids)

    def name_for(self, name: str) -> str:
        stem, _, last = name.rpartition(" ")
        return self._free(name, f"{(stem if stem and last.isdecimal() else name)[:110]} ", self._names)

    def _free(self, name: str, stem: str, taken: set[str]) -> str:
        while name in taken:
            self._counts[stem] = self._counts.get(stem, 1) + 1
            name = f"{stem}{self._counts[stem]}"
        taken.add(name)
        return name


def fresh_id(name: str, taken: Iterable[str]) -> str:
    """Make an id from `name` that is not among those taken."""
    return Namer(taken).id_for(name)


def numbered(name: str, taken: set[str]) -> str:
    """Return the name or, if it is taken, the name with the next free number. Add it to `taken`."""
    return Namer(names=taken).name_for(name)


def mid_sentence(name: str) -> str:
    """Return a name as it reads within a sentence: "The party" becomes "the party"."""
    return f"t{name[1:]}" if name.startswith("The ") else name


def listing(names: Iterable[str], last: str = "and") -> str:
    """Join names as "a, b and c"."""
    *rest, final = list(names) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def capitalised(text: str) -> str:
    """Make the first letter a capital and, unlike `str.capitalize`, leave the rest alone."""
    return text[:1].upper() + text[1:]


def plural(noun: str, count: float = 2) -> str:
    """Return the noun as it goes with that count: "wolf" for 1, and otherwise "wolves"."""
    if count == 1:
        return noun
    for ending, replacement in _PLURALS:
        if re.search(ending, noun):
            return re.sub(ending, replacement, noun)
    return f"{noun}s"


def counted(count: int, noun: str) -> str:
    """Return the count with its noun: "1 unit", "1,200 units"."""
    return f"{count:,} {plural(noun, count)}"


def few(names: Sequence[str], what: str) -> str:
    """List up to three names, or else count them: "5 units"."""
    return listing(names) if len(names) <= 3 else f"{len(names)} {what}"


class Word(StrEnum):
    """A closed list of words that a file may spell loosely."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        wanted = fold(value) if isinstance(value, str) else None
        return next((word for word in cls if word.value == wanted), None)

    @property
    def label(self) -> str:
        return self.value.replace("-", " ").capitalize()
