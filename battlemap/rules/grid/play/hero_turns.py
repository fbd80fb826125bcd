"""A hero's turn: whether they may act, moving, joining and leaving units, and ending it."""

from battlemap.rules.core.errors import Refusal
from battlemap.rules.grid import hero_orders
from battlemap.rules.grid import orders as unit_orders
from battlemap.rules.grid.conditions.entering import walk_through
from battlemap.rules.grid.heroes import fates, riding
from battlemap.rules.grid.heroes.events import HeroMoved, JoinedUnit, LeftUnit
from battlemap.rules.grid.heroes.walking import Walk, feet_left
from battlemap.rules.grid.model.geometry import SQUARE_FEET, box_around, feet, feet_apart, spot, straight_line
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.play import actions
from battlemap.rules.grid.turns import rounds


def not_their_turn(table: GridTable, hero: Hero) -> str | None:
    waits = None if hero.id in table.turn.heroes else f"It is not the turn of {hero.name}"
    return actions.at_a_halt(table) or waits


def no_deed(table: GridTable, hero: Hero) -> str | None:
    if not hero.fighting or not table.is_present(hero):
        return f"{hero.name}: {'not on the field' if hero.fighting else hero.status}"
    if held := next((each for each in table.conditions_on(hero) if each.rules.no_action), None):
        return f"{hero.name} can do no deed, for {held.name}"
    done = table.turn.deeds.count(hero.id) >= table.battle.house_rules.deeds
    return not_their_turn(table, hero) or (f"{hero.name} has no deed left this turn" if done else None)


def able(table: GridTable, name: str) -> Hero:
    if not (hero := fates.require_present(table, table.find_hero(name))).fighting:
        raise Refusal(f"{hero.name}: down, until healed", final=True)
    return hero


def note(table: GridTable, **changes: object) -> None:
    if table.turn.active:
        table.note_turn(table.turn.active, **changes)


def spend_deed(table: GridTable, name: str) -> Hero:
    hero = able(table, name)
    if reason := no_deed(table, hero):
        table.refuse(reason)
    note(table, deeds=(*table.turn.deeds, hero.id))
    return hero


def move(table: GridTable, order: unit_orders.Move) -> None:
    if not isinstance(table.find_actor(order.unit), Hero):
        actions.move(table, order)
        return
    hero = able(table, order.unit)
    if hero.unit:
        raise Refusal(f"{hero.name} goes where {table[hero.unit].name} goes. Leave it first", final=True)
    if not table.battle.field.contains(order.to):
        raise Refusal(f"{spot(order.to)} is off the map", final=True)
    if reason := actions.not_its_turn(table, hero):
        table.refuse(reason)
    walk = Walk(table, hero)
    table.require(
        order.to in walk.costs,
        f"{hero.name} cannot reach {spot(order.to)} with {feet(feet_left(table, hero))} left",
    )
    path = walk.path(order.to) or (straight_line(hero.at, order.to) if order.to != hero.at else ())
    if path:
        cost = walk.costs.get(order.to, len(path) * SQUARE_FEET)
        table.note_turn(hero.id, spent=table.turn.spent + cost)
        table.lead(HeroMoved(table.who(table.change_hero(hero.id, at=order.to)), (hero.at, *path), cost))
        walk_through(table, hero, path)


def _free_to_change(table: GridTable, name: str) -> Hero:
    """Before the start, heroes come and go as the GM pleases."""
    if not table.turn.round:
        return table.find_hero(name)
    hero = fates.require_present(table, table.find_hero(name))
    # One whom the GM has just put in a unit's midst may join it at any time.
    amid = not hero.unit and any(unit.at == hero.at for unit in table.near(hero.at, 0))
    if not amid and (reason := not_their_turn(table, hero)):
        table.refuse(reason)
    return hero


def join(table: GridTable, order: hero_orders.Join) -> None:
    hero, unit = _free_to_change(table, order.hero), table.find(order.unit)
    if not unit.br or hero.lost:
        raise Refusal(f"{hero.name} cannot join {unit.name} now", final=True)
    if hero.unit == unit.id and table.leads(hero) == bool(order.leads):
        raise Refusal(f"{hero.name} is already with {unit.name}", final=True)
    table.require(not table.hostile(hero, unit), f"{unit.name}: an enemy of {hero.name}")
    close = unit.on_field and feet_apart(hero.box, box_around(unit.at)) <= SQUARE_FEET
    table.require(close or not table.turn.round, f"{hero.name} must touch {unit.name} to join it")
    who = table.who(hero)
    leads = bool(order.leads) if hero.unit == unit.id else order.leads
    hero = riding.mount(table, hero.id, unit.id, leads=leads)
    table.record(JoinedUnit(who, table.who(unit), table.leads(hero)))


def leave(table: GridTable, order: hero_orders.Leave) -> None:
    hero = _free_to_change(table, order.hero)
    if not hero.unit:
        raise Refusal(f"{hero.name} is with no unit", final=True)
    table.record(LeftUnit(table.who(riding.dismount(table, hero.id)), table.who(table[hero.unit])))


def end(table: GridTable, order: unit_orders.End) -> None:
    if not isinstance(hero := table.find_actor(order.unit), Hero):
        actions.end(table, order)
        return
    if reason := actions.not_its_turn(table, hero):
        if hero.id != table.turn.active:
            raise Refusal(reason, final=True)
        table.refuse(reason)
    for enemy in (
        fates.strikers(table, hero, table.turn.fought, exposed=table.turn.exposed) if hero.on_field else ()
    ):
        table.then(fates.strike, hero.id, enemy.id)
    rounds.pass_the_turn(table)
