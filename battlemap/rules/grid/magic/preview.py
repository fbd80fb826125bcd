"""What a spell would do, at the average of its dice. It rolls nothing, and changes nothing."""

from fractions import Fraction
from typing import NamedTuple

from battlemap.rules.core.modifiers import total
from battlemap.rules.grid.definitions.spell import SpellKind
from battlemap.rules.grid.magic import aiming, harm
from battlemap.rules.grid.magic.aiming import Casting
from battlemap.rules.grid.magic.casting import healing_dice, mended
from battlemap.rules.grid.magic.harm import Toll
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit


class Outlook(NamedTuple):
    """For one piece. `loss` is BR, or a machine's hit points, and is negative for healing."""

    piece: str
    loss: int = 0
    exact: float = 0
    heads: int = 0
    # Of a hindrance or a fear: the share that would fail.
    held: Fraction | None = None


def outlook_of(unit: Unit, toll: Toll, most: int | None = None) -> Outlook:
    most = min(unit.br, most or unit.br)
    fallen = toll.fallen * most / toll.exact if toll.exact > most else toll.fallen
    return Outlook(unit.id, min(toll.rounded(unit)[0], most), min(float(toll.exact), most), round(fallen))


def outlooks(table: GridTable, casting: Casting) -> list[Outlook]:
    kind, rules, blow = casting.spell.kind, table.battle.house_rules, casting.blow()
    if casting.target:
        target = table.piece(casting.target)
        if not isinstance(target, Unit):
            return [Outlook(target.id, min(target.hp, blow.on_machine(target)))]
        if kind is SpellKind.WOUND:
            wound = harm.expected_wound(blow, harm.ranks_of(target, rules)[0].creature)
            return [outlook_of(target, harm.wound_toll(target, rules, wound))]
        if kind is SpellKind.HEAL:
            pool = healing_dice(table, casting)
            healed = int(pool[0].roll.average + total(pool[1:])) * casting.spell.creatures
            return [Outlook(target.id, -(gained := mended(table, target, max(0, healed))[0]), -gained)]
        return [Outlook(target.id)]
    if not casting.area or not (casting.spell.damage or casting.spell.save) or kind is SpellKind.WALL:
        return []
    machines = aiming.machines_reached(table, casting.area, casting.spares)
    if kind is SpellKind.QUAKE:
        return [Outlook(each.id, min(each.hp, blow.parts[0][0])) for each in machines if each.wall]
    units = aiming.units_reached(table, casting)
    if kind in (SpellKind.HINDER, SpellKind.FEAR):
        return [Outlook(unit.id, held=harm.hindered_share(unit, rules, cells, blow)) for unit, cells in units]
    found = [outlook_of(unit, harm.blast_toll(unit, rules, cells, blow)) for unit, cells in units]
    return found + [Outlook(m.id, min(m.hp, damage)) for m in machines if (damage := blow.on_machine(m))]
