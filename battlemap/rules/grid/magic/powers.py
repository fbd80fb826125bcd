"""A unit's powers, such as a dragon's breath: what it has, what is spent, and what comes back."""

from typing import NamedTuple

from battlemap.rules.core.questions import Roll
from battlemap.rules.grid.abilities.events import RechargeRolled
from battlemap.rules.grid.definitions.spell import Spell, SpellKind
from battlemap.rules.grid.magic.harm import ranks_of
from battlemap.rules.grid.model.house_rules import HouseRules
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit


class Power(NamedTuple):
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
    """Of two with one name, the first counts."""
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
    return f"recharges on {spell.recharge}{'–6' * (spell.recharge < 6)}" if spell.recharge else "used up"


def spend(table: GridTable, unit: Unit, power: Power) -> None:
    if power.spell.recharge or (power.spell.once and power.spell.kind is not SpellKind.FEAR):
        table.change(unit.id, spent=tuple(dict.fromkeys(unit.spent + power.sharing)))


def recharge(table: GridTable, key: str) -> None:
    """As its turn starts."""
    spent = [each for each in powers_of(table[key], table.battle.house_rules) if each.waiting]
    for sharing, spell in {each.sharing: each.spell for each in reversed(spent)}.items():
        if mark := spell.recharge:
            (face,) = table.roll(
                Roll((6,), f"Recharge: {spell.name}", table[key].name, unit=key, needed=mark)
            )
            if face >= mark:
                table.change(key, spent=tuple(each for each in table[key].spent if each not in sharing))
            table.record(RechargeRolled(table.who(table[key]), spell.name, face, mark))
