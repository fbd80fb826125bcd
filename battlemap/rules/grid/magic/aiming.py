"""Aiming a spell or a power: its range, its target and its area."""

from collections.abc import Sequence
from typing import NamedTuple

from battlemap.rules.core.characters import Fate
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.names import find
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.vocabulary import Shape
from battlemap.rules.grid.effects.delivery import USUAL_DC, Delivery
from battlemap.rules.grid.magic.powers import Power
from battlemap.rules.grid.model.areas import Area
from battlemap.rules.grid.model.geometry import (
    SPAN,
    SQUARE_FEET,
    Box,
    Square,
    feet,
    feet_apart,
    spot,
    squares_apart,
)
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable, Piece, box_of
from battlemap.rules.grid.model.unit import Unit

# A round is a minute. It holds this many uses of a power that recharges, or strikes of a spell that repeats.
BREATHS_A_ROUND, STRIKES_A_ROUND = 3, 5


class Casting(NamedTuple):
    """A spell or a power that has been aimed."""

    spell: Spell
    slot: int
    delivery: Delivery
    # It is a later strike of a spell that repeats.
    again: bool = False
    # It is a creature's spell that takes no slot.
    innate: bool = False


def too_far(user: Unit | Hero, box: Box, name: str, reach: int) -> str | None:
    """Return why the squares are out of reach, if they are. Anything that the user touches is in reach."""
    apart = feet_apart(box_of(user), box)
    if apart > max(reach, SQUARE_FEET):
        return f"{name}: {feet(apart)} away, and the range is {feet(reach)}"
    return None


def require_seen(table: GridTable, user: Unit | Hero, target: Piece | Hero) -> None:
    """Refuse a target that is hidden from the user."""
    key = target.id if isinstance(target, Unit) else target.unit if isinstance(target, Hero) else target.guard
    unit = table[key] if key else None
    if unit and table.unseen(unit, (isinstance(user, Hero) and table.home_of(user)) or user):
        table.refuse(f"{unit.name}: hidden, and cannot be targeted")


def aim(
    table: GridTable,
    user: Unit | Hero,
    spell: Spell,
    slot: int,
    at: Sequence[Square],
    target: str | None,
    power: Power | None = None,
) -> Casting:
    """Aim a spell at a target or at some squares, and refuse what is out of range.

    An area that is given a target is centred on it. A unit's `power` says how many use it, and at what DC.
    """
    hero, piece = user if isinstance(user, Hero) else None, find_target(table, user, spell, target)
    if piece:
        require_seen(table, user, piece)
    area = None
    if spell.reaction:
        raise Refusal(
            f"{spell.name} is a reaction, which is offered when an enemy casts in range", final=True
        )
    if spell.for_heroes and spell.on_a_square and not hero:
        raise Refusal(f"{spell.name} moves a hero, and {user.name} is a unit", final=True)
    if spell.on_a_square:
        area = _one_square(
            table, user, spell, tuple(at) or ((_nearest_square(user, piece),) if piece else ())
        )
    elif not spell.targeted:
        area = area_of(table, user, spell, slot, tuple(at) or ((piece.at,) if piece else ()))
    elif piece and not at:
        _require_fit(table, user, spell, piece)
    else:
        raise BadInput(f"target: {spell.name} falls on one unit, and has no area")
    delivery = Delivery(
        spell.name,
        user.id,
        target=piece.id if piece and (spell.on_a_square or not area) else None,
        area=area,
        dc=hero.spell_dc if hero else power.dc if power else USUAL_DC,
        upcast=spell.upcast(slot),
        concentration=spell.concentration,
        spared_unit=(hero.unit if hero else user.id) if area and area.source else None,
        spared_side=user.side if area and spares_friends(table, user, spell) else "",
        times=(power.times if power else 1) * _uses_a_round(spell),
        casters=power.times if power and power.caster else 0,
        magical=bool(hero or spell.level or (power and power.caster)) and not spell.feature,
        slot=slot if spell.level else 0,
        tests_each_once=spell.tests_each_once,
    )
    return Casting(spell, slot, delivery)


def _uses_a_round(spell: Spell) -> int:
    return BREATHS_A_ROUND if spell.recharge else STRIKES_A_ROUND if spell.repeats and spell.size else 1


