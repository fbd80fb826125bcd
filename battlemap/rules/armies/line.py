"""An army as a GM types it: "Isengard: 10k orcs, 300 goblins on worgs, 2 catapults and a ram"."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

from battlemap.rules.core.errors import BadInput

MOST_LETTERS, MOST_ENTRIES, MOST_HEADS = 4000, 100, 200_000

# Thousands may be set off by a comma, a space, a point or an apostrophe.
_NUMBER = r"\d{1,3}(?:[, .'’]\d{3})+(?!\d)|\d+(?:[.,]\d{1,2})?(?:k| thousand)\b|\d+"
_BEFORE = re.compile(rf"({_NUMBER})(?![.,/]?\d) ?(?:[x*] |×)? ?(.*)|(?:an?|one|the) (.*)", re.IGNORECASE)
_AFTER = re.compile(rf"(.*?)(?: [x*] ?| ?× ?| \()({_NUMBER})\)?", re.IGNORECASE)
_WORDS = r"[^\W\d][^\d:]{1,60}"
_COUNTED = re.compile(
    rf"\d[\d,.'’ ]{{0,20}}[k×*]? ?{_WORDS}|{_WORDS}(?:[x×*] ?|\()(?:{_NUMBER})\)?", re.IGNORECASE
)
_BETWEEN = re.compile(r"[\n;+&]|(?<!\d),|,(?!\d{3}\b|\d{1,2}k\b)|\b(?:and|plus|with) ", re.IGNORECASE)


class TooMany(BadInput):
    """An army is past one of the limits."""


@dataclass(frozen=True, slots=True)
class Entry:
    count: int
    name: str

    def __str__(self) -> str:
        return f"{self.count:,} {self.name[:60]}"


@dataclass(frozen=True, slots=True)
class ArmyLine:
    name: str
    entries: tuple[Entry, ...]


def read_line(text: str) -> ArmyLine:
    if len(text) > MOST_LETTERS:
        raise BadInput(f"an army's line can have at most {MOST_LETTERS:,} characters")
    name, _, rest = unicodedata.normalize("NFKC", text).rpartition(":")
    if ":" in name or "\n" in name.strip():
        raise BadInput('only the name of the army, at the very start, is followed by ":"')
    rest = "\n".join(" ".join(line.split()) for line in rest.splitlines())
    entries = tuple(_entry(part) for each in _BETWEEN.split(rest) if (part := each.strip(" .•*")))
    if len(entries) > MOST_ENTRIES:
        raise TooMany(f"an army can have at most {MOST_ENTRIES} entries")
    if (heads := sum(entry.count for entry in entries)) > MOST_HEADS:
        raise TooMany(f"an army can have at most {MOST_HEADS:,} creatures, and this has {heads:,}")
    return ArmyLine(" ".join(name.split()), entries)


def is_an_army(text: str) -> bool:
    """Whether text is meant as an army: at least half of its parts are a count and a name."""
    rest = unicodedata.normalize("NFKC", text[:MOST_LETTERS]).split(":", 1)[-1]
    parts = [part for each in _BETWEEN.split(rest) if (part := each.strip(" \t\r.•*-"))]
    return 2 * sum(bool(_COUNTED.fullmatch(part)) for part in parts) >= len(parts) > 0


def _entry(part: str) -> Entry:
    # A dash and a space begin an item of a list. Without the space it is a minus sign.
    part = part.removeprefix("- ")
    if found := _BEFORE.fullmatch(part):
        number, name = found[1] or "1", found[2] or found[3]
    elif found := _AFTER.fullmatch(part):
        name, number = found.groups()
    elif re.match(r"[-−]?[.,]?\d", part):
        raise BadInput(f'"{part[:60]}": a count is a whole number, such as 1500, 1,500 or 1.5k')
    else:
        number, name = "1", part
    if not name:
        raise BadInput(f'"{part[:60]}": say what they are, as in "200 orcs"')
    if len(number) > 20:
        raise TooMany(f"an army can have at most {MOST_HEADS:,} creatures")
    if not (count := _count(number.lower())):
        raise BadInput(f'"{part[:60]}": a count is 1 or more')
    return Entry(count, name.strip())


def _count(number: str) -> int:
    if short := re.fullmatch(r"(.*)(?:k| thousand)", number):
        return int(Decimal(short[1].replace(",", ".")) * 1000)
    return int(re.sub(r"\D", "", number))
