"""Stopping an enemy's spell as it is cast, and ending one that lies on the field."""

from collections.abc import Iterator
from typing import NamedTuple

from battlemap.rules.core.events import Throw
from battlemap.rules.core.modifiers import Modifier, signed
from battlemap.rules.core.questions import CHECK, Choice, Roll
from battlemap.rules.grid.combat import ambush
from battlemap.rules.grid.conditions import clock
from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.derived.zones import area_now, fog_over
from battlemap.rules.grid.effects.delivery import Delivery
from battlemap.rules.grid.magic import powers
from battlemap.rules.grid.magic.aiming import Casting, too_far
from battlemap.rules.grid.magic.events import SpellCountered
from battlemap.rules.grid.magic.wording import ordinal
from battlemap.rules.grid.model.areas import cells_of
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.geometry import HALF, Box, spot
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable, box_of
from battlemap.rules.grid.model.unit import Unit

# The purpose of the question whether to counter a spell. The spell's level follows it.
COUNTERING = "countering"
# A monster's spellcasting modifier, which its stat block's DC does not tell.
_USUAL_MODIFIER = 3


class Reaction(NamedTuple):
    """Somebody who could counter a spell, with what, and the levels of slot that they have for it."""

    who: Unit | Hero
    spell: Spell
    slots: list[int]
    power: powers.Power | None = None


def _sees(table: GridTable, watcher: Unit | Hero, other: Unit | Hero) -> bool:
    unit = table.home_of(other) if isinstance(other, Hero) else other
    eyes = (table.home_of(watcher) if isinstance(watcher, Hero) else None) or watcher
    return not (unit and table.unseen(unit, eyes))


def _those_who_have_one(table: GridTable, caster: Unit | Hero) -> Iterator[Reaction]:
    spells = table.battle.spells
    for hero in table.heroes.values():
        if hero.slots and hero.fighting and table.hostile(hero, caster) and table.is_present(hero):
            for spell in (spells[key] for key in hero.spells if spells[key].reaction):
                slots = [level for level, left in enumerate(hero.slots, 1) if left and level >= spell.level]
                yield Reaction(table.hero(hero.id), spell, slots)
    for unit in table.units() if any(spell.reaction for spell in spells.values()) else ():
        if unit.fighting and table.hostile(unit, caster):
            for power in powers.reactions_of(unit, table.battle):
                levels = [power.spell.level] if power.slots is None else list(power.slots)
                yield Reaction(unit, power.spell, [] if power.waiting else levels, power)


def _reactions(table: GridTable, caster: Unit | Hero) -> Iterator[Reaction]:
    """Yield each enemy who has a counter and a slot, is in range, can act, and sees the caster."""
    for each in _those_who_have_one(table, caster):
        who, box = each.who, box_of(caster)
        able = each.slots and not any(held.rules.no_action for held in table.conditions_on(who))
        near = able and not too_far(who, box, "", each.spell.range)
        if near and _sees(table, who, caster) and not fog_over(table, box, box_of(who)):
            yield each


def is_countered(table: GridTable, casting: Casting) -> bool:
    """Offer each who could the chance to counter the spell, and return whether one of them stopped it."""
    if not casting.spell.level or casting.again or not casting.delivery.user:
        return False
    caster = table.actor(casting.delivery.user)
    for reaction in list(_reactions(table, caster)):
        if slot := _slot_chosen(table, reaction, caster, casting):
            who = reaction.who
            _spend(table, reaction, slot)
            if unit := who.unit if isinstance(who, Hero) else who.id:
                ambush.give_away(table, unit)
            if _overcomes(table, who.id, reaction.spell.name, slot, casting.spell.name, casting.slot, caster):
                return True
    return False


def _spend(table: GridTable, reaction: Reaction, slot: int) -> None:
    if reaction.power:
        return powers.spend(table, reaction.who.id, reaction.power, slot)
    assert isinstance(reaction.who, Hero)
    table.change_hero(reaction.who.id, slots=reaction.who.slots_after(slot))
    return None


