"""A unit's powers, such as a dragon's breath: what it has, what is spent, and what comes back."""

from typing import NamedTuple

from battlemap.rules.grid.abilities.triggers import roll_recharge
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.uses import recharge_text
from battlemap.rules.grid.effects.harm import ranks_of
from battlemap.rules.grid.model.house_rules import HouseRules
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit


class Power(NamedTuple):
    """A spell that a unit can use as its action."""

    spell: Spell
    # How many of the unit's creatures have it.
    times: int
    # The ids of those that are spent with it, as a dragon's two breaths are.
    sharing: tuple[str, ...]
    # Why it cannot be used now, if it cannot.
    waiting: str | None


def has_powers(unit: Unit) -> bool:
    return bool(unit.card.powers) or any(group.creature.powers for group in unit.card.groups)


def powers_of(unit: Unit, rules: HouseRules) -> tuple[Power, ...]:
    """Return the powers of the unit and of its creatures. Of two with one name, the first counts."""
    if not has_powers(unit):
        return ()
    holders = [((spell,), 1) for spell in unit.card.powers]
    found: dict[str, Power] = {}
    for spells, times in [
        *holders,
        *((each.creature.powers, each.standing) for each in ranks_of(unit, rules)),
    ]:
        for spell in spells:
            sharing = tuple(each.id for each in spells if each.recharge) if spell.recharge else (spell.id,)
            found.setdefault(spell.id, Power(spell, times, sharing, _waiting(unit, spell)))
    return tuple(found.values())


def _waiting(unit: Unit, spell: Spell) -> str | None:
    if spell.id not in unit.spent:
        return None
    return recharge_text(spell.recharge) if spell.recharge else "used up"


def spend(table: GridTable, unit: Unit, power: Power) -> None:
    """Mark the power as used, if it is one that can be used up."""
    if power.spell.recharge or (power.spell.once and not power.spell.tests_each_once):
        table.change(unit.id, spent=tuple(dict.fromkeys(unit.spent + power.sharing)))


def recharge(table: GridTable, key: str) -> None:
    """Roll to recharge the unit's spent powers."""
    spent = [each for each in powers_of(table[key], table.battle.house_rules) if each.waiting]
    for sharing, spell in {each.sharing: each.spell for each in reversed(spent)}.items():
        if spell.recharge and roll_recharge(table, key, spell.name, spell.recharge):
            table.change(key, spent=tuple(each for each in table[key].spent if each not in sharing))
