"""A first layout for locations that have no position."""

from collections.abc import Mapping
from math import ceil, dist, sqrt

import networkx as nx

from battlemap.rules.locations.region import Position

# Room for a location at its largest, and for the routes between.
CELL = (600, 450)


def lay_out(graph: "nx.Graph[str]", fixed: Mapping[str, Position]) -> dict[str, Position]:
    """A force layout, with each location then given the nearest free cell, so that none overlap."""
    loose = [key for key in graph if key not in fixed]
    if not loose:
        return dict(fixed)
    columns = ceil(sqrt(1.5 * len(graph)))
    rows = ceil(1.5 * len(graph) / columns)
    wishes = _spread(graph, (columns - 1) * CELL[0], (rows - 1) * CELL[1])
    placed = dict(fixed)
    if fixed:
        # Beside their placed neighbours, where they have any.
        wishes |= {key: fixed[other] for key in loose for other in graph[key] if other in fixed}
    # A placed location can spoil four cells.
    rows += ceil(4 * len(fixed) / columns)
    cells = [(x * CELL[0], y * CELL[1]) for y in range(rows) for x in range(columns)]
    free = [
        cell
        for cell in cells
        if all(abs(cell[0] - x) >= CELL[0] or abs(cell[1] - y) >= CELL[1] for x, y in fixed.values())
    ]
    for key in sorted(loose, key=lambda key: -len(graph[key])):
        placed[key] = min(free, key=lambda cell: dist(cell, wishes[key]))
        free.remove(placed[key])
    return placed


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
