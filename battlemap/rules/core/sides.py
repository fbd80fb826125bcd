"""The sides of a battle, and who rolls their dice."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, Field

from battlemap.rules.core.errors import BadInput, require_at_most, within
from battlemap.rules.core.events import Who
from battlemap.rules.core.names import Word, capitalised, find_named, fold
from battlemap.rules.core.schema import Name, Schema

MOST_SIDES = 16


class Roller(Word):
    APP = "app"
    TYPED = "typed"


class Temper(Word):
    """How well the autopilot plays a side."""

    RABBLE = "rabble"
    DRILLED = "drilled"
    CUNNING = "cunning"


class Emblem(Word):
    LILY = "lily"
    SKULL = "skull"
    OAK = "oak"
    SUN = "sun"
    RAVEN = "raven"
    CROWN = "crown"
    TOWER = "tower"
    FLAME = "flame"


COLOURS = {
    "blue": "#2B5C94",
    "red": "#A63A2C",
    "green": "#3D7040",
    "gold": "#8F6A14",
    "purple": "#67458F",
    "teal": "#1F6F73",
    "black": "#3B3F48",
    "orange": "#AD5518",
}


@dataclass(frozen=True, slots=True)
class Side:
    id: str
    name: str
    colour: str
    emblem: Emblem
    dice: Roller = Roller.APP
    temper: Temper = Temper.CUNNING

    @property
    def who(self) -> Who:
        return Who(self.id, self.name, self.id)


def _colour(text: str) -> str:
    code = COLOURS.get(fold(text), text).upper()
    if len(code) != 7 or code[0] != "#" or not set(code[1:]) <= set("0123456789ABCDEF"):
        raise ValueError(f'"{text}" is neither a code such as "#2B5C94" nor one of {", ".join(COLOURS)}')
    return code


class SideEntry(Schema):
    id: Name
    name: Name | None = None
    colour: Annotated[Name, AfterValidator(_colour)] | None = None
    emblem: Emblem | None = None
    dice: Roller = Roller.APP
    temper: Temper = Temper.CUNNING


def find_side(name: str, sides: Mapping[str, Side]) -> str:
    return find_named(name, sides, "side").id


def with_sides(sides: Mapping[str, Side], entries: Iterable[SideEntry]) -> dict[str, Side]:
    """Return `sides` with the new ones among `entries`, each given a colour and an emblem of its own."""
    found = dict(sides)
    known = {fold(each) for each in found}
    firsts: dict[str, SideEntry] = {}
    for entry in entries:
        firsts.setdefault(fold(entry.id), entry)
    new = [entry for key, entry in firsts.items() if key not in known]
    require_at_most(MOST_SIDES, len(found) + len(new), "sides")
    # A side called "red" is red, whichever comes first.
    wishes = {entry.id: entry.colour or COLOURS.get(fold(entry.id)) for entry in new}
    for entry in new:
        colours = {side.colour for side in found.values()} | set(wishes.values())
        emblems = {side.emblem for side in found.values()} | {other.emblem for other in new}
        spare = list(COLOURS.values())[len(found) % len(COLOURS)]
        found[entry.id] = Side(
            entry.id,
            entry.name or capitalised(entry.id),
            wishes[entry.id] or next((each for each in COLOURS.values() if each not in colours), spare),
            entry.emblem or next((each for each in Emblem if each not in emblems), Emblem.LILY),
            entry.dice,
            entry.temper,
        )
    return found


def declare_sides(entries: Iterable[SideEntry]) -> list[SideEntry]:
    """Return the entries, or raise BadInput if a side is declared twice."""
    declared: dict[str, SideEntry] = {}
    for entry in entries:
        if declared.setdefault(fold(entry.id), entry) is not entry:
            raise BadInput(f'sides: "{entry.id}" is declared twice')
    return list(declared.values())


def rollers_of(players: Mapping[str, Roller], commanding: Iterable[str]) -> dict[str, Roller]:
    """Read a scenario's `players`, each of whom must command a unit."""
    known = set(map(fold, commanding))
    for name in players:
        if fold(name) not in known:
            raise BadInput(f'players: no unit has the player "{name}"')
    return {fold(name): roller for name, roller in players.items()}


def under_half(pieces: Iterable[tuple[str, int, int]]) -> list[str]:
    """List the sides with less than half left, given each piece's side, strength and first strength."""
    count, left, whole = Counter[str](), Counter[str](), Counter[str]()
    for side, now, start in pieces:
        count[side], left[side], whole[side] = count[side] + 1, left[side] + now, whole[side] + start
    # Of one or two units, their own lines have told it already.
    return [side for side in count if count[side] > 2 and 2 * left[side] < whole[side]]


Alliances = Annotated[
    tuple[Annotated[tuple[Name, ...], Field(min_length=2, max_length=MOST_SIDES)], ...],
    Field(max_length=MOST_SIDES),
]


def merge_alliances(
    alliances: Sequence[Sequence[str]], sides: Mapping[str, Side]
) -> tuple[tuple[str, ...], ...]:
    """Return the groups of allied sides, by id. The ally of an ally is an ally."""
    merged: list[set[str]] = []
    for number, names in enumerate(alliances, start=1):
        with within(f"alliances #{number}"):
            allies = {find_side(name, sides) for name in names}
        allies = allies.union(*(other for other in merged if other & allies))
        merged = [other for other in merged if not other & allies] + [allies]
    return tuple(tuple(side for side in sides if side in allies) for allies in merged if len(allies) > 1)
