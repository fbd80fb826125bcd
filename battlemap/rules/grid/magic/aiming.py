"""Who works a spell or a power, where it falls, and whom it reaches."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.grid.definitions.spell import Shape, Spell, SpellKind
from battlemap.rules.grid.magic.harm import Blow
from battlemap.rules.grid.model.areas import Area, cells_of
from battlemap.rules.grid.model.geometry import (
    HALF,
    SPAN,
    SQUARE_FEET,
    Box,
    Square,
    box_around,
    feet,
    feet_apart,
    spot,
    squares_apart,
)
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.table import GridTable, Piece, box_of
from battlemap.rules.grid.model.unit import Unit


class Casting(NamedTuple):
    """A spell or a power on its way. With no `caster`, it is the GM's."""

    spell: Spell
    caster: str | None = None
    side: str = ""
    slot: int = 0
    dc: int = 0
    area: Area | None = None
    target: str | None = None
    # The unit that it leaves, and so spares.
    spares: str | None = None
    # How many creatures use it at once.
    times: int = 1

    def blow(self, rolled: Sequence[int] | None = None) -> Blow:
        """With no dice rolled, at their average."""
        spell, harm = self.spell, self.spell.harm(self.slot)
        totals = [int(dice.average) for dice, _ in harm] if rolled is None else rolled
        parts = tuple(zip(totals, (kind for _, kind in harm), strict=True))
        return Blow(parts, spell.save, self.dc, spell.save_cancels)


def too_far(user: Unit | Hero, box: Box, name: str, reach: int) -> str | None:
    """Anything that it touches is in reach."""
    apart = feet_apart(box_of(user), box)
    return (
        f"{name}: {feet(apart)} away, and the range is {feet(reach)}"
        if apart > max(reach, SQUARE_FEET)
        else None
    )


def require_seen(table: GridTable, user: Unit | Hero, target: Piece) -> None:
    unit = target if isinstance(target, Unit) else table[target.guard] if target.guard else None
    if unit and table.unseen(unit, table[user.unit] if isinstance(user, Hero) and user.unit else user):
        table.refuse(f"{unit.name}: hidden, and cannot be targeted")


def aim(
    table: GridTable, user: Unit | Hero, spell: Spell, slot: int, at: Sequence[Square], target: str | None
) -> Casting:
    """Refuses what is out of range. An area that is given a target is centred on it."""
    hero, piece = user if isinstance(user, Hero) else None, table.find_target(target) if target else None
    casting = Casting(spell, user.id, user.side, slot, spell.dc or (hero.spell_dc if hero else 13))
    if piece:
        require_seen(table, user, piece)
    if spell.kind.targeted:
        if not piece or at:
            raise BadInput(f"target: {spell.name} falls on one unit, and has no area")
        _require_fit(table, user, spell, piece)
        return casting._replace(target=piece.id)
    area = area_of(table, user, spell, slot, tuple(at) or ((piece.at,) if piece else ()))
    return casting._replace(area=area, spares=(hero.unit if hero else user.id) if area.source else None)


def _require_fit(table: GridTable, user: Unit | Hero, spell: Spell, piece: Piece) -> None:
    if spell.kind.aids and not isinstance(piece, Unit):
        raise Refusal(f"{spell.name} does nothing for {piece.name}", final=True)
    if spell.kind.aids == table.hostile(user, piece):
        table.refuse(f"{piece.name}: {'not a friend' if spell.kind.aids else 'not an enemy'} of {user.name}")
    if reason := too_far(user, box_of(piece), piece.name, spell.range):
        table.refuse(reason)


def area_of(
    table: GridTable, user: Unit | Hero | None, spell: Spell, slot: int, at: tuple[Square, ...]
) -> Area:
    size, walled = spell.size_at(slot), spell.kind is SpellKind.WALL or spell.shape is Shape.WALL
    if user and spell.surrounds_its_user:
        return Area(Shape.SPHERE, size, (), box_of(user))
    most = 2 if walled else spell.centres
    if not 1 <= len(at) <= most:
        raise BadInput(f"at: {spell.name} takes {'one square' if most == 1 else f'1 to {most} squares'}")
    for square in at:
        if not table.battle.field.contains(square):
            raise Refusal(f"{spot(square)} is off the map", final=True)
    if user and not spell.range:
        if at[0] == user.at:
            raise Refusal(f"Aim {spell.name} away from {user.name}", final=True)
        return Area(spell.shape, size, at[:1], box_of(user))
    for square in at if user else ():
        if user and (reason := too_far(user, (*square, *square), spot(square), spell.range)):
            table.refuse(reason)
    if not walled:
        return Area(spell.shape, size, at)
    return _wall(table, user, spell, size or SPAN * SQUARE_FEET, at)


def _wall(
    table: GridTable, user: Unit | Hero | None, spell: Spell, size: int, at: tuple[Square, ...]
) -> Area:
    """Given one square, it lies across the way from its caster."""
    if len(at) == 1:
        (x, y), (from_x, from_y), half = at[0], user.at if user else at[0], (size // SQUARE_FEET - 1) // 2
        down = abs(x - from_x) > abs(y - from_y)
        at = ((x, y - half), (x, y + half)) if down else ((x - half, y), (x + half, y))
    if (length := squares_apart(*at) * SQUARE_FEET) > size:
        table.refuse(f"Those ends are {feet(length)} apart, and {spell.name} is {feet(size)} long")
    return Area(Shape.WALL, size, at)


def is_spared(table: GridTable, casting: Casting, piece: Unit | Hero) -> bool:
    spell, armies = casting.spell, table.battle.armies
    friendly = armies.get(piece.side) == armies.get(casting.side)
    return piece.id == casting.spares or (friendly and (spell.spares_friends or spell.kind is SpellKind.FEAR))


def units_reached(table: GridTable, casting: Casting) -> Iterator[tuple[Unit, int]]:
    """In the order listed, each with the cells that count in it."""
    if not casting.area:
        return
    cells = cells_of(casting.area)
    left, top, right, bottom = cells.box
    reach = max(right - left, bottom - top) // 2 + HALF + 1
    tested = casting.caster if casting.spell.once and casting.spell.kind is SpellKind.FEAR else None
    for unit in table.near(((left + right) // 2, (top + bottom) // 2), reach):
        count = cells.count(box_around(unit.at))
        if count and not is_spared(table, casting, unit) and tested not in unit.awed_by:
            yield unit, count * casting.times


def machines_reached(table: GridTable, area: Area, spares: str | None = None) -> list[Machine]:
    cells, machines = cells_of(area), map(table.machine, table.machines)
    return [m for m in machines if m.on_field and not (spares and m.guard == spares) and cells.count(m.box)]


def heroes_reached(table: GridTable, casting: Casting) -> list[Hero]:
    """One who rides with a unit is on its centre square."""
    cells = cells_of(casting.area) if casting.area else None
    heroes = (hero for hero in map(table.hero, table.heroes) if table.is_present(hero))
    return [h for h in heroes if cells and cells.count((*h.at, *h.at)) and not is_spared(table, casting, h)]
