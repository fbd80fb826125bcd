"""What happens in a round of a duel: damage to the foe, its attacks, slots, healing and breaking off."""

from dataclasses import replace

from battlemap.rules.core.characters.stat_block import CreatureAttack
from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.events import Throw
from battlemap.rules.core.modifiers import Edge, Modifier, signed
from battlemap.rules.core.names import mid_sentence
from battlemap.rules.core.questions import Roll
from battlemap.rules.grid.combat import casualties
from battlemap.rules.grid.duel import breath, orders
from battlemap.rules.grid.duel import events as e
from battlemap.rules.grid.duel.under_way import (
    change_duel,
    duellist,
    ending_of,
    quarry,
    standing,
    the_duel,
    the_interlude,
    undecided,
    yet_to_strike,
)
from battlemap.rules.grid.effects import hero_harm
from battlemap.rules.grid.effects.events import FoeLeftWith
from battlemap.rules.grid.effects.foe import Foe, wound_person
from battlemap.rules.grid.effects.harm import Blow
from battlemap.rules.grid.gm.rulings import pool_of
from battlemap.rules.grid.magic.wording import ordinal
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.interlude import INTERLUDE_ROUNDS, Ending, Exchange
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.play.hero_turns import able
from battlemap.rules.grid.spellcasting.healing import may_be_hurt

MOST_DAMAGE = 10_000
THE_DUEL = "the duel"


def _note(
    table: GridTable,
    hero: Hero,
    damage: int,
    *,
    by_foe: bool = False,
    critical: bool = False,
    power: str = "",
) -> None:
    exchange = Exchange(the_interlude(table).round, hero.id, damage, by_foe, critical, power)
    change_duel(table, exchanges=(*the_duel(table)[0].exchanges, exchange))


def wound_foe(table: GridTable, order: orders.WoundFoe) -> None:
    duel, foe = undecided(table)
    next_up = yet_to_strike(table, duel, the_interlude(table).round) or standing(table, duel)
    hero = able(table, duellist(table, duel, order.hero).id) if order.hero else next_up[0]
    table.lead(e.FoeWounded(table.who(hero), foe.who(table), order.damage))
    _note(table, hero, order.damage)
    _take_off(table, foe, order.damage)


def _take_off(table: GridTable, foe: Foe, damage: int) -> None:
    """Take hit points off the foe, or give some back. Its fall has its effects when the duel is ended."""
    if damage >= foe.hp:
        change_duel(table, stopped=Ending.FOE_FELL)
    elif foe.person:
        wound_person(table, foe, damage)
    else:
        _off_its_rating(table, foe, damage)
    table.record(FoeLeftWith(the_duel(table)[1].hp, foe.full_hp))


def _off_its_rating(table: GridTable, foe: Foe, damage: int) -> None:
    """Count a great monster's wound as any other, but leave it 1 BR while it has a hit point."""
    unit, after = foe.unit, foe.unit.with_hp(foe.hp - damage)
    if damage > 0:
        casualties.suffer(
            table, unit.id, [Modifier(THE_DUEL, unit.br - after.br)], None, carried=after.carried
        )
        # It makes one check, as the duel ends.
        table.owed = tuple(debt for debt in table.owed if debt[0] != unit.id)
    else:
        table.change(unit.id, br=after.br, carried=after.carried, fatal=after.fatal)


def attack(table: GridTable, order: orders.FoeAttack, *, by_averages: bool = False) -> None:
    """Make the foe's attacks. Damage that the GM types is a breath or a spell, which no rage softens."""
    duel, foe = undecided(table)
    hero = able(table, duellist(table, duel, order.hero).id) if order.hero else quarry(table, duel)
    assert hero
    if order.power:
        if order.damage is not None:
            raise BadInput('give "power" or "damage", and not both')
        power = breath.spend(table, order.power)
        caught = standing(table, duel) if power.spell.size and not order.hero else [hero]
        blow = breath.roll(table, foe, power)
        for one in caught:
            table.then(_catch, one, power.spell.name, blow)
        table.then(_after_attack, order.ends_round)
        return
    ac, swings = hero.ac if order.ac is None else order.ac, list[e.FoeSwung]()
    for each in foe.attacks if order.damage is None else ():
        for _ in range(each.number):
            # It does not go on hacking at somebody who is down.
            if not _fells(table, hero, _damage(swings)):
                swings.append(_swing(table, foe, each, hero, ac, order.edge))
    damage, critical = order.damage or _damage(swings), any(each.roll.natural == 20 for each in swings)
    table.lead(e.FoeAttacked(foe.who(table), table.who(hero), damage > 0, critical))
    for swing in swings:
        table.record(swing)
    table.then(_land, foe, hero, damage, bool(swings) or by_averages, critical, order.ends_round)


