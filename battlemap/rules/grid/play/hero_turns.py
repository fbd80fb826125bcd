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
from battlemap.rules.grid.movement import moving
from battlemap.rules.grid.movement.flight_and_charge import flight_owed
from battlemap.rules.grid.movement.routing import must_flee_far
from battlemap.rules.grid.play import actions
from battlemap.rules.grid.turns import rounds


def not_their_turn(table: GridTable, hero: Hero) -> str | None:
    waits = None if hero.id in table.turn.heroes else f"It is not the turn of {hero.name}"
    return actions.at_a_halt(table) or waits


def no_deed(table: GridTable, hero: Hero) -> str | None:
    """Say why the hero can do no deed now, or return None if they can."""
    if not hero.fighting or not table.is_present(hero):
        return f"{hero.name}: {'not on the field' if hero.fighting else hero.status}"
    if held := next((each for each in table.conditions_on(hero) if each.rules.no_action), None):
        return f"{hero.name} can do no deed, for {held.name}"
    done = table.turn.deeds.count(hero.id) >= table.battle.house_rules.deeds
    return not_their_turn(table, hero) or (f"{hero.name} has no deed left this turn" if done else None)


def able(table: GridTable, name: str) -> Hero:
    """Find the named hero, and refuse the order unless they are on the field and standing."""
    if not (hero := fates.require_present(table, table.find_hero(name))).fighting:
        raise Refusal(f"{hero.name}: down, until healed", final=True)
    return hero


def spend_deed(table: GridTable, name: str) -> Hero:
    hero = able(table, name)
    table.refuse_if(no_deed(table, hero))
    table.note_turn(table.turn.active or hero.id, deeds=(*table.turn.deeds, hero.id))
    return hero


def move(table: GridTable, order: unit_orders.Move) -> None:
    if not isinstance(table.find_actor(order.unit), Hero):
        moving.move(table, actions.acting(table, order.unit), order.to, order.via)
        return
    hero = able(table, order.unit)
    if hero.unit:
        raise Refusal(f"{hero.name} goes where {table[hero.unit].name} goes. Leave it first", final=True)
    if not table.battle.field.contains(order.to):
        raise Refusal(f"{spot(order.to)} is off the map", final=True)
    reason = actions.not_its_turn(table, hero)
    if reason and not not_their_turn(table, hero):
        reason = f"{hero.name} began this turn with a unit, and first moves alone in their next"
    table.refuse_if(reason)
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
    """Find the hero who is to join or leave a unit. After the start, it must be their turn."""
    if not table.turn.round:
        return table.find_hero(name)
    hero = fates.require_present(table, table.find_hero(name))
    # One whom the GM has just put in a unit's midst may join it at any time.
    if hero.unit or not table.near(hero.at, 0):
        table.refuse_if(not_their_turn(table, hero))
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
    """End the turn of a unit or a lone hero. Not even the GM can end one that has not begun."""
    actor, turn = table.find_actor(order.unit), table.turn
    if reason := actions.not_its_turn(table, actor):
        if actor.id != turn.active:
            raise Refusal(reason, final=True)
        table.refuse(reason)
    if not isinstance(actor, Hero):
        if must_flee_far(table, actor) and not table.force and (to := flight_owed(table, actor)):
            moving.move(table, actor, to)
            table.then(_end_after_flight, actor.id)
        else:
            rounds.end_turn(table, actor)
        return
    for enemy in fates.strikers(table, actor, turn.fought, exposed=turn.exposed) if actor.on_field else ():
        table.then(fates.strike, actor.id, enemy.id)
    rounds.pass_the_turn(table)


def _end_after_flight(table: GridTable, unit: str) -> None:
    rounds.end_turn(table, table[unit])
