"""A unit's powers, such as a breath or a mage's spells: what it has, what is spent, and what comes back."""

from collections.abc import Iterator
from typing import NamedTuple

from battlemap.rules.core.names import fold
from battlemap.rules.grid.abilities.triggers import roll_recharge
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.uses import recharge_text
from battlemap.rules.grid.effects.delivery import USUAL_DC
from battlemap.rules.grid.effects.harm import Ranks, ranks_of
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import Creature


class Power(NamedTuple):
    """A spell that a unit can use as its action."""

    spell: Spell
    # How many of the unit's creatures have it.
    times: int
    # The ids of those that are spent with it, as a dragon's two breaths are.
    sharing: tuple[str, ...]
    # Why it cannot be used now, if it cannot.
    waiting: str | None
    # Of a creature's spell: the creature's name, and its DC.
    caster: str = ""
    dc: int = USUAL_DC
    # If it takes a slot, the levels that are left and will do. If it has so many uses a day, those left.
    slots: tuple[int, ...] | None = None
    uses: int | None = None


def has_powers(unit: Unit) -> bool:
    return bool(unit.card.powers) or any(
        each.creature.powers or each.creature.spells or each.creature.innate for each in unit.card.groups
    )


def powers_of(unit: Unit, battle: GridBattle) -> tuple[Power, ...]:
    """Return the powers of the unit and its creatures, and then their spells from the highest level down.

    Of two powers with one name, the first counts. Of two such spells, the first that can be cast does.
    """
    if not has_powers(unit):
        return ()
    ranks, found = ranks_of(unit, battle.house_rules), dict[str, Power]()
    for spells, times in [
        *(((spell,), 1) for spell in unit.card.powers),
        *((each.creature.powers, each.standing) for each in ranks),
    ]:
        for spell in spells:
            sharing = tuple(each.id for each in spells if each.recharge) if spell.recharge else (spell.id,)
            found.setdefault(spell.id, Power(spell, times, sharing, _waiting(unit, spell)))
    cast = (power for each in ranks for power in _spells(unit, each, battle) if not power.spell.reaction)
    for power in sorted(cast, key=lambda each: (-each.spell.level, bool(each.waiting))):
        found.setdefault(power.spell.id, power)
    return tuple(found.values())


def reactions_of(unit: Unit, battle: GridBattle) -> list[Power]:
    """Return the spells that its creatures cast in answer to an enemy's, and never as its action."""
    ranks = ranks_of(unit, battle.house_rules) if has_powers(unit) else ()
    return [power for each in ranks for power in _spells(unit, each, battle) if power.spell.reaction]


def _waiting(unit: Unit, spell: Spell) -> str | None:
    if spell.id not in unit.spent:
        return None
    return recharge_text(spell.recharge) if spell.recharge else "used up"


def _mark(caster: str, what: int | str) -> str:
    """Return what `Unit.cast` holds for one slot of a level, or for one use of a spell."""
    return f"{fold(caster)}: {what}"


def slots_left(unit: Unit, creature: Creature) -> tuple[int, ...]:
    """Return the slots that each of these creatures has left, from the first level up."""
    if not unit.cast:
        return creature.slots
    levels = enumerate(creature.slots, 1)
    return tuple(max(0, most - unit.cast.count(_mark(creature.name, level))) for level, most in levels)


def _spells(unit: Unit, ranks: Ranks, battle: GridBattle) -> Iterator[Power]:
    """Yield those of a group's spells that the battle knows and a unit can use, the innate ones first."""
    creature = ranks.creature
    free = [level for level, left in enumerate(slots_left(unit, creature), 1) if left]
    for name, daily in (*creature.innate, *((name, None) for name in creature.spells)):
        if not (spell := battle.spells.get(fold(name))) or spell.for_heroes:
            continue
        slots = tuple(n for n in free if n >= spell.level) if daily is None and spell.level else None
        uses = max(0, daily - unit.cast.count(_mark(creature.name, spell.id))) if daily else None
        if spell.repeats and (unit.id, spell.name) in {
            (e.on, e.name) for e in battle.conditions if e.kind == "repeat"
        }:
            slots = uses = None
        waiting = "no slot left" if slots == () else "used up" if uses == 0 else _waiting(unit, spell)
        dc = creature.spell_dc or USUAL_DC
        yield Power(spell, ranks.standing, (spell.id,), waiting, creature.name, dc, slots, uses)


def spend(table: GridTable, key: str, power: Power, slot: int) -> None:
    """Mark the power as used, if it is one that can be used up, and cross off the slot or the use."""
    unit = table[key]
    if power.spell.recharge or (power.spell.once and not power.spell.tests_each_once):
        table.change(key, spent=tuple(dict.fromkeys(unit.spent + power.sharing)))
    if power.uses or slot in (power.slots or ()):
        table.change(key, cast=(*unit.cast, _mark(power.caster, power.spell.id if power.uses else slot)))


def recharge(table: GridTable, key: str) -> None:
    """Roll to recharge the unit's spent powers."""
    spent = [each for each in powers_of(table[key], table.battle) if each.spell.id in table[key].spent]
    for sharing, spell in {each.sharing: each.spell for each in reversed(spent)}.items():
        if spell.recharge and roll_recharge(table, key, spell.name, spell.recharge):
            table.change(key, spent=tuple(each for each in table[key].spent if each not in sharing))
