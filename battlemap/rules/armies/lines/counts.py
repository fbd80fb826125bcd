"""How many there are, as people write it: "1.5k", "about two hundred", "6 squads of 20", "orcs x120"."""

import re
from dataclasses import dataclass
from decimal import Decimal
from math import prod

from battlemap.rules.core.errors import BadInput

_ONES = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_SMALL = {word: n for n, word in enumerate(f"{_ONES} seventeen eighteen nineteen".split(), 1)}
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL |= {word: 10 * n for n, word in enumerate(_TENS.split(), 2)}
_SMALL |= {"single": 1, "lone": 1, "pair": 2, "couple": 2, "brace": 2, "trio": 3}
_TIMES = {"dozen": 12, "score": 20, "hundred": 100, "thousand": 1000, "k": 1000, "million": 1_000_000}

# Thousands may be set off by a comma, a space, a point or an apostrophe.
_FIGURES = r"\d{1,3}(?:[, .'’]\d{3})+(?!\d)|\d+"
_TIMES_WORD = r"(?:dozen|score|hundred|thousand|million)\b"
_LOT = rf"(?:{'|'.join(sorted(_SMALL, key=len, reverse=True))})\b|pairs(?= of\b)"
_FIRST = (
    rf"(?<!\d)\d{{1,20}}(?:[.,]\d{{1,2}})?(?: ?k\b| {_TIMES_WORD})"
    rf"|\b(?:half[ -])?(?:an?[ -])?(?:{_LOT}|{_TIMES_WORD})"
)
_NEXT = (
    rf"(?:(?<=dred)|(?<=sand)|(?<=score)) and (?:a half\b|(?:{_LOT})(?! (?:thousand|dozen|score)))"
    rf"|(?<=dozen) and a half\b|[ -](?:{_LOT}|{_TIMES_WORD})|(?<=couple) of {_TIMES_WORD}"
    rf"|(?<=sand), (?:{_LOT}) hundred\b"
)
# "One-eyed" and "two-handed" count nothing.
SPELT = rf"(?:{_FIRST})(?:{_NEXT}){{0,12}}(?!-(?!strong|odd|ish|man)[a-z])"
NUMBER = rf"{SPELT}|(?:{_FIGURES})(?![.,/]?\d|(?:st|nd|rd|th)\b)"
_ABOUT = (
    r"(?:(?:about|around|roughly|approximately|approx\b\.?|circa|ca?\.|nearly|almost|some|maybe|perhaps|over"
    r"|at least|up to|another|just|only|exactly|also|then|his|her|its|their|[~≈]) ?){0,3}"
)
_OR_SO = r"(?:\+|[ -]?ish\b|[ -](?:odd|strong)\b|-man\b| or (?:so|more)\b)?"
_BY = r" ?(?:[x×*]|times\b) ?"
_COUNT = rf"{_ABOUT}(?:{_BY})?({NUMBER}){_OR_SO}(?:{_BY}({NUMBER}))?"
_BODY = (
    r"(?:unit|squad|squadron|compan(?:y|ie)|regiment|battalion|platoon|cohort|centur(?:y|ie)|legion|brigade|band"
    r"|warband|group|troop|block|rank|pack|mob|horde|host|arm(?:y|ie)|force|gang|flight|wing|herd|flock|tribe"
    r"|clan|detachment|contingent|division|column|batter(?:y|ie)|team|part(?:y|ie)|patrol|wave|garrison|total)s?"
)
_EACH = r" ?(?:men |strong )?(?:each|apiece|per \w+|in each)"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_BEFORE = _pattern(rf"{_COUNT}(?:(?:{_BY}(?![a-z])|x |[×*])| of\b)? ?(.*)")
_AFTER = _pattern(rf"(.*?[^\d ,.])(?: |(?=×)){_COUNT}(?:x|×|{_EACH})?")
_ALONE = _pattern(rf"{_COUNT}(?:x|×|{_EACH}| (?:strong|heads?|total|in (?:all|total)))?")
_ARTICLE = _pattern(r"(?:an?|the|another|his|her|its|their) (.*)")
_BODIES = _pattern(
    rf"(?:(?:small|large|big|great|full|whole) )?{_BODY}(?:,? each)?(?: of\b| with\b| (?=\d)) ?(.*)"
)
_BODIES_AFTER = _pattern(rf"(.*?) (?:in ({NUMBER}) )?{_BODY}(?: of ({NUMBER})(?:{_EACH})?)?")
_BODIES_OF = _pattern(rf"({NUMBER}) {_BODY} (?:of|x|×) ({NUMBER})(?:{_EACH})?")
_SIZED = _pattern(rf"(?:{NUMBER})-(?:man|strong) {_BODY} of ")
_RANGE = _pattern(rf"(?<![\w,.])(?:{NUMBER})(?: ?[-–—] ?(?=\d)| to | or )(?:{NUMBER})|\bbetween \d")
_DICE = _pattern(r"\b\d{0,3}d\d{1,3}\b")
_VAGUE = _pattern(
    r"(?:a few|few|several|some|many|lots|a lot|a handful|a bunch|a number|countless|numerous"
    r"|dozens|scores|hundreds|thousands)\b"
)


