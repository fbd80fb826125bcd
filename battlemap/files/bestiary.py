"""The creatures that a GM can field, shipped and their own, indexed for searching."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from battlemap.files.creatures import Reading
from battlemap.files.creatures.statblock import checked
from battlemap.files.documents import naming
from battlemap.files.library import library, own, own_path, shipped
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fold, listing
from battlemap.rules.core.system import Json
from battlemap.rules.grid.cards import RATINGS

_CHALLENGE = {cr: float(Fraction(cr)) for cr in RATINGS}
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


def words_of(text: str) -> list[str]:
    """In lower case, without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", re.sub("['’\u0300-\u036f]", "", letters))


def singulars(word: str) -> Iterator[str]:
    """The word, then whatever it might be the plural of."""
    yield word
    yield from (word[: -len(end)] + one for end, one in _ENDINGS if word.endswith(end) and len(word) > 2)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


@dataclass(frozen=True, slots=True)
class Entry:
    creature: Json
    mine: bool
    # The words of its name, each after a space.
    words: str = ""

    @property
    def whose(self) -> str:
        return "your own" if self.mine else "the SRD's"


@dataclass(frozen=True)
class Filters:
    lowest_cr: float = 0
    highest_cr: float = 30
    size: str | None = None
    flying: bool = False
    ranged: bool = False
    # True for only the GM's own, False for only the SRD's.
    mine: bool | None = None

    def allow(self, entry: Entry) -> bool:
        creature = entry.creature
        return (
            self.lowest_cr <= _CHALLENGE[creature["cr"]] <= self.highest_cr
            and self.size in (None, creature["size"])
            and (creature["flying"] or not self.flying)
            and (bool(creature["range"]) or not self.ranged)
            and self.mine in (None, entry.mine)
        )


class Bestiary:
    """As the library stood when this was made. `BadInput` names a damaged library."""

    def __init__(self, *, with_own: bool = True) -> None:
        self.own = own("creatures") if with_own else {}
        found = {key: (each, False) for key, each in shipped("creatures").items()}
        found |= {key: (_checked(each), True) for key, each in self.own.items()}
        entries = (Entry(each, mine, " " + " ".join(words_of(each["name"]))) for each, mine in found.values())
        self.entries = sorted(entries, key=lambda entry: entry.words)
        self._by_words = {entry.words: entry for entry in self.entries}
        self._by_name = {fold(entry.creature["name"]): entry for entry in self.entries}

    def named(self, text: str) -> Entry | None:
        """The creature of this name, of which any one word may be plural: "swarms of rats"."""
        if exact := self._by_name.get(fold(text)):
            return exact
        words = words_of(text)
        for index in reversed(range(len(words))):
            for form in singulars(words[index]):
                if found := self._by_words.get(" " + " ".join([*words[:index], form, *words[index + 1 :]])):
                    return found
        return None

    def search(self, text: str = "", filters: Filters | None = None) -> list[Entry]:
        """Names that hold every word typed: the very name first, then those that begin with it."""
        found, words = self.entries, list(dict.fromkeys(words_of(text[:120])))
        for word in words:
            forms = (f" {re.escape(form)}\\b" for form in singulars(word))
            holds = re.compile("|".join([re.escape(word), *forms])).search
            found = [entry for entry in found if holds(entry.words)]
        if filters and filters != Filters():
            found = list(filter(filters.allow, found))
        if not words:
            return found
        exact, start = self.named(text[:120]), f" {words[0]}"
        return sorted(
            found,
            key=lambda e: 0 if e is exact else 1 if e.words.startswith(start) else 2 + (start not in e.words),
        )


def replaced(creatures: Iterable[Json]) -> list[Entry | None]:
    """For each, the creature of the same name that adding it would replace or hide."""
    mine, known = own("creatures"), library("creatures")
    keys = (fold(creature["name"]) for creature in creatures)
    return [Entry(known[key], key in mine) if key in known else None for key in keys]


def remarks(reading: Reading) -> Iterator[str]:
    """What was left out of a file, and what was assumed, a line for each."""
    yield from (f"Left out: {bad}." for bad in reading.bad)
    for assumption, names in reading.assumptions().items():
        whom = "all" if len(names) == len(reading.found) > 1 else some_of(names)
        yield f"Assumed for {whom}: {assumption}."
    yield from reading.notes


def some_of(names: list[str]) -> str:
    return listing(names if len(names) <= 8 else [*names[:6], f"{len(names) - 6:,} more"])


def _checked(creature: Json) -> Json:
    """The library's file may have been edited by hand."""
    try:
        return checked(creature)
    except BadInput as error:
        with naming(own_path("creatures")):
            raise BadInput(f'"{creature["name"][:40]}": {error}') from None
