"""What a unit may attack or fire at from where it stands."""

from battlemap.rules.core.errors import Refusal
from battlemap.rules.grid.definitions.vocabulary import Gift
from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.derived.modifiers import Clash, Manner, granted
from battlemap.rules.grid.model import traits
from battlemap.rules.grid.model.geometry import SQUARE_FEET, Arc, Square, arc_of, box_around, feet, feet_apart
from battlemap.rules.grid.model.house_rules import FlankFrom
from battlemap.rules.grid.model.machine import Kind, Machine
from battlemap.rules.grid.model.table import GridTable, Piece, box_of
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import UnitType


def distance(one: Piece, other: Piece) -> int:
    """Return the feet between two pieces."""
    return feet_apart(box_of(one), box_of(other))


def in_contact(table: GridTable, unit: Unit, target: Piece, at: Square | None = None) -> bool:
    """Return whether the unit, where it is or would be, is in melee range of a unit or a machine."""
    if isinstance(target, Unit):
        return table.in_melee(unit, target, at)
    return feet_apart(box_around(at or unit.at), target.box) <= SQUARE_FEET


def clash_of(
    table: GridTable, attacker: Unit, target: Piece, *, firing: bool = False, used: tuple[str, ...] = ()
) -> Clash:
    """Describe an attack: its manner, the arc that it comes from, and whether it flanks.

    Only a skirmisher shoots. When the GM lets any other unit strike from afar, it is still melee.
    """
    shooting = UnitType.SKIRMISHER in attacker.card.types and not in_contact(table, attacker, target)
    manner = Manner.FIRING if firing else Manner.SHOT if shooting else Manner.MELEE
    arc = arc_of(attacker.at, target.at, target.facing)
    if arc is not Arc.FRONT and isinstance(target, Unit) and not has_flanks(table, target):
        arc = Arc.FRONT
    flanking = manner is Manner.MELEE and arc is not Arc.FRONT and not circled(table, attacker, target)
    return Clash(attacker.id, target.id, manner, arc, flanking and isinstance(target, Unit), used)


def has_flanks(table: GridTable, unit: Unit) -> bool:
    return not traits.is_great(unit.card, table.battle.house_rules)


def circled(table: GridTable, attacker: Unit, target: Piece) -> bool:
    """Return whether a house rule denies the attacker a flank, as it began its turn before the target."""
    if table.battle.house_rules.flank_from is FlankFrom.CONTACT:
        return False
    began = table.turn_of(attacker.id).began_at or attacker.at
    return arc_of(began, target.at, target.facing) is Arc.FRONT


def struck(table: GridTable, attacker: Unit, target: Piece) -> Piece:
    """Return the piece that an attack really hits: a manned machine's crew, but for flaming missiles."""
    if isinstance(target, Unit) or target.wall or not target.guard:
        return target
    shot = clash_of(table, attacker, target).manner is Manner.SHOT
    burns = shot and _burns(table, attacker, target, Gift.SHOOTS_AT_FLAMMABLE)
    return target if burns else table[target.guard]


def _burns(table: GridTable, attacker: Unit, target: Machine, gift: Gift) -> bool:
    return target.flammable and bool(granted(table, attacker, gift))


def height_of(table: GridTable, piece: Piece) -> int:
    field = table.battle.field
    walls = table.walls_under(piece.at) if isinstance(piece, Unit) else []
    return max([field[wall.at].height + wall.height for wall in walls], default=field[piece.at].height)


def range_against(table: GridTable, shooter: Unit, target: Piece) -> int:
    """Return the shooter's range, which grows by 20 ft for each full 20 ft that it is above the target."""
    above = max(0, height_of(table, shooter) - height_of(table, target))
    return figures.shooting_range(table, shooter) + above // SQUARE_FEET * SQUARE_FEET


def guard_of(table: GridTable, target: Piece) -> Unit | None:
    """Return the unit itself, or the crew of a machine that is not a wall, whose hiding covers it."""
    if isinstance(target, Unit):
        return target
    return table[target.guard] if target.guard and not target.wall else None


