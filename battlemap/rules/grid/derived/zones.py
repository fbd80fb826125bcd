"""Where the lasting areas lie, and what they do to shots and steps."""

from collections.abc import Iterator
from dataclasses import replace

from battlemap.rules.grid.model.areas import Area, cells_of
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.geometry import Box, Square
from battlemap.rules.grid.model.table import GridTable, box_of


def area_now(table: GridTable, condition: Condition) -> Area:
    """Return the condition's area. One that is centred on its caster is wherever they are."""
    assert condition.area
    if condition.follows_source and condition.source in table.battle.everyone:
        return replace(condition.area, source=box_of(table.actor(condition.source)))
    return condition.area


def fog_over(table: GridTable, *boxes: Box) -> str | None:
    """Return the name of a fog that lies on any of these squares."""
    fogs = (each for each in table.areas() if each.effect and each.effect.fog)
    return next((fog.name for fog in fogs if any(map(cells_of(area_now(table, fog)).count, boxes))), None)


def difficult_squares(table: GridTable) -> Iterator[Square]:
    """Yield the squares that lasting spells make difficult."""
    for each in table.areas():
        if each.effect and each.effect.difficult:
            yield from cells_of(area_now(table, each)).squares()
