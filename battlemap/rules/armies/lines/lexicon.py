"""Every word that an army's line can use, gathered from the library."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from typing import Any

from battlemap.rules.core.names import fold, singulars, spellings
from battlemap.rules.core.schema import Library
from battlemap.rules.core.system import Json

# The kind of library entry that says what one of the GM's words means.
WORDS = "words"
_SHELVES = ("vocabulary", WORDS, "unit_types", "peoples", "troops", "creatures", "machines")
# No known name has more words than this.
_LONGEST = 12
_WORD = r"[^\s_\-‐‑–]+"
_UNSPELT = re.compile(r"[-'’()]")


class Kind(Enum):
    # A creature or a people.
    BEING = auto()
    # A stock troop.
    ROLE = auto()
    # A weapon, which stands for the stock troop that bears it.
    ARMS = auto()
    MACHINE = auto()
    # It could be several things.
    CHOICE = auto()
    RIDER = auto()
    MOUNTED = auto()
    AFOOT = auto()
    LADDERS = auto()
    PLAIN = auto()
    UNKNOWN = auto()


@dataclass(frozen=True, slots=True)
class Term:
    """A word or a few, and the library's entry for them. A being's entry is in the form of a people's."""

    kind: Kind
    entry: Json
    typed: str = ""
    # The GM's own word, as the library remembers it.
    remembered: str = ""

    @property
    def name(self) -> str:
        return str(self.entry.get("name", ""))


def words_of(name: str) -> list[str]:
    return re.findall(_WORD, name)


def _key(name: str) -> str:
    """Return a name as it is looked up, so that "hellhound" is "Hell Hound"."""
    return _UNSPELT.sub("", fold(name))


def _in_any_order(words: Sequence[str]) -> str:
    return " ".join(sorted(words))


def _stock_for(unit_type: Mapping[str, Any]) -> Json:
    """Make the stock troop that stands for a unit type of the GM's own."""
    stock = {"name": unit_type["name"], "creature": "Guard", "type": fold(unit_type["name"])}
    if unit_type.get("range"):
        return stock | {"types": ["skirmisher"], "range": 600}
    if unit_type.get("moves", 1) != 1:
        return stock | {"types": ["cavalry"], "mount": "Warhorse"}
    return stock | {"types": ["infantry"]}


class Lexicon:
    def __init__(self, shelves: Mapping[str, Mapping[str, Mapping[str, Any]]]) -> None:
        self.shelves = shelves
        self._terms: dict[str, Term] = {}
        self._parts: dict[str, set[str]] = {}
        self._learn_names()
        self._learn_vocabulary()
        self._learn_own_words()
        self._reordered = {_in_any_order(key.split("-")): key for key in shelves["creatures"] if "-" in key}

    def _learn_names(self) -> None:
        shelves, terms = self.shelves, self._terms
        for key, creature in shelves["creatures"].items():
            people = shelves["peoples"].get(key, {})
            terms[_key(key)] = Term(Kind.BEING, {**people, "name": creature["name"], "creature": key})
        for key, stock in shelves["troops"].items():
            # A creature of the GM's own comes before a stock troop of its name.
            if _key(key) not in terms or fold(stock["creature"]) == key:
                terms[_key(key)] = Term(Kind.ROLE, dict(stock))
        for key, people in shelves["peoples"].items():
            terms.setdefault(_key(key), Term(Kind.BEING, dict(people)))
        terms |= {_key(key): Term(Kind.MACHINE, dict(each)) for key, each in shelves["machines"].items()}
        for key, unit_type in shelves["unit_types"].items():
            # Off the map of locations, there are many dragons to choose from.
            if key != "dragon" and not self._spelt(key):
                terms[_key(key)] = Term(Kind.ROLE, _stock_for(unit_type))

    def _learn_vocabulary(self) -> None:
        for entry in self.shelves["vocabulary"].values():
            term = self._terms.get(_key(entry["name"]))
            if part := entry.get("part"):
                self._parts[part] = set(map(_key, entry["words"]))
                term = Term(Kind[part.upper()], {}) if part.upper() in Kind.__members__ else None
            elif "could_be" in entry:
                term = Term(Kind.CHOICE, dict(entry))
            if term:
                for word in entry.get("words", ()):
                    self._terms.setdefault(_key(word), term)
                for word in entry.get("arms", ()):
                    self._terms.setdefault(_key(word), replace(term, kind=Kind.ARMS))

    def _learn_own_words(self) -> None:
        meanings = [
            (each["name"], self._spelt(str(each.get("means")))) for each in self.shelves[WORDS].values()
        ]
        for word, term in meanings:
            # Whether the GM explained "uruks" or "uruk", both are meant.
            for key in map(_key, spellings(word)) if term else ():
                if term and (key not in self._terms or self._terms[key].kind is Kind.CHOICE):
                    self._terms[key] = replace(term, remembered=word)

    @cached_property
    def as_shipped(self) -> "Lexicon":
        """The same without the words that the GM has explained."""
        return Lexicon({**self.shelves, WORDS: {}})

    def _spelt(self, name: str) -> Term | None:
        keys = (_UNSPELT.sub("", each) for each in spellings(name))
        return next((self._terms[key] for key in keys if key in self._terms), None)

    def term(self, name: str) -> Term | None:
        """Look up one name, in the singular or the plural. A creature's words may come in any order."""
        if len(words := fold(name).split("-")) > _LONGEST:
            return None
        found = self._spelt(name)
        if not found and len(words) > 1:
            orders = (_in_any_order(each.split("-")) for each in spellings(name))
            found = next(
                (self._spelt(self._reordered[key]) for key in orders if key in self._reordered), None
            )
        return found and replace(found, typed=name)

    def terms(self, name: str) -> Iterator[Term]:
        """Divide a name into the longest terms that are known. Each word that is left is an unknown one."""
        if whole := self.term(name):
            yield whole
            return
        words, start = list(re.finditer(_WORD, name)), 0
        while start < len(words):
            for end in range(min(len(words), start + 5), start, -1):
                typed = name[words[start].start() : words[end - 1].end()]
                if term := self.term(typed):
                    break
            yield term or Term(Kind.UNKNOWN, {}, typed)
            start = end

    def singular(self, name: str) -> str:
        """Return a known name in the singular. One that is in the singular already comes back as it is."""
        forms = [each for each in spellings(name) if _key(each) in self._terms]
        if not forms or forms[0] == fold(name):
            return name
        return forms[0] if "-" in name else forms[0].replace("-", " ")

    def plays(self, part: str, word: str) -> bool:
        """Whether the vocabulary lists a word under that part."""
        return any(each in self._parts.get(part, ()) for each in singulars(_key(word)))

    def creature(self, being: Json) -> Mapping[str, Any]:
        return self.shelves["creatures"][fold(being["creature"])]


_last: list[Lexicon] = []


def lexicon_of(library: Library) -> Lexicon:
    """Return the library's words. They are gathered again only when one of its shelves has changed."""
    shelves = {kind: library(kind) for kind in _SHELVES}
    if not _last or any(_last[0].shelves[kind] is not shelf for kind, shelf in shelves.items()):
        _last[:] = [Lexicon(shelves)]
    return _last[0]
