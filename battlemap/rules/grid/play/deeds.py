"""The deeds: cast, fight, hearten and stunt. A challenge is the duel's."""

from collections.abc import Callable

from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.events import Throw
from battlemap.rules.core.modifiers import Modifier, signed, total
from battlemap.rules.core.questions import Roll
from battlemap.rules.core.schema import Order
from battlemap.rules.grid import hero_orders
from battlemap.rules.grid.combat import ambush, morale
from battlemap.rules.grid.definitions.reasons import Reason, Why
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.spellbook import look_up
from battlemap.rules.grid.derived.features import growth_of, uses_left
from battlemap.rules.grid.effects import blasts, harm
from battlemap.rules.grid.heroes import fates
from battlemap.rules.grid.heroes.contact import can_strike, touches
from battlemap.rules.grid.heroes.events import Fought, Heartened, StuntTried
from battlemap.rules.grid.magic import aiming
from battlemap.rules.grid.magic.aiming import Casting
from battlemap.rules.grid.magic.wording import ordinal
from battlemap.rules.grid.magic_orders import Cast
from battlemap.rules.grid.model.geometry import box_around, feet, feet_apart
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Morale, Unit
from battlemap.rules.grid.play import features
from battlemap.rules.grid.play.hero_turns import spend_deed
from battlemap.rules.grid.spellcasting import casting, repeats

VOICE_FEET = 60


def free_slot(hero: Hero, spell: Spell) -> int | None:
    """Return the lowest level of slot left that will do for the spell: 0 if it takes none, or None.

    A class feature's growth stands in for its slot, while it has a use left.
    """
    if spell.feature:
        return None if uses_left(hero, spell) == 0 else growth_of(hero, spell)
    levels = range(spell.level, len(hero.slots) + 1)
    return next((level for level in levels if not level or hero.slots[level - 1]), None)


def aim_spell(table: GridTable, order: Cast) -> Casting:
    if (spell := look_up(table.battle.spells, order.spell)).feature:
        return features.aim_feature(table, order, spell)
    hero = spend_deed(table, order.hero)
    table.require(spell.id in hero.spells + hero.features, f"{hero.name} does not have {spell.name}")
    if not order.slot and (again := repeats.slot_held(table, hero.id, spell)) is not None:
        return aiming.aim(table, hero, spell, again, order.at, order.target)._replace(again=True)
    slot = order.slot or free_slot(hero, spell)
    if order.slot and order.slot < spell.level:
        raise Refusal(f"{spell.name} needs a slot of {ordinal(spell.level)} level or higher", final=True)
    if slot is None or (slot and not (slot <= len(hero.slots) and hero.slots[slot - 1])):
        which = f"{ordinal(order.slot)} level" if order.slot else f"{ordinal(spell.level)} level or higher"
        table.refuse(f"{hero.name} has no slot of {which} left")
    elif slot:
        table.change_hero(hero.id, slots=hero.slots_after(slot))
    return aiming.aim(table, hero, spell, slot or spell.level, order.at, order.target)


def cast(table: GridTable, order: Cast) -> None:
    spell = look_up(table.battle.spells, order.spell)
    if features.is_by_hand(table, table.find_hero(order.hero), spell):
        features.cross_off(table, order, spell)
        return
    aimed = aim_spell(table, order)
    if not (aimed.spell.feature and aimed.spell.aids):
        table.note_turn(table.find_hero(order.hero).id, exposed=True)
    casting.begin(table, aimed)


def enemy_named(table: GridTable, hero: Hero, name: str) -> Unit:
    """Find the named unit, and refuse unless it is an enemy that the hero knows of."""
    target = table.find_on_field(name)
    if target.id == hero.unit:
        raise Refusal(f"{hero.name} is with {target.name}", final=True)
    table.require(table.hostile(hero, target), f"{target.name}: not an enemy of {hero.name}")
    aiming.require_seen(table, hero, target)
    return target


