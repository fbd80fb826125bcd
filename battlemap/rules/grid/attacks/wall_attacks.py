"""Attacks on machines and walls."""

from dataclasses import dataclass

from battlemap.rules.core.events import Throw
from battlemap.rules.core.modifiers import Modifier, net_edge, signed, total
from battlemap.rules.core.questions import Roll
from battlemap.rules.grid.attacks.attack_modifiers import aim
from battlemap.rules.grid.combat.machine_damage import damage
from battlemap.rules.grid.combat.targets import weapon_of
from battlemap.rules.grid.definitions.effect import modifier_of
from battlemap.rules.grid.definitions.reasons import Occasion
from battlemap.rules.grid.definitions.vocabulary import Stat
from battlemap.rules.grid.derived.modifiers import Clash, Manner, modifiers_on
from battlemap.rules.grid.model import traits
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.siege.events import (
    MachineAttacked,
)


@dataclass(frozen=True, slots=True)
class Battering:
    """Everything that bears on an attack on a machine or wall."""

    to_hit: list[Modifier]
    own: Modifier
    extra: list[Modifier]
    ac: int

    @property
    def needed(self) -> int:
        return max(2, min(20, self.ac - total(self.to_hit)))

    def damage(self, face: int) -> list[Modifier]:
        again = [self.own._replace(source="natural 20", amount=0)] if face == 20 and self.own.dice else []
        return [self.own, *again, *self.extra]


def size_up_machine(table: GridTable, clash: Clash) -> Battering:
    """Gather everything that bears on an attack on a machine or wall."""
    attacker, target = table[clash.attacker], table.machine(clash.target)
    own = modifier_of("siege damage", traits.siege_damage(attacker.card, table.battle.house_rules))
    if clash.manner is Manner.FIRING:
        weapon = weapon_of(table, attacker)
        own = modifier_of(weapon.name, weapon.damage)
    extra = modifiers_on(table, attacker, Stat.DAMAGE, None, clash)
    return Battering(aim(table, attacker, target, clash), own, extra, target.ac)


def batter(table: GridTable, clash: Clash, occasion: Occasion) -> None:
    """Roll an attack on a machine or wall, and its damage if it hits."""
    attacker, target, odds = table[clash.attacker], table.machine(clash.target), size_up_machine(table, clash)
    bonus, needed = total(odds.to_hit), odds.needed
    roll = Roll(
        (20,),
        f"{occasion.label}: {attacker.short_name} against {target.name}",
        f"{signed(bonus)} against AC {odds.ac}",
        net_edge(odds.to_hit),
        attacker.id,
        needed=needed,
        bonus=bonus,
        band=lambda face: (face >= needed, face == 20),
    )
    faces = table.roll(roll)
    face = roll.total(faces)
    if not table.quiet:
        throw = Throw(roll.dice, faces, tuple(odds.to_hit))
        pieces = table.who(attacker), table.who(target)
        table.lead(MachineAttacked(*pieces, occasion, clash.manner, throw, ac=odds.ac, hit=face >= needed))
    if face >= needed:
        table.mark(("hit", attacker.id, target.id))
        damage(table, target.id, odds.damage(face), attacker.id)
