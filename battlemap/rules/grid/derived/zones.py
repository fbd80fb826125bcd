"""Where the lasting areas lie, and what they do to shots and steps."""

from collections.abc import Iterator
from dataclasses import replace

from battlemap.rules.grid.model.areas import Area, cells_of
from battlemap.rules.grid.model.geometry import Box, Square
from battlemap.rules.grid.model.lasting import Lasting
from battlemap.rules.grid.model.table import GridTable, box_of


def area_now(table: GridTable, lasting: Lasting) -> Area:
    if lasting.spell.surrounds_its_user and lasting.caster in table.battle.everyone:
        return replace(lasting.area, source=box_of(table.actor(lasting.caster)))
    return lasting.area


def fog_over(table: GridTable, *boxes: Box) -> str | None:
    """The name of a fog that lies on any of these."""
    fogs = (each for each in table.battle.lasting if each.spell.fog)
    return next((f.spell.name for f in fogs if any(map(cells_of(area_now(table, f)).count, boxes))), None)


def difficult_squares(table: GridTable) -> Iterator[Square]:
    for lasting in table.battle.lasting:
        if lasting.spell.difficult:
            yield from cells_of(area_now(table, lasting)).squares()
