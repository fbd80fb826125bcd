"""Commanders who are appointed, move and die."""

from dataclasses import replace

from battlemap.rules.core.errors import Refusal
from battlemap.rules.grid import orders
from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.combat.casualties import mourn
from battlemap.rules.grid.definitions.uses import AbilityGiver
from battlemap.rules.grid.gm.events import (
    CommanderAppointed,
    CommanderDismissed,
    CommanderFell,
    CommanderMoved,
)
from battlemap.rules.grid.heroes import fates, riding
from battlemap.rules.grid.model.hero import HeroStatus
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import Commander
from battlemap.rules.grid.siege.crews import mend_cloak


def _lead(table: GridTable, unit: str, commander: Commander | None) -> None:
    table.change(unit, commander=commander)
    mend_cloak(table, unit)


def _rebind(table: GridTable, holders: dict[str, str]) -> None:
    """A ritual goes where its caster goes. A blank holder is a caster who has left the battle."""
    bound = [(key, now) for was, now in holders.items() for key in table.battle.bound.get(was, ())]
    for key, now in bound:
        table.change(key, card=replace(table[key].card, bound_to=now))


def appoint(table: GridTable, order: orders.Appoint) -> None:
    unit, giver = table.find(order.unit), AbilityGiver(table.battle.book)
    commander = order.commander.commander(giver, unit.commander) if order.commander else None
    if commander == unit.commander:
        return
    for hero in table.riders(unit.id):
        riding.step_down(table, hero.id)
    table.amend(book=giver.book)
    # Giving a common commander a name, or a named one new figures, does not replace them.
    stays = commander and unit.commander and unit.commander.name in ("", commander.name)
    if table.turn.round and not stays:
        _rebind(table, {unit.id: ""})
    _lead(table, unit.id, commander)
    if commander:
        names = tuple(giver.book.abilities[held.id].name for held in commander.abilities)
        figures = commander.charisma, commander.strength
        table.record(CommanderAppointed(table.who(unit), commander.name, *figures, names))
    else:
        table.record(CommanderDismissed(table.who(unit)))


def commander_of(unit: Unit) -> Commander:
    if not unit.commander:
        raise Refusal(f"{unit.name}: no commander", final=True)
    return unit.commander


def kill(table: GridTable, order: orders.KillCommander) -> None:
    unit = table.find_on_field(order.unit)
    commander_of(unit)
    fall(table, unit.id, HeroStatus.DEAD)


def fall(table: GridTable, key: str, fate: HeroStatus = HeroStatus.DOWN) -> None:
    """The commander's own abilities answer the death before they end with it. `fate` is for a hero."""
    unit = table[key]
    if unit.commander and unit.commander.hero:
        fates.fall(table, unit.commander.hero, fate)
    elif unit.commander and unit.on_field:
        table.lead(CommanderFell(table.who(unit), unit.commander.name))
        mourn(table, key)
        triggers.answer(table)
        table.then(_lead, key, None)


def move(table: GridTable, order: orders.MoveCommander) -> None:
    """A commander that the other unit already has goes the other way."""
    unit, other = table.find_on_field(order.unit), table.find_on_field(order.to)
    commander = commander_of(unit)
    if unit.id == other.id:
        raise Refusal(f"{commander.title} already leads {unit.name}", final=True)
    for hero in (*table.riders(unit.id), *table.riders(other.id)):
        if hero.leads:
            raise Refusal(f"{hero.name} is a hero, and moves by joining a unit", final=True)
    table.require(not table.hostile(unit, other), f"{other.name}: an enemy of {unit.name}")
    _rebind(table, {unit.id: other.id, other.id: unit.id if other.commander else ""})
    _lead(table, unit.id, other.commander)
    _lead(table, other.id, commander)
    swapped = other.commander.name if other.commander else None
    table.record(CommanderMoved(table.who(other), commander.name, table.who(unit), swapped))
