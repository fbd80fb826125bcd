"""Putting a force into a grid battle, and what both modes share of that. `leaving` is the way back."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from battlemap.rules.armies.force import Definitions, Force, Member
from battlemap.rules.armies.troop import Troop, card_with
from battlemap.rules.core.gm.battle_settings import players_in
from battlemap.rules.core.gm.preparing import filled, written_table
from battlemap.rules.core.gm.unit_names import UnitNamer
from battlemap.rules.core.names import Namer, fold
from battlemap.rules.core.pictures import with_portraits
from battlemap.rules.core.schema import Library, adapter_for, validate
from battlemap.rules.core.sides import Roller
from battlemap.rules.core.system import Json
from battlemap.rules.grid.definitions.spellbook import learn
from battlemap.rules.grid.definitions.uses import AbilityBook
from battlemap.rules.grid.gm.unit_edits import enlist
from battlemap.rules.grid.model.geometry import Facing, Square
from battlemap.rules.grid.model.hero import commander_id
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.scenario import enrolling
from battlemap.rules.grid.scenario.creature_specs import CreatureEntry
from battlemap.rules.grid.scenario.machine_specs import seat_guard
from battlemap.rules.grid.scenario.reading import GridScenario
from battlemap.rules.grid.scenario.unit_specs import UnitEntry
from battlemap.rules.grid.system import GridRules
from battlemap.rules.locations.model.state import LocationBattle
from battlemap.rules.locations.model.table import LocationTable


def grid_battle(scenario: Json, library: Library, bring_on: Callable[[GridTable], None]) -> GridBattle:
    """Set up a scenario with more forces on it, which its story may name."""
    read = validate(adapter_for(GridScenario), scenario, library)
    bring_on(table := GridTable(read.model_copy(update={"players": {}}).battle(), quiet=True))
    seat_players(table, read.players)
    return GridRules.story.with_story(_with_ties_made(table), read, library)


def seat_players(table: GridTable | LocationTable, rollers: Mapping[str, Roller]) -> None:
    """Say how each player rolls, of those who have a unit or a hero in this battle."""
    present = set(map(fold, players_in(table.commit())))
    table.amend(players={fold(name): roller for name, roller in rollers.items() if fold(name) in present})


def settings_of(battle: GridBattle | LocationBattle) -> Json:
    """Return the scenario's keys for a battle's house rules, and for who rolls."""
    return written_table(battle, [{"player": name} for name in battle.players])


def pieces_in(battle: GridBattle) -> dict[str, str]:
    """Return the name of every unit, person, machine and marker, by its id."""
    kinds = (battle.units, battle.characters, battle.machines, battle.markers)
    return {key: piece.name for kind in kinds for key, piece in kind.items()}


def apart_from(force: Force, taken: Mapping[str, str]) -> Force:
    """Give another id or name to each member whose own is taken, or is that of another member."""
    ids, names = Namer(taken, set(taken.values())), UnitNamer(taken.values())

    def named(member: Member) -> Member:
        if isinstance(member, Troop):
            return replace(member, name=names.name_for(member.name, member.what_it_is))
        if isinstance(member, Machine):
            return replace(member, name=names.name_for(member.name, "machine"))
        return replace(member, name=ids.name_for(member.name))

    force = force.renamed({each.id: ids.id_for(each.id) for each in force.members})
    return force.with_members(map(named, force.members))


def shared_keys(troop: Troop, side: str, book: Definitions) -> Json:
    """Return the keys that a troop's unit has in either mode."""
    own = {
        "short_name": troop.short_name,
        "player": troop.player,
        "picture": book.pictures.get(troop.portrait),
    }
    return {"id": troop.id, "name": troop.name, "side": side} | filled(own)


def _grid_entry(troop: Troop, scale: int, keys: Json) -> UnitEntry:
    if troop.typed_br or troop.is_remnant:
        keys = keys | {"br": max(1, int(troop.weight / scale))}
    creatures = tuple(map(CreatureEntry.of, troop.groups)) if troop.counted else ()
    commander = {"commander": None} if troop.unorganized else {}
    # Its abilities were checked as it was raised.
    return card_with(
        UnitEntry, troop.grid, "bound_to", "stance", creatures=creatures, force=True, **keys, **commander
    )


def onto_the_grid(
    table: GridTable, side: str, force: Force, places: Mapping[str, Square], facing: Facing, book: Definitions
) -> None:
    """Add a force to a battle. `places` are of its troops, its unmanned machines and its lone heroes."""
    battle = table.battle
    table.amend(
        book=AbilityBook(battle.book.abilities | book.abilities),
        spells=learn(battle.spells, book.spells.values()),
        portraits=with_portraits(battle.portraits, book.pictures.values()),
    )
    entries = []
    for troop in force.units:
        keys = shared_keys(troop, side, book) | {"at": places[troop.id], "facing": facing}
        entries.append(_grid_entry(troop, battle.house_rules.scale, keys))
    enlist(table, entries)
    for troop in force.units:
        card = replace(table[troop.id].card, bound_to=troop.grid.bound_to or "")
        table.change(troop.id, card=card, stance=troop.grid.stance and troop.grid.stance.stance())
    for machine in force.machines:
        placed = replace(
            machine, side=side, at=places[machine.guard or machine.id], facing=facing, guard=None
        )
        table.amend(machines=table.machines | {placed.id: placed})
        if machine.guard:
            seat_guard(table, placed, machine.guard, force=True)
    carriers = {key: troop for troop in force.units for key in troop.riders}
    for hero in force.heroes:
        if troop_of := carriers.get(hero.id):
            enrolling.bring_in(table, hero, unit=troop_of.id, leads=troop_of.leader == hero.id)
        else:
            enrolling.bring_in(table, hero, side=side, at=places.get(hero.id) or next(iter(places.values())))
    for troop in force.units:
        if troop.commander:
            commander = replace(troop.commander, id=commander_id(troop.id, table.characters))
            enrolling.bring_in(table, commander, unit=troop.id)


def _with_ties_made(table: GridTable) -> GridBattle:
    """Drop each ritual and each stance that names a piece which is not in the battle."""
    battle = table.commit()
    for unit in battle.units.values():
        if unit.card.bound_to and unit.card.bound_to not in battle.units:
            table.change(unit.id, card=replace(unit.card, bound_to=""))
        if unit.stance and unit.stance.target not in (None, *battle.units, *battle.machines):
            table.change(unit.id, stance=None)
    return table.commit()


def with_keys(scenario: Json, keys: Json) -> Json:
    """Lay more keys over a scenario's. Tables are merged and lists joined."""
    merged = dict(scenario)
    for key, value in keys.items():
        own = scenario.get(key)
        if isinstance(own, dict) and isinstance(value, dict):
            merged[key] = own | value
        elif isinstance(own, list) and isinstance(value, list):
            merged[key] = [*value, *(each for each in own if each not in value)]
        else:
            merged[key] = value
    return merged