def _slot_chosen(table: GridTable, reaction: Reaction, caster: Unit | Hero, casting: Casting) -> int | None:
    """Ask whether to counter: with the lowest slot, or else with the lowest that needs no check."""
    (who, spell, slots, _), level = reaction, casting.slot
    sure = next((each for each in slots if each >= level), None)
    options = {"no": "Let it pass", "yes": f"Counter it, with a slot of {ordinal(slots[0])} level"}
    if sure != slots[0]:
        options["yes"] = f"Try a slot of {ordinal(slots[0])} level, against DC {10 + level}"
        options |= {"higher": f"Make sure, with a slot of {ordinal(sure)} level"} if sure else {}
    title = f"Does {who.name} cast {spell.name}?"
    detail = f"{caster.name} is casting {casting.spell.name}, at {ordinal(level)} level"
    choice = Choice(title, options, detail, who.id, purpose=(COUNTERING, str(level)), otherwise="no")
    return {"yes": slots[0], "higher": sure}.get(table.choose(choice))


def _overcomes(
    table: GridTable,
    key: str,
    counter: str,
    slot: int,
    name: str,
    level: int,
    caster: Unit | Hero | None = None,
) -> bool:
    """Pit a counter against a spell, and tell of it. One of a higher level than the slot takes a check."""
    who, dc, throw = table.actor(key), 10 + level, None
    if level > slot:
        bonus = who.spell_dc - 8 - who.proficiency if isinstance(who, Hero) else _USUAL_MODIFIER
        roll = Roll((20,), f"{counter}: {who.name}", f"{signed(bonus)} against DC {dc}", unit=key)
        roll.needed, roll.bonus, roll.purpose = dc - bonus, bonus, (CHECK, "spellcasting")
        throw = Throw((20,), table.roll(roll), (Modifier("spellcasting modifier", bonus),))
    stopped = not throw or throw.total >= dc
    table.record(
        SpellCountered(
            table.who(who), counter, name, table.who(caster) if caster else None, throw, dc, stopped
        )
    )
    return stopped


def spells_at(table: GridTable, delivery: Delivery) -> list[Condition]:
    """Return one condition of each enemy spell that a dispel is aimed at.

    They are those on its square and on whoever stands there or, if there are none, the areas over that unit.
    """
    assert delivery.area and delivery.user
    user, at = table.actor(delivery.user), delivery.area.centres[0]
    units = [unit for unit in table.near(at, HALF) if not table.unseen(unit, user)]
    there = {*filter(None, [delivery.target]), *(unit.id for unit in units)}
    there |= {
        key for key, hero in table.heroes.items() if hero.unit in there or (hero.on_field and hero.at == at)
    }
    theirs = [each for each in table.conditions if is_an_enemys_spell(table, user, each)]

    def over(box: Box) -> list[Condition]:
        return [each for each in theirs if each.area and cells_of(area_now(table, each)).count(box)]

    found = [*over((*at, *at)), *(each for each in theirs if each.carrier in there)]
    found = found or [each for unit in units for each in over(box_of(unit))]
    return list({(each.source, each.name): each for each in found}.values())


def is_an_enemys_spell(table: GridTable, user: Unit | Hero, condition: Condition) -> bool:
    """Return whether a spell laid it that is no friend's, and that does not go about with a hidden enemy."""
    if not (condition.slot or condition.area):
        return False
    carrier = table.actor(condition.carrier) if condition.carrier in table.battle.everyone else None
    if carrier and not _sees(table, user, carrier):
        return False
    return not condition.source or table.hostile(user, table.actor(condition.source))


def require_a_spell(table: GridTable, effect: Effect, delivery: Delivery) -> None:
    assert delivery.area
    if not spells_at(table, delivery):
        where = table.bearer(delivery.target).name if delivery.target else spot(delivery.area.centres[0])
        table.refuse(f"No enemy's spell lies on {where}")


def dispel(table: GridTable, effect: Effect, delivery: Delivery) -> None:
    """End each of those spells, with all that it left elsewhere."""
    for one in spells_at(table, delivery):
        if _overcomes(table, delivery.user or "", delivery.name, delivery.slot, one.name, one.slot):
            whole = [each for each in table.conditions if (each.source, each.name) == (one.source, one.name)]
            clock.end(
                table, whole if one.concentration else [e for e in whole if e.until == one.until], early=True
            )
