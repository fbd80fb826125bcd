"""From an army's line to its troops: the fewest equal units that hold each entry."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from math import ceil

from battlemap.rules.armies.force import Force, Member
from battlemap.rules.armies.line import ArmyLine, Entry, TooMany
from battlemap.rules.armies.troop import Troop
from battlemap.rules.armies.troop_names import machine_named, troop_named
from battlemap.rules.core.errors import BadInput, within
from battlemap.rules.core.names import Namer, capitalised, counted
from battlemap.rules.core.schema import Library
from battlemap.rules.grid.model.geometry import SQUARE_FEET
from battlemap.rules.grid.model.machine import Build, Machine
from battlemap.rules.grid.model.unit_card import MOST_SPACE, RATINGS, UnitType
from battlemap.rules.locations.scenario.unit_specs import LocationCard

MOST_TROOPS = 600
_SMALL_WORDS = ("at", "of", "on", "the")


class Arm(Enum):
    """The part that a troop plays in a line of battle."""

    FOOT = auto()
    SHOOTERS = auto()
    HORSE = auto()
    ARTILLERY = auto()
    # With a ram or a tower, which is of use only at the front.
    STORMERS = auto()


def arm_of(troop: Troop, manned: Machine | None = None) -> Arm:
    if manned and (manned.range or 0) > 2 * SQUARE_FEET:
        return Arm.ARTILLERY
    if manned and manned.look in (Build.RAM, Build.TOWER):
        return Arm.STORMERS
    types = troop.grid.types or ()
    if UnitType.CAVALRY in types or all(each.creature.flying for each in troop.heads):
        return Arm.HORSE
    return Arm.SHOOTERS if UnitType.SKIRMISHER in types else Arm.FOOT


def type_for(troop: Troop) -> str:
    """Return the unit type of a location battle that is most like this troop."""
    first, arm = troop.heads[0].creature, arm_of(troop)
    rating = RATINGS[first.cr]
    if first.size.space > 1 and rating >= 1:
        return "dragon" if first.flying and rating >= 5 else "ogre-warband"
    if arm is Arm.HORSE:
        return "cavalry"
    if arm is Arm.SHOOTERS:
        return "scouts" if troop.grid.icon == "spyglass" else "archers"
    by_rating = (("2", "veteran-company"), ("1/2", "heavy-infantry"), ("1/8", "infantry"))
    return next((kind for cr, kind in by_rating if rating >= RATINGS[cr]), "militia")


def for_a_roster(troop: Troop) -> Troop:
    """Return a troop with its heads taken as counted, and with a card for each mode."""
    if "type" not in troop.locations.model_fields_set:
        troop = troop.with_locations(type=type_for(troop))
    return replace(troop, counted=True)


def shares(heads: int, parts: int) -> list[int]:
    """Divide so many heads as equally as can be, the larger parts first."""
    return [heads // parts + (part < heads % parts) for part in range(parts)]


def muster(line: ArmyLine, library: Library) -> Force:
    """Make the troops and machines of an army's line. Its most numerous foot man the machines."""
    kinds: list[tuple[Entry, Troop]] = []
    machines: list[Machine] = []
    for entry in line.entries:
        if machine := machine_named(entry.name, library):
            machines += [machine] * min(entry.count, MOST_TROOPS + 1)
        else:
            kinds.append((entry, troop_named(entry.name, library)))
    if machines and not kinds:
        raise BadInput("an army's machines need troops to man them")
    crews = max(kinds, key=_fit_to_crew, default=None)
    divided = [(each, machines if each is crews else []) for each in kinds]
    counts = [_units_for(*each, manned) for each, manned in divided]
    if sum(counts) > MOST_TROOPS:
        raise TooMany(f"an army can have at most {MOST_TROOPS} units, and this would have {sum(counts):,}")
    members, namer = list[Member](), Namer()
    for ((entry, kind), manned), count in zip(divided, counts, strict=True):
        with within(str(entry)):
            _require_a_point(entry, kind, count, bool(manned))
        # The last units are the smallest, and so they take the machines.
        loads: list[Machine | None] = [*[None] * (count - len(manned)), *manned]
        for number, (heads, load) in enumerate(zip(shares(entry.count, count), loads, strict=True), start=1):
            name, short = names_for(entry.name, number if count > 1 else 0)
            key, card = namer.id_for(short or name), LocationCard(type=type_for(kind))
            members.append(replace(kind.with_fit(heads), id=key, name=name, short_name=short, locations=card))
            if load:
                members.append(replace(load, id=namer.id_for(load.name), guard=key))
    return Force().with_members(members)


def _fit_to_crew(pair: tuple[Entry, Troop]) -> tuple[bool, int]:
    entry, kind = pair
    return arm_of(kind) is Arm.FOOT and kind.space() == 1, entry.count


def _units_for(entry: Entry, kind: Troop, machines: Sequence[Machine]) -> int:
    room = MOST_SPACE - max((each.space for each in machines), default=0)
    return max(ceil(entry.count / max(1, room // kind.space())), len(machines))


def _require_a_point(entry: Entry, kind: Troop, units: int, manning: bool) -> None:
    if entry.count // units * kind.weight < 1:
        purpose = f"crews for {units} machines" if manning and units > 1 else "a unit"
        raise BadInput(f"too few to make {purpose}. It takes {units * ceil(1 / kind.weight)}, for a BR of 1")


def names_for(typed: str, number: int) -> tuple[str, str]:
    """Make a unit's name and its token's, such as "3rd Orc Archers" and "Archers 3". 0 is no number."""
    words = typed.lower().split()[:8]
    name = " ".join(word if word in _SMALL_WORDS else capitalised(word) for word in words)[:100]
    rider = name.partition(" on ")[0]
    short = rider if len(rider) <= 14 else rider.rpartition(" ")[2]
    if not number:
        return name, "" if short == name else short
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending} {name}", f"{short} {number}"


def in_words(force: Force) -> str:
    """Say how large a force is, such as "800 in 3 units, with 1 machine"."""
    machines = f", with {counted(len(force.machines), 'machine')}" if force.machines else ""
    return f"{force.count():,} in {counted(len(force.units), 'unit')}{machines}"
