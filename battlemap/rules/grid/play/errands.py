"""Where each deed works, which is all that planning a sally needs to know of it."""

from functools import singledispatch

from battlemap.rules.grid import hero_orders
from battlemap.rules.grid.definitions.spellbook import look_up
from battlemap.rules.grid.definitions.vocabulary import EffectKind
from battlemap.rules.grid.heroes.sally_planner import Errand
from battlemap.rules.grid.magic.aiming import find_target
from battlemap.rules.grid.magic_orders import Cast
from battlemap.rules.grid.model.areas import Area
from battlemap.rules.grid.model.geometry import HALF, SQUARE_FEET, Square, box_around
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable, box_of
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.orders import Deed
from battlemap.rules.grid.play.deeds import VOICE_FEET, free_slot


@singledispatch
def errand_of(order: Deed, table: GridTable, hero: Hero) -> Errand:
    """Return where the deed works. Unless its kind says otherwise, that is anywhere."""
    return Errand()


@errand_of.register
def _fight(order: hero_orders.Fight, table: GridTable, hero: Hero) -> Errand:
    target = table.find_on_field(order.target)
    return Errand((box_around(target.at),), hero.range, target.id, answered=True, exposes=True)


@errand_of.register
def _challenge(order: hero_orders.Challenge, table: GridTable, hero: Hero) -> Errand:
    named = table.find_actor(order.target)
    target = table.find_on_field(named.unit or named.id if isinstance(named, Hero) else named.id)
    return Errand((box_around(target.at),), foe=target.id)


@errand_of.register
def _hearten(order: hero_orders.Hearten, table: GridTable, hero: Hero) -> Errand:
    return Errand((box_around(table.find_on_field(order.target).at),), VOICE_FEET)


@errand_of.register
def _cast(order: Cast, table: GridTable, hero: Hero) -> Errand:
    spell = look_up(table.battle.spells, order.spell)
    piece = find_target(table, hero, spell, order.target)
    if spell.on_a_square:
        boxes = tuple((*each, *each) for each in order.at) or ((box_of(piece),) if piece else ())
        return Errand(boxes, spell.range, exposes=True, stays=spell.effects[0].do is EffectKind.TELEPORT)
    if spell.targeted:
        return Errand((box_of(piece),) if piece else (), spell.range, exposes=True)
    at = order.at or ((piece.at,) if piece else ())
    size = spell.size_at(order.slot or free_slot(hero, spell) or spell.level)
    errand = Errand(exposes=True, spares_friends=spell.spares_friends or spell.aids)
    if spell.range:
        area = Area(spell.shape, size, at) if at and size else None
        return errand._replace(boxes=tuple((*each, *each) for each in at), reach=spell.range, area=area)
    # An area that starts at its caster is never out of range, so it is brought to the unit that is aimed at.
    mark = piece or (_seen_on(table, hero, at[0]) if at else None)
    if not mark or table.hostile(hero, mark) == spell.aids:
        return errand
    area = Area(spell.shape, size, () if spell.surrounds_its_user else at[:1], hero.box)
    return errand._replace(boxes=(box_of(mark),), reach=size + SQUARE_FEET, area=area)


def _seen_on(table: GridTable, hero: Hero, square: Square) -> Unit | None:
    eyes = table.home_of(hero) or hero
    return next((unit for unit in table.near(square, HALF) if not table.unseen(unit, eyes)), None)
