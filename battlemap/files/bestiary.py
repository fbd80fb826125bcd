"""The creatures that a GM can field, shipped and their own, indexed for searching."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from battlemap.files.creatures import Found, Reading
from battlemap.files.creatures.library_form import checked
from battlemap.files.documents import naming
from battlemap.files.library import keep, library, own, own_path, shipped
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fold, listing, singulars
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.creature_words import CreatureType
from battlemap.rules.grid.model.unit_card import RATINGS

_CHALLENGE = {cr: float(Fraction(cr)) for cr in RATINGS}


def words_of(text: str) -> list[str]:
    """Split text into lower-case words, without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", re.sub("['’\u0300-\u036f]", "", letters))


def _spaced(words: list[str]) -> str:
    return f" {' '.join(words)} "


@dataclass(frozen=True, slots=True)
class Entry:
    creature: Json
    mine: bool
    # The words of its name, each between spaces.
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
    """A searchable index of the library's creatures, as they were when it was made."""

    def __init__(self, *, with_own: bool = True) -> None:
        self.own = own("creatures") if with_own else {}
        found = {key: (each, False) for key, each in shipped("creatures").items()}
        found |= {key: (_checked(each), True) for key, each in self.own.items()}
        entries = (Entry(each, mine, _spaced(words_of(each["name"]))) for each, mine in found.values())
        self.entries = sorted(entries, key=lambda entry: entry.words)
        self._last = "", self.entries
        self._by_words = {entry.words: entry for entry in self.entries}
        self._by_name = {fold(entry.creature["name"]): entry for entry in self.entries}

    def named(self, text: str) -> Entry | None:
        """Return the creature of this name, of which any one word may be plural: "swarms of rats"."""
        if exact := self._by_name.get(fold(text)):
            return exact
        words = words_of(text)
        for index in reversed(range(len(words))):
            for form in singulars(words[index]):
                if found := self._by_words.get(_spaced([*words[:index], form, *words[index + 1 :]])):
                    return found
        return None

    def search(self, text: str = "", filters: Filters | None = None) -> list[Entry]:
        """Return the creatures whose names or types hold every word typed, the best matches first."""
        # One key in the panel asks for the same name twice.
        if self._last[0] != text:
            self._last = text, self._matching(text[:120])
        found = self._last[1]
        return list(filter(filters.allow, found) if filters and filters != Filters() else found)

    def _matching(self, text: str) -> list[Entry]:
        found, words = self.entries, list(dict.fromkeys(words_of(text)))
        if not words:
            return found
        for word in words:
            plurals = [f" {form} " for form in singulars(word) if form != word]
            more = [e for form in plurals for e in found if form in e.words and word not in e.words]
            named = [entry for entry in found if word in entry.words] + more
            # The start of a type will do while nothing else matches.
            forms = set(singulars(word))
            types = {each for each in CreatureType if each in forms or (not named and each.startswith(word))}
            typed = [entry for entry in found if entry.creature.get("type") in types] if types else []
            found = list({id(e): e for e in named + typed}.values()) if more or typed else named
        exact, start = self.named(text), f" {words[0]}"
        # 0 at the name's start, 1 at a later word's, 2 inside a word.
        return sorted(found, key=lambda e: -1 if e is exact else min(e.words.find(start), 1) % 3)


def replaced(creatures: Iterable[Json]) -> list[Entry | None]:
    """Return, for each creature, the one of the same name that adding it would replace or hide."""
    mine, known = own("creatures"), library("creatures")
    keys = (fold(creature["name"]) for creature in creatures)
    return [Entry(known[key], key in mine) if key in known else None for key in keys]


def keep_found(found: Iterable[Found]) -> Path | None:
    """Add imported creatures to the GM's library. Returns what `keep` does."""
    known = library("creatures")
    return keep("creatures", (each.in_place_of(known.get(fold(each.creature["name"]))) for each in found))


def remarks(reading: Reading, *, by_name: bool = True) -> Iterator[str]:
    """Yield sentences on what an import left out and assumed. `by_name` adds what holds only of some."""
    yield from (f"Left out: {bad}." for bad in reading.bad)
    for assumption, names in reading.assumptions().items():
        whom = "all" if len(names) == len(reading.found) > 1 else some_of(names)
        if by_name or whom == "all":
            yield f"Assumed for {whom}: {assumption}."
    known = library("creatures")
    old = ((each, known.get(fold(each.creature["name"]))) for each in reading.found)
    if names := [each.creature["name"] for each, its in old if each.in_place_of(its) != each.creature]:
        yield f"When added, these keep the bestiary's figures where the file has none: {some_of(names)}."
    yield from reading.notes


def some_of(names: list[str]) -> str:
    """List names in words, cutting a long list short."""
    return listing(names if len(names) <= 8 else [*names[:6], f"{len(names) - 6:,} more"])


def _checked(creature: Json) -> Json:
    """Validate one of the GM's own creatures, whose file may have been edited by hand."""
    try:
        return checked(creature)
    except BadInput as error:
        with naming(own_path("creatures")):
            raise BadInput(f'"{creature["name"][:40]}": {error}') from None
