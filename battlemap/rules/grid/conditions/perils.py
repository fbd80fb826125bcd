"""The ground that a mover has reason to keep off: what it knows of, and what would harm or hold it."""

from functools import lru_cache
from itertools import product

from battlemap.rules.grid.conditions.entering import effects_of
from battlemap.rules.grid.derived.modifiers import Situation
from battlemap.rules.grid.derived.zones import area_now
from battlemap.rules.grid.effects import immunity
from battlemap.rules.grid.effects.delivery import is_spared, sparing_of
from battlemap.rules.grid.model.areas import Area, cells_of
from battlemap.rules.grid.model.bitboard import Board
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.geometry import HALF, box_around
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit


def would_harm(table: GridTable, ground: Condition, mover: Unit | Hero) -> bool:
    """Return whether a hazard or an area does anything to the mover, which it may spare or pass over."""
    if not (effects := effects_of(ground)) or mover.id == ground.carrier:
        return False
    if ground.area and is_spared(table, sparing_of(table, ground), mover):
        return False
    if isinstance(mover, Hero):
        return bool(ground.area) and not all(map(immunity.wrong_type, effects))
    passed_over = all(immunity.untouched(each, mover, table.battle.house_rules) for each in effects)
    return not passed_over and Situation(table, mover).holds(ground.only_if)


def _is_known(table: GridTable, ground: Condition, mover: Unit | Hero) -> bool:
    """Return whether the mover knows of it. It is as secret as the unit that set it or carries it."""
    key = ground.source if ground.box else ground.carrier
    hero = table.heroes.get(key)
    owner = table.battle.units.get(hero.unit or "" if hero else key)
    return not (owner and table[owner.id].secret and table.hostile(owner, mover))


@lru_cache(maxsize=256)
def _touching(area: Area, board: Board, half: int) -> int:
    cells, found = cells_of(area), 0
    left, top, right, bottom = cells.box
    for at in product(range(left, right + 1), range(top, bottom + 1)):
        if cells.count((*at, *at)):
            found |= board.box(*box_around(at, half))
    return found


def perils_to(table: GridTable, mover: Unit | Hero, board: Board) -> dict[Condition, int]:
    """Return the harmful ground that the mover knows of, each with the squares where it would be in that."""
    half = HALF if isinstance(mover, Unit) else 0
    return {
        each: board.covering(each.box) if each.box else _touching(area_now(table, each), board, half)
        for each in table.conditions
        if (each.box or each.area) and would_harm(table, each, mover) and _is_known(table, each, mover)
    }
