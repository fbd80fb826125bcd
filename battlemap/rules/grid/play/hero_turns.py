"""A hero's turn: whether they may act, moving, joining and leaving units, and ending it."""

from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.frozen import evolve
from battlemap.rules.grid import hero_orders
from battlemap.rules.grid import orders as unit_orders
from battlemap.rules.grid.conditions.entering import walk_through
from battlemap.rules.grid.heroes import contact, fates, riding
from battlemap.rules.grid.heroes.events import HeroMoved, JoinedUnit, LeftUnit, Sallied
from battlemap.rules.grid.heroes.sally_planner import Errand, planner_for
from battlemap.rules.grid.heroes.walking import feet_left
from battlemap.rules.grid.model.geometry import (
    HALF,
    SQUARE_FEET,
    Square,
    box_around,
    feet,
    feet_apart,
    spot,
    squares_apart,
)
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


def cannot_act(table: GridTable, hero: Hero) -> str | None:
    """Say why the hero can do nothing at all now, even if it takes no deed, or return None."""
    if not hero.fighting or not table.is_present(hero):
        return f"{hero.name}: {'not on the field' if hero.fighting else hero.status}"
    if held := next((each for each in table.conditions_on(hero) if each.rules.no_action), None):
        return f"{hero.name} can do no deed, for {held.name}"
    return not_their_turn(table, hero)


def deeds_left(table: GridTable, hero: Hero) -> int:
    more = sum(each.rules.deeds for each in table.conditions_on(hero))
    return max(0, table.battle.house_rules.deeds + more - table.turn.deeds.count(hero.id))


def no_deed(table: GridTable, hero: Hero) -> str | None:
    """Say why the hero can do no deed now, or return None if they can."""
    done = not deeds_left(table, hero)
    return cannot_act(table, hero) or (f"{hero.name} has no deed left this turn" if done else None)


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


def is_sallying(table: GridTable, hero: Hero) -> bool:
    """Return whether the hero began this turn with a unit, and is now alone."""
    return not hero.unit and hero.id in table.turn.heroes and hero.id != table.turn.active


def require_on_map(table: GridTable, square: Square) -> None:
    if not table.battle.field.contains(square):
        raise Refusal(f"{spot(square)} is off the map", final=True)


def out_of_reach(table: GridTable, hero: Hero, square: Square) -> str:
    return f"{hero.name} cannot reach {spot(square)} with {feet(feet_left(table, hero))} left"


def move(table: GridTable, order: unit_orders.Move) -> None:
    if not isinstance(table.find_actor(order.unit), Hero):
        moving.move(table, actions.acting(table, order.unit), order.to, order.via)
        return
    hero = able(table, order.unit)
    require_on_map(table, order.to)
    table.refuse_if(not_their_turn(table, hero))
    planner = planner_for(table, hero)
    table.refuse_if(None if planner.reaches(order.to) else out_of_reach(table, hero, order.to))
    if hero.unit or order.to != hero.at:
        way = planner.to(order.to, Errand())
        walk(table, hero, way.path, way.cost)


def walk(table: GridTable, hero: Hero, path: tuple[Square, ...], cost: int) -> None:
    """Take the hero along a path, out of their unit if they are with it."""
    home = table.home_of(hero)
    if hero.unit:
        riding.dismount(table, hero.id, sallying=hero.unit == table.turn.active)
    who = table.who(table.change_hero(hero.id, at=path[-1]))
    if home and home.on_field and squares_apart(path[0], home.at) <= HALF:
        table.record(Sallied(who, table.who(home), path, cost))
    else:
        table.record(HeroMoved(who, path, cost))
    pace(table, table.hero(hero.id), path, cost)


def pace(table: GridTable, hero: Hero, path: tuple[Square, ...], cost: int) -> None:
    """Count a path against the hero's move, put them at its end, and queue what lies on the way."""
    turn = table.turn
    if hero.id == turn.active:
        table.note_turn(hero.id, spent=turn.spent + cost)
    elif hero.id in turn.heroes:
        table.note_turn(turn.active or "", walked=(*turn.walked, (hero.id, cost)))
    walk_through(table, evolve(table.change_hero(hero.id, at=path[-1]), {"at": path[0]}), path[1:])


def _free_to_change(table: GridTable, name: str) -> Hero:
    """Find the hero who is to join or leave a unit. After the start, it must be their turn."""
    if not table.turn.round:
        return table.find_hero(name)
    hero = fates.require_present(table, table.find_hero(name))
    # One whom the GM has just put in a unit's midst may join it at any time.
    if hero.unit or all(table.hostile(hero, each) for each in table.near(hero.at, 0)):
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
    if close and table.turn.round and table.walls_near(hero.at, 1) and not hero.unit:
        walk = planner_for(table, hero).walk
        open_way = walk.touching(unit) & walk.board.bit(hero.at)
        table.require(open_way, f"A wall stands between {hero.name} and {unit.name}")
    who = table.who(hero)
    leads = bool(order.leads) if hero.unit == unit.id else order.leads
    hero = riding.mount(table, hero.id, unit.id, leads=leads)
    table.record(JoinedUnit(who, table.who(unit), table.leads(hero)))


def leave(table: GridTable, order: hero_orders.Leave) -> None:
    hero = _free_to_change(table, order.hero)
    if not hero.unit:
        raise Refusal(f"{hero.name} is with no unit", final=True)
    sallying = hero.unit == table.turn.active and hero.id in table.turn.heroes
    table.record(LeftUnit(table.who(hero), table.who(table[hero.unit])))
    riding.dismount(table, hero.id, sallying=sallying)


def end(table: GridTable, order: unit_orders.End) -> None:
    """End the turn of a unit or a lone hero. Not even the GM can end one that has not begun."""
    actor, turn = table.find_actor(order.unit), table.turn
    if reason := actions.not_its_turn(table, actor):
        if actor.id != turn.active:
            raise Refusal(reason, final=True)
        table.refuse(reason)
    if not isinstance(actor, Hero):
        for hero in map(table.hero, turn.heroes):
            if hero.on_field and hero.id not in turn.struck:
                for enemy in contact.strikers(table, hero, (), exposed=False):
                    table.then(fates.strike, hero.id, enemy.id)
        if must_flee_far(table, actor) and not table.force and (to := flight_owed(table, actor)):
            moving.move(table, actor, to)
            table.then(_end_after_flight, actor.id)
        else:
            rounds.end_turn(table, actor)
        return
    for enemy in contact.strikers(table, actor, turn.fought, exposed=turn.exposed) if actor.on_field else ():
        table.then(fates.strike, actor.id, enemy.id)
    rounds.pass_the_turn(table)


def _end_after_flight(table: GridTable, unit: str) -> None:
    rounds.end_turn(table, table[unit])
