"""Whom a hero can come to blows with, walls and all, and who would strike them where they stand."""

from collections.abc import Collection

from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.model.geometry import (
    HALF,
    SQUARE_FEET,
    ahead_of,
    box_around,
    feet_apart,
    shared_squares,
)
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import UnitType


def _apart(hero: Hero, unit: Unit) -> int:
    return feet_apart(hero.box, box_around(unit.at))


def _height_over(table: GridTable, hero: Hero, unit: Unit) -> int:
    """Return 1 if the unit is at the foot of a wall that the hero is on, -1 for the reverse, or else 0."""
    if not table.battle.wall_blocks:
        return 0
    ours = [w for w in table.walls_near(hero.at, HALF) if w.blocks and shared_squares(w.box, hero.box)]
    theirs = table.walls_under(unit.at)
    below = unit.at if ours else hero.at
    if (ours and theirs) or not any(ahead_of(wall.at, wall.facing, below) > 0 for wall in ours or theirs):
        return 0
    return 1 if ours else -1


def touches(table: GridTable, hero: Hero, unit: Unit) -> bool:
    """Return whether the hero can fight the unit hand to hand. To fight up a wall takes their unit's help."""
    if _apart(hero, unit) > SQUARE_FEET:
        return False
    home = table.home_of(hero)
    return (
        _height_over(table, hero, unit) >= 0 or table.flies(hero) or bool(home and table.reaches_walls(home))
    )


def can_strike(table: GridTable, unit: Unit, hero: Hero) -> bool:
    """Return whether the unit touches the hero and, if they are on a wall above it, can attack over that."""
    if not touches(table, hero, unit):
        return False
    over = table.reaches_walls(unit) or UnitType.SKIRMISHER in unit.card.types
    return over or _height_over(table, hero, unit) <= 0


def is_a_threat(table: GridTable, unit: Unit, hero: Hero) -> bool:
    """Return whether the unit would strike the hero, given the chance. Those in hiding keep still."""
    return unit.fighting and not unit.secret and table.hostile(hero, unit)


def archers(table: GridTable, hero: Hero) -> dict[str, int]:
    """Return the range of each enemy skirmisher that might shoot at the hero, by its id."""
    bows = (each for each in table.units() if UnitType.SKIRMISHER in each.card.types)
    return {each.id: figures.shooting_range(table, each) for each in bows if is_a_threat(table, each, hero)}


def strikers(table: GridTable, hero: Hero, fought: Collection[str], *, exposed: bool) -> list[Unit]:
    """Return the enemies who would strike a lone hero whose turn ended here."""
    near = (each for each in table.near(hero.at, HALF + 1) if each.id not in fought)
    close = [each for each in near if is_a_threat(table, each, hero) and can_strike(table, each, hero)]
    close = [each for each in close if each.flying] if table.flies(hero) else close
    ranges = archers(table, hero) if exposed else {}
    bows = [table[key] for key, reach in ranges.items() if _apart(hero, table[key]) <= reach]
    strongest = (max(units, key=lambda unit: unit.br) for units in (close, bows) if units)
    return list({each.id: each for each in strongest}.values())
