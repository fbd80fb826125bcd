"""Scattering trees, reeds, stones and houses over the grid, by each square's look."""

from collections.abc import Callable
from random import Random

from battlemap.drawing.ink import Ink
from battlemap.drawing.scenery import bush, crag, house, pebble, reeds, stone, tree, tuft
from battlemap.rules.grid.model.geometry import SQUARE_FEET
from battlemap.rules.grid.model.terrain import Battlefield, Look

# For each look: what stands on it, on what share of its squares, and how far off centre.
_SCENERY: dict[Look, tuple[Callable[[Ink, float, float, Random], None], float, float]] = {
    Look.PLAIN: (tuft, 0.035, 8),
    Look.WOODS: (tree, 0.93, 5.5),
    Look.MARSH: (reeds, 0.42, 5),
    Look.SCRUB: (bush, 0.36, 6),
    Look.FORD: (pebble, 0.6, 8),
    Look.RUBBLE: (stone, 0.95, 6),
    Look.ROCKS: (crag, 0.62, 4),
    Look.HOUSES: (house, 0.92, 3),
}


def paint_scenery(ink: Ink, field: Battlefield, columns: range, rows: range, *, grass: bool = True) -> None:
    """Draw these squares' scenery. It depends on position alone, so every tile and export draws it alike."""
    luck = Random()
    for y in rows:
        grounds = field.row(y)
        for x in columns:
            look = grounds[x].look
            if look not in _SCENERY or (look is Look.HOUSES and (x % 2 or y % 2)):
                continue
            if look is Look.PLAIN and not grass:
                continue
            draw, share, scatter = _SCENERY[look]
            seed = (x * 73_856_093 ^ y * 19_349_663) * 2_654_435_761 >> 12
            if seed % 1000 < share * 1000:
                luck.seed(seed)
                east, south = luck.uniform(-scatter, scatter), luck.uniform(-scatter, scatter)
                draw(ink, (x + 0.5) * SQUARE_FEET + east, (y + 0.5) * SQUARE_FEET + south, luck)
