"""Bringing a character or a marker into a battle, from a scenario or in play."""

from dataclasses import replace

from battlemap.rules.core.characters import Character, Fate, Role
from battlemap.rules.core.errors import BadInput, require_at_most
from battlemap.rules.core.sides import find_side
from battlemap.rules.grid.heroes import riding
from battlemap.rules.grid.heroes.classes import usual_damage
from battlemap.rules.grid.model.geometry import Square
from battlemap.rules.grid.model.hero import MOST_HEROES, Hero
from battlemap.rules.grid.model.markers import Marker, MarkerKind
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.scenario.hero_specs import HeroEntry
from battlemap.rules.grid.scenario.machine_specs import require_on_field
from battlemap.rules.grid.siege.crews import mend_cloak
from battlemap.rules.grid.turns import rounds


def bring_in(
    table: GridTable,
    character: Character,
    *,
    unit: str | None = None,
    leads: bool = False,
    side: str | None = None,
    at: Square | None = None,
    reserve: bool = False,
    arrives: int | None = None,
    announced: bool = False,
) -> Hero:
    """Put a character into the battle in their role: with a `unit`, or else on a `side` and `at` a square.

    The battle must already hold their spells, abilities and picture.
    """
    if character.id in table.characters:
        raise BadInput(f'there is already a character "{character.id}"')
    company = table.find(unit) if unit else None
    if character.role is Role.COMMANDER:
        return _appoint(table, character, company)
    at, side = company.at if company else at, side or (company.side if company else None)
    if not at or not (side or character.role is Role.MARKER):
        raise BadInput('a hero needs a "unit" to ride with, or a "side" and a square "at"')
    require_on_field(table, character.name, at)
    if character.role is Role.MARKER:
        riding_with = company.id if company else None
        return table.put_character(character.extended(Hero, at=at, unit=riding_with))
    require_at_most(MOST_HEROES, len(table.heroes) + 1, "heroes")
    if leads and not company:
        raise BadInput('leads: needs the "unit" that they lead')
    hero = character.extended(Hero, side=find_side(side or "", table.battle.sides), at=at)
    if company and table.hostile(hero, company):
        raise BadInput(f"unit: {company.name} is an enemy of their side")
    if not company and (reserve or arrives):
        hero = replace(hero, reserve=True, arrives=arrives, announced=announced)
    table.put_character(hero)
    if company and company.br and hero.in_the_battle:
        riding.mount(table, hero.id, company.id, leads=leads)
    rounds.give_place(table, hero.id)
    return table.hero(hero.id)


def _appoint(table: GridTable, character: Character, unit: Unit | None) -> Hero:
    """Add a commander, who takes over the unit if there is one and they are well."""
    commander = table.put_character(character.extended(Hero))
    if unit and commander.fighting:
        table.change(unit.id, commander=commander.id)
        mend_cloak(table, unit.id)
    return commander


def enrol(table: GridTable, entry: HeroEntry) -> Hero:
    """Bring in the hero whom a scenario or an order describes."""
    hero = entry.typed_over(table, Hero(id=entry.id, name=entry.id, damage=usual_damage(entry.level or 1)))
    for unit in map(table.find, entry.away_from or ()):
        table.change(unit.id, leader=hero.id)
    return bring_in(
        table,
        replace(hero, fate=entry.status or (Fate.DOWN if hero.hp == 0 else Fate.WELL)),
        unit=entry.unit,
        leads=bool(entry.leads),
        side=entry.side,
        at=entry.at,
        reserve=entry.reserve,
        arrives=entry.arrives,
        announced=entry.announced,
    )


def put_marker(table: GridTable, marker: Marker) -> None:
    """Add a marker, or replace the one with its id. A PC's marker is kept as a character."""
    if marker.kind is not MarkerKind.PC:
        if marker.id not in table.battle.other_markers:
            drop_marker(table, marker.id)
        table.amend(other_markers=table.battle.other_markers | {marker.id: marker})
    elif (known := table.characters.get(marker.id)) and known.role is Role.MARKER:
        table.put_character(
            replace(known, name=marker.name, at=marker.at, unit=marker.unit, secret=marker.secret)
        )
    else:
        drop_marker(table, marker.id)
        pc = Character(
            id=marker.id, name=marker.name, role=Role.MARKER, player=marker.name, secret=marker.secret
        )
        bring_in(table, pc, unit=marker.unit, at=marker.at)


def drop_marker(table: GridTable, key: str) -> None:
    """Take away the marker with this id, if there is one."""
    if key in table.battle.other_markers:
        table.amend(other_markers={k: each for k, each in table.battle.other_markers.items() if k != key})
    elif key in table.characters and table.characters[key].role is Role.MARKER:
        table.amend(characters={k: each for k, each in table.characters.items() if k != key})
