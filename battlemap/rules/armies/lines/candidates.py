"""What a word that is not understood might be."""

import difflib
from collections.abc import Iterator

from battlemap.rules.armies.lines.lexicon import WORDS, Kind, Lexicon
from battlemap.rules.armies.lines.meaning import is_a_steed
from battlemap.rules.core.names import fold, singulars

# For a word that is like nothing known, by the kind of thing that would fit in its place.
_USUAL = {
    "": ("Infantry", "Archer", "Cavalry", "Orc", "Goblin", "Ogre"),
    "people": ("Human", "Elf", "Dwarf", "Orc", "Goblin", "Hobgoblin", "Skeleton"),
    "role": ("Infantry", "Archer", "Cavalry", "Scout", "Berserker", "Veteran", "Mage"),
    "steed": ("Warhorse", "Riding Horse", "Worg", "Dire Wolf", "Giant Boar", "Griffon"),
    "arms": ("Infantry", "Spearman", "Pikeman", "Archer", "Crossbowman"),
}
_THINGS = (Kind.BEING, Kind.ROLE, Kind.MACHINE)
_AGES = ("young", "adult", "ancient")


def everything_in(lexicon: Lexicon) -> list[str]:
    shelves = (lexicon.shelves[kind].values() for kind in ("troops", "peoples", "machines", "creatures"))
    return list({each["name"]: 0 for shelf in shelves for each in shelf if each.get("kind") != "wall"})


def likely(word: str, place: str, lexicon: Lexicon) -> list[str]:
    """List what a word's own letters suggest, the likeliest first. `place` is a key of `_USUAL`."""
    terms = list(lexicon.terms(word[:60]))
    names = [name for term in reversed(terms) for name in term.entry.get("could_be", ())]
    names += of_the_family(word[:60], lexicon)
    if not names and len(terms) > 1:
        names += _spelt_alike(word[:60], lexicon)
    for term in reversed(terms):
        if term.kind in _THINGS:
            names.append(term.name)
    # In a longer phrase, some word is bound to be spelt like a creature. The last is the one that names.
    if not names and 0 < len(terms) <= 2:
        last = terms[-1].typed
        names += of_the_family(last, lexicon)
        names += _spelt_alike(last, lexicon) if not names and (len(terms) == 1 or len(last) > 4) else []
    names = [*_remembered_alike(word, lexicon), *names]
    return [name for name in dict.fromkeys(names) if _fits(name, place, lexicon)]


def candidates(word: str, place: str, lexicon: Lexicon) -> tuple[str, ...]:
    return tuple(likely(word, place, lexicon)) or _USUAL[place]


def _fits(name: str, place: str, lexicon: Lexicon) -> bool:
    if not (term := lexicon.term(name)):
        return False
    if place == "steed":
        return term.kind is Kind.BEING and is_a_steed(term.entry, lexicon)
    return term.kind in {"people": (Kind.BEING,), "arms": (Kind.ROLE,)}.get(place, _THINGS)


def of_the_family(word: str, lexicon: Lexicon) -> list[str]:
    """List the creatures whose names hold all these words, or else those of that type."""
    creatures = lexicon.shelves["creatures"]
    wanted = [set(singulars(each)) for each in fold(word).split("-")]
    found = [key for key in creatures if all(forms.intersection(key.split("-")) for forms in wanted)]
    # A hill giant is a giant, and a giant rat is not.
    found = [key for key in found if key.split("-")[-1] in wanted[-1]] or found
    if not found and len(wanted) == 1:
        found = [key for key, each in creatures.items() if str(each.get("type")) in wanted[0]]

    def usual_first(key: str) -> tuple[bool, int]:
        words = key.split("-")
        return words[0] in _AGES and "red" not in words, _AGES.index(words[0]) if words[0] in _AGES else 0

    return [creatures[key]["name"] for key in sorted(found, key=usual_first)]


def _spelt_alike(word: str, lexicon: Lexicon) -> list[str]:
    spelt = {fold(name): name for name in everything_in(lexicon)}
    for entry in lexicon.shelves["vocabulary"].values():
        if fold(entry["name"]) in spelt:
            spelt = {fold(each): entry["name"] for each in entry.get("words", ())} | spelt
    forms = dict.fromkeys(sorted(singulars(fold(word)), key=len))
    # Few mistype the first letter.
    spelt = {key: name for key, name in spelt.items() if key[0] == fold(word)[:1]}
    cutoff = 0.66 if len(word) < 5 else 0.75
    return [spelt[key] for form in forms for key in difflib.get_close_matches(form, spelt, 3, cutoff)]


def _remembered_alike(word: str, lexicon: Lexicon) -> Iterator[str]:
    forms = {form for each in fold(word).split("-") for form in singulars(each)}
    for key, entry in lexicon.shelves[WORDS].items():
        if forms.intersection(key.split("-")):
            yield str(entry.get("means"))
