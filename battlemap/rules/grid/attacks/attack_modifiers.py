"""Gathering the modifiers and dice that bear on an attack on a unit."""

from dataclasses import dataclass

from battlemap.rules.core.dice import parse_dice
from battlemap.rules.core.modifiers import Edge, Modifier, advantage, disadvantage, total
from battlemap.rules.grid.combat.events import Result
from battlemap.rules.grid.combat.targets import clash_of, guard_of, weapon_of
from battlemap.rules.grid.definitions.effect import modifier_of
from battlemap.rules.grid.definitions.vocabulary import Gift, Stat
from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.derived.modifiers import Clash, Manner, modifiers_on
from battlemap.rules.grid.derived.zones import fog_over
from battlemap.rules.grid.model import traits
from battlemap.rules.grid.model.geometry import Arc, ahead_of
from battlemap.rules.grid.model.house_rules import FailedAttack
from battlemap.rules.grid.model.machine import Kind
from battlemap.rules.grid.model.table import GridTable, Piece, box_of
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import UnitType

D4 = (4,)
CRITICAL_CASUALTIES = 5
_HIT = Modifier("hit", dice=D4)
_WARY = disadvantage("cavalry against spears")
# In melee: the attacker's type, the target's (None for any), and what that does to the attack roll.
_BY_TYPES = (
    (UnitType.INFANTRY, UnitType.SPEAR, advantage("infantry against spears")),
    (UnitType.SPEAR, UnitType.CAVALRY, advantage("spears against cavalry")),
    (UnitType.CAVALRY, UnitType.SPEAR, _WARY),
    (UnitType.SKIRMISHER, None, disadvantage("skirmishers in melee")),
)


@dataclass(slots=True)
class Matchup:
    attacker: Unit
    target: Unit
    clash: Clash
    to_hit: list[Modifier]
    defence: list[Modifier]
    # A hit's own casualties, and what it adds to them.
    own: Modifier
    extra: list[Modifier]
    # What the attacker suffers, hit or miss.
    spears: list[Modifier]
    ambush: bool
    contested: bool
    # Whether a natural 1 is worse than a miss.
    fumbles: bool
    bonus: int
    dr: int

    @property
    def melee(self) -> bool:
        return self.clash.manner is Manner.MELEE

    def judge(self, face: int) -> Result:
        if face == 1:
            return Result.FUMBLE if self.fumbles else Result.MISS
        if face == 20:
            return Result.CRITICAL
        margin = face + self.bonus - self.dr
        if margin > 0:
            return Result.HIT
        if margin < 0 and not self.contested:
            return Result.MISS
        if self.attacker.br == self.target.br:
            return Result.EVEN
        if self.attacker.br > self.target.br:
            return Result.HIT
        return Result.REPULSED if self.contested else Result.MISS

    @property
    def needed(self) -> int:
        """The lowest face of the d20 that hits."""
        stronger = self.attacker.br > self.target.br
        if stronger and self.contested:
            return 2
        return max(2, min(20, self.dr - self.bonus + (0 if stronger else 1)))

    def casualties(self, result: Result) -> list[Modifier]:
        if result is Result.CRITICAL:
            most = max(CRITICAL_CASUALTIES, self.own.roll.highest)
            return [Modifier("natural 20", most), *self.extra]
        return [self.own, *self.extra]


def size_up(
    table: GridTable, attacker: Unit, target: Unit, *, firing: bool = False, used: tuple[str, ...] = ()
) -> Matchup:
    """Gather everything that bears on an attack, before any die is rolled."""
    clash = clash_of(table, attacker, target, firing=firing, used=used)
    defence = figures.defence(table, target, attacker, clash)
    to_hit = aim(table, attacker, target, clash) + _from_unit_types(table, attacker, target, clash.manner)
    to_hit += _from_target(table, attacker, target, clash, defence)
    ambush = attacker.hidden or attacker.ambush > 0
    extra = [
        Modifier(why, dice=D4) for why, holds in (("flank", clash.flanking), ("ambush", ambush)) if holds
    ]
    extra += modifiers_on(table, attacker, Stat.CASUALTIES, target, clash)
    own = _HIT
    if firing:
        machine = weapon_of(table, attacker)
        own = modifier_of(machine.name, machine.casualties)
    return Matchup(
        attacker,
        target,
        clash,
        to_hit=to_hit,
        defence=defence,
        own=own,
        extra=extra,
        spears=_spear_retaliation(table, attacker, target, clash),
        ambush=ambush,
        contested=table.battle.house_rules.failed_attack is FailedAttack.CONTEST,
        fumbles=not traits.is_great(attacker.card, table.battle.house_rules),
        bonus=total(to_hit),
        dr=figures.BASE_DR + total(defence),
    )


