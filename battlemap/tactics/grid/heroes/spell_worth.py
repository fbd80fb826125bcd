"""Where a spell or a power does most, and what that is worth in casualties."""

from collections.abc import Iterator
from typing import NamedTuple

from battlemap.rules.core.errors import Refusal
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.vocabulary import EffectKind
from battlemap.rules.grid.effects import harm
from battlemap.rules.grid.effects.delivery import heroes_reached
from battlemap.rules.grid.magic import aiming
from battlemap.rules.grid.magic.aiming import Casting
from battlemap.rules.grid.magic.preview import Outlook, outlooks
from battlemap.rules.grid.model.geometry import HALF, SQUARE_FEET, Square, squares_apart, squares_for
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.tactics.grid.ability_use import lasting_worth

_NEAREST = 3
# In casualties: a turn of disadvantage or a retreat check, a lost action, and a blessing on a unit in melee.
_HINDERED, _STALLED, _BLESSED = 0.8, 1.2, 0.4
# It does not know what these are good for.
_LEFT_TO_PEOPLE = (
    EffectKind.THICKET,
    EffectKind.WALL,
    EffectKind.QUAKE,
    EffectKind.TELEPORT,
    EffectKind.COUNTER,
)


class Aim(NamedTuple):
    """Where a spell is aimed, and what that is worth in casualties."""

    worth: float
    at: tuple[Square, ...] = ()
    target: str | None = None
    # The unit that it is mainly meant for.
    mark: str = ""


def known_near(table: GridTable, user: Unit | Hero, squares: int, *, hostile: bool) -> list[Unit]:
    """Return the enemies or the friends within so many squares that the user can see, nearest first."""
    eyes = table[user.unit] if isinstance(user, Hero) and user.unit else user
    found = (each for each in table.near(user.at, squares) if table.hostile(user, each) == hostile)
    return sorted(
        (each for each in found if not table.unseen(each, eyes)), key=lambda e: squares_apart(e.at, user.at)
    )


def _square_in(user: Unit | Hero, spell: Spell, enemy: Unit) -> Square:
    """Return the enemy's centre if that is in range, or else the square in range that is nearest to it."""
    reach = max(1, spell.range // SQUARE_FEET) + HALF * (isinstance(user, Unit) or bool(user.unit))
    if not spell.range or squares_apart(user.at, enemy.at) <= reach:
        return enemy.at
    (x, y), (to_x, to_y) = user.at, enemy.at
    return max(x - reach, min(x + reach, to_x)), max(y - reach, min(y + reach, to_y))


def _aims(table: GridTable, user: Unit | Hero, spell: Spell) -> Iterator[Aim]:
    """Yield the ways of aiming the spell that are worth weighing."""
    reach = squares_for(spell.range + (spell.size or 0)) + 1
    marks = known_near(table, user, reach, hostile=not spell.aids)
    marks = [each for each in marks if each.fighting][: max(_NEAREST, spell.centres)]
    if spell.on_its_user:
        yield Aim(0, (), None, user.id if isinstance(user, Unit) else "")
    elif spell.targeted:
        yield from (Aim(0, (), each.id, each.id) for each in marks)
    elif spell.surrounds_its_user:
        yield from (Aim(0, (), None, each.id) for each in marks[:1])
    else:
        squares = [(_square_in(user, spell, each), each.id) for each in marks]
        yield from (Aim(0, (at,), None, mark) for at, mark in squares)
        for count in range(2, min(spell.centres, len(squares)) + 1):
            yield Aim(0, tuple(at for at, _ in squares[-count:]), None, squares[-1][1])


def _worth(table: GridTable, user: Unit | Hero, casting: Casting, outlook: Outlook) -> float | None:
    """Return what the spell is worth on one piece, or None if it would harm a friend or help an enemy."""
    piece, spell = table.bearer(outlook.piece), casting.spell
    if outlook.untouched:
        return 0
    if spell.aids:
        if table.hostile(user, piece):
            return None
        if any(each.do is EffectKind.HEAL for each in spell.effects):
            return -outlook.exact
        fights = isinstance(piece, Unit) and table.opponents(piece) and not table.concentration_of(user.id)
        return _BLESSED if fights else 0
    if not table.hostile(user, piece):
        return None
    if not isinstance(piece, Unit) or table.unseen(piece, user):
        return 0
    worth = outlook.exact * (1 if piece.fighting else 0.2)
    if not piece.fighting or any(each.status for each in table.conditions_on(piece)):
        return worth
    if outlook.held is not None:
        return (
            worth
            + _HINDERED * (outlook.held >= harm.HINDERS_AT)
            + _STALLED * (outlook.held >= harm.STALLS_AT)
        )
    return worth - sum(lasting_worth(each) for each in spell.effects if each.condition or each.stat)


def best_aim(table: GridTable, user: Unit | Hero, spell: Spell, slot: int, times: int = 1) -> Aim:
    """Return the aim that is worth most, of those that catch no friend."""
    best = Aim(0)
    for aim in () if any(each.do in _LEFT_TO_PEOPLE for each in spell.effects) else _aims(table, user, spell):
        try:
            casting = aiming.aim(table, user, spell, slot, aim.at, aim.target, times=times)
        except Refusal:
            continue
        worths = [_worth(table, user, casting, each) for each in outlooks(table, casting)]
        worth = sum(filter(None, worths))
        if worth <= best.worth or None in worths:
            continue
        if all(table.hostile(user, each) for each in heroes_reached(table, casting.delivery)):
            best = aim._replace(worth=worth)
    return best
