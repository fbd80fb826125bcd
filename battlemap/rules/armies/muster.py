"""From an army's line to its troops: the fewest equal units that hold each entry."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from math import ceil

from battlemap.rules.armies.force import Force, Member
from battlemap.rules.armies.lines.doubts import require_understood
from battlemap.rules.armies.lines.entries import Entry
from battlemap.rules.armies.lines.lexicon import Lexicon, lexicon_of
from battlemap.rules.armies.lines.line import ArmyLine, TooMany
from battlemap.rules.armies.lines.meaning import meaning_of
from battlemap.rules.armies.lines.naming import names_for, stems_for
from battlemap.rules.armies.lines.troop_names import machine_named, troop_named
from battlemap.rules.armies.troop import Troop
from battlemap.rules.core.errors import BadInput, within
from battlemap.rules.core.gm.unit_names import UnitNamer
from battlemap.rules.core.names import Namer, counted
from battlemap.rules.core.schema import Library
from battlemap.rules.grid.model.geometry import SQUARE_FEET
from battlemap.rules.grid.model.machine import Build, Machine
from battlemap.rules.grid.model.unit_card import MOST_SPACE, RATINGS, UnitType

MOST_TROOPS = 600
# Up to this number before a unit type counts units. A larger one counts heads.
MOST_COUNTED = 20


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
    if "type" in troop.locations.model_fields_set:
        return troop.locations.type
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
    return replace(troop.with_locations(type=type_for(troop)), counted=True)


def shares(heads: int, parts: int) -> list[int]:
    """Divide so many heads as equally as can be, the larger parts first."""
    return [heads // parts + (part < heads % parts) for part in range(parts)]


@dataclass
class _Body:
    """An entry of troops, one head of them, and the machines that they man."""

    entry: Entry
    kind: Troop
    machines: list[Machine] = field(default_factory=list)
    # The fewest units that it may be.
    least: int = 0

    @property
    def units(self) -> int:
        room = MOST_SPACE - max((each.space for each in self.machines), default=0)
        return max(ceil(self.entry.count / max(1, room // self.kind.space())), len(self.machines), self.least)


def muster(line: ArmyLine, library: Library, taken: Iterable[str] = ()) -> Force:
    """Make the troops and machines of an army's line, under names that are not `taken`.

    Its foot man the machines.
    """
    require_understood(line.entries, library)
    lexicon, ids, namer = lexicon_of(library), Namer(), UnitNamer(taken)
    bodies, machines, ladders = list[_Body](), list[Machine](), 0
    for entry in line.entries:
        if is_ladders(entry, lexicon):
            ladders += MOST_TROOPS if entry.of == "nothing" else entry.count
        elif machine := machine_named(entry.name, library):
            require_a_count(entry, lexicon)
            _require_at_most(len(machines) + entry.count)
            names = names_for(entry, entry.count, "machine", namer, lexicon, many=False)
            machines += [replace(machine, name=name) for name in names]
            ladders += MOST_TROOPS * meaning_of(entry.name, lexicon).ladders
        else:
            bodies.append(body := _body(entry, library))
            make = namer.another if body.machines[1:] else namer.name_for
            body.machines = [replace(each, name=make(each.name, "machine")) for each in body.machines]
    if (machines or ladders) and not bodies:
        raise BadInput(
            f"an army's {'machines need troops to man' if machines else 'ladders need troops to carry'} them"
        )
    if machines:
        _crews_for(machines, bodies).machines += machines
    _require_at_most(sum(body.units for body in bodies))
    members, is_an_army = list[Member](), any(each.entry.count * each.kind.weight >= 1 for each in bodies)
    for body in bodies:
        entry, kind, count = body.entry, body.kind, body.units
        # A handful, such as the bugbear who leads the goblins, may march with an army but cannot be one.
        if body.machines or entry.of == "nothing" or not is_an_army:
            with within(str(entry)):
                _require_a_point(entry, kind, count, bool(body.machines))
        # The last units are the smallest, and so they take the machines.
        loads: list[Machine | None] = [*[None] * (count - len(body.machines)), *body.machines]
        names = names_for(entry, count, kind.what_it_is, namer, lexicon, many=entry.count > count)
        for heads, load, stem, name in zip(
            shares(entry.count, count), loads, stems_for(entry, count), names, strict=True
        ):
            troop = replace(kind.with_fit(heads), id=ids.id_for(stem), name=name)
            members.append(troop.with_locations(type=type_for(kind)))
            if load:
                members.append(replace(load, id=ids.id_for(load.id), guard=troop.id))
    return _with_ladders(Force().with_members(members), ladders)


def _with_ladders(force: Force, ladders: int) -> Force:
    """Give ladders to so many units of the foot, those with no machine first."""
    crews = {machine.guard for machine in force.machines}
    foot = [troop for troop in force.units if arm_of(troop) is Arm.FOOT] or force.units
    chosen = sorted((troop.id for troop in foot), key=crews.__contains__)[:ladders]
    return force.with_troops(lambda troop: troop.with_grid(ladders=True) if troop.id in chosen else troop)


def is_ladders(entry: Entry, lexicon: Lexicon) -> bool:
    meaning = meaning_of(entry.name, lexicon)
    return meaning.ladders and not (meaning.is_somebody or meaning.arms)


def require_a_count(entry: Entry, lexicon: Lexicon) -> None:
    """Refuse "trolls" and "3 squads of orcs", which do not say how many there are."""
    subject = meaning_of(entry.name, lexicon).subject
    if entry.of == "bodies":
        example = f"{counted(entry.count, 'unit')} of 100 {entry.name[:60]}"
        raise BadInput(f'"{entry.name[:60]}": say how many are in each unit, as in "{example}"')
    terms = list(lexicon.terms(subject))[-1:]
    if entry.of == "nothing" and any(lexicon.singular(term.typed) != term.typed for term in terms):
        raise BadInput(f'"{entry.name[:60]}": say how many there are')


def _body(entry: Entry, library: Library) -> _Body:
    lexicon, kind = lexicon_of(library), troop_named(entry.name, library)
    meaning = meaning_of(entry.name, lexicon)
    if not (stock := next((each for each in meaning.roles if "heads" in each), None)):
        require_a_count(entry, lexicon)
        return _Body(entry, kind)
    # "2 ogre warbands" counts warbands, and "30 ogre warband" counts ogres.
    plural = lexicon.singular(meaning.subject) != meaning.subject
    whole = entry.of != "heads" and (entry.count == 1 or (plural and entry.count <= MOST_COUNTED))
    least = entry.count if whole or entry.of == "bodies" else 0
    body = _Body(replace(entry, count=least * stock["heads"]) if least else entry, kind, least=least)
    if "machine" in stock and (machine := machine_named(stock["machine"], library)):
        _require_at_most(count := least or ceil(entry.count / stock["heads"]))
        body.machines = [machine] * count
    return body


def _require_at_most(units: int) -> None:
    if units > MOST_TROOPS:
        raise TooMany(f"an army can have at most {MOST_TROOPS} units, and this would have {units:,}")


def _crews_for(machines: list[Machine], bodies: list[_Body]) -> _Body:
    """Choose the most numerous foot or, if artillery would take all of them out of the line, the poorest."""
    foot = [body for body in bodies if arm_of(body.kind) is Arm.FOOT and body.kind.space() == 1]
    most = max(foot or bodies, key=lambda body: body.entry.count)
    if most.units > sum(arm_of(most.kind, machine) is Arm.ARTILLERY for machine in machines):
        return most
    enough = [b for b in foot if not b.machines and b.entry.count // len(machines) * b.kind.weight >= 1]
    return min([most, *enough], key=lambda body: body.kind.weight)


def _require_a_point(entry: Entry, kind: Troop, units: int, manning: bool) -> None:
    if entry.count // units * kind.weight < 1:
        purpose = f"crews for {units} machines" if manning and units > 1 else "a unit"
        raise BadInput(f"too few to make {purpose}. It takes {units * ceil(1 / kind.weight)}, for a BR of 1")


def in_words(force: Force) -> str:
    """Say how large a force is, such as "800 in 3 units, with 1 machine"."""
    machines = f", with {counted(len(force.machines), 'machine')}" if force.machines else ""
    return f"{force.count():,} in {counted(len(force.units), 'unit')}{machines}"
