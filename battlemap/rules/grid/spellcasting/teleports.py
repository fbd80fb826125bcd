"""A hero who steps by magic to another square."""

from battlemap.rules.core.errors import Refusal
from battlemap.rules.grid.conditions.entering import walk_through
from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.effects.delivery import Delivery
from battlemap.rules.grid.heroes import riding
from battlemap.rules.grid.magic.events import Teleported
from battlemap.rules.grid.model.geometry import HALF, spot, squares_apart
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.terrain import Going


def require_footing(table: GridTable, effect: Effect, delivery: Delivery) -> None:
    """Refuse impassable ground, and the midst of an enemy that the hero can see."""
    assert delivery.area
    at, hero = delivery.area.centres[0], table.hero(delivery.user or "")
    if at == hero.at and not hero.unit:
        raise Refusal(f"{hero.name} is there already", final=True)
    if hero.unit and squares_apart(at, hero.at) <= HALF:
        table.refuse(
            f"{hero.name} is with {table[hero.unit].name} already, and can act from any of its squares"
        )
    table.require(table.battle.field[at].kind is not Going.IMPASSABLE, f"Nobody can stand on {spot(at)}")
    for unit in table.near(at, HALF):
        if table.hostile(hero, unit) and not table.unseen(unit, table.home_of(hero) or hero):
            table.refuse(f"{spot(at)} is in the midst of {unit.name}")


def teleport(table: GridTable, effect: Effect, delivery: Delivery) -> None:
    """Put the hero on the square. One who leaves their unit so is on a sally, and may still walk."""
    assert delivery.area and delivery.user
    hero = (
        riding.dismount(table, delivery.user, sallying=True)
        if table.heroes[delivery.user].unit
        else table.hero(delivery.user)
    )
    at = delivery.area.centres[0]
    table.lead(Teleported(table.who(table.change_hero(hero.id, at=at)), delivery.name))
    walk_through(table, hero, (at,))