def out_of_sight(table: GridTable, unit: Unit, target: Piece) -> str | None:
    """Say why the unit cannot see the target, or return None if it can."""
    guard = guard_of(table, target)
    if guard and not guard.on_field:
        return f"{target.name}: not on the field ({guard.status})"
    if guard and table.unseen(guard, unit):
        return f"{target.name}: {'hidden' if guard.hidden else 'cloaked'}, and cannot be targeted"
    return None


def out_of_reach(table: GridTable, attacker: Unit, target: Piece, *, firing: bool = False) -> str | None:
    """Say why the attacker cannot strike, shoot or fire at the target from here, or return None."""
    reach = _cannot_fire if firing else _cannot_strike
    if reason := out_of_sight(table, attacker, target) or reach(table, attacker, target):
        return reason
    if isinstance(target, Unit) and Gift.CANNOT_BE_ATTACKED in table.battle.book.standing:
        clash = clash_of(table, attacker, target, firing=firing)
        if shield := granted(table, target, Gift.CANNOT_BE_ATTACKED, attacker, clash):
            return f"{target.name}: out of reach from here ({shield})"
    return None


def _cannot_strike(table: GridTable, attacker: Unit, target: Piece) -> str | None:
    if in_contact(table, attacker, target):
        return None
    apart = distance(attacker, target)
    if UnitType.SKIRMISHER not in attacker.card.types:
        if apart <= SQUARE_FEET:
            return f"{target.name}: out of melee range across the wall, without ladders or a siege tower"
        return f"{target.name}: {feet(apart)} away, and melee range is {feet(SQUARE_FEET)}"
    if table.opponents(attacker):
        return f"{attacker.name} cannot shoot while in combat"
    if isinstance(target, Machine) and not _burns(table, attacker, target, Gift.SHOOTS_AT_FLAMMABLE):
        return f"{target.name}: only flaming missiles can harm it from afar, and only if it is flammable"
    return _out_of_range(target, apart, range_against(table, attacker, target))


def _cannot_fire(table: GridTable, attacker: Unit, target: Piece) -> str | None:
    machine = weapon_of(table, attacker)
    apart = distance(machine, target)
    if isinstance(target, Machine):
        if not machine.damage:
            return f"{machine.name} does no damage to machines or walls"
        light = machine.kind is Kind.MACHINE and target.kind is not Kind.MACHINE
        if light and not _burns(table, attacker, target, Gift.FIRES_AT_FLAMMABLE):
            return f"{machine.name} is too light to fire at {'a wall' if target.wall else 'a siege engine'}"
    if apart > SQUARE_FEET and table.opponents(attacker):
        return f"In combat, {machine.name} can fire only at what touches it"
    return _out_of_range(target, apart, machine.range or 0)


def _out_of_range(target: Piece, apart: int, reach: int) -> str | None:
    return f"{target.name}: {feet(apart)} away, and the range is {feet(reach)}" if apart > reach else None


def can_fire(table: GridTable, unit: Unit) -> bool:
    return unit.machine is not None and table.machines[unit.machine].range is not None


def weapon_of(table: GridTable, unit: Unit) -> Machine:
    if not unit.machine:
        raise Refusal(f"{unit.name} mans no machine", final=True)
    if not can_fire(table, unit):
        raise Refusal(f"{table.machines[unit.machine].name} cannot attack", final=True)
    return table.machine(unit.machine)


def require_enemy(table: GridTable, attacker: Unit, target: Piece) -> None:
    if target.id in (attacker.id, attacker.machine):
        raise Refusal("A unit cannot attack itself", final=True)
    if (guard := guard_of(table, target)) and not guard.on_field:
        raise Refusal(f"{target.name}: not on the field ({guard.status})", final=True)
    # A unit may wreck what it touches and nobody mans, be it its own side's.
    wrecking = isinstance(target, Machine) and not target.guard and distance(attacker, target) <= SQUARE_FEET
    table.require(
        wrecking or table.hostile(attacker, target), f"{target.name}: not an enemy of {attacker.name}"
    )


def require_target(table: GridTable, attacker: Unit, target: Piece, *, firing: bool = False) -> None:
    require_enemy(table, attacker, target)
    if firing:
        weapon_of(table, attacker)
    table.refuse_if(out_of_reach(table, attacker, target, firing=firing))
