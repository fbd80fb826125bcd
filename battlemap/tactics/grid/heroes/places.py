"""Where a hero goes who has no deed in reach, or who is alone: to the unit that is nearest the fighting."""

from collections.abc import Sequence

from battlemap.rules.core.schema import Order
from battlemap.rules.grid import hero_orders
from battlemap.rules.grid import orders as unit_orders
from battlemap.rules.grid.conditions.perils import perils_to
from battlemap.rules.grid.heroes.sally_planner import planner_for
from battlemap.rules.grid.model.geometry import SPAN, squares_apart
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.terrain import MOST_SQUARES
from battlemap.rules.grid.model.unit import Unit
from battlemap.tactics.grid.heroes.spell_worth import known_near
from battlemap.tactics.grid.known_field import outlasts_a_turn
from battlemap.tactics.grid.terrain_map import union
from battlemap.tactics.pilot import Decision

# So many of the nearest friends, and of the nearest enemies, are thought of.
_NEAREST = 8
# A square of the hero's own walk counts for this much of one between the unit and the enemy.
_A_STEP = 0.3


def _is_content(table: GridTable, hero: Hero) -> bool:
    """Return whether the hero has a reason to stay with the unit that they ride with."""
    if not hero.unit:
        return False
    unit, turn = table[hero.unit], table.turn
    busy = unit.id != turn.active or unit.at != turn.began_at or hero.id in turn.deeds
    return unit.fighting and bool(busy or unit.secret or table.leads(hero) or table.opponents(unit))


def _best_company(table: GridTable, hero: Hero) -> Unit | None:
    """Return the unit to be with: one that they lead, or else the one most nearly at grips with the enemy."""
    friends = [u for u in known_near(table, hero, MOST_SQUARES, hostile=False) if u.fighting and not u.secret]
    if led := next((each for each in friends if each.leader == hero.id), None):
        return led
    enemies = [each for each in known_near(table, hero, MOST_SQUARES, hostile=True) if each.fighting]

    def remoteness(unit: Unit) -> float:
        gap = min((squares_apart(unit.at, each.at) for each in enemies[:_NEAREST]), default=0)
        return gap - SPAN if unit.id == hero.unit else gap + _A_STEP * squares_apart(unit.at, hero.at)

    return min(friends[:_NEAREST], key=remoteness, default=None)


def _safe_squares(table: GridTable, hero: Hero) -> int:
    """Return the squares in reach that are clear of enemies and of lasting areas, as far as any are."""
    planner = planner_for(table, hero)
    perils = perils_to(table, hero, planner.board).items()
    shunned = union(squares for each, squares in perils if outlasts_a_turn(table, each))
    return planner.unthreatened() & ~shunned or planner.walk.reached & ~shunned or planner.unthreatened()


def step_clear(table: GridTable, hero: Hero) -> Decision | None:
    """Have a lone hero walk out of a lasting area that would strike them again."""
    if hero.unit or not table.areas():
        return None
    walk = planner_for(table, hero).walk
    for area, squares in perils_to(table, hero, walk.board).items():
        inside = squares & walk.board.bit(hero.at) and outlasts_a_turn(table, area)
        if inside and (to := walk.nearest(_safe_squares(table, hero) & ~squares, hero.at)):
            why = f"{hero.name}: get out of {area.name}"
            return Decision(unit_orders.Move(unit=hero.id, to=to), why, table.turn.active)
    return None


def seek_company(table: GridTable, hero: Hero, given: Sequence[Order]) -> Decision | None:
    """Have the hero join a better unit than any that they are with, or walk towards it."""
    if _is_content(table, hero) or not (friend := _best_company(table, hero)) or friend.id == hero.unit:
        return None
    planner, why = planner_for(table, hero), f"{hero.name}: join {friend.short_name}"
    walk, way = planner.walk, planner.way_to(friend)
    if way and not way.cost and not hero.unit and way.at == hero.at:
        return Decision(hero_orders.Join(hero=hero.id, unit=friend.id), why, table.turn.active)
    if any(isinstance(order, unit_orders.Move) and order.unit == hero.id for order in given):
        return None
    way = None if way and way.perils(table) else way
    to = way.at if way else walk.board.nearest(_safe_squares(table, hero), friend.at)
    if squares_apart(to, friend.at) >= squares_apart(hero.at, friend.at) and not way:
        return None
    return Decision(unit_orders.Move(unit=hero.id, to=to), why, table.turn.active)
