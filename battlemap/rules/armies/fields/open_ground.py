"""The kinds of field that have no walls. Each leaves a way between the armies that is wider than a unit."""

from battlemap.rules.armies.fields.countryside import farm, fringe, hamlet, high_road, hill, scatter, wood
from battlemap.rules.armies.fields.land import Land
from battlemap.rules.grid.model.geometry import SPAN, Square


def plain(land: Land) -> None:
    land.name = land.called("{} Field", "{} Heath", "{} Moor")
    hamlet(land, high_road(land), land.one_of((0.1, 0.9)))
    land.claim(land.middle, 9)
    fringe(land)
    scatter(land, hills=1, woods=2, farms=3, heaths=3)
    land.label(land.name, (land.middle[0], land.height * 0.3))


def _crossings(land: Land) -> tuple[Square, list[Square], int]:
    """Return the middles of the bridge and the fords, and how far a ford runs to either hand."""
    x, y = land.middle
    if not land.abreast:
        bridge, ford = (
            (round(x + land.between(-3, 3)), round(land.height * (share + land.between(-0.05, 0.05))))
            for share in land.one_of(((0.27, 0.66), (0.73, 0.34)))
        )
        return bridge, [ford], round(land.height * 0.11) + 3
    # Between them they take about three quarters of the line.
    reach, hand = max(2, round(land.abreast / 3)) * SPAN // 2 + 1, land.one_of((-1, 1))
    y += land.between(-2, 2)
    bridge, *fords = (
        (round(x + land.between(-2, 2)), round(y + side * (reach + land.between(7, 9))))
        for side in (0, hand, -hand)
    )
    return bridge, fords, reach


def river(land: Land) -> None:
    land.name, x = land.called("{} Ford", "{}ford"), land.middle[0]
    bridge, fords, reach = _crossings(land)
    # It runs straight at each crossing, so that the crossing spans it.
    straights = [(bridge[0], bridge[1] + n) for n in (-4, 4)]
    straights += [(ford[0], ford[1] + n) for ford in fords for n in (-reach, reach)]
    ends = [(x + land.between(-9, 9), y) for y in (-3, land.height + 3)]
    line = land.winding(*sorted([*straights, *ends], key=lambda point: point[1]), swing=2.5, stride=10)
    land.ribbon(line, 6, "water")
    for ford in fords:
        land.ribbon([point for point in line if abs(point[1] - ford[1]) <= reach], 7, "ford")
    land.plot(bridge[0] - 5, bridge[1] - 2, bridge[0] + 5, bridge[1] + 2, look="bridge")
    road, ford = high_road(land, (bridge[0] - 9, bridge[1]), bridge, (bridge[0] + 9, bridge[1])), fords[0]
    land.ribbon(
        land.winding(road[1], (ford[0] - 8, ford[1]), (ford[0] + 8, ford[1]), road[-2], swing=2), 2, "road"
    )
    land.label(land.name, ford, (0, -1))
    land.patch((line[1][0] + land.one_of((-6, 6)), line[0][1] + 6), 4 * land.grain, look="marsh")
    hamlet(land, road, land.one_of((0.1, 0.9)))
    fringe(land)
    scatter(land, hills=2, woods=1, farms=2, heaths=2)


def hills(land: Land) -> None:
    land.name = land.called("the {} Hills", "{} Fell", "the {} Downs")
    high_road(land, (land.middle[0], land.height * land.between(0.4, 0.6)))
    for number, (low, high) in enumerate(((0.05, 0.3), (0.7, 0.95)) * 2):
        xs = (land.west - 8, land.middle[0]) if number in (0, 3) else (land.middle[0], land.east + 8)
        radius = land.between(9, 13) * land.grain
        if at := land.site(radius * 0.75, xs, (land.height * low, land.height * high)):
            hill(land, at, radius, land.one_of((3, 4)), named=number < 2)
    scatter(land, hills=4, woods=3, heaths=5)
    for _ in range(3):
        if at := land.site(3, ys=land.one_of(((0, 6), (land.height - 6, land.height)))):
            land.patch(at, 3.5, look="rubble")
            land.patch(at, 2, look="rocks")


