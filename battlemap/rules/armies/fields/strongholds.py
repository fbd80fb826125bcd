"""A fort and a town. Their walls face outward from the western edge, with the gate in the middle row."""

from battlemap.rules.armies.fields.countryside import fringe, hamlet, scatter
from battlemap.rules.armies.fields.land import Land
from battlemap.rules.grid.model.geometry import HALF, SPAN

# From the front wall to the middle of the first rank behind it, which leaves room for those on it.
BEHIND_THE_WALL = 2 * SPAN - 1


def _enclose(land: Land, sections: int) -> tuple[int, int, int]:
    """Build the walls and the road. Return the front wall's column, and the first and last rows inside."""
    x, y, half = land.west + BEHIND_THE_WALL, land.height // 2, sections // 2
    top, bottom = y - half * SPAN - HALF, y + half * SPAN + HALF
    along = x // SPAN
    stretches = (
        ("East wall north", (x, top + HALF), "east", half),
        ("East wall south", (x, y + SPAN), "east", half),
        ("North wall", (x - along * SPAN + HALF, top - 1), "north", along),
        ("South wall", (x - along * SPAN + HALF, bottom + 1), "south", along),
    )
    gate = {
        "id": "gate",
        "name": "The gate",
        "template": "gate",
        "gate": True,
        "at": (x, y),
        "facing": "east",
    }
    land.walls = [gate] + [
        {
            "id": name.lower().replace(" ", "-"),
            "name": name,
            "template": "stone wall",
            "at": at,
            "facing": facing,
            "sections": count,
        }
        for name, at, facing, count in stretches
    ]
    # Nothing is left to grow between the wall and those who storm it.
    for column in range(0, (land.east - SPAN if land.abreast else x) + 1, 4):
        for row in range(top, bottom + 4, 4):
            land.claim((column, row), 4)
    road = land.winding((x + 5, y), (land.width + 3, land.height * land.between(0.3, 0.7)))
    land.ribbon([(-3, y), (x - 5, y), *road], 2, "road")
    if land.one_of((True, False)):
        hamlet(land, road, 0.9 if land.abreast else 0.3)
    return x, top, bottom


def fort(land: Land, sections: int) -> None:
    land.name = land.called("{} Keep", "{}hold", "Fort {}", "{}gard")
    x, top, bottom = _enclose(land, sections)
    for first, last, hand in ((-5, top - 5, -1), (land.height + 5, bottom + 5, 1)):
        if land.between(0, 1) < 0.7:
            crag = land.winding(
                (-6, last),
                (x * land.between(0.6, 0.8), last + hand),
                (x + land.between(2, 9), first),
                swing=1.2,
                stride=6,
            )
            land.area([*((a + 2, b - hand * 2) for a, b in crag), (-12, first + hand * 9)], look="rubble")
            land.area([*crag, (-12, first + hand * 9)], look="rocks")
            for a, b in crag:
                land.claim((a, (b + first) / 2), abs(b - first) / 2 + 2)
    for row in (top + 1, bottom - 5):
        land.plot(1, row, land.between(5, 9), row + 4, look="houses")
    land.plot(0, land.height // 2 - 7, 3, land.height // 2 - 2, look="houses")
    land.label(land.name, (x / 2, top + 8))
    fringe(land)
    scatter(land, hills=2, woods=2, farms=1, heaths=4)


def town(land: Land, sections: int) -> None:
    land.name = land.called("{}bury", "{}gate", "{}minster", "{}chester")
    x, top, bottom = _enclose(land, sections)
    y, edge = land.height // 2, x - 2 * SPAN - 3
    for first, last in ((top + 1, y - 2), (y + 2, bottom - 1)):
        row = first
        while row < last - 2:
            deep, column = min(round(land.between(4, 7)), last - row), round(land.between(-4, 0))
            while column < edge - 3:
                wide = min(round(land.between(5, 10)), edge - column)
                if land.between(0, 1) < 0.88:
                    land.plot(
                        column, row, column + wide, row + deep, look=land.one_of(("houses",) * 9 + ("crops",))
                    )
                column += wide + 2
            row += deep + 2
    land.ribbon([(edge + 2, top + 2), (edge + 3, y), (edge + 2, bottom - 2)], 2, "road")
    land.label(land.name, (x / 2, top - 4))
    fringe(land)
    scatter(land, hills=1, woods=1, farms=5, heaths=2)
