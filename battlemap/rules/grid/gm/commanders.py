"""Commanders who are appointed, move and die."""

from dataclasses import replace

from battlemap.rules.core.characters import Fate, Role
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.pictures import with_portraits
from battlemap.rules.grid import orders
from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.combat.casualties import mourn
from battlemap.rules.grid.definitions.uses import AbilityGiver
from battlemap.rules.grid.effects.foe import require_not_called_out
from battlemap.rules.grid.gm.events import (
    CommanderAppointed,
    CommanderDismissed,
    CommanderFell,
    CommanderMoved,
)
from battlemap.rules.grid.heroes import fates, riding
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.interlude import FoeKind
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.siege.crews import mend_cloak


def _lead(table: GridTable, unit: str, commander: str | None) -> None:
    table.change(unit, commander=commander)
    mend_cloak(table, unit)


def _rebind(table: GridTable, holders: dict[str, str]) -> None:
    """Move rituals from each unit in `holders` to the one that it maps to, or to nobody for a blank."""
    bound = [(key, now) for was, now in holders.items() for key in table.battle.bound.get(was, ())]
    for key, now in bound:
        table.change(key, card=replace(table[key].card, bound_to=now))


def appoint(table: GridTable, order: orders.Appoint) -> None:
    """Give a unit a new commander or none, or change the figures of the one that it has."""
    unit, giver = table.find(order.unit), AbilityGiver(table.battle.book)
    leader, own = table.leader_of(unit), table.characters.get(unit.commander or "")
    commander = order.commander.character(unit, giver, table.characters, own) if order.commander else None
    if commander == leader:
        return
    for hero in table.riders(unit.id):
        riding.set_leading(table, hero.id, False)
    others = {key: each for key, each in table.characters.items() if key != unit.commander}
    portraits = with_portraits(table.battle.portraits, [order.commander.picture] if order.commander else [])
    table.amend(book=giver.book, characters=others, portraits=portraits)
    if commander and commander.id:
        table.put_character(commander)
    # Giving a common commander a name, or a named one new figures, does not replace them.
    stays = commander and leader and leader.name in ("", commander.name)
    if table.turn.round and not stays:
        require_not_called_out(table, unit, FoeKind.COMMANDER)
        _rebind(table, {unit.id: ""})
    _lead(table, unit.id, commander.id if commander else None)
    if commander:
        names = tuple(giver.book.abilities[key].name for key in commander.abilities)
        figures = commander.charisma, commander.strength
        table.record(CommanderAppointed(table.who(unit), commander.name, *figures, names))
    else:
        table.record(CommanderDismissed(table.who(unit)))


def commander_of(table: GridTable, unit: Unit) -> Hero:
    """Return whoever commands the unit now, and refuse if nobody does."""
    if not (leader := table.leader_of(unit)):
        raise Refusal(f"{unit.name}: no commander", final=True)
    return leader


def kill(table: GridTable, order: orders.KillCommander) -> None:
    unit = table.find_on_field(order.unit)
    commander_of(table, unit)
    fall(table, unit.id, Fate.DEAD)


def fall(table: GridTable, key: str, fate: Fate = Fate.DOWN) -> None:
    """Strike down whoever leads a unit. A hero meets `fate`, and any other commander dies."""
    unit = table[key]
    leader = table.leader_of(unit)
    if leader and leader.role is Role.HERO:
        fates.fall(table, leader.id, fate)
    elif leader and unit.on_field:
        table.lead(CommanderFell(table.who(unit), leader.name))
        mourn(table, key)
        # Their own abilities answer the death before they end with it.
        triggers.answer(table)
        table.then(_set_dead, key)


def _set_dead(table: GridTable, unit: str) -> None:
    if commander := table[unit].commander:
        table.change_hero(commander, fate=Fate.DEAD, side=table[unit].side)
    _lead(table, unit, None)


def move(table: GridTable, order: orders.MoveCommander) -> None:
    """Move a commander to another unit. Any commander of that unit goes the other way."""
    unit, other = table.find_on_field(order.unit), table.find_on_field(order.to)
    commander, swapped = commander_of(table, unit), table.leader_of(other)
    if unit.id == other.id:
        raise Refusal(f"{commander.title} already leads {unit.name}", final=True)
    for hero in (*table.riders(unit.id), *table.riders(other.id)):
        if table.leads(hero):
            raise Refusal(f"{hero.name} is a hero, and moves by joining a unit", final=True)
    for each in (unit, other):
        require_not_called_out(table, each, FoeKind.COMMANDER)
    table.require(not table.hostile(unit, other), f"{other.name}: an enemy of {unit.name}")
    _rebind(table, {unit.id: other.id, other.id: unit.id if swapped else ""})
    _lead(table, unit.id, other.commander)
    _lead(table, other.id, unit.commander)
    table.record(
        CommanderMoved(table.who(other), commander.name, table.who(unit), swapped.name if swapped else None)
    )