def forest(land: Land) -> None:
    land.name = land.called("{}wood", "{} Forest", "{} Weald")
    road = high_road(land, land.middle)
    land.ribbon(
        land.winding(
            road[len(road) // 3], (land.middle[0] + land.between(-12, 12), land.one_of((-3, land.height + 3)))
        ),
        1,
        "road",
    )
    for x in (land.west - 4, land.middle[0], land.east + 4):
        land.claim((x, land.middle[1]), land.height * 0.13)
    scatter(land, hills=1)
    for size, count in ((7, 8), (4.5, 10), (3, 10)):
        for _ in range(round(count * land.width * land.height / 3000 / land.grain**2)):
            radius = size * land.between(0.8, 1.2) * land.grain
            if at := land.site(radius * 0.85):
                wood(land, at, radius)
    land.label(land.name, (land.middle[0], land.height * land.one_of((0.15, 0.85))))


def mountain_pass(land: Land) -> None:
    land.name = land.called("{} Pass", "{} Gap")
    x, y = land.middle[0] + land.between(-3, 3), land.height * land.between(0.42, 0.58)
    gap, foot = max(8, land.height * 0.13, 2 * land.abreast + 2), (land.east - land.west) / 2
    for hand, edge in ((-1, -4), (1, land.height + 4)):
        tip, lean = y + hand * gap, land.between(-4, 4)
        spur = [(-land.width * 0.75, 0), (-foot - 16, 0.14), (-foot, 0.38), (-foot * 0.6, 0.8), (lean, 1)]
        spur += [(foot * 0.6, 0.76), (foot, 0.42), (foot + 16, 0.15), (land.width * 0.75, 0)]
        flank = land.winding(
            *((x + along, edge + (tip - edge) * up) for along, up in spur), swing=1.5, stride=6
        )
        behind = [(x + land.width, edge + hand * 30), (x - land.width, edge + hand * 30)]
        for back, ground in (
            (-3, {"height": 20}),
            (-1, {"look": "rubble", "height": 20}),
            (1, {"look": "rocks", "height": 40}),
        ):
            land.area([*((a + land.between(-1, 1), b + hand * back) for a, b in flank), *behind], **ground)
        for a, b in flank:
            land.claim((a, b), 3)
            land.claim((a, (b + edge) / 2), abs(b - edge) / 2)
    ends = [(edge, y + land.between(-6, 6)) for edge in (-3, land.width + 3)]
    land.ribbon(land.winding(ends[0], (x, y), ends[1], swing=2), 2, "road")
    land.label(land.name, (x, y - 4))
    scatter(land, woods=4, heaths=5)


def marsh(land: Land) -> None:
    land.name = land.called("{} Fen", "{}mire", "{} Marsh")
    high_road(land, land.middle)
    land.claim(land.middle, 6)
    for number in range(round(16 * land.width * land.height / 3000 / land.grain**2)):
        radius = land.between(4, 9) * land.grain
        xs = (land.west + 5, land.east - 5) if number % 2 else None
        ys = (
            None
            if number % 2
            else land.one_of(((-2, land.height * 0.14), (land.height * 0.86, land.height + 2)))
        )
        if at := land.site(radius * 0.6, xs, ys):
            land.patch(at, radius + 2, look="scrub")
            land.patch(at, radius, look="marsh")
            if radius > 6 * land.grain and abs(at[1] - land.middle[1]) > radius / 2 + 9:
                land.patch(at, radius * 0.42, look="water")
    land.label(land.name, (land.middle[0], land.height * 0.3))
    scatter(land, hills=1, woods=3, heaths=4)


def coast(land: Land) -> None:
    land.name = land.called("{} Strand", "{} Bay", "{} Sands")
    hand = land.one_of((-1, 1))
    edge = land.middle[1] + hand * land.height / 2
    deep = [land.between(0.03, 0.13), land.between(0.2, 0.27), land.between(0.03, 0.13)]
    xs = (-6, land.middle[0] + land.between(-6, 6), land.width + 6)
    shore = land.winding(
        *((x, edge - hand * land.height * share) for x, share in zip(xs, deep, strict=True)),
        swing=2.2,
        stride=8,
    )
    sea = [(land.width + 30, edge + hand * 30), (-30, edge + hand * 30)]
    land.area([*((x, y - hand * land.between(1.5, 4)) for x, y in shore), *sea], look="road")
    land.area([*shore, *sea], look="water")
    for x, y in shore:
        land.claim((x, y + hand * 4), 8)
        if land.between(0, 1) < 0.5:
            land.patch((x, y - hand * 6), 2.5 * land.grain, look=land.one_of(("scrub", "scrub", "marsh")))
    land.label(land.name, (xs[1], edge - hand * land.height * 0.09))
    road = [(x, y - hand * (11 + land.between(0, 3))) for x, y in shore[::2]] + [
        (land.width + 8, shore[-1][1] - hand * 12)
    ]
    land.ribbon(road, 2, "road")
    hamlet(land, road, land.one_of((0.15, 0.85)))
    fringe(land, [(1 - hand) / 2])
    scatter(land, hills=2, woods=1, farms=2, heaths=2)


def village(land: Land) -> None:
    land.name = land.called("{}ton", "{}ham", "{} Cross")
    x, y = land.middle[0], land.height * land.between(0.4, 0.6)
    high_road(land, (x - 10, y + land.between(-1, 1)), (x + 10, y + land.between(-1, 1)))
    land.ribbon(
        land.winding(
            (x + land.between(-12, 12), -3), (x, y), (x + land.between(-12, 12), land.height + 3), swing=2
        ),
        2,
        "road",
    )
    size = min(land.grain, 1.5)
    for east in (-1, 1):
        for south in (-1, 1):
            corner = (x + east * land.between(4, 7) * size, y + south * land.between(4, 6.5) * size)
            land.patch(corner, land.between(2.5, 5.5) * size, look="houses")
            land.claim(corner, 5 * size)
    land.label(land.name, (x, y - 13 * size))
    for _ in range(5):
        if at := land.site(radius := land.between(5, 6.5) * land.grain, (land.west, land.east)):
            farm(land, at, radius)
    fringe(land)
    scatter(land, hills=1, woods=2, farms=2, heaths=1)