def aim(table: GridTable, attacker: Unit, target: Piece, clash: Clash) -> list[Modifier]:
    """Return the attacker's own modifiers to an attack roll, at a unit or at a machine."""
    other = target if isinstance(target, Unit) else None
    found = figures.attack_bonus(table, attacker, other, clash)
    found += figures.on_every_roll(table, attacker, other, clash)
    if clash.manner is Manner.FIRING:
        machine = weapon_of(table, attacker)
        found.append(Modifier(machine.name, machine.bonus))
        small = (
            not target.card.large
            if isinstance(target, Unit)
            else target.kind is Kind.MACHINE and not target.large
        )
        if small and machine.kind in (Kind.ENGINE, Kind.WALL):
            found.append(disadvantage("a siege engine against a small target"))
    if (guard := guard_of(table, target)) and guard.cloaked:
        found.append(disadvantage("the target is cloaked"))
    shot = table.conditions and clash.manner is not Manner.MELEE
    if shot and (fog := fog_over(table, box_of(attacker), box_of(target))):
        found.append(disadvantage(fog))
    return found


def _from_target(
    table: GridTable, attacker: Unit, target: Unit, clash: Clash, defence: list[Modifier]
) -> list[Modifier]:
    """Return the modifiers that the target puts on the attack roll."""
    found = modifiers_on(table, target, Stat.ATTACKS_AGAINST, attacker, clash)
    if target.guarding:
        found.append(disadvantage("the target is guarding"))
    if clash.manner is Manner.MELEE and attacker.card.ladders and _on_ladders(table, attacker, target):
        found.append(disadvantage("up ladders"))
    # Advantage on a unit's DR is disadvantage for whoever attacks it.
    return found + [
        disadvantage(each.source) if each.edge is Edge.ADVANTAGE else advantage(each.source)
        for each in defence
        if each.edge is not Edge.NONE
    ]


def _on_ladders(table: GridTable, attacker: Unit, target: Unit) -> bool:
    if attacker.flying or table.has(attacker, Gift.REACHES_WALLS) or table.walls_under(attacker.at):
        return False
    return any(ahead_of(wall.at, wall.facing, attacker.at) > 0 for wall in table.walls_under(target.at))


def _horse_at_spears(attacker: Unit, target: Unit) -> bool:
    return UnitType.CAVALRY in attacker.card.types and UnitType.SPEAR in target.card.types


def _spear_retaliation(table: GridTable, attacker: Unit, target: Unit, clash: Clash) -> list[Modifier]:
    if clash.manner is Manner.MELEE and clash.arc is Arc.FRONT and _horse_at_spears(attacker, target):
        dice = parse_dice(table.battle.house_rules.spear_retaliation)
        return [Modifier.rolling("the spears' front", dice)]
    return []


def _from_unit_types(table: GridTable, attacker: Unit, target: Unit, manner: Manner) -> list[Modifier]:
    ours, theirs = attacker.card.types, (None, *target.card.types)
    if manner is Manner.MELEE:
        return [modifier for own, other, modifier in _BY_TYPES if own in ours and other in theirs]
    if manner is Manner.FIRING:
        return []
    shooting = advantage("skirmishers shooting")
    wary = table.battle.house_rules.types_at_range and _horse_at_spears(attacker, target)
    return [shooting, _WARY] if wary else [shooting]
