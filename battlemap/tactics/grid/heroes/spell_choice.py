"""Which spell a hero casts, and from where. Only those that promise most are aimed in earnest."""

from collections.abc import Iterator
from itertools import chain

from battlemap.rules.grid.definitions.feature import Timing
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.effects.delivery import WHOLE_UNIT, Delivery
from battlemap.rules.grid.heroes.sally_planner import Errand, Sally, planner_for
from battlemap.rules.grid.magic.preview import outlook_on
from battlemap.rules.grid.magic_orders import Cast
from battlemap.rules.grid.model.areas import Area, cells_of
from battlemap.rules.grid.model.geometry import HALF, SQUARE_FEET, Square, box_around, squares_apart
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.play.deeds import free_slot
from battlemap.rules.grid.play.errands import errand_of
from battlemap.rules.grid.spellcasting import repeats
from battlemap.tactics.grid.heroes.feature_use import ready
from battlemap.tactics.grid.heroes.spell_gains import gain_at_best, is_still_paying
from battlemap.tactics.grid.heroes.spell_worth import best_aim
from battlemap.tactics.grid.heroes.weighing import Option, may_dash, price

# What each level of a slot costs, in casualties.
_A_LEVEL = 0.08
# How many harmful spells are aimed, and at how many enemies a hero thinks of dashing.
_SPELLS, _MARKS = 4, 2
# A spell that does this share of its promise from where the hero stands is not worth a dash.
_NEAR_ENOUGH = 0.8
# How many units one area is hoped to catch, at most.
_MOST_CAUGHT = 1.5
_MOST_KEPT = 20_000
# By the ids of a spell, a card and the house rules, and by slot and DC: those three, and the promise.
_promises: dict[tuple[int, ...], tuple[object, float]] = {}


def _cover(spell: Spell, slot: int) -> tuple[int, float]:
    """Return how many cells of one unit a well-aimed spell covers, and how many units it may so cover."""
    if not spell.size:
        return WHOLE_UNIT, 1
    centre, beside = (20, 20), (20, 20 - HALF - 1) * 2
    centres = () if spell.surrounds_its_user else (centre,)
    area = Area(spell.shape, spell.size_at(slot), centres, None if spell.range else beside)
    cells = cells_of(area)
    within = cells.count(box_around(centre))
    return within, spell.centres * min(_MOST_CAUGHT, cells.count(cells.box) / max(1, within))


def _promise(table: GridTable, hero: Hero, spell: Spell, slot: int, mark: Unit) -> float:
    """Return what the spell would be worth at best, on a fresh unit of the mark's kind."""
    kept = spell, mark.card, table.battle.house_rules
    if not (found := _promises.get(key := (*map(id, kept), slot, hero.spell_dc))):
        fresh, (cells, units) = (
            Unit(mark.id, mark.side, mark.card, mark.at, mark.card.br),
            _cover(spell, slot),
        )
        delivery = Delivery(
            spell.name,
            hero.id,
            dc=hero.spell_dc,
            upcast=spell.upcast(slot),
            magical=True,
            slot=slot if spell.level else 0,
        )
        outlooks = [outlook_on(table, each, delivery, fresh, cells) for each in spell.effects]
        if len(_promises) > _MOST_KEPT:
            _promises.clear()
        found = _promises[key] = kept, gain_at_best(spell, outlooks) * units
    return found[1]


def _slot_price(table: GridTable, hero: Hero, spell: Spell, slot: int) -> float:
    return _A_LEVEL * slot if spell.level and repeats.slot_held(table, hero.id, spell) is None else 0


def _cast(table: GridTable, hero: Hero, spell: Spell, slot: int, sally: Sally | None) -> Option | None:
    """Return the spell as best aimed from the end of the sally or, with none, from where the hero stands."""
    there = sally.stand(table) if sally else table
    if not (aim := best_aim(there, there.hero(hero.id), spell, slot)).worth:
        return None
    if (cost := price(table, hero, Errand(exposes=True), sally)) is None:
        return None
    order = Cast(hero=hero.id, spell=spell.id, at=aim.at, target=aim.target)
    order = order.model_copy(update={"sally": sally.at}) if sally else order
    on = f" on {table.actor(aim.mark).short_name}" if aim.mark else ""
    return Option(aim.worth - cost - _slot_price(table, hero, spell, slot), order, f"cast {spell.name}{on}")


def _square_on(hero: Hero, spell: Spell, mark: Unit) -> Square:
    """Return the square of the mark that is nearest to the hero, of those deep enough to hold the area."""
    spare = max(0, HALF - (spell.size or 0) // SQUARE_FEET) if spell.range else 0
    (x, y), (from_x, from_y) = mark.at, hero.at
    return min(max(from_x, x - spare), x + spare), min(max(from_y, y - spare), y + spare)


def _dashes(table: GridTable, hero: Hero, spell: Spell, marks: list[Unit]) -> Iterator[Sally]:
    for mark in marks if may_dash(table, hero) else ():
        at, target = ((), mark.id) if spell.targeted else ((_square_on(hero, spell, mark),), None)
        errand = errand_of(Cast(hero=hero.id, spell=spell.id, at=at, target=target), table, hero)
        if errand.boxes and (sally := planner_for(table, hero).best(errand)) and sally.cost:
            yield sally


def spells(table: GridTable, hero: Hero, enemies: list[Unit], steps: int, bar: float) -> Iterator[Option]:
    """Yield spells that may be worth more than `bar`. `enemies` are nearest first; `steps` is the move."""
    marks, harmful = [each for each in enemies if each.fighting][:_MARKS], []
    busy = bool(table.conditions) and is_still_paying(table, hero)
    for spell in (*map(table.battle.spells.__getitem__, hero.spells), *ready(table, hero, Timing.DEED)):
        again = repeats.slot_held(table, hero.id, spell)
        slot = free_slot(hero, spell) if again is None else again
        if slot is None or (busy and spell.concentration and again is None):
            continue
        if spell.aids or not any(each.hurts or each.hinders for each in spell.effects):
            yield from filter(None, [_cast(table, hero, spell, slot, None)])
            continue
        reach = steps + 2 * HALF + 1 + (spell.range + (spell.size or 0)) // SQUARE_FEET
        if near := [each for each in marks if squares_apart(each.at, hero.at) <= reach]:
            promise = max(_promise(table, hero, spell, slot, each) for each in near)
            harmful.append((promise - _slot_price(table, hero, spell, slot), spell, slot, near))
    for promise, spell, slot, near in sorted(harmful, key=lambda each: -each[0])[:_SPELLS]:
        if promise <= bar:
            return
        tries = (
            _cast(table, hero, spell, slot, sally)
            for sally in chain([None], _dashes(table, hero, spell, near))
        )
        for option in filter(None, tries):
            yield option
            bar = max(bar, option.worth)
            if option.worth >= _NEAR_ENOUGH * promise:
                break
