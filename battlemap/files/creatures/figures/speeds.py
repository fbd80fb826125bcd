"""A line of speeds, such as "30 ft., fly 60 ft. (hover)" or "40 ft., 50 ft. (wolf form only)"."""

import re
from functools import lru_cache
from typing import NamedTuple

from battlemap.files.creatures.figures.values import DISTANCE, feet, shown
from battlemap.rules.core.errors import BadInput

WAYS = ("walk", "fly", "swim", "climb", "burrow")
_WAY = r"(?:\b|(?<=\d))(walk|land|ground|fly|flight|flies|swim|climb|burrow)(?:m?ing|s)?(?: speed)?(?![a-z])"
_SAME_AS = {"land": "walk", "ground": "walk", "flight": "fly", "flies": "fly"}
_DISTANCE = re.compile(DISTANCE)
_BEFORE = re.compile(rf"{_WAY}(?:[:= ]|- |of |at )*$")
_AFTER = re.compile(rf" ?\(?{_WAY}\)?")
_BY_WORD = re.compile(rf"{_WAY}(?= (?:is )?(?:equals?|same|as|=)| ?(?:[,;/(]|\.?$))")
# "(fly 60 ft.)" belongs to the line; "(40 ft. in wolf form)" is an aside.
_IN_BRACKETS = re.compile(rf"\( ?({_WAY}[: ]*{DISTANCE}|{DISTANCE} ?{_WAY}) ?\)")
_ASIDE = re.compile(r"\([^()\d]*\d[^()]*\)")
_SOMETIMES = r"in|while|when|with|if|as|only|on|mounted|forms?"
_ONLY_SOMETIMES = re.compile(rf"(?: ?\(hover\))? ?(?:\([^()]*\b)?(?:{_SOMETIMES})\b")
_STARTS_A_SPEED = re.compile(r"(?:^|[,;/:.)]|\band|\bor|\bspeed|^-(?= )) *$")
_MAY_FOLLOW_A_NUMBER = re.compile(rf" ?(?:$|[,;/.(*]|(?:and|or|hover|otherwise|{_SOMETIMES})\b|{_WAY})")


class Speeds(NamedTuple):
    # In feet, by way of moving.
    by_way: tuple[tuple[str, int], ...]
    remarks: tuple[str, ...]


class _Speed(NamedTuple):
    way: str
    feet: int
    always: bool
    words: str


@lru_cache(maxsize=512)
def speeds_in(text: str, way: str = "walk", unit: str = "") -> Speeds:
    """Read a line in lower case. A speed that holds only at times counts only if there is no other."""
    line = _IN_BRACKETS.sub(r", \1, ", re.sub(r"\bhover(?=:? \d)", "fly", text))
    left_out = _ASIDE.findall(line)
    line = " ".join(_ASIDE.sub(" ", line).split())
    found, others, unnumbered = _speeds(line, way, unit)
    if not found and not unnumbered:
        raise BadInput(f'Speed "{shown(text)}" is not like "30 ft., fly 60 ft."')
    usual = [each for each in found if each.always] or found[:1]
    if not any(each.way == way for each in usual):
        usual = usual + [each for each in found if each.way == way][:1]
    first = {each.way: each for each in reversed(usual)}
    left_out += [each.words for each in found if first.get(each.way) is not each] + others
    remarks = [f'the speed "{shown(words)}" is left out' for words in left_out]
    speeds = {each.way: each.feet for each in first.values()}
    if not speeds:
        # Some lists say only that it flies or swims.
        speeds = dict.fromkeys(("walk", *unnumbered), 30)
        remarks.append("speed 30, as no distance is given")
    elif "fly" in unnumbered and "fly" not in speeds and "walk" in speeds:
        speeds["fly"] = speeds["walk"]
        remarks.append("flies at its speed")
    if any((each[2] or unit).startswith("m") for each in _DISTANCE.finditer(line)):
        remarks.append("metres, at 1.5 to 5 feet")
    return Speeds(tuple(speeds.items()), tuple(remarks))


def _speeds(line: str, usual_way: str, unit: str) -> tuple[list[_Speed], list[str], list[str]]:
    """Return the speeds in a line, the distances that are not speeds, and the ways that have no distance."""
    distances = list(_DISTANCE.finditer(line))
    gaps = _DISTANCE.split(line)[:: _DISTANCE.groups + 1]
    # "30, 60 fly" names each way after its distance.
    ways_last = bool(distances) and not _BEFORE.search(gaps[0]) and bool(_AFTER.match(gaps[-1]))
    found, others = [], []
    for index, distance in enumerate(distances):
        before, after = gaps[index : index + 2]
        named = _BEFORE.search(before)
        if named:
            gaps[index] = before[: named.start()]
        elif (named := _AFTER.match(after)) and (ways_last or not _BEFORE.match(after.lstrip())):
            after = gaps[index + 1] = after[named.end() :]
        else:
            named = None
        its_way = _SAME_AS.get(named[1], named[1]) if named else usual_way
        words = f"{its_way if named else ''} {distance[0]}{re.split('[,;]', after)[0]}"
        if (named or _STARTS_A_SPEED.search(before)) and (distance[2] or _MAY_FOLLOW_A_NUMBER.match(after)):
            distance_in_feet = feet(distance[1], distance[2] or unit)
            found.append(_Speed(its_way, distance_in_feet, not _ONLY_SOMETIMES.match(after), words))
        else:
            others.append(words)
    listed = (part.strip() for gap in gaps for part in re.split("[,;/]|and", gap))
    unnumbered = [_SAME_AS.get(word[1], word[1]) for part in listed if (word := _BY_WORD.match(part))]
    if not distances and set(words_alone := line.split()) <= set(WAYS):
        unnumbered = words_alone
    return found, others, unnumbered
