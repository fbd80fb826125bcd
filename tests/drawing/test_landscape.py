"""A location map shows what its places are named for."""

import random
from dataclasses import replace

import pytest
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPolygonF

from battlemap.drawing.ink import pixmap_of
from battlemap.drawing.locations.backdrop import BackdropArt
from battlemap.drawing.locations.features import Feature as F
from battlemap.drawing.locations.features import features_of
from battlemap.drawing.locations.landscape import WATERS
from battlemap.drawing.locations.sites import stepped
from battlemap.files.library import library
from battlemap.rules.armies.fields.location_maps import map_for
from battlemap.rules.armies.wish import FieldKind
from battlemap.rules.locations.model.region import Backdrop, Landmark, Location, Region, Route
from battlemap.rules.locations.scenario.reading import LocationEntry

pytestmark = pytest.mark.usefixtures("qapp")
TURNS = [1, 1j, -1, -1j]


def chart(places, routes="", turn=1):
    """Make a map of places that have only names, turned about the origin."""
    spots = {name: complex(at) * turn for name, at in places.items()}
    return Region(
        {name: Location(name, name, (round(at.real), round(at.imag))) for name, at in spots.items()},
        tuple(Route(tuple(pair.split("-"))) for pair in routes.split(",") if pair),
    )


def generated(kind, seed):
    written = map_for(FieldKind(kind), seed, library)
    places = {each["id"]: LocationEntry(**each).location() for each in written["locations"]}
    routes = tuple(Route(tuple(each["between"])) for each in written["routes"])
    return Region(places, routes, Backdrop(written.get("backdrop", "country")))


def art_of(region, **keys):
    return BackdropArt(region, QRectF(), padded=True, **keys)


def land_of(region, **keys):
    return art_of(region, **keys).country.land


def at(region, key):
    return complex(*region[key].position)


def cover(land, point):
    return land.cover.get(land.square(point))


def dry_way(land, start, end):
    """Return whether one can walk from one point to the other, by any way at all."""
    reached = [land.square(start)]
    seen = set(reached)
    for x, y in reached:
        for square in {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} - seen:
            seen.add(square)
            on_the_map = 0 <= square[0] < land.width and 0 <= square[1] < land.height
            if on_the_map and land.cover.get(square) not in WATERS:
                reached.append(square)
    return land.square(end) in reached


def within(wall, point):
    ring = QPolygonF([QPointF(each.real, each.imag) for each in wall.line])
    return ring.containsPoint(QPointF(point.real, point.imag), Qt.FillRule.OddEvenFill)


@pytest.mark.parametrize(
    ("name", "icon", "features"),
    [
        ("Bridge Street", "banner", {F.HOUSES}),
        ("Temple of the Sea", "banner", {F.TEMPLE}),
        ("THE MARSHES", "banner", {F.MARSH}),
        ("Thornwood", "banner", {F.WOODS}),
        ("Oxford", "houses", {F.HOUSES}),
        ("Ford", "marsh", {F.FORD}),
        ("Cinder Hills", "camp", {F.HILLS, F.CAMP}),
        ("Fort Dunn", "gate", {F.GATE}),
        ("Le Bois", "woods", {F.WOODS}),
        ("Centre", "banner", set()),
    ],
)
def test_a_place_is_what_its_name_and_icon_say(name, icon, features):
    assert features_of(Location("a", name, (0, 0), icon=Landmark(icon))) == features


def test_every_icon_but_the_banner_has_scenery():
    assert [icon for icon in Landmark if not features_of(Location("a", "A", (0, 0), icon=icon))] == ["banner"]


@pytest.mark.parametrize("turn", TURNS)
@pytest.mark.parametrize("crossings", [{}, {"Bridge": 700}, {"Bridge": 650 - 400j, "Ford": 800 + 400j}])
def test_a_river_runs_between_its_banks_and_under_its_crossings(turn, crossings):
    routes = ",".join(f"{bank} bank-{each}" for each in crossings for bank in ("Near", "Far"))
    region = chart({"Near bank": 0, "Far bank": 1400} | crossings, routes, turn)
    land = land_of(region)
    assert not dry_way(land, at(region, "Near bank"), at(region, "Far bank"))
    assert [key for key in region.locations if cover(land, at(region, key)) in WATERS] == list(crossings)


@pytest.mark.parametrize(
    ("name", "broken"),
    [
        *((name, True) for name in ("Broken bridge", "The Burnt Bridge", "Fallen bridge", "Bridge (ruined)")),
        *((name, False) for name in ("Stone bridge", "Bridge of the Fallen", "Unbroken bridge")),
    ],
)
def test_a_bridge_that_is_named_as_broken_has_a_gap(name, broken):
    art = art_of(chart({"A": 0, name: 700, "B": 1400}, f"A-{name},{name}-B")).country
    ((at, _),) = art.bridges + art.broken_bridges
    spot = QRectF(at.real - 2, at.imag - 2, 4, 4)
    middle = pixmap_of(spot, 1, lambda ink: art.paint(ink, spot, 1)).toImage().pixelColor(2, 2)
    assert (middle.blue() > middle.red()) == broken


def test_the_river_follows_a_bridge_that_is_moved_and_dries_when_it_is_renamed():
    region = chart({"A": 0, "Bridge": 700, "B": 2100}, "A-Bridge,Bridge-B")
    moved = art_of(region.with_location(replace(region["Bridge"], position=(1400, 0)))).country
    assert (cover(moved.land, 700) in WATERS, cover(moved.land, 1400)) == (False, F.RIVER)
    assert [cover(moved.land, point) for point, _ in moved.bridges] == [F.RIVER]
    assert dry_way(land_of(region.with_location(replace(region["Bridge"], name="Inn"))), 0, 2100)


