"""What lies about any field: hills, woods, farms and roads."""

from collections.abc import Sequence

from battlemap.rules.armies.fields.land import Land, Point


def hill(land: Land, at: Point, radius: float, levels: int, *, named: bool = False) -> None:
    ring = land.outline(at, radius * land.between(1, 1.3), radius * land.between(0.8, 1))
    top = (at[0] + land.between(-0.3, 0.3) * radius, at[1] + land.between(-0.3, 0.3) * radius)
    for level in range(levels):
        share = 1 - level / (levels + 0.3)
        land.area(
            [(top[0] + (x - top[0]) * share, top[1] + (y - top[1]) * share) for x, y in ring],
            height=20 * (level + 1),
        )
    if named:
        land.label(land.called("{} Hill", "{} Down", "{} Tor", "{} Ridge"), top)


def wood(land: Land, at: Point, radius: float, *, named: bool = False) -> None:
    land.patch((at[0] + land.between(-2, 2), at[1] + land.between(-2, 2)), radius + 1.5, look="scrub")
    land.patch(at, radius, look="woods")
    if named:
        land.label(land.called("{}wood", "{} Copse", "{}holt", "{} Chase"), at)


def farm(land: Land, at: Point, radius: float) -> None:
    """Draw a few strips of crops side by side, of unlike lengths."""
    x, y = at
    left = x - radius
    while left < x + radius - 3:
        wide = land.between(4, 7)
        land.plot(
            left,
            y - radius * land.between(0.4, 0.8),
            left + wide,
            y + radius * land.between(0.4, 0.8),
            look="crops",
        )
        left += wide + 2


def hamlet(land: Land, road: Sequence[Point], share: float) -> None:
    x, y = road[max(1, min(len(road) - 2, round(share * (len(road) - 1))))]
    hand = land.one_of((-1, 1))
    land.patch((x, y + hand * 4), 4, look="houses")
    land.patch((x + land.between(-4, 4), y - hand * 3), 2.8, look="houses")
    land.claim((x, y), 7)
    land.label(land.called("{}ton", "{}by", "{}stead", "{}wick"), (x, y + hand * 9))


def high_road(land: Land, *through: Point) -> list[Point]:
    """Draw a road from the western edge to the eastern, and return its line."""
    ends = [(x, land.height * land.between(0.25, 0.75)) for x in (-3, land.width + 3)]
    line = land.winding(ends[0], *through, ends[1])
    land.ribbon(line, 2, "road")
    return line


def fringe(land: Land, rows: Sequence[float] = (0, 1)) -> None:
    """Draw woods along these rows, which are shares of the height."""
    for number in range(round(2.5 * len(rows) * land.width / 70 / land.grain)):
        radius, y = land.between(5, 9) * land.grain, rows[number % len(rows)] * land.height
        if at := land.site(radius * 0.7, ys=(y - 2, y + 2)):
            wood(land, at, radius, named=number == 0)


def scatter(land: Land, *, hills: int = 0, woods: int = 0, farms: int = 0, heaths: int = 0) -> None:
    """Draw so many of each on the smallest field, and more on a larger."""
    more = max(1, land.width * land.height / 3000 / land.grain**2)
    for number in range(round(hills * more)):
        if at := land.site(radius := land.between(6, 10) * land.grain):
            hill(land, at, radius, land.one_of((1, 2, 2, 3)), named=number == 0)
    for _ in range(round(woods * more)):
        if at := land.site(radius := land.between(2.5, 4.5) * land.grain):
            wood(land, at, radius)
    for _ in range(round(farms * more)):
        if at := land.site(radius := land.between(5, 7) * land.grain):
            farm(land, at, radius)
    for _ in range(round(heaths * more)):
        if at := land.site(radius := land.between(2.5, 4) * land.grain):
            land.patch(at, radius, look="scrub")