def not_touching(hero: Hero, target: Unit) -> str:
    apart = feet_apart(hero.box, box_around(target.at))
    return f"{hero.name} does not touch {target.name}, {feet(apart)} away"


def fight(table: GridTable, order: hero_orders.Fight) -> None:
    hero = spend_deed(table, order.hero)
    target = enemy_named(table, hero, order.target)
    if melee := touches(table, hero, target):
        table.note_turn(hero.id, fought=(*table.turn.fought, target.id))
    else:
        far = aiming.too_far(hero, box_around(target.at), target.name, hero.range)
        table.refuse_if(far if hero.range else not_touching(hero, target))
        table.note_turn(hero.id, exposed=True)
    used = features.check_with_fight(table, hero.id, order.use, target.id)
    table.then(_fight, hero.id, target.id, order.damage, melee, order.burns, used)


def _fight(
    table: GridTable, key: str, enemy: str, damage: int, melee: bool, burns: bool, used: tuple[Spell, ...]
) -> None:
    if unit := table.heroes[key].unit:
        ambush.give_away(table, unit, enemy)
    hero, times = table.hero(key), int(bool(table[enemy].card.great_monster))
    helped = features.fight_bonus(table, hero) if damage else ()
    lost = harm.fight_casualties(table[enemy], table.battle.house_rules, damage + total(helped))
    table.lead(Fought(table.who(hero), table.who(table[enemy]), damage, times, melee, helped))
    blasts.inflict(table, table[enemy], hero.name, lost, burns=burns)
    for each in used:
        table.then(features.use_with_fight, key, each, enemy, damage)
    table.then(morale.check_owed, enemy)
    if melee and can_strike(table, table[enemy], hero):
        table.then(fates.strike, key, enemy)


def hearten(table: GridTable, order: hero_orders.Hearten) -> None:
    hero, target = spend_deed(table, order.hero), table.find_on_field(order.target)
    table.require(not table.hostile(hero, target), f"{target.name}: not a friend of {hero.name}")
    table.refuse_if(aiming.too_far(hero, box_around(target.at), target.name, VOICE_FEET))
    table.require(
        target.routing or target.morale.rank < Morale.EAGER.rank, f"{target.name}: already {target.morale}"
    )
    table.then(_hearten, hero.id, target.id)


def _hearten(table: GridTable, key: str, friend: str) -> None:
    hero, unit = table.hero(key), table[friend]
    table.lead(Heartened(table.who(hero), table.who(unit)))
    if morale.morale_check(table, friend, why := Reason(Why.ABILITY, f"{hero.name}'s words"), speaker=hero):
        if unit.routing:
            morale.rally(table, friend, why)
        else:
            morale.shift_morale(table, friend, 1, why)


def stunt(table: GridTable, order: hero_orders.Stunt, give: Callable[[GridTable, Order], None]) -> None:
    """Queue a stunt's roll. Its rewards are tried first, so that no die is rolled for a bad one."""
    hero = spend_deed(table, order.hero)
    for number, reward in enumerate(order.reward, 1):
        try:
            give(table.fork(lambda question: tuple(getattr(question, "thrown", ()))), reward)
        except BadInput as error:
            raise BadInput(f"reward #{number}: {error}") from None
    table.then(_try_stunt, hero.id, order, give)


def _try_stunt(
    table: GridTable, key: str, order: hero_orders.Stunt, give: Callable[[GridTable, Order], None]
) -> None:
    hero, needed = table.hero(key), order.dc - order.bonus
    title, detail = f"{order.why or 'A stunt'}: {hero.name}", f"{signed(order.bonus)} against DC {order.dc}"
    faces = table.roll(
        Roll(
            (20,), title, detail, unit=key, needed=needed, band=lambda face: face >= needed, bonus=order.bonus
        )
    )
    throw = Throw((20,), faces, (Modifier("bonus", order.bonus),))
    table.lead(StuntTried(table.who(hero), order.why, throw, order.dc))
    for reward in order.reward if throw.total >= order.dc else ():
        table.then(give, reward)