@pytest.mark.parametrize("turn", TURNS)
def test_a_wall_runs_through_its_gates_and_round_what_it_guards(turn):
    places = {"Keep": 0, "Market": 600, "Gate": 1200 - 300j, "Wall": 1200 + 300j, "Inn": 1900, "Camp": 2500}
    region = chart(places, "Keep-Market,Market-Gate,Market-Wall,Gate-Inn,Wall-Inn,Inn-Camp", turn)
    (wall,) = land_of(region).walls
    assert {at(region, "Gate"), at(region, "Wall")} <= set(wall.line)
    assert [within(wall, at(region, key)) for key in ("Keep", "Market", "Inn", "Camp")] == [1, 1, 0, 0]


def test_a_wall_bends_in_to_a_gate_that_is_set_back():
    places = {"Keep": 0, "Market": 900 - 600j, "Temple": 900 + 600j, "Gate": 800, "Camp": 1700}
    (wall,) = land_of(chart(places, "Keep-Market,Keep-Temple,Keep-Gate,Gate-Camp")).walls
    assert (within(wall, 760), within(wall, 840)) == (True, False)


def test_a_gate_that_guards_no_town_bars_the_road():
    (wall,) = land_of(chart({"A": 0, "Gate": 700, "B": 1400}, "A-Gate,Gate-B")).walls
    assert {round(point.real) for point in wall.line} == {700}


@pytest.mark.parametrize("turn", TURNS)
def test_the_sea_lies_off_the_beach_and_in_sight(turn):
    region = chart({"Village": 0, "Beach": 700}, "Village-Beach", turn)
    art = art_of(region)
    offshore = 1030 * turn
    assert art.bounds.contains(offshore.real, offshore.imag)
    assert (cover(art.country.land, offshore), cover(art.country.land, 0)) == (F.BEACH, F.HOUSES)


@pytest.mark.parametrize("turn", TURNS[:2])
def test_mountains_flank_a_pass(turn):
    land = land_of(chart({"A": -700, "The pass": 0, "B": 700}, "A-The pass,The pass-B", turn))
    assert [cover(land, way * turn) is F.PEAKS for way in (225j, -225j, 300, -300)] == [1, 1, 0, 0]


def test_a_forest_has_trees_a_marsh_pools_a_village_houses_and_a_camp_tents():
    land = land_of(chart({"Forest": 0, "Marsh": 1000, "Village": 1000j, "Camp": 1000 + 1000j}))
    beside = [cover(land, each) for each in (260, 260 + 1000j, 740 + 1000j)]
    assert beside == [F.WOODS, F.HOUSES, F.CAMP]
    assert {cover for square, cover in land.cover.items() if abs(land.centre(square) - 1000) < 450} == {
        F.MARSH,
        F.LAKE,
    }


def test_in_a_war_each_town_has_its_own_wall():
    region = chart({"Castle": 0, "Village": 700, "Gate": 1400}, "Castle-Village,Village-Gate")
    walls = land_of(region, war=True).walls
    assert [[within(wall, x) for x in (0, 700, 1400)] for wall in walls] == [[1, 0, 0], [0, 0, 1]]


@pytest.mark.parametrize("seed", range(4))
def test_the_generated_maps_show_their_kind(seed):
    land = land_of(region := generated("river", seed))
    assert not dry_way(land, at(region, "near-bank"), at(region, "far-bank"))
    land = land_of(region := generated("fort", seed))
    assert not dry_way(land, at(region, "keep"), at(region, "siege-lines"))
    (wall,) = land_of(region := generated("town", seed)).walls
    held = [key for key in region.locations if key not in ("gate", "walls") and within(wall, at(region, key))]
    assert held == ["citadel", "temple", "sewers", "streets"]
    land = land_of(region := generated("coast", seed))
    assert F.BEACH not in {
        cover(land, each) for each in stepped([at(region, "town"), at(region, "beach")], 40)
    }


def test_the_gms_picture_takes_the_place_of_the_scenery():
    art = art_of(chart({"Forest": 0, "Bridge": 700}))

    def drawn(pictured):
        return pixmap_of(art.bounds, 0.2, lambda ink: art.paint(ink, art.bounds, 0.2, pictured=pictured))

    blank = pixmap_of(art.bounds, 0.2, lambda ink: None).toImage()
    assert (drawn(True).toImage() == blank, drawn(False).toImage() == blank) == (True, False)


@pytest.mark.parametrize("seed", range(25))
def test_any_map_can_be_drawn(seed):
    luck, words = random.Random(seed), [each.value.split()[0] for each in F]
    spread = luck.choice([0, 1, 900, 900, 30_000])
    places = {
        str(n): Location(
            str(n),
            luck.choice(words),
            (luck.randint(-spread, spread), luck.randint(-spread, spread) * (seed % 4 > 0)),
            icon=luck.choice(list(Landmark)),
        )
        for n in range(seed % 9)
    }
    routes = tuple(Route((a, b)) for a in places for b in places if a < b and luck.random() < 0.4)
    art = art_of(Region(places, routes, luck.choice(list(Backdrop))), war=seed % 5 == 0)
    area = QRectF(art.bounds.center(), art.bounds.center() + QPointF(400, 400))
    image = pixmap_of(area, 0.2, lambda ink: art.paint(ink, area, 0.2, pictured=False)).toImage()
    assert image.pixelColor(40, 40).alpha()
