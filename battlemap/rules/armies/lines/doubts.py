"""The words of an army's line that only the GM can explain, and those that the library remembers."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from battlemap.rules.armies.lines.candidates import candidates, everything_in, likely, of_the_family
from battlemap.rules.armies.lines.entries import Entry
from battlemap.rules.armies.lines.lexicon import WORDS, Kind, lexicon_of, words_of
from battlemap.rules.armies.lines.line import read_line
from battlemap.rules.armies.lines.meaning import meaning_of
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import capitalised, listing, spellings
from battlemap.rules.core.schema import Library
from battlemap.rules.core.system import Json

__all__ = ["WORDS", "Doubt", "doubts_in", "everything", "explained", "require_understood"]

_MOST_OFFERED = 8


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

    A location battle gives the folded names of its `unit_types`. An entry with a bad count is passed over.
    """
    try:
        lexicon, entries = lexicon_of(library), read_line(text, library, lenient=True).entries
    except BadInput:
        return []
    found = []
    for entry in _not_types(entries, unit_types):
        meaning = meaning_of(entry.name, lexicon)
        for word, place in meaning.unclear:
            found.append(Doubt(word, *_span(word, text, entry), candidates(word, place, lexicon)))
        for term in meaning.remembered if not meaning.unclear else ():
            others = tuple(dict.fromkeys((term.name, *candidates(term.remembered, "", lexicon.as_shipped))))
            found.append(Doubt(term.remembered, *_span(term.typed, text, entry), others, term.name))
    return found


def require_understood(entries: Iterable[Entry], library: Library, unit_types: Collection[str] = ()) -> None:
    """Refuse all the words that are not understood at once, each with what it might be."""
    lexicon = lexicon_of(library)
    meanings = (meaning_of(entry.name, lexicon) for entry in _not_types(entries, unit_types))
    sentences = []
    for word, place in dict(each for meaning in meanings for each in meaning.unclear).items():
        names = likely(word, place, lexicon)
        more = [f"one of {len(names) - _MOST_OFFERED} more"] if len(names) > _MOST_OFFERED + 1 else []
        offer = listing([*names[:_MOST_OFFERED], *more] if more else names, "or")
        term = lexicon.term(word)
        if (term and term.kind is Kind.CHOICE) or len(of_the_family(word[:60], lexicon)) > 1:
            sentences.append(f'"{word[:60]}" could be several things. Did you mean {offer}?')
        else:
            usual = (
                f"Say what it is most like, such as {listing(candidates(word, place, lexicon)[:4], 'or')}."
            )
            ending = f"Did you mean {offer}?" if names else usual
            sentences.append(f'there is no creature, troop or machine "{word[:60]}". {ending}')
    if sentences:
        raise BadInput(" ".join([sentences[0], *map(capitalised, sentences[1:])]))


def everything(library: Library) -> list[str]:
    """List all that a word can be said to mean."""
    return everything_in(lexicon_of(library))


def explained(word: str, means: str, library: Library) -> Json:
    """Return the entry of `WORDS` which remembers that a word means this. Refuse what is not known either."""
    term = lexicon_of(library).term(means)
    if not term or term.kind not in (Kind.BEING, Kind.ROLE, Kind.MACHINE):
        raise BadInput(f'there is no creature, troop or machine "{means[:60]}"')
    return {"name": word, "means": term.name}


def _not_types(entries: Iterable[Entry], unit_types: Collection[str]) -> list[Entry]:
    return [entry for entry in entries if not any(key in unit_types for key in spellings(entry.name[:120]))]


def _span(word: str, text: str, entry: Entry) -> tuple[int, int]:
    """Find a word within its entry or, if it is not there in one piece, return the whole entry."""
    spelt = re.compile(r"[\W_]+".join(map(re.escape, words_of(word))), re.IGNORECASE)
    found = spelt.search(text, *entry.span)
    return found.span() if found else entry.span
