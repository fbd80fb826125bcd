"""From an army's line to its companies: the fewest equal units that hold each entry."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from math import ceil
from statistics import median_low

from battlemap.rules.armies.line import ArmyLine, Entry, TooMany
from battlemap.rules.armies.troops import Troop, machine_named, troop_named
from battlemap.rules.core.errors import BadInput, within
from battlemap.rules.core.names import capitalised
from battlemap.rules.core.schema import Library
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.geometry import SQUARE_FEET
from battlemap.rules.grid.model.unit_card import MOST_SPACE

MOST_COMPANIES = 600
# A median unit of less than this is gone in a blow or two.
LEAST_MEDIAN_BR = 8
_SMALL_WORDS = ("at", "of", "on", "the")


class Role(Enum):
    FOOT = auto()
    SHOOTERS = auto()
    HORSE = auto()
    ARTILLERY = auto()
    # With a ram or a tower, which is of use only at the front.
    STORMERS = auto()


@dataclass(frozen=True)
class Company:
    """A unit that has yet to be given a side and a place, and the machine that it mans."""

    keys: Json
    weight: Fraction
    machine: Json | None = None

    @property
    def heads(self) -> int:
        return sum(each["count"] for each in self.keys.get("creatures", ()) if not each.get("mount"))

    @property
    def role(self) -> Role:
        types, machine = self.keys.get("types", ()), self.machine or {}
        if (machine.get("range") or 0) > 2 * SQUARE_FEET:
            return Role.ARTILLERY
        if machine.get("look") in ("ram", "tower"):
            return Role.STORMERS
        if "cavalry" in types or all(each.get("flying") for each in self.keys.get("creatures", [{}])):
            return Role.HORSE
        return Role.SHOOTERS if "skirmisher" in types else Role.FOOT


def shares(heads: int, parts: int) -> list[int]:
    return [heads // parts + (part < heads % parts) for part in range(parts)]


def muster(line: ArmyLine, library: Library) -> list[Company]:
    troops: list[tuple[Entry, Troop]] = []
    machines: list[Json] = []
    for entry in line.entries:
        if machine := machine_named(entry.name, library):
            machines += [machine] * min(entry.count, MOST_COMPANIES + 1)
        else:
            troops.append((entry, troop_named(entry.name, library)))
    if machines and not troops:
        raise BadInput("an army's machines need troops to man them")
    crews = max(troops, key=_fit_to_crew, default=None)
    divided = [(each, machines if each is crews else []) for each in troops]
    counts = [_units_for(*each, manned) for each, manned in divided]
    if sum(counts) > MOST_COMPANIES:
        raise TooMany(f"an army can have at most {MOST_COMPANIES} units, and this would have {sum(counts):,}")
    companies = []
    for ((entry, troop), manned), count in zip(divided, counts, strict=True):
        with within(str(entry)):
            _require_a_point(entry, troop, count, bool(manned))
        # The last units are the smallest, and so they take the machines.
        loads: list[Json | None] = [*[None] * (count - len(manned)), *manned]
        for number, (heads, load) in enumerate(zip(shares(entry.count, count), loads, strict=True), start=1):
            keys = troop.keys(heads) | names_for(entry.name, number if count > 1 else 0)
            companies.append(Company(keys, heads * troop.weight, load))
    return companies


def _fit_to_crew(pair: tuple[Entry, Troop]) -> tuple[bool, int]:
    entry, troop = pair
    return Company(troop.keys(1), Fraction()).role is Role.FOOT and troop.space == 1, entry.count


def _units_for(entry: Entry, troop: Troop, machines: Sequence[Json]) -> int:
    room = MOST_SPACE - max((each.get("space", 0) for each in machines), default=0)
    return max(ceil(entry.count / max(1, room // troop.space)), len(machines))


def _require_a_point(entry: Entry, troop: Troop, units: int, manning: bool) -> None:
    if entry.count // units * troop.weight < 1:
        purpose = f"crews for {units} machines" if manning and units > 1 else "a unit"
        raise BadInput(f"too few to make {purpose}. It takes {units * ceil(1 / troop.weight)}, for a BR of 1")


def names_for(typed: str, number: int) -> Json:
    """ "3rd Orc Archers" and, for its token, "Archers 3". A unit that is alone of its kind has no number."""
    words = typed.lower().split()[:8]
    name = " ".join(word if word in _SMALL_WORDS else capitalised(word) for word in words)[:100]
    rider = name.partition(" on ")[0]
    short = rider if len(rider) <= 14 else rider.rpartition(" ")[2]
    if not number:
        return {"name": name} | ({"short_name": short} if short != name else {})
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return {"name": f"{number}{ending} {name}", "short_name": f"{short} {number}"}


def proposed_scale(weights: Iterable[Sequence[Fraction]]) -> int:
    """The largest scale that leaves each side's median unit a BR of 8. `weights` are BRs at scale 1."""
    medians = [int(median_low(each)) for each in weights if each]
    return max(1, min(medians, default=0) // LEAST_MEDIAN_BR)


def in_words(companies: Sequence[Company]) -> str:
    heads, machines = sum(each.heads for each in companies), sum(bool(each.machine) for each in companies)
    units = f"{len(companies)} unit{'s' * (len(companies) != 1)}"
    return f"{heads:,} in {units}" + f", with {machines} machine{'s' * (machines != 1)}" * bool(machines)
