"""The words of an army's line that only the GM can explain, and those that the library remembers."""

from collections.abc import Collection
from dataclasses import dataclass

from battlemap.rules.armies.line import read_line
from battlemap.rules.armies.troop_names import UnknownWord, machine_named, on_shelf, troop_named
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.schema import Library
from battlemap.rules.core.system import Json

# The kind of library entry that says what one of the GM's words means.
WORDS = "words"


@dataclass(frozen=True, slots=True)
class Doubt:
    """A word that stands at `text[start:end]`, and what it might be, the likeliest first."""

    word: str
    start: int
    end: int
    candidates: tuple[str, ...]
    # What the library remembers that it is, or "" while it is not understood.
    means: str = ""


def doubts_in(text: str, library: Library, unit_types: Collection[str] = ()) -> list[Doubt]:
    """Find the words that are not understood, and those that are only because the GM has explained them.

    A location battle gives the folded names of its `unit_types`. Text that is no army's line has no doubts.
    """
    found = []
    try:
        for entry in read_line(text).entries:
            try:
                if not on_shelf({key: {"name": key} for key in unit_types}, entry.name):
                    _ = machine_named(entry.name, library) or troop_named(entry.name, library)
            except UnknownWord as error:
                start = max(0, text.find(error.word))
                found.append(Doubt(error.word, start, start + len(error.word), error.candidates))
    except BadInput:
        return []
    return found


def everything(library: Library) -> list[str]:
    """List all that a word can be said to mean."""
    kinds = ("troops", "peoples", "machines", "creatures")
    return list({e["name"]: 0 for kind in kinds for e in library(kind).values() if e.get("kind") != "wall"})


def explained(word: str, means: str, library: Library) -> Json:
    """Return the entry of `WORDS` which remembers that a word means this. Refuse what is not known either."""
    _ = machine_named(means, library) or troop_named(means, library)
    return {"name": word, "means": means}