@dataclass(frozen=True, slots=True)
class Counted:
    """A name and its numbers. Either number is None where it was not given."""

    name: str
    heads: int | None = None
    # So many squads or companies. `heads` is then that of them all.
    bodies: int | None = None


def number_alone(text: str) -> int | None:
    """Return the count, if the text is nothing else."""
    if found := _BODIES_OF.fullmatch(text):
        return _product(found.groups())
    found = None if _RANGE.search(text) else _ALONE.fullmatch(text)
    return _product(found.groups()) if found else None


def starts_with_a_count(text: str) -> bool:
    return bool(_BEFORE.fullmatch(text))


def is_of_each(text: str) -> bool:
    """Whether a count says that it is of each body: "200 each"."""
    return bool(re.search(rf"{_EACH}$", text, re.IGNORECASE))


def require_exact(text: str) -> None:
    """Refuse a count that leaves the number open."""
    if _RANGE.search(text):
        raise BadInput("a range could be any number in it. Give one number")
    if re.search(r"(?i)\b(?:including|of (?:which|whom|them))\b", text):
        raise BadInput("it counts some of them twice. Give each kind its own count")
    if _DICE.search(text):
        raise BadInput("roll the dice, and give the number")
    if _VAGUE.match(text) and not (text.lower().startswith("some") and starts_with_a_count(text)):
        raise BadInput('say how many there are, as in "200 orcs"')
    if re.match(r"[-−]?[.,]?\d(?!\d*(?:st|nd|rd|th)\b)", text) and not starts_with_a_count(text):
        raise BadInput("a count is a whole number, such as 1500, 1,500 or 1.5k")


def counted(text: str) -> Counted:
    """Take the numbers from before or after a name."""
    count, name = _leading(re.sub(r"(?i)(?<=[a-z]) or so$", "", text))
    if _SIZED.match(name):
        each, bodies_of = _leading(name)
        return Counted(counted(bodies_of).name, (count or 1) * (each or 0), count or 1)
    if found := _BODIES.fullmatch(name):
        each, name = _leading(found[1])
        if each is None:
            each, name = _trailing(name)
        if each is None and (sized := re.fullmatch(r"(.*) of (.*)", name)) and number_alone(sized[2]):
            each, name = number_alone(sized[2]), sized[1]
        if each is None and re.search(r"\d[ -](?:strong|man)\b", text):
            return Counted(name, count)
        name = re.sub(r"(?i) (?:in each|each|apiece)$", "", name)
        bodies = 1 if count is None else count
        return Counted(name, None if each is None else bodies * each, bodies)
    if found := _BODIES_AFTER.fullmatch(name):
        name, parts, size = found.groups()
        if parts and count is None:
            return Counted(name, _product((parts, size)) if size else None, _value(parts))
        if size and not parts:
            return Counted(name, (count or 1) * _value(size), count or 1)
        return Counted(name if parts else found[0], count)
    if count is None or re.search(r" [x×*] ?\d+$", name):
        times, name = _trailing(name)
        count = count if times is None else times * (count or 1)
    return Counted(name, count)


def is_a_body(word: str) -> bool:
    return bool(re.fullmatch(_BODY, word, re.IGNORECASE))


def in_bodies(name: str) -> str | None:
    """Return who they are, if a name ends in a word for a body of troops: "orc" of "orc warbands"."""
    found = _BODIES_AFTER.fullmatch(name)
    return found[1] if found else None


def _leading(text: str) -> tuple[int | None, str]:
    if found := _BEFORE.fullmatch(text):
        return _product(found.groups()[:2]), found[3]
    if found := _ARTICLE.fullmatch(text):
        count, name = _leading(found[1]) if starts_with_a_count(found[1]) else (None, found[1])
        return (1 if count is None and text[0] in "aA" else count), name
    return None, text


def _trailing(text: str) -> tuple[int | None, str]:
    found = _AFTER.fullmatch(text)
    return (_product(found.groups()[1:]), re.sub(r" [x×*]$", "", found[1])) if found else (None, text)


def _product(numbers: tuple[str | None, ...]) -> int:
    return prod(_value(each) for each in numbers if each)


def _value(number: str) -> int:
    if re.fullmatch(_FIGURES, number):
        # Far past any limit, and still quick to work with.
        return int(re.sub(r"\D", "", number).lstrip("0")[:20] or 0)
    total, part, last = Decimal(0), Decimal(0), 1
    words = re.findall(r"[\d.]+|[a-z]+", number.casefold().replace(",", "."))
    for index, word in enumerate(words):
        if word in _TIMES or word == "pairs":
            last = _TIMES.get(word, 2)
            part = (part or Decimal(1)) * last
            if last >= 1000:
                total, part = total + part, Decimal(0)
        elif word == "half" and index:
            part += Decimal(last) / 2
        elif word == "pair":
            part = (part or Decimal(1)) * 2
        elif word in ("single", "lone"):
            part = part or Decimal(1)
        elif word in _SMALL or word[0].isdigit():
            part += _SMALL.get(word) or Decimal(word)
    value = (total + part) / (2 if words[0] == "half" else 1)
    if value != int(value):
        raise BadInput("a count is a whole number, such as 1500, 1,500 or 1.5k")
    return int(value)
