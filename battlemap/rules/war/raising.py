"""Raising armies, units, machines and heroes from what a scenario or an order gives."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from pydantic import TypeAdapter

from battlemap.rules.armies.line import read_line
from battlemap.rules.armies.location_battle import type_for
from battlemap.rules.armies.muster import Company, muster
from battlemap.rules.armies.troops import inferred
from battlemap.rules.core.common_events import Added
from battlemap.rules.core.errors import BadInput, in_entry, within
from battlemap.rules.core.names import Namer, capitalised, find, fold
from battlemap.rules.core.pictures import Image
from battlemap.rules.core.schema import validate
from battlemap.rules.core.sides import SideEntry, find_side, with_sides
from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.hero import HeroStatus
from battlemap.rules.grid.model.unit_card import MOST_SPACE
from battlemap.rules.grid.scenario.hero_specs import HeroEntry
from battlemap.rules.grid.scenario.machine_specs import MachineEntry
from battlemap.rules.grid.scenario.unit_specs import CreatureEntry
from battlemap.rules.war import orders
from battlemap.rules.war.events import Regrouped
from battlemap.rules.war.marching import march
from battlemap.rules.war.roster import Engine, Heads, Hero, Record, Unit
from battlemap.rules.war.specs import Count, Recruits, UnitEntry
from battlemap.rules.war.state import MOST_ARMIES, MOST_UNITS, Army
from battlemap.rules.war.stowing import plain
from battlemap.rules.war.table import Member, WarTable, members_of, with_members

_NOT_FIT = ("recovering", "dead", "captive")
_CREATURE, _COUNT = TypeAdapter(CreatureEntry), TypeAdapter(Count)
_MACHINE, _HERO = TypeAdapter(MachineEntry), TypeAdapter(HeroEntry)


def note_raised(table: WarTable, heads: Iterable[Heads]) -> None:
    raised = Counter(table.war.raised)
    for each in heads:
        raised[each.kind[0]] += each.living + each.dead + each.disbanded
    table.amend(raised=dict(raised))


def require_space(unit: Unit) -> None:
    if (space := unit.space()) > MOST_SPACE:
        raise BadInput(f"{unit.name} would take {space:,} space, and a unit has {MOST_SPACE}")


def unit_type(table: WarTable, name: str) -> str:
    own = (each["name"] for each in table.war.every_battle.get("locations", {}).get("unit_types", ()))
    return find(name, [*table.staff.library("unit_types"), *map(fold, own)], "unit type")


def side_named(table: WarTable, name: str) -> str:
    """The side is founded if it is new."""
    if not any(fold(name) in (fold(side.id), fold(side.name)) for side in table.war.sides.values()):
        table.amend(sides=with_sides(table.war.sides, [SideEntry(id=name)]))
    return find_side(name, table.war.sides)


def pace_of(pace: float | None) -> Fraction | None:
    return Fraction(pace).limit_denominator(10) if pace else None


def _heads(table: WarTable, given: Json) -> Heads:
    fit, hurt, dead, captive = (validate(_COUNT, given.get(key, 0)) for key in ("count", *_NOT_FIT))
    creature = {key: value for key, value in given.items() if key not in ("count", *_NOT_FIT)}
    entry = validate(_CREATURE, creature | {"count": 1}, table.staff.library)
    # Every figure is kept, so that the war does not change with the library.
    figures = entry.model_dump(
        mode="json", by_alias=True, exclude_unset=True, exclude_none=True, exclude={"count", "powers"}
    )
    powers = {"powers": [each.written() for each in entry.powers]} if entry.powers else {}
    return Heads(figures | powers, fit, ((hurt, 0),) * bool(hurt), dead, captive)


def _unit(table: WarTable, entry: UnitEntry, key: str, pictures: dict[str, Image]) -> Unit:
    with within("creatures"):
        heads = tuple(_heads(table, each) for each in entry.creatures)
    creatures = [each.creature for each in heads]
    grid = plain(entry.grid or inferred(creatures), pictures)
    kind = entry.locations.get("type") or type_for(Company(grid | {"creatures": creatures}, Fraction()))
    locations = plain(entry.locations, pictures) | {"type": unit_type(table, str(kind))}
    fought, record = max(1, table.war.day) * abs(entry.spirit), Record(**dict(entry.record))
    require_space(
        unit := Unit(key, entry.name, heads, grid, locations, entry.player, entry.spirit, fought, record)
    )
    return unit


def _members(table: WarTable, army: str, recruits: Recruits) -> list[Member]:
    war, library, pictures = table.war, table.staff.library, dict(table.war.pictures)
    namer = Namer(each.id for other in war.armies.values() for each in members_of(other))
    names = Namer(names={each.name for each in members_of(war.armies[army])})
    with within("troops"):
        companies = muster(read_line(recruits.troops), library)
    units = [
        UnitEntry(
            name=each.keys["name"],
            creatures=each.keys["creatures"],
            grid={key: value for key, value in each.keys.items() if key not in ("name", "creatures")},
        )
        for each in companies
    ]
    found: list[Member] = []
    for number, entry in enumerate((*recruits.units, *units), start=1):
        with in_entry("units", number, entry.name):
            key = namer.id_for(entry.id or f"{army[:24]} {entry.grid.get('short_name') or entry.name}")
            found.append(replace(_unit(table, entry, key, pictures), name=names.name_for(entry.name)))
    manned = ({"template": each.machine["name"]} for each in companies if each.machine)
    for number, card in enumerate((*recruits.machines, *manned), start=1):
        with in_entry("machines", number, str(card.get("name", ""))):
            machine = validate(_MACHINE, {"id": "machine", "at": (0, 0)} | card, library)
        name, whole = (
            machine.name or capitalised(machine.id),
            {k: v for k, v in card.items() if k not in ("id", "current_hp")},
        )
        figures = plain(whole, pictures) | {
            "hp": machine.hp,
            "space": machine.space or 0,
            "range": machine.range,
            "look": machine.look,
        }
        damage = max(0, machine.hp - (machine.current_hp or machine.hp))
        found.append(
            Engine(
                namer.id_for(f"{army[:24]} {name}"),
                names.name_for(name),
                plain({k: v for k, v in figures.items() if v is not None}, pictures),
                damage,
            )
        )
    for number, card in enumerate(recruits.heroes, start=1):
        with in_entry("heroes", number, str(card.get("name", ""))):
            hero = validate(_HERO, {"id": card.get("name"), "unit": "any"} | card, library)
        name, own = (
            hero.name or capitalised(hero.id),
            {k: v for k, v in card.items() if k not in ("id", "status")},
        )
        found.append(
            Hero(
                namer.id_for(hero.id),
                name,
                plain(own, pictures) | {"level": hero.level or 1},
                HeroStatus(hero.status.status if hero.status else "fighting"),
            )
        )
    if sum(len(members_of(each)) for each in war.armies.values()) + len(found) > MOST_UNITS:
        raise BadInput(f"a war can have at most {MOST_UNITS:,} units, machines and heroes")
    if len(pictures) > len(war.pictures):
        table.amend(pictures=pictures)
    return found


def _enlist(table: WarTable, army: Army, recruits: Recruits) -> list[Member]:
    new = _members(table, army.id, recruits)
    table.keep(with_members(army, [*members_of(army), *new]))
    note_raised(table, (each for unit in new if isinstance(unit, Unit) for each in unit.heads))
    return new


def raise_more(table: WarTable, order: orders.Raise) -> None:
    table.require_free(army := table.army(order.army))
    if new := _enlist(table, army, order):
        table.record(Regrouped(army.who, order.do, tuple(each.name for each in new)))


def require_room(table: WarTable) -> None:
    if len(table.war.armies) >= MOST_ARMIES:
        raise BadInput(f"a war can have at most {MOST_ARMIES} armies")


def add_army(table: WarTable, order: orders.AddArmy) -> None:
    entry = order.army
    if fold(entry.id) in map(fold, (*table.war.armies, *table.war.places)):
        raise BadInput(f'there is already an army or a place "{entry.id}"')
    require_room(table)
    with within("at"):
        at = table.place(entry.at).id
    with within("troops"):
        name = entry.name or read_line(entry.troops).name or capitalised(entry.id)
    table.keep(
        army := Army(
            entry.id,
            name,
            side_named(table, entry.side),
            at,
            secret=entry.secret,
            own_pace=pace_of(entry.pace),
        )
    )
    _enlist(table, army, entry)
    table.record(Added((army.who,)))
    if entry.to:
        with within("to"):
            march(table, orders.March(army=army.id, to=entry.to))
