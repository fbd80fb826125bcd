"""The six ability scores of a printed stat block, in whichever order its table came out when copied."""

import re

from battlemap.files.creatures.figures.phrases import SHORT_ABILITIES
from battlemap.files.creatures.figures.values import ordinary
from battlemap.files.creatures.statblock import StatBlock
from battlemap.rules.grid.definitions.vocabulary import Save

# A PDF's small capitals come out with a space after the first letter.
_NAME = "|".join(f"{save[0]} ?{save[1:3]}(?:{save[3:]})?" for save in Save)
_WORD = r"mod(?:ifier)?s?|saves?|scores?|abilit(?:y|ies)|stats?"
_SIGNS = r"[\d\s()+,;:/.−–—-]"
OF_SCORES = re.compile(rf"(?:{_WORD}|{_NAME}|{_SIGNS})++", re.IGNORECASE)
BEGINS_SCORES = re.compile(rf"{_WORD}|s ?tr(?:ength)?(?! ?[+−–-] ?\d)|\d\d? ?\([+−–-]?\d", re.IGNORECASE)
_NAMES = re.compile(_NAME)
_NAMED = re.compile(rf"({_NAME})[:. ]*(\d\d?)(?!\d)(?: ?\(?[+-]? ?\d\d?\b\)?(?: ?([+-]?\d\d?)\b)?)?")
_DASH = re.compile(r"-+ ?\([+-]*0?\)")
_NUMBER = re.compile(r"[+-]? ?\d+")


def read_scores(block: StatBlock, words: str) -> None:
    """Read the scores, and the saves if the table has them."""
    text, dashes = _DASH.subn("10 (+0)", ordinary(words))
    if dashes:
        block.assumed.append("a score that is a dash is 10")
    named = {_ability(name): (score, save) for name, score, save in _NAMED.findall(text)}
    if len(named) == len(Save):
        _read_named(block, named)
        return
    order = list(dict.fromkeys(map(_ability, _NAMES.findall(text))))
    numbers = [each.replace(" ", "") for each in _NUMBER.findall(text)]
    if len(numbers) == len(Save) and all(each[0] in "+-0" for each in numbers):
        block.abilities = dict(zip(Save, map(int, numbers), strict=True))
        block.dexterity = block.abilities[Save.DEXTERITY]
    elif columns := _columns(numbers):
        _read_named(block, dict(zip(order if len(order) == len(Save) else Save, columns, strict=True)))
    elif named and not re.search(rf"(?:{_NAME}) ?(?:{_NAME})", text):
        _read_named(block, named)
        block.assumed.append(f"only {len(named)} of its six ability scores are read")
    elif text:
        block.assumed.append("its ability scores are left out, as six were not found")


def _ability(name: str) -> Save:
    return SHORT_ABILITIES[name.replace(" ", "")[:3]]


def _read_named(block: StatBlock, named: dict[Save, tuple[str, str]]) -> None:
    block.read_scores(lambda ability: named[ability][0] if ability in named else None)
    block.saves = {ability: int(save) for ability, (_, save) in named.items() if save}


def _columns(numbers: list[str]) -> list[tuple[str, str]] | None:
    """Return each ability's score and save, if the numbers are six scores with their modifiers and saves."""
    each, over = divmod(len(numbers), len(Save))
    if over or not 1 <= each <= 3 or any(len(number) > 3 for number in numbers):
        return None
    by_ability = [numbers[n * each : (n + 1) * each] for n in range(len(Save))]
    by_row = [numbers[n :: len(Save)] for n in range(len(Save))]
    for layout in (by_ability, by_row):
        # The modifiers tell which layout it is. A book may have one or two of them wrong.
        if each == 1 or sum((int(column[0]) - 10) // 2 == int(column[1]) for column in layout) >= 4:
            return [(column[0], column[2] if each == 3 else "") for column in layout]
    return None
