"""Raising armies, troops, machines and heroes from what a scenario or an order gives."""

from dataclasses import replace
from fractions import Fraction

from battlemap.rules.armies.force import Definitions, Force, Member, together
from battlemap.rules.armies.leaving import ON_THE_TROOP, at_rest
from battlemap.rules.armies.lines.line import read_line
from battlemap.rules.armies.lines.troop_names import usual_card
from battlemap.rules.armies.muster import for_a_roster, muster
from battlemap.rules.armies.troop import Heads, Troop, TypedBr, given_keys
from battlemap.rules.core.characters import Character, Fate, Role
from battlemap.rules.core.characters.sheets import Sheet
from battlemap.rules.core.common_events import Added
from battlemap.rules.core.errors import BadInput, in_entry, require_at_most, within
from battlemap.rules.core.gm.preparing import side_named
from battlemap.rules.core.names import Namer, capitalised, find, find_named, fold
from battlemap.rules.core.pictures import Image
from battlemap.rules.grid.definitions.uses import AbilityBook, AbilityGiver
from battlemap.rules.grid.definitions.vocabulary import Holder
from battlemap.rules.grid.heroes.classes import features_after
from battlemap.rules.grid.model.hero import COMMON_COMMANDER
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.scenario.unit_specs import CommanderEntry, GridCard
from battlemap.rules.locations.scenario.unit_specs import LocationCard
from battlemap.rules.war import orders
from battlemap.rules.war.events import Regrouped
from battlemap.rules.war.marching import march
from battlemap.rules.war.record import Record
from battlemap.rules.war.specs import ArmyHero, ArmyMachine, HeadsEntry, Recruits, UnitEntry
from battlemap.rules.war.state import MOST_ARMIES, MOST_UNITS, Army
from battlemap.rules.war.table import WarTable


def unit_type(table: WarTable, name: str) -> str:
    return find(name, [*table.war.book.unit_types, *table.staff.library("unit_types")], "unit type")


def pace_of(pace: float | None) -> Fraction | None:
    return Fraction(pace).limit_denominator(10) if pace else None


def keep_picture(table: WarTable, picture: Image | None) -> str:
    """Copy a picture into the war, and return its key."""
    if picture:
        table.amend(book=table.war.book | Definitions(pictures={picture.key: picture}))
    return picture.key if picture else ""


def _giver(table: WarTable, *, lenient: bool = False) -> AbilityGiver:
    giver = AbilityGiver(AbilityBook(table.war.book.abilities))
    giver.lenient = lenient
    return giver


def _heads(entry: HeadsEntry) -> Heads:
    return Heads(
        entry.group().creature,
        entry.count,
        entry.mount,
        mending=((entry.recovering, entry.rested),) if entry.recovering else (),
        dead=entry.dead,
        captive=entry.captive,
        disbanded=entry.disbanded,
    )


def with_cards(table: WarTable, troop: Troop, grid: GridCard, locations: LocationCard) -> Troop:
    """Lay the keys of two cards over a troop, and check them as a battle would."""
    keys, giver = given_keys(locations) | given_keys(grid), _giver(table, lenient=grid.force)
    troop = troop.with_grid(**given_keys(grid, *ON_THE_TROOP))
    troop = troop.with_locations(**given_keys(locations, *ON_THE_TROOP))
    troop = replace(troop, **{key: keys[key] for key in ("short_name", "player") if keys.get(key)})
    if "picture" in keys:
        troop = replace(troop, portrait=keep_picture(table, keys["picture"]))
    if grid.br:
        troop = replace(troop, typed_br=TypedBr(grid.br, troop.count() or troop.count("raised") or 1))
    with within("grid"):
        if "commander" in keys:
            named = (grid.commander or CommanderEntry()).typed_over(COMMON_COMMANDER, giver, troop.player)
            keep_picture(table, grid.commander.picture if grid.commander else None)
            commander = None if named == COMMON_COMMANDER else named.character
            troop = replace(troop, commander=commander, unorganized=grid.commander is None)
        if grid.abilities:
            troop = troop.with_grid(
                abilities=tuple(held.id for held in giver.teach(grid.abilities, Holder.UNIT))
            )
    with within("locations"):
        return troop.with_locations(type=unit_type(table, locations.type)) if "type" in keys else troop


def _troop(table: WarTable, entry: UnitEntry, key: str) -> Troop:
    heads = tuple(map(_heads, entry.creatures))
    card = GridCard() if "grid" in entry.model_fields_set else usual_card(heads)
    troop = Troop(key, entry.name, heads, card, player=entry.player)
    troop = for_a_roster(with_cards(table, troop, entry.grid, entry.locations))
    if typed := troop.typed_br:
        troop = replace(troop, typed_br=TypedBr(typed.br, entry.br_heads or typed.heads, entry.br_scale))
    return troop


def _machine(table: WarTable, entry: ArmyMachine, key: str) -> Machine:
    (machine, *_) = entry.machines("", _giver(table))
    if machine.wall:
        raise BadInput("a wall is part of the field, and not of an army")
    if not machine.hp:
        raise BadInput("current_hp: a machine with none is a wreck")
    return at_rest(replace(machine, id=key, name=entry.name or capitalised(entry.id) or "Machine"))


