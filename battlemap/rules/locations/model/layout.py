"""A first layout for locations that have no position."""

from collections.abc import Mapping
from itertools import combinations, product
from math import ceil, dist, floor, inf, sqrt
from statistics import fmean

import networkx as nx

from battlemap.rules.locations.model.region import FARTHEST, Position

# Room for a location at its largest, and for the routes between.
CELL = (600, 450)
# Every pair of cells is tried, so this is for maps small enough to be seen whole.
_MOST_TIGHTENED = 40


def lay_out(graph: "nx.Graph[str]", fixed: Mapping[str, Position]) -> dict[str, Position]:
    """Return a position for every location, by a force layout on cells that do not overlap."""
    if fixed or not graph:
        return _beside(graph, fixed)
    # A cell has the shape of a screen, so a square of them shows largest.
    columns = rows = ceil(sqrt(1.1 * len(graph)))
    wishes = _spread(graph, (columns - 1) * CELL[0], (rows - 1) * CELL[1])
    free = [(x * CELL[0], y * CELL[1]) for y in range(rows) for x in range(columns)]
    placed = {}
    for key in sorted(graph, key=lambda key: -len(graph[key])):
        placed[key] = min(free, key=lambda cell: dist(cell, wishes[key]))
        free.remove(placed[key])
    return _tighten(graph, placed, free) if len(graph) <= _MOST_TIGHTENED else placed


def _tighten(
    graph: "nx.Graph[str]", placed: dict[str, Position], free: list[Position]
) -> dict[str, Position]:
    """Swap cells while that shortens the routes, as long ones cross or pass behind other locations."""
    holders: dict[Position, str | None] = dict.fromkeys(free) | {cell: key for key, cell in placed.items()}

    def strain(*cells: Position) -> int:
        held = [(cell, key) for cell in cells if (key := holders[cell])]
        return sum(round(dist(cell, placed[other]) ** 2) for cell, key in held for other in graph[key])

    def swap(one: Position, other: Position) -> None:
        holders[one], holders[other] = holders[other], holders[one]
        placed.update({key: cell for cell in (one, other) if (key := holders[cell])})

    for _, pair in product(range(4), combinations(holders, 2)):
        before = strain(*pair)
        swap(*pair)
        if strain(*pair) >= before:
            swap(*pair)
    return placed


def _beside(graph: "nx.Graph[str]", fixed: Mapping[str, Position]) -> dict[str, Position]:
    """Place each location that has no position beside its neighbours, outwards from the fixed ones."""
    placed = dict(fixed)
    # A location off the cells' lines spoils up to four of them.
    taken = {
        (across(x / CELL[0]), down(y / CELL[1]))
        for x, y in fixed.values()
        for across, down in product((floor, ceil), repeat=2)
    }
    away = nx.multi_source_dijkstra_path_length(graph, set(fixed)) if fixed else {}
    for key in sorted((key for key in graph if key not in fixed), key=lambda key: away.get(key, inf)):
        near = [placed[other] for other in graph[key] if other in placed] or list(fixed.values())
        x, y = _nearest_free(taken, *(fmean(each[axis] for each in near) / CELL[axis] for axis in (0, 1)))
        taken.add((x, y))
        placed[key] = (x * CELL[0], y * CELL[1])
    return placed


def _nearest_free(taken: set[Position], x: float, y: float) -> Position:
    reach = 1
    while True:
        across, down = (range(round(middle) - reach, round(middle) + reach + 1) for middle in (x, y))
        cells = product(across, down)
        free = [
            cell
            for cell in cells
            if cell not in taken and max(abs(cell[0]) * CELL[0], abs(cell[1]) * CELL[1]) <= FARTHEST
        ]
        if free:
            return min(free, key=lambda cell: dist(cell, (x, y)))
        reach *= 2


def _spread(graph: "nx.Graph[str]", width: int, height: int) -> dict[str, tuple[float, float]]:
    if len(graph) < 3:
        return dict.fromkeys(graph, (0, 0))
    # The layout's time grows with the square of the size, so a large map gets fewer passes.
    found = nx.forceatlas2_layout(graph, seed=1, max_iter=200 if len(graph) <= 100 else 30)
    # By rank, so that one far-flung location does not crowd the rest into a corner.
    across, down = (
        {key: n for n, key in enumerate(sorted(graph, key=lambda k: found[k][a]))} for a in (0, 1)
    )
    last = len(graph) - 1
    return {key: (across[key] * width / last, down[key] * height / last) for key in graph}