def _land(
    table: GridTable, foe: Foe, hero: Hero, damage: int, blow: bool, critical: bool, ends_round: bool
) -> None:
    if damage:
        pool = [Modifier(THE_DUEL, damage)]
        damage = hero_harm.hurt(table, hero.id, pool, foe.unit.id, foe.who(table), blow=blow)
    _note(table, hero, damage, by_foe=True, critical=critical)
    _after_attack(table, ends_round)


def _catch(table: GridTable, hero: Hero, name: str, blow: Blow) -> None:
    if (damage := hero_harm.catch(table, hero.id, name, blow)) is not None:
        _note(table, hero, damage, by_foe=True, power=name)


def _after_attack(table: GridTable, ends_round: bool) -> None:
    if ends_round and not ending_of(table, *the_duel(table)):
        end_round(table)


def _fells(table: GridTable, hero: Hero, damage: int) -> bool:
    halved = hero_harm.halving_blows(table, hero, in_a_duel=True)
    return hero.hp is not None and (damage // 2 if halved else damage) >= hero.hp + hero.temp_hp


def _damage(swings: list[e.FoeSwung]) -> int:
    return sum(each.pool.total for each in swings if each.pool)


def _swing(
    table: GridTable, foe: Foe, made: CreatureAttack, hero: Hero, ac: int | None, edge: Edge
) -> e.FoeSwung:
    """Roll one attack. The rolls are its side's and no unit's, so the players' screen never asks for them."""
    side, bonus = foe.unit.side, made.bonus
    needed = None if ac is None else max(2, min(20, ac - bonus))
    against = f"{signed(bonus)} against {hero.name}" + ("" if ac is None else f"'s AC {ac}")
    roll = Roll((20,), f"{foe.name}: {made.name}", against, edge, side=side, needed=needed, bonus=bonus)
    modifiers = (Modifier(made.name, bonus), *([Modifier("the GM", edge=edge)] * (edge is not Edge.NONE)))
    throw = Throw(roll.dice, table.roll(roll), modifiers)
    if throw.natural in (1, 20) or needed:
        hit = throw.natural >= (needed or 20)
    else:
        hit = table.agree(f"Does {throw.total} hit {hero.name}?", "With their AC, the app would not ask")
    if not hit:
        return e.FoeSwung(made.name, throw, ac, None)
    dice = parse_dice(made.dice)
    pool = [Modifier.rolling(made.name, dice)]
    if throw.natural == 20 and dice.sides:
        pool.append(Modifier.rolling("critical hit", replace(dice, bonus=0)))
    title = f"{made.name}: damage to {hero.name}"
    return e.FoeSwung(made.name, throw, ac, table.roll_pool(pool, title, None, MOST_DAMAGE, side))


def end_round(table: GridTable) -> None:
    """Begin the duel's next round or, after the tenth, stop it."""
    interlude = the_interlude(table)
    if interlude.round >= INTERLUDE_ROUNDS:
        change_duel(table, stopped=Ending.OUT_OF_TIME)
    else:
        table.amend(interlude=replace(interlude, round=interlude.round + 1))
        table.record(e.InterludeCounted(interlude.round + 1, INTERLUDE_ROUNDS, duel=True))
        breath.recharge(table)


def spend_slot(table: GridTable, order: orders.SpendSlot) -> None:
    hero = able(table, duellist(table, the_duel(table)[0], order.hero).id)
    if order.slot > len(hero.slots) or not hero.slots[order.slot - 1]:
        raise Refusal(f"{hero.name} has no slot of {ordinal(order.slot)} level left", final=True)
    slots = hero.slots_after(order.slot)
    table.record(e.SlotSpent(table.who(table.change_hero(hero.id, slots=slots)), order.slot, order.why))


def heal(table: GridTable, order: orders.HealInDuel) -> None:
    (duel, foe), pool = the_duel(table), pool_of(order.amount, THE_DUEL)
    if order.hero:
        if (hero := duellist(table, duel, order.hero)).lost:
            raise Refusal(f"{hero.name}: {hero.status}", final=True)
        table.require(may_be_hurt(hero), f"{hero.name} is unhurt")
        hero_harm.heal(table, hero.id, pool, hero.id)
        return
    undecided(table)
    if foe.hp == foe.full_hp:
        raise Refusal(f"{foe.name} is unhurt", final=True)
    rolled = table.roll_pool(pool, f"Healing for {mid_sentence(foe.name)}", None, MOST_DAMAGE, foe.unit.side)
    table.lead(e.FoeHealed(foe.who(table), rolled))
    _take_off(table, foe, -min(rolled.total, foe.full_hp - foe.hp))


def break_off(table: GridTable, _: orders.BreakOff) -> None:
    table.record(e.FoeBrokeOff(undecided(table)[1].who(table)))
    change_duel(table, stopped=Ending.BROKE_OFF)
