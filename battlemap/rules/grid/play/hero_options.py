"""What the heroes of this turn, and the active unit's powers, might be ordered to do."""

from collections.abc import Iterator

from battlemap.rules.core.schema import Order
from battlemap.rules.grid import hero_orders
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.heroes.walking import Walk, feet_left
from battlemap.rules.grid.magic.powers import powers_of
from battlemap.rules.grid.magic_orders import Cast, UsePower
from battlemap.rules.grid.model.geometry import SPAN, Square, squares_for
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.play.actions import not_its_turn
from battlemap.rules.grid.play.deeds import VOICE_FEET
from battlemap.rules.grid.play.sallies import offer


def _targets(table: GridTable, user: Unit | Hero, spell: Spell) -> list[str | None]:
    if spell.surrounds_its_user or spell.on_its_user:
        return [None]
    units = table.near(user.at, squares_for(spell.range or spell.size or 0) + 1)
    return [*(unit.id for unit in units), *(table.heroes if spell.takes_a_hero else ())]


def hero_candidates(table: GridTable) -> Iterator[Order]:
    """Yield every power and deed that the rules might allow in this turn."""
    if unit := table.battle.units.get(table.turn.active or ""):
        for spell in (each.spell for each in powers_of(unit, table.battle)):
            for target in _targets(table, unit, spell):
                yield UsePower(unit=unit.id, power=spell.id, target=target)
    for hero in map(table.hero, table.turn.heroes):
        for spell in map(table.battle.spells.__getitem__, hero.spells + hero.features):
            yield from (Cast(hero=hero.id, spell=spell.id, target=t) for t in _targets(table, hero, spell))
        for other in table.near(hero.at, max(SPAN + 2, squares_for(hero.range))):
            yield hero_orders.Fight(hero=hero.id, target=other.id, damage=hero.damage)
            yield hero_orders.Hearten(hero=hero.id, target=other.id)
            yield hero_orders.Challenge(hero=hero.id, target=other.id)
            yield hero_orders.Join(hero=hero.id, unit=other.id)
        yield from _sallies(table, hero)
        yield hero_orders.Leave(hero=hero.id)


def _sallies(table: GridTable, hero: Hero) -> Iterator[Order]:
    """Yield each fight, speech and challenge that a dash would bring in reach."""
    reach = squares_for(max(hero.range, VOICE_FEET) + feet_left(table, hero))
    for other in table.near(hero.at, reach):
        fight = hero_orders.Fight(hero=hero.id, target=other.id, damage=hero.damage)
        others = (
            kind(hero=hero.id, target=other.id) for kind in (hero_orders.Hearten, hero_orders.Challenge)
        )
        yield from (order for order, sally in (offer(table, each) for each in (fight, *others)) if sally)


def walkable(table: GridTable) -> list[Square]:
    """List the squares that the lone hero whose turn it is can walk to."""
    hero = table.heroes.get(table.turn.active or "")
    if not hero or not hero.on_field or not_its_turn(table, hero):
        return []
    return [square for square in Walk(table, hero).squares() if square != hero.at]
