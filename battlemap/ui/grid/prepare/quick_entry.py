"""A unit typed in one line: "200 orcs", "50 knights on warhorses", "100 goblins and 4 ogres", "BR 12"."""

import re
from dataclasses import dataclass

from battlemap.files.bestiary import Bestiary, Entry, words_of
from battlemap.rules.armies.lines.troop_names import usual_card
from battlemap.rules.armies.troop import Heads, given_keys
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import listing, suggestion
from battlemap.rules.core.schema import adapter_for, validate
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.unit_card import Size
from battlemap.rules.grid.scenario.creature_specs import CreatureEntry

MOST_LENGTH = 300
_COUNT = r"(?:\d{1,3}(?:,\d{3})+|\d+)"
_BR = re.compile(rf"br[ :=]*({_COUNT})|({_COUNT}) ?br", re.IGNORECASE)
_COUNTED = re.compile(rf"(?:({_COUNT})(?![\d.,/]) ?(?:[x×*] |×)? ?|(an?|one) )(.*)", re.IGNORECASE)
_COUNTED_AFTER = re.compile(rf"(.*?) [x×*] ?({_COUNT})", re.IGNORECASE)
# A comma or an "and" parts two groups only before a count, as names have them too.
_MOUNTED_ON = re.compile(r" (?:mounted on|on|riding) ", re.IGNORECASE)
_AND = re.compile(r"(?:,? (?:and|with|plus|&) | ?[+;] ?|(?<!\d), ?|, )(?=\d|an? |one )", re.IGNORECASE)
_UNFINISHED = re.compile(r"(?: (?:and|with|plus|&|mounted on|on|riding)| ?[,+;])$", re.IGNORECASE)


@dataclass(frozen=True)
class QuickUnit:
    # Each with the keys of a scenario's creature, figures and all.
    creatures: tuple[Json, ...] = ()
    br: int | None = None

    def keys(self) -> Json:
        """Return the unit's keys, as a scenario holds them."""
        if self.br:
            return {"br": self.br}
        groups = (validate(adapter_for(CreatureEntry), each).group() for each in self.creatures)
        card = usual_card([Heads(each.creature, each.count, each.mount) for each in groups])
        return {"creatures": list(self.creatures), **given_keys(card)}

    @property
    def space(self) -> int:
        return sum(each["count"] * Size(each["size"]).space for each in self.creatures)

    def __str__(self) -> str:
        if self.br:
            return f"A quick unit of BR {self.br}"
        joined = (
            f"{' on' if each['mount'] else ','} {each['count']:,} × {each['name']}" for each in self.creatures
        )
        return "".join(joined)[2:]


def is_entry(text: str) -> bool:
    """Return whether the text is meant as a unit, rather than as a search."""
    text = _tidy(text)
    return bool(
        text[:1].isdigit() or _BR.fullmatch(text) or _COUNTED_AFTER.fullmatch(text) or _AND.search(text)
    )


def parse(text: str, bestiary: Bestiary) -> QuickUnit:
    """Read a typed unit, or raise BadInput. Whether the creatures fit in a unit is for the rules to say."""
    text = _UNFINISHED.sub("", _tidy(text))
    if found := _BR.fullmatch(text):
        return QuickUnit(br=_number(found[1] or found[2], "A BR"))
    groups = []
    for part in _AND.split(text):
        count, name = _count_and_name(part)
        if count is None:
            raise BadInput('Say how many, such as "200 orcs"')
        rider, *mount = [name] if bestiary.named(name) else _MOUNTED_ON.split(name, maxsplit=1)
        groups.append(_creature(rider, bestiary) | {"count": count, "mount": False})
        for mounts, steed in map(_count_and_name, mount):
            groups.append(_creature(steed, bestiary) | {"count": mounts or count, "mount": True})
    return QuickUnit(tuple(groups))


def name_being_typed(text: str) -> tuple[str, str]:
    """Split the line into what comes before the last creature's name, and that name."""
    text = _tidy(text)
    if not is_entry(text):
        return "", text
    if _BR.fullmatch(text):
        return text, ""
    if _UNFINISHED.search(text):
        return f"{text} ", ""
    name = _count_and_name(_MOUNTED_ON.split(_AND.split(text)[-1])[-1])[1] if not text.isdigit() else ""
    return (text[: text.rfind(name)], name) if name else (f"{text} ", "")


def _tidy(text: str) -> str:
    return " ".join(text[:MOST_LENGTH].split())


def _count_and_name(part: str) -> tuple[int | None, str]:
    if found := _COUNTED.fullmatch(part):
        return _number(found[1] or "1", "A count"), found[3]
    if found := _COUNTED_AFTER.fullmatch(part):
        return _number(found[2], "A count"), found[1]
    return None, part


def _number(digits: str, what: str) -> int:
    if not 1 <= (number := int(digits.replace(",", ""))) <= 100_000:
        raise BadInput(f"{what} goes from 1 to 100,000")
    return number


def _creature(name: str, bestiary: Bestiary) -> Json:
    if not words_of(name):
        raise BadInput("Now name the creature")
    if exact := bestiary.named(name):
        return exact.creature
    found = bestiary.search(name)
    if len(found) == 1:
        return found[0].creature
    raise BadInput(_which(found) if found else _unknown(name, bestiary))


def _which(found: list[Entry]) -> str:
    names = [each.creature["name"] for each in found[:3]]
    return f"Which: {listing(names if len(found) <= 3 else [*names[:2], f'{len(found) - 2:,} more'], 'or')}?"


def _unknown(name: str, bestiary: Bestiary) -> str:
    # Comparing it with thousands of names would be felt at each key.
    start = f" {words_of(name)[0][0]}"
    alike = [each.creature["name"] for each in bestiary.entries if each.words.startswith(start)][:200]
    return f'There is no "{name[:40]}".{suggestion(name, alike)}'
