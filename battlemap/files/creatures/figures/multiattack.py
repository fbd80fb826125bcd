"""The attacks of one ordinary round: those that Multiattack names, or else the one best attack."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from battlemap.files.creatures.figures.attacks import Attack
from battlemap.files.creatures.figures.values import ordinary
from battlemap.rules.core.dice import parse_dice

Round = Counter[Attack]
_MOST_TEXT = 600
# A hydra's, which "makes as many bite attacks as it has heads".
_HEADS = 5
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_COUNTS = {word: count for count, word in enumerate(_NUMBERS.split(), 1)}
_TIMES = {"once": "one", "twice": "two", "thrice": "three"}
_DICE = r"[1-9]d[1-9]\d?(?: ?\+ ?\d)?"
_COUNT = rf"(?<![\w<+-])({'|'.join(_COUNTS)}|{_DICE}|[1-9]\d?)(?![\w>]|-f| f(?:ee|oo)?t| or more)"
_COUNTED = re.compile(_COUNT)
# Each action's name in the text is replaced by its number, as in "two <0> attacks".
_NAME = re.compile(r"<(\d+)>")
_WORD = re.compile(r"[^\W\d_]+(?:'s)?")
_FILLERS = "attack melee ranged weapon of the and or with a it"
_NAMES_NOTHING = {*_FILLERS.split(), *_COUNTS}
_PASSED_OVER = re.compile(r"\([^()]*\)|[<>]|--|(?<=attacks)-")
_SO_OFTEN = re.compile(rf"(<\d+>|attacks?)(?: attack)? (?:(once|twice|thrice)|{_COUNT} times)")
_OR = re.compile(rf"\bor (?=(?:[a-z]+ ){{0,4}}{_COUNT})")
_ONLY_ONE = re.compile(r"(?:only|no more than) one (?:of (?:which|them|these) )?[a-z ]{0,30}<(\d+)>")
_A_SWAP = re.compile(r"\b(?:replac|substitut|forgo)|\bin place of|\binstead\b|\bcan't\b|\beach of which")
_A_CLAUSE = re.compile(r"[.;] |, (?=each of which|and it can replace|but )")
_AS_WELL = re.compile(r"\b(?:also|then|additional|if (?:that|the|this) attack hits)\b")
_OF_ATTACKS = re.compile(r" (?:[a-z-]+ ){0,3}attacks?\b")


def is_multiattack(heading: str) -> bool:
    return heading[:13].lower().replace("-", "").replace(" ", "").startswith("multiattack")


def round_of(attacks: list[Attack], multiattack: str = "", others: Iterable[str] = ()) -> Round:
    """Return how often each attack is made in a round. `others` are the names of its other actions."""
    if not attacks:
        return Round()
    best = max(_rounds(attacks, multiattack, others), key=_worth, default=None) if multiattack else None
    return best or Round([_best(attacks)])


def _best(attacks: Iterable[Attack]) -> Attack:
    return max(attacks, key=lambda attack: attack.rank)


def _worth(made: Round) -> tuple[bool, float]:
    return any(each.is_melee for each in made), sum(each.dice.average * made[each] for each in made)


def _rounds(attacks: list[Attack], text: str, others: Iterable[str]) -> Iterator[Round]:
    """Yield each round that the text allows."""
    names = list(dict.fromkeys([*(each.name for each in attacks), *others]))
    by_number = [[each for each in attacks if each.name == name] for name in names]
    latest: list[Round] = []
    for clause in _A_CLAUSE.split(_marked(text, names)):
        if _A_SWAP.search(clause):
            continue
        usual, *or_else = _OR.split(clause)[::2]
        ways = [usual, *(each for each in or_else if " if " not in each)]
        options = [_round(each, attacks, by_number) for each in ways]
        if not (options := [each for each in options if each]):
            continue
        if latest and _AS_WELL.search(clause):
            options = [each + max(options, key=_worth) for each in latest]
        yield from (latest := options)


def _marked(text: str, names: list[str]) -> str:
    """Return the text with a mark for each action that it names, and each count ahead of what it counts."""
    text = " ".join(_PASSED_OVER.sub(" ", ordinary(text[:_MOST_TEXT].replace("—", " "))).split())
    text = text.replace("as many", str(_HEADS))
    spelt = [
        [_stem(word) for word in _WORD.findall(ordinary(name).removesuffix(" attack"))] for name in names
    ]
    # "Tail Stinger" may be called "stinger", unless another action has that very name.
    numbers: dict[tuple[str, ...], int] = {}
    for at, name in enumerate(spelt):
        numbers = {(word,): at for word in name if word not in _NAMES_NOTHING} | numbers
    numbers |= {tuple(name): spelt.index(name) for name in spelt if set(name) - _NAMES_NOTHING}
    words = list(_WORD.finditer(text))
    stems = [_stem(word[0]) for word in words]
    marked, end, at = "", 0, 0
    while at < len(words):
        length = next((n for n in (4, 3, 2, 1) if tuple(stems[at : at + n]) in numbers), 0)
        if length := min(length, len(words) - at):
            marked += f"{text[end : words[at].start()]}<{numbers[tuple(stems[at : at + length])]}>"
            end = words[at + length - 1].end()
        at += length or 1
    marked = _SO_OFTEN.sub(lambda found: f"{_TIMES.get(found[2], found[3])} {found[1]}", marked + text[end:])
    return re.sub(r"(?<!be )\ban? (?=<\d+> attack|attack with)", "one ", marked)


def _stem(word: str) -> str:
    if word[-1] != "s" or word.endswith("ss"):
        return word
    return "hoof" if word == "hooves" else word[:-2] if word.endswith(("ches", "shes", "sses")) else word[:-1]


def _round(words: str, attacks: list[Attack], by_number: list[list[Attack]]) -> Round:
    """Read one way to spend a round, such as "three attacks: one with its <0> and two with its <1>"."""
    once = by_number[int(only[1])] if (only := _ONLY_ONE.search(words)) else []
    _, *parts = _COUNTED.split(_ONLY_ONE.sub("", words).replace("each one", "each"))
    made, spare, kind = Round(), 0, ""
    for number, phrase in zip(parts[::2], parts[1::2], strict=True):
        count = _COUNTS.get(number) or int(parse_dice(number).average)
        named = [by_number[int(each)] for each in dict.fromkeys(_NAME.findall(phrase))]
        if not named and not spare and _OF_ATTACKS.match(phrase):
            if not phrase.endswith("and "):
                # The counts that follow say what these attacks are.
                spare, kind = count, phrase
                continue
            named = [_of_kind(attacks, phrase)]
        spare = max(0, spare - count)
        _add_named(made, count, phrase, named)
    free = _of_kind([each for each in attacks if each not in made] or attacks, kind)
    for _ in range(min(spare, 20)):
        taken = free if "different" in kind else once
        if left := [each for each in free if not (each in made and each in taken)]:
            # Multiattack allows the one that it names, whatever that needs of its target.
            made[max(left, key=lambda each: (each in once or not each.is_seldom, *each.rank[1:]))] += 1
    return made


def _add_named(made: Round, count: int, phrase: str, named: list[list[Attack]]) -> None:
    """Add so many of the attack that a phrase names, or of the best if it offers several."""
    if re.search(r"\bor\b|combination|\busing\b", phrase):
        named = [[attack for each in named for attack in each]]
    # "two attacks, with its bite and its claws" are one of each.
    first = 1 if count == len(named) and _OF_ATTACKS.match(phrase) else count
    for at, choices in enumerate(named):
        if choices:
            made[_best(choices)] += 1 if at else first


def _of_kind(attacks: list[Attack], phrase: str) -> list[Attack]:
    """Return the attacks that are meant by "two melee attacks" or "two ranged attacks"."""
    if "ranged" in phrase and "melee" not in phrase:
        return [each for each in attacks if not each.is_melee]
    return attacks
