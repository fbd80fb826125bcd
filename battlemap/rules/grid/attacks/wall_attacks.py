"""Attacks on machines and walls, and what comes down with them."""

from collections.abc import Sequence
from dataclasses import dataclass

from battlemap.rules.core.events import Throw
from battlemap.rules.core.modifiers import Modifier, net_edge, signed, total
from battlemap.rules.core.questions import Roll
from battlemap.rules.grid.attacks.attack_modifiers import aim
from battlemap.rules.grid.combat.casualties import suffer
from battlemap.rules.grid.combat.morale import check_owed
from battlemap.rules.grid.combat.targets import weapon_of
from battlemap.rules.grid.definitions.ability import modifier_of
from battlemap.rules.grid.definitions.reasons import Occasion
from battlemap.rules.grid.definitions.vocabulary import Stat
from battlemap.rules.grid.derived.modifiers import Clash, Manner, modifiers_on
from battlemap.rules.grid.model.geometry import SPAN, box_around, shared_squares
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.siege.crews import release
from battlemap.rules.grid.siege.events import (
    Damaged,
    FellWithWall,
    MachineAttacked,
    MachineDestroyed,
    Soaked,
    WallFell,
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
    attacker, target = table[clash.attacker], table.machine(clash.target)
    own = modifier_of("siege damage", attacker.card.siege_damage)
    if clash.manner is Manner.FIRING:
        weapon = weapon_of(table, attacker)
        own = modifier_of(weapon.name, weapon.damage)
    extra = modifiers_on(table, attacker, Stat.DAMAGE, None, clash)
    return Battering(aim(table, attacker, target, clash), own, extra, target.ac)


def batter(table: GridTable, clash: Clash, occasion: Occasion) -> None:
    attacker, target, odds = table[clash.attacker], table.machine(clash.target), size_up_machine(table, clash)
    bonus, needed = total(odds.to_hit), odds.needed
    roll = Roll(
        (20,),
        f"{occasion.label}: {attacker.short_name} against {target.name}",
        f"{signed(bonus)} against AC {odds.ac}",
        net_edge(odds.to_hit),
        attacker.id,
        needed=needed,
        band=lambda face: (face >= needed, face == 20),
    )
    faces = table.roll(roll)
    face = roll.total(faces)
    if not table.quiet:
        throw = Throw(roll.dice, faces, tuple(odds.to_hit))
        pieces = table.who(attacker), table.who(target)
        table.lead(MachineAttacked(*pieces, occasion, clash.manner, throw, odds.ac, face >= needed))
    if face >= needed:
        table.mark(("hit", attacker.id, target.id))
        damage(table, target.id, odds.damage(face), attacker.id)


def soak_of(table: GridTable, machine: Machine) -> Modifier | None:
    """What would soak a small hit just now."""
    book = table.battle.book
    givers = book.standing.get(Stat.SOAK, {})
    if machine.soaked_in == table.turn.round:
        return None
    found = [
        modifier_of(book.abilities[held.id].name, part.amount)
        for held in machine.abilities
        if not held.ended and (machine.guard or (machine.wall and book.abilities[held.id].on_unmanned_walls))
        for part in givers.get(held.id, ())
    ]
    return max(found, key=lambda each: each.amount, default=None)


def damage(table: GridTable, key: str, pool: Sequence[Modifier], by: str | None) -> None:
    """Roll the pool and take it off the machine, as part of the last event."""
    machine = table.machine(key)
    soak = soak_of(table, machine)
    rolled = table.roll_pool(
        pool, f"Damage to {machine.name}", by, max(machine.hp, soak.amount + 1 if soak else 0)
    )
    if soak and 0 < rolled.total <= soak.amount:
        table.change_machine(key, soaked_in=table.turn.round)
        table.record(Soaked(table.who(machine), rolled, soak.source))
        return
    lost = min(rolled.total, machine.hp)
    table.record(Damaged(table.who(machine), rolled, machine.hp, lost))
    table.change_machine(key, hp=machine.hp - lost)
    if lost == machine.hp:
        _wreck(table, machine, by)


def _wreck(table: GridTable, machine: Machine, by: str | None) -> None:
    """`machine` is as it stood before the blow."""
    table.lead((WallFell if machine.wall else MachineDestroyed)(table.who(machine)), direct=True)
    if machine.guard:
        release(table, machine.guard)
    for unit in table.near(machine.at, SPAN - 1) if machine.blocks else ():
        if squares := shared_squares(box_around(unit.at), machine.box):
            table.then(_fall, unit.id, squares, by)


def _fall(table: GridTable, key: str, squares: int, by: str | None) -> None:
    unit = table[key]
    share = Modifier(
        f"BR {unit.br} × {squares} squares ÷ {SPAN * SPAN}", max(1, unit.br * squares // SPAN**2)
    )
    table.lead(FellWithWall(table.who(unit)))
    suffer(table, key, [share], None, by=by)
    check_owed(table, key)
