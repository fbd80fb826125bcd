"""Names match in any letter case, with spaces, hyphens or underscores."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from typing import Self

from battlemap.rules.core.errors import BadInput

_GAPS = re.compile(r"[\s_\-‐‑–]+")


def fold(name: str) -> str:
    return _GAPS.sub("-", unicodedata.normalize("NFKC", name).strip().casefold())


def suggestion(name: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence offering the nearest known name, or nothing if none is near."""
    spelt = {fold(each): each for each in known}
    near = difflib.get_close_matches(fold(name[:80]), spelt, n=1, cutoff=cutoff)
    return f' Did you mean "{spelt[near[0]]}"?' if near else ""


def find(name: str, known: Collection[str], what: str) -> str:
    """The known spelling of `name`."""
    if name in known:
        return name
    wanted = fold(name)
    for each in known:
        if fold(each) == wanted:
            return each
    raise BadInput(f'there is no {what} "{name[:80]}".{suggestion(name, known)}')


def fresh_id(name: str, taken: Iterable[str]) -> str:
    """An id made from `name` that is not among those taken."""
    used = {fold(each) for each in taken}
    stem = candidate = fold(name)[:60] or "unit"
    number = 1
    while candidate in used:
        number += 1
        candidate = f"{stem}-{number}"
    return candidate


def numbered(name: str, taken: set[str]) -> str:
    """The name, or else with the next number that is free; which is then taken."""
    stem, _, last = name.rpartition(" ")
    stem, number = stem if stem and last.isdecimal() else name, 1
    while name in taken:
        number += 1
        name = f"{stem[:110]} {number}"
    taken.add(name)
    return name


def listing(names: Iterable[str], last: str = "and") -> str:
    *rest, final = list(names) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the rest as it is."""
    return text[:1].upper() + text[1:]


def few(names: Sequence[str], what: str) -> str:
    """The names or, past three, how many there are."""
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
