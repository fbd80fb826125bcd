"""Putting a force into a location battle. It is apart from `fielding`, which every grid battle loads."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from battlemap.rules.armies.fielding import seat_players, shared_keys
from battlemap.rules.armies.force import Definitions, Force
from battlemap.rules.armies.troop import card_with
from battlemap.rules.core.characters import Fate
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.pictures import with_portraits
from battlemap.rules.core.schema import Library, adapter_for, validate
from battlemap.rules.core.system import Json
from battlemap.rules.locations.gm.deploying import Deploy, deploy
from battlemap.rules.locations.model.state import LocationBattle
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.scenario import unit_specs as location_specs
from battlemap.rules.locations.scenario.reading import LocationScenario
from battlemap.rules.locations.spotlight import party
from battlemap.rules.locations.system import LocationRules


def location_battle(
    scenario: Json, library: Library, bring_on: Callable[[LocationTable], None]
) -> LocationBattle:
    """Set up a scenario with more forces in it, which its story may name."""
    read = validate(adapter_for(LocationScenario), scenario, library)
    bring_on(table := LocationTable(read.model_copy(update={"players": {}}).battle(library), quiet=True))
    seat_players(table, read.players)
    battle = table.commit()
    for unit in battle.units.values():
        if unit.stance and unit.stance.target not in (None, *battle.everyone):
            table.change(unit.id, stance=None)
    return LocationRules.story.with_story(table.commit(), read, library)


def among_locations(
    table: LocationTable, side: str, force: Force, places: Mapping[str, str], book: Definitions
) -> None:
    """Add a force's troops and heroes to a battle. `places` are of its troops and its lone heroes."""
    battle = table.battle
    table.amend(
        book=replace(battle.book, unit_types=battle.book.unit_types | book.unit_types),
        portraits=with_portraits(battle.portraits, book.pictures.values()),
    )
    entries = []
    for troop in force.units:
        keys = shared_keys(troop, side, book) | {"at": places[troop.id]}
        count = troop.count() if troop.counted else 0
        entries.append(card_with(location_specs.UnitEntry, troop.locations, "stance", count=count, **keys))
    deploy(table, Deploy.model_construct(units=tuple(entries)))
    for troop in force.units:
        if (stance := troop.locations.stance) and troop.id in table.battle.units:
            # A stance may name a place of some other map.
            with suppress(BadInput):
                table.change(troop.id, stance=stance.stance(table, [stance.target or ""]))
    carriers = {
        key: troop.id for troop in force.units if troop.id in table.battle.units for key in troop.riders
    }
    late = {key: troop.id for troop in force.units for key in troop.riders if key not in carriers}
    for hero in force.heroes:
        if hero.fate is Fate.CAPTURED:
            party.bring_in(table, hero)
        else:
            unit = carriers.get(hero.id)
            party.bring_in(table, hero, at=places.get(unit or hero.id), unit=unit)
            table.change_hero(hero.id, comes_with=late.get(hero.id))
