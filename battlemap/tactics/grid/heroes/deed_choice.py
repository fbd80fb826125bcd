"""A hero's deed, with the sally that it needs."""

from collections.abc import Iterator

from battlemap.rules.core.modifiers import total
from battlemap.rules.grid import hero_orders
from battlemap.rules.grid.combat.morale import PASS_MARK, morale_modifiers
from battlemap.rules.grid.effects.harm import fight_casualties
from battlemap.rules.grid.heroes.walking import feet_left
from battlemap.rules.grid.magic.powers import powers_of
from battlemap.rules.grid.model.geometry import SQUARE_FEET, squares_apart, squares_for
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.terrain import MOST_SQUARES
from battlemap.rules.grid.model.unit import Morale, Unit
from battlemap.rules.grid.play.deeds import VOICE_FEET
from battlemap.tactics.grid.heroes.spell_choice import spells
from battlemap.tactics.grid.heroes.spell_worth import known_near
from battlemap.tactics.grid.heroes.weighing import Option, weighed
from battlemap.tactics.pilot import Decision

# In casualties: the least that a deed must be worth, and a level of morale.
_WORTH_DOING, _HEARTENED = 0.05, 0.3
# A rallied unit is worth this share of its BR, and a casualty of a routing unit this much of another's.
_RALLIED, _ROUTING = 0.6, 0.2
# What it adds to a fight that it destroys the enemy, and one that breathes or casts however hurt it is.
_FINISHED, _SILENCED = 1.0, 4.0
_NEAREST = 2


def _worth_of_fighting(table: GridTable, hero: Hero, enemy: Unit) -> float:
    casualties = fight_casualties(enemy, table.battle.house_rules, hero.damage)
    worth = min(float(casualties.exact), enemy.br)
    if not enemy.fighting:
        return worth * _ROUTING
    falls = casualties.rounded(enemy)[0] >= enemy.br
    return worth + (_SILENCED if powers_of(enemy, table.battle) else _FINISHED) if falls else worth


def _fights(table: GridTable, hero: Hero, enemies: list[Unit], steps: int) -> Iterator[Option]:
    reach = steps + squares_for(max(hero.range, SQUARE_FEET))
    near = [each for each in enemies if squares_apart(each.at, hero.at) <= reach]
    # The further ones matter only if they are safer to fight.
    safest = sorted(near[_NEAREST:], key=lambda each: each.br if each.fighting else 0)[:_NEAREST]
    bar = _WORTH_DOING
    for enemy in (*near[:_NEAREST], *safest):
        worth = _worth_of_fighting(table, hero, enemy)
        # Planning a dash is slow, and can only lessen what a fight is worth.
        if worth > bar:
            order = hero_orders.Fight(hero=hero.id, target=enemy.id, damage=hero.damage)
            if option := weighed(table, hero, order, worth, f"fight {enemy.short_name}"):
                bar = max(bar, option.worth)
                yield option


def _speeches(table: GridTable, hero: Hero, steps: int, bar: float) -> Iterator[Option | None]:
    """Yield the speeches that may be worth more than `bar`. Only a rout is worth a dash."""
    earshot = squares_for(VOICE_FEET)
    for friend in known_near(table, hero, steps + earshot, hostile=False):
        most = _RALLIED * friend.br if friend.routing else _HEARTENED
        cheers = friend.morale.rank < Morale.EAGER.rank and squares_apart(friend.at, hero.at) <= earshot
        if most > bar and (friend.routing or cheers):
            chance = max(0, min(20, 21 - PASS_MARK + total(morale_modifiers(table, friend, hero)))) / 20
            why = f"{'rally' if friend.routing else 'hearten'} {friend.short_name}"
            yield weighed(
                table, hero, hero_orders.Hearten(hero=hero.id, target=friend.id), chance * most, why
            )


def best_deed(table: GridTable, hero: Hero, *, slots: bool) -> Decision | None:
    """Return the hero's best spell, fight or speech. Challenges and stunts are left to people."""
    enemies, steps = (
        known_near(table, hero, MOST_SQUARES, hostile=True),
        feet_left(table, hero) // SQUARE_FEET,
    )
    found = list(_fights(table, hero, enemies, steps))
    found += filter(None, _speeches(table, hero, steps, _bar(found)))
    found += spells(table, hero, enemies, steps, _bar(found)) if slots else ()
    best = max(found, key=lambda option: option.worth, default=None)
    if not best or best.worth <= _WORTH_DOING:
        return None
    dash = "dash out and " if best.order.sally else ""
    return Decision(best.order, f"{hero.name}: {dash}{best.why}", table.turn.active)


def _bar(found: list[Option]) -> float:
    """Return what a further deed has to beat."""
    return max([_WORTH_DOING, *(option.worth for option in found)])