def with_sheet(table: WarTable, hero: Character, sheet: Sheet) -> Character:
    """Lay a sheet's keys over a hero, and check them as a battle would."""
    before, hero = hero, sheet.applied_to(hero)
    features = features_after(before, hero, table.staff.library) if sheet.features is None else hero.features
    keep_picture(table, sheet.picture)
    hero = replace(
        hero,
        spells=tuple(dict.fromkeys(map(fold, hero.spells))),
        features=tuple(dict.fromkeys(map(fold, features))),
        abilities=tuple(dict.fromkeys(map(fold, hero.abilities))),
    )
    table.learn(Force(heroes=(hero,)))
    _giver(table).teach(hero.abilities, Holder.COMMANDER)
    return hero


def _hero(table: WarTable, entry: ArmyHero, key: str) -> Character:
    blank = Character(id=key, name=capitalised(entry.id), damage=5 + 2 * (entry.level or 1))
    blank = replace(blank, role=Role.MARKER if entry.marker else Role.HERO, fate=entry.status or Fate.WELL)
    return with_sheet(table, replace(blank, secret=entry.secret), entry)


def _recruit(table: WarTable, army: Army, recruits: Recruits) -> Force:
    """Make the members that an entry describes, under ids and names of their own, and note their records."""
    namer = Namer(each.id for other in table.war.armies.values() for each in other.members)
    troops, others, records = dict[str, Troop](), list[Member](), dict[str, Record]()

    for number, unit in enumerate(recruits.units, start=1):
        with in_entry("units", number, unit.name):
            key = namer.id_for(unit.id or f"{army.id[:24]} {unit.grid.short_name or unit.name}")
            troops[key] = _troop(table, unit, key)
        fought = max(1, table.war.day) if unit.spirit else 0
        records[key] = Record(**dict(unit.record), fought=fought, spirit=unit.spirit)
    with within("troops"):
        named = (*together(table.war.armies.values()).members, *troops.values())
        library = table.staff.library
        line = muster(read_line(recruits.troops, library), library, (each.name for each in named))
    ids = {each.id: namer.id_for(f"{army.id[:24]} {each.id}") for each in line.members}
    line = line.renamed(ids)
    troops |= {troop.id: troop for troop in line.units}
    for number, machine in enumerate(recruits.machines, start=1):
        with in_entry("machines", number, machine.name or machine.id):
            key = namer.id_for(machine.id or f"{army.id[:24]} {machine.name or 'machine'}")
            guard = find_named(machine.guard, troops, "unit").id if machine.guard else None
            others.append(replace(_machine(table, machine, key), guard=guard))
    for number, hero in enumerate(recruits.heroes, start=1):
        with in_entry("heroes", number, hero.name or hero.id):
            if not (hero.id or hero.name):
                raise BadInput("name: is missing")
            others.append(_hero(table, hero, key := namer.id_for(hero.id or hero.name or "")))
            records[key] = Record(**dict(hero.record))
            if hero.unit:
                troop = find_named(hero.unit, troops, "unit")
                troops[troop.id] = replace(
                    troop, riders=(*troop.riders, key), leader=key if hero.leads else troop.leader
                )
    table.amend(records=table.war.records | {key: each for key, each in records.items() if each != Record()})
    names = Namer(names={each.name for each in army.members})
    members = (*troops.values(), *others, *line.machines)
    return Force().with_members(replace(each, name=names.name_for(each.name)) for each in members)


def _enlist(table: WarTable, army: Army, recruits: Recruits) -> Force:
    new = _recruit(table, army, recruits)
    require_at_most(
        MOST_UNITS,
        sum(len(each.members) for each in table.war.armies.values()) + len(new.members),
        "units, machines and heroes",
        holder="a war",
    )
    table.learn(new)
    table.keep(army.with_members((*army.members, *new.members)))
    return new


def raise_more(table: WarTable, order: orders.Raise) -> None:
    table.require_free(army := table.army(order.army))
    if new := _enlist(table, army, order).members:
        table.record(Regrouped(army.who, order.do, tuple(each.name for each in new)))


def add_army(table: WarTable, order: orders.AddArmy) -> None:
    entry = order.army
    if fold(entry.id) in map(fold, (*table.war.armies, *table.war.places)):
        raise BadInput(f'there is already an army or a place "{entry.id}"')
    require_at_most(MOST_ARMIES, len(table.war.armies) + 1, "armies", holder="a war")
    with within("at"):
        at = table.place(entry.at).id
    with within("troops"):
        name = entry.name or read_line(entry.troops, table.staff.library).name or capitalised(entry.id)
    side = side_named(table, entry.side)
    army = Army(entry.id, name, side, at, own_pace=pace_of(entry.pace))
    army = replace(army, secret=entry.secret or entry.surprise, surprise=entry.surprise)
    if entry.towards:
        with within("towards"):
            if (at, (ahead := table.place(entry.towards)).id) not in table.war.days_between:
                raise BadInput(f"no road leads from {table.place(at).name} to {ahead.name}")
        army = replace(army, at=None, behind=at, way=(ahead.id,), along=entry.along)
    _enlist(table, army, entry)
    table.record(Added((army.who,)))
    if entry.to:
        with within("to"):
            march(table, orders.March(army=army.id, to=entry.to))
