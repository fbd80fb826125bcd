"""Where a spell or a power does most, and what that is worth in casualties."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from battlemap.rules.core.errors import Refusal
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.definitions.vocabulary import EffectKind
from battlemap.rules.grid.magic import aiming
from battlemap.rules.grid.magic.powers import Power
from battlemap.rules.grid.model.geometry import HALF, SQUARE_FEET, Facing, Square, squares_apart, squares_for
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.spellcasting import counters, repeats
from battlemap.tactics.grid.heroes.spell_gains import gain_of, is_still_paying

_NEAREST = 3
# In squares: how near an enemy must be for a summoned unit to find work.
_WORK_IN_SIGHT = 20
# It does not know what these are good for.
_LEFT_TO_PEOPLE = frozenset(
    {EffectKind.THICKET, EffectKind.WALL, EffectKind.QUAKE, EffectKind.TELEPORT, EffectKind.COUNTER}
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
    eyes = (isinstance(user, Hero) and table.home_of(user)) or user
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


def _places_to_summon(table: GridTable, user: Unit | Hero) -> Iterator[Aim]:
    """Yield the squares that touch the middle of each side of the user, from that which faces the enemy."""
    for enemy in [each for each in known_near(table, user, _WORK_IN_SIGHT, hostile=True) if each.fighting][
        :1
    ]:
        (x, y), out = user.at, 1 + HALF * (isinstance(user, Unit) or bool(user.unit))
        places = [(x + way.step[0] * out, y + way.step[1] * out) for way in Facing]
        yield from (
            Aim(0, (at,), None, enemy.id) for at in sorted(places, key=lambda at: squares_apart(at, enemy.at))
        )


def _spells_to_end(table: GridTable, user: Unit | Hero) -> Iterator[Aim]:
    for each in table.conditions:
        if counters.is_an_enemys_spell(table, user, each):
            if each.carrier in table.battle.everyone:
                yield Aim(0, (), each.carrier, each.carrier)
            elif each.area:
                yield Aim(0, each.area.centres[:1], None, each.source or user.id)


def _heroes_to_aid(table: GridTable, user: Unit | Hero, spell: Spell) -> Iterator[Aim]:
    """Yield the friendly heroes in reach who might gain by it: for healing, only those who need it badly."""
    for hero in table.heroes.values():
        hurt = not hero.fighting or 2 * (hero.hp or 0) < (hero.full_hp or 0)
        if (hurt or not spell.effects[0].definition.aids) and not table.hostile(user, hero):
            yield Aim(0, (), hero.id, hero.id)


def _aims(table: GridTable, user: Unit | Hero, spell: Spell) -> Iterator[Aim]:
    """Yield the ways of aiming the spell that are worth weighing."""
    first = spell.effects[0].do
    if spell.on_a_square:
        yield from (
            _places_to_summon(table, user) if first is EffectKind.SUMMON else _spells_to_end(table, user)
        )
        return
    if spell.on_its_user:
        yield Aim(0, (), None, user.id)
        return
    if spell.aids and spell.takes_a_hero:
        yield from _heroes_to_aid(table, user, spell)
    if spell.falls_only_on_heroes:
        return
    reach = squares_for(spell.range + (spell.size or 0)) + 1
    marks = known_near(table, user, reach, hostile=not spell.aids)
    marks = [each for each in marks if each.fighting != (first is EffectKind.RALLY)]
    marks = [each for each in marks if each.missing_br or first is not EffectKind.HEAL][
        : max(_NEAREST, spell.centres)
    ]
    if spell.targeted:
        yield from (Aim(0, (), each.id, each.id) for each in marks)
    elif spell.surrounds_its_user:
        yield from (Aim(0, (), None, each.id) for each in marks[:1])
    else:
        squares = [(_square_in(user, spell, each), each.id) for each in marks]
        yield from (Aim(0, (at,), None, mark) for at, mark in squares)
        for count in range(2, min(spell.centres, len(squares)) + 1):
            yield Aim(0, tuple(at for at, _ in squares[-count:]), None, squares[-1][1])


def best_aim(
    table: GridTable,
    user: Unit | Hero,
    spell: Spell,
    slot: int,
    power: Power | None = None,
    aims: Iterable[Aim] = (),
) -> Aim:
    """Return the aim that is worth most, of `aims` if any are given, that catches no friend.

    No spell is worth anything that would end another which is still paying.
    """
    best = Aim(0)
    if any(each.do in _LEFT_TO_PEOPLE for each in spell.effects):
        return best
    again = repeats.slot_held(table, user.id, spell) is not None
    if spell.concentration and not again and table.conditions and is_still_paying(table, user):
        return best
    for aim in aims or _aims(table, user, spell):
        try:
            casting = aiming.aim(table, user, spell, slot, aim.at, aim.target, power)
        except Refusal:
            continue
        if (worth := gain_of(table, user, casting._replace(again=again))) > best.worth:
            best = aim._replace(worth=worth)
            if spell.effects[0].do is EffectKind.SUMMON:
                break
    return best
