"""A hero's deed, and where a lone hero goes."""

from collections.abc import Iterator, Sequence

from battlemap.rules.core.modifiers import total
from battlemap.rules.core.schema import Order
from battlemap.rules.grid import hero_orders
from battlemap.rules.grid import orders as unit_orders
from battlemap.rules.grid.combat.morale import PASS_MARK, morale_modifiers
from battlemap.rules.grid.effects.harm import fight_casualties
from battlemap.rules.grid.heroes import contact, fates
from battlemap.rules.grid.heroes.walking import Walk
from battlemap.rules.grid.magic.aiming import too_far
from battlemap.rules.grid.magic_orders import Cast
from battlemap.rules.grid.model.geometry import (
    SPAN,
    SQUARE_FEET,
    box_around,
    feet_apart,
    squares_for,
)
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.terrain import MOST_SQUARES
from battlemap.rules.grid.model.unit import Morale
from battlemap.rules.grid.play import deeds
from battlemap.rules.grid.spellcasting import repeats
from battlemap.tactics.grid.heroes.spell_worth import best_aim, known_near
from battlemap.tactics.pilot import Decision

# In casualties: the least that a deed must be worth, and what each level of a slot costs.
_WORTH_DOING, _A_LEVEL = 0.05, 0.25
# A rallied unit is worth this share of its BR, and a level of morale so many casualties.
_RALLIED, _HEARTENED = 0.6, 0.3
Deed = tuple[float, Order, str]


def _spells(table: GridTable, hero: Hero) -> Iterator[Deed]:
    for spell in map(table.battle.spells.__getitem__, hero.spells):
        again = repeats.slot_held(table, hero.id, spell)
        slot = deeds.free_slot(hero, spell) if again is None else again
        if slot is not None and (aim := best_aim(table, hero, spell, slot)).worth:
            order = Cast(hero=hero.id, spell=spell.id, at=aim.at, target=aim.target)
            why = f"cast {spell.name} on {table.actor(aim.mark).short_name}"
            yield aim.worth - _A_LEVEL * slot * (again is None), order, why


def _fights(table: GridTable, hero: Hero) -> Iterator[Deed]:
    """Yield each enemy that the hero could fight, but not hand to hand if the answer might fell them."""
    for enemy in known_near(table, hero, max(SPAN, squares_for(hero.range)), hostile=True)[:4]:
        melee = contact.touches(table, hero, enemy)
        if not melee and (not hero.range or too_far(hero, box_around(enemy.at), "", hero.range)):
            continue
        answered = melee and enemy.fighting
        if answered and hero.hp is not None and hero.hp <= 4 * fates.strike_dice(table, hero, enemy):
            continue
        casualties = float(fight_casualties(enemy, table.battle.house_rules, hero.damage).exact)
        worth = min(casualties, enemy.br) * (1 if enemy.fighting else 0.2)
        order = hero_orders.Fight(hero=hero.id, target=enemy.id, damage=hero.damage)
        yield worth * (0.9 if melee else 1), order, f"fight {enemy.short_name}"


def _speeches(table: GridTable, hero: Hero) -> Iterator[Deed]:
    for friend in known_near(table, hero, squares_for(deeds.VOICE_FEET), hostile=False):
        cheers = friend.routing or friend.morale.rank < Morale.EAGER.rank
        if cheers and not too_far(hero, box_around(friend.at), "", deeds.VOICE_FEET):
            chance = max(0, min(20, 21 - PASS_MARK + total(morale_modifiers(table, friend, hero)))) / 20
            worth = chance * (_RALLIED * friend.br if friend.routing else _HEARTENED)
            why = f"{'rally' if friend.routing else 'hearten'} {friend.short_name}"
            yield worth, hero_orders.Hearten(hero=hero.id, target=friend.id), why


def best_deed(table: GridTable, hero: Hero, *, slots: bool) -> Decision | None:
    """Return the hero's best spell, fight or speech. Challenges and stunts are left to people."""
    found = [*(_spells(table, hero) if slots else ()), *_fights(table, hero), *_speeches(table, hero)]
    worth, order, why = max(found, key=lambda deed: deed[0], default=(0, None, ""))
    if not order or worth <= _WORTH_DOING:
        return None
    return Decision(order, f"{hero.name}: {why}", table.turn.active)


def seek_company(table: GridTable, hero: Hero, given: Sequence[Order]) -> Decision | None:
    """Have a lone hero join the nearest friendly unit, or walk towards it."""
    friends = known_near(table, hero, MOST_SQUARES, hostile=False)
    if not (friend := next((each for each in friends if each.fighting and not each.secret), None)):
        return None
    why = f"join {friend.short_name}"
    if feet_apart(hero.box, box_around(friend.at)) <= SQUARE_FEET:
        return Decision.by(hero, hero_orders.Join(hero=hero.id, unit=friend.id), why)
    if any(order.do == "move" for order in given):
        return None
    walk = Walk(table, hero)
    to = walk.nearest(walk.touching(friend), friend.at) or walk.board.nearest(walk.reached, friend.at)
    return Decision.by(hero, unit_orders.Move(unit=hero.id, to=to), why) if to != hero.at else None