def spares_friends(table: GridTable, user: Unit | Hero, spell: Spell) -> bool:
    """Return whether the spell's area passes over its user's army, by its nature or by their care."""
    careful = (each.rules.spares_friends for each in table.conditions if each.on == user.id)
    return spell.spares_friends or (not spell.aids and any(careful))


def find_target(table: GridTable, user: Unit | Hero, spell: Spell, name: str | None) -> Piece | Hero | None:
    if not name:
        return user if spell.on_its_user else None
    key = (
        find(name, [*table.machines, *table.battle.everyone], "target")
        if name not in table.battle.units and table.heroes
        else name
    )
    return table.hero(key) if key in table.heroes else table.find_target(key)


def _unfit(table: GridTable, user: Unit | Hero, spell: Spell, piece: Piece | Hero) -> str | None:
    """Return why not even the GM's word could make the spell fall on this target, if that is so."""
    if spell.on_its_user:
        return None if piece.id == user.id else f"{spell.name} falls only on its user"
    if spell.revives:
        dead = isinstance(piece, Hero) and piece.fate in (Fate.DEAD, Fate.LEFT_FOR_DEAD)
        return None if dead else f"{spell.name} is for a hero who is dead"
    if not isinstance(piece, Hero):
        if spell.on_a_hero:
            return f"{spell.name} falls on a hero, and {piece.name} is not one"
        return (
            f"{spell.name} does nothing for {piece.name}"
            if spell.aids and not isinstance(piece, Unit)
            else None
        )
    if not table.is_present(piece):
        return f"{piece.name}: {'not on the field' if piece.fighting else piece.status}"
    return None if spell.takes_a_hero else f"{spell.name} falls on a unit, and {piece.name} is a hero"


def _require_fit(table: GridTable, user: Unit | Hero, spell: Spell, piece: Piece | Hero) -> None:
    if reason := _unfit(table, user, spell, piece):
        raise Refusal(reason, final=True)
    if isinstance(piece, Hero) and isinstance(user, Unit) and not spell.aids:
        table.refuse(f"{piece.name}: a hero, whom no unit can target")
    if spell.aids == table.hostile(user, piece):
        table.refuse(f"{piece.name}: {'not a friend' if spell.aids else 'not an enemy'} of {user.name}")
    table.refuse_if(too_far(user, box_of(piece), piece.name, spell.range))


def _nearest_square(user: Unit | Hero, piece: Piece | Hero) -> Square:
    left, top, right, bottom = box_of(piece)
    return min(max(user.at[0], left), right), min(max(user.at[1], top), bottom)


def _one_square(table: GridTable, user: Unit | Hero, spell: Spell, at: tuple[Square, ...]) -> Area:
    if len(at) != 1:
        raise BadInput(f"at: {spell.name} takes one square")
    if not table.battle.field.contains(at[0]):
        raise Refusal(f"{spot(at[0])} is off the map", final=True)
    table.refuse_if(too_far(user, (*at[0], *at[0]), spot(at[0]), spell.range))
    return Area(Shape.CUBE, SQUARE_FEET, at)


def area_of(
    table: GridTable, user: Unit | Hero | None, spell: Spell, slot: int, at: tuple[Square, ...]
) -> Area:
    """Return the area of a spell that is aimed at these squares."""
    size, walled = spell.size_at(slot), spell.raises_a_wall or spell.shape is Shape.WALL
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
    for square in at:
        if user:
            table.refuse_if(too_far(user, (*square, *square), spot(square), spell.range))
    if not walled:
        return Area(spell.shape, size, at)
    size = size or SPAN * SQUARE_FEET
    if len(at) == 1:
        # A wall that is given one square lies there across the way from its caster.
        (x, y), (from_x, from_y), half = at[0], user.at if user else at[0], (size // SQUARE_FEET - 1) // 2
        down = abs(x - from_x) > abs(y - from_y)
        at = ((x, y - half), (x, y + half)) if down else ((x - half, y), (x + half, y))
    if (length := squares_apart(*at) * SQUARE_FEET) > size:
        table.refuse(f"Those ends are {feet(length)} apart, and {spell.name} is {feet(size)} long")
    return Area(Shape.WALL, size, at, depth=spell.depth)
