"""The country that a map's places imply, laid out in squares so that the grid's painter can draw it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, product
from math import ceil, floor, hypot, inf, sin, sqrt

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPolygonF

from battlemap.drawing.locations.features import BUILT, CROSSINGS, SHORES, Feature
from battlemap.drawing.locations.rivers import MOST_CROSSINGS, river
from battlemap.drawing.locations.seas import Sea
from battlemap.drawing.locations.sites import Site, along, stepped, unit
from battlemap.drawing.locations.walls import Wall, lone_walls, moat, walls
from battlemap.rules.grid.model.terrain import Battlefield, Ground, Look
from battlemap.rules.locations.model.region import Backdrop

F = Feature
Square = tuple[int, int]
# A square is this wide, or wider on a map so large that it would have too many.
_SIDE, _MOST_SQUARES = 40, 9000
# How far each feature spreads from the edge of its place.
_LAND = {F.WOODS: 300, F.MARSH: 320, F.FIELDS: 260, F.HILLS: 210, F.PEAKS: 330, F.DUNES: 220, F.CLEARING: 150}
_LAND |= {F.CAVE: 130, F.CLIFFS: 190, F.PASS: 110, F.CAUSEWAY: 260, F.LAKE: 170}
_BUILDINGS = {F.HOUSES: 135, F.TEMPLE: 70, F.FARM: 80, F.CAMP: 125, F.RUINS: 120}
_LOOKS = {F.WOODS: Look.WOODS, F.MARSH: Look.MARSH, F.FIELDS: Look.CROPS, F.FORD: Look.FORD}
_LOOKS |= {F.RIVER: Look.WATER, F.BEACH: Look.WATER, F.LAKE: Look.WATER}
_LOOKS |= {
    F.GATE: Look.HOUSES,
    F.CASTLE: Look.RUBBLE,
    F.DUNES: Look.ROAD,
    F.RUINS: Look.RUBBLE,
    F.PEAKS: Look.RUBBLE,
}
# A hill that is a place has contours and scrub, where those of the wilds are only sketched.
_COVERS: dict[Feature | None, Feature] = {F.CAUSEWAY: F.MARSH, F.LAKE: F.MARSH, F.HILLS: F.CLIFFS}
WATERS = (F.RIVER, F.BEACH, F.LAKE, F.FORD)


def _noise(at: complex, size: float) -> float:
    """Return a number from -2 to 2 that drifts from place to place."""
    x, y = at.real / size, at.imag / size
    return sin(x + 2 * sin(y * 0.62)) + sin(y * 1.14 + 2 * sin(x * 0.52))


class Landscape:
    """What covers each square. The sea is `BEACH`, all sand is `DUNES`, and a walled town is `GATE`."""

    def __init__(
        self, sites: Sequence[Site], seas: Sequence[Sea], backdrop: Backdrop | None, bounds: QRectF
    ) -> None:
        """Lay out the land within `bounds`. With no `backdrop`, each place is a whole town or forest."""
        self.sites, self.seas = sites, seas
        self.side = side = max(_SIDE, sqrt(bounds.width() * bounds.height() / _MOST_SQUARES))
        # The grid's painter draws crops in plots of four squares by three.
        self.origin = complex(floor(bounds.left() / side / 4) * 4, floor(bounds.top() / side / 3) * 3) * side
        self.width = min(1000, ceil((bounds.right() - self.origin.real) / side))
        self.height = min(1000, ceil((bounds.bottom() - self.origin.imag) / side))
        self.cover: dict[Square, Feature | None] = {}
        self._heights: dict[Square, int] = {}
        # Other kinds of place give other country between them.
        self._drift = 377 * sum(len(feature.value) for each in sites for feature in each.features)
        if backdrop:
            walled = backdrop in (Backdrop.CITY, Backdrop.FORTRESS)
            self.walls = walls(sites, walled=walled, town=backdrop is Backdrop.CITY)
        else:
            self.walls = lone_walls(sites, 80)
        self.moat, self.on_moat = moat(sites, self.walls)
        crossings = [s for s in sites if s.features & (CROSSINGS | {F.MOAT}) and s not in self.on_moat]
        self.crossings = crossings[:MOST_CROSSINGS]
        beyond = max(bounds.width(), bounds.height())
        self.river = river(sites, self.crossings, [wall.line for wall in self.walls], beyond)
        self._lay_land(backdrop)
        for wall in self.walls:
            self._lay_within(wall)
        self._lay_water()

    def square(self, point: complex) -> Square:
        point = (point - self.origin) / self.side
        return floor(point.real), floor(point.imag)

    def centre(self, square: Square) -> complex:
        return self.origin + complex(square[0] + 0.5, square[1] + 0.5) * self.side

    def within(self, low: complex, high: complex) -> Iterator[tuple[Square, complex]]:
        """Yield each square between two corners, with its centre, from north to south."""
        (left, top), (right, bottom) = self.square(low), self.square(high)
        rows, columns = (
            range(max(0, top), min(self.height, bottom + 1)),
            range(max(0, left), min(self.width, right + 1)),
        )
        return (((x, y), self.centre((x, y))) for y, x in product(rows, columns))

    def _round(self, site: Site, reach: float) -> Iterator[tuple[Square, float]]:
        """Yield the squares within a ragged `reach` of a place, each with its share of that distance."""
        corner = site.half * 1.2 + reach * (1.3 + 1.3j)
        for square, at in self.within(site.at - corner, site.at + corner):
            # From an oval about the place, as nature has no corners.
            away = at - site.at
            oval = hypot(away.real / site.half.real, away.imag / site.half.imag) / 1.15
            if oval <= 1:
                yield square, 0
            elif (share := abs(away) * (1 - 1 / oval) / (reach * (1 + 0.14 * _noise(at, 110)))) < 1:
                yield square, share

    def _wilds(self, backdrop: Backdrop | None) -> Feature | None:
        """Return what fills the land between the places: whatever most of them are."""
        counts = Counter[Feature](
            F.MARSH if f is F.CAUSEWAY else f for each in self.sites for f in each.features
        )
        if backdrop is Backdrop.PASS or (backdrop and counts[F.PASS]):
            return F.PEAKS
        most = max((F.WOODS, F.MARSH, F.HILLS, F.PEAKS, F.DUNES), key=lambda each: counts[each])
        return most if counts[most] > max(1, len(self.sites) / 4) else None

    def _lay_land(self, backdrop: Backdrop | None) -> None:
        wilds, nearest = self._wilds(backdrop), dict[Square, float]()
        for square in product(range(self.width), range(self.height)):
            wild = _noise(self.centre(square) + self._drift, 250)
            if wilds and wild > (-0.6 if wilds is F.HILLS else -1.4):
                self.cover[square] = wilds
            elif wild > 1.15 or (wilds and wild < -1.6):
                self.cover[square] = F.WOODS
            elif not wilds and wild < -1.15:
                self.cover[square] = F.FIELDS
        for site in self.sites:
            # A place that says nothing of its ground stands in the open.
            land = next((each for each in _LAND if each in site.features), None)
            land = F.CLEARING if land is F.CAUSEWAY and site in self.on_moat else land
            land = F.PEAKS if wilds is F.PEAKS and land in (F.HILLS, F.CAVE) else land
            reach = (_LAND[land] if land else 150) * (0.65 if wilds is F.WOODS and land is not wilds else 1)
            for square, share in self._round(site, reach):
                if land in (F.HILLS, F.CLIFFS):
                    self._heights[square] = max(self._heights.get(square, 0), ceil(3 * (1 - share)))
                if share < nearest.get(square, inf) and (land or wilds not in (F.WOODS, F.MARSH)):
                    nearest[square] = share
                    self.cover[square] = _COVERS.get(land, land)
        for site in (each for each in self.sites if F.PASS in each.features):
            self._flank(site)
        walled = {each for wall in self.walls for each in wall.sites}
        for site in (each for each in self.sites if each not in walled):
            for built in site.features & BUILT & _BUILDINGS.keys():
                self.cover.update((square, built) for square, _ in self._round(site, _BUILDINGS[built]))

    def _flank(self, site: Site) -> None:
        """Raise mountains on both sides of a pass, and open the way between them."""
        way = site.across(site.neighbours)
        for square, _ in self._round(site, 420):
            away = self.centre(square) - site.at
            if abs(along(away, way)) > max(site.extent(way) - 30, abs(along(away, way * 1j)) * 0.6):
                self.cover[square] = F.PEAKS
            elif self.cover.get(square) is F.PEAKS:
                self.cover[square] = F.PASS

    def _lay_within(self, wall: Wall) -> None:
        ring = QPolygonF([QPointF(point.real, point.imag) for point in wall.line])
        box = ring.boundingRect()
        for square, at in self.within(complex(box.left(), box.top()), complex(box.right(), box.bottom())):
            if wall.line[0] == wall.line[-1] and ring.containsPoint(
                QPointF(at.real, at.imag), Qt.FillRule.OddEvenFill
            ):
                park = _noise(at, 130) > 1.75
                self.cover[square] = F.CASTLE if not wall.town else F.WOODS if park else F.GATE

    def _lay_water(self) -> None:
        wet: dict[Square, Feature] = {}
        for square, cover in self.cover.items():
            if cover is F.MARSH and _noise(self.centre(square) + self._drift, 62) > 0.95:
                wet[square] = F.LAKE
        at_sea = {each for sea in self.seas for each in sea.shores}
        for site in self.sites:
            if F.LAKE in site.features or (site.features & SHORES and site not in at_sea):
                # It lies on the side where no route leaves.
                out = unit(sum(unit(site.at - each.at) for each in site.neighbours))
                lake = Site(site.at + out * site.edge(out) * 0.7, site.half * 0.55, site.features)
                wet.update((square, F.LAKE) for square, _ in self._round(lake, 190))
        for line, breadth in ((self.river, 66), (self.moat, 42)):
            for point in stepped(line, self.side / 2):
                half = max(self.side * 0.8, breadth * (1 + 0.07 * _noise(point, 170)))
                corner = half * (1 + 1j)
                wet.update(
                    (s, F.RIVER)
                    for s, at in self.within(point - corner, point + corner)
                    if abs(at - point) < half
                )
        for site in (each for each in self.crossings if F.FORD in each.features):
            wet.update((square, F.FORD) for square, _ in self._round(site, 110) if wet.get(square) is F.RIVER)
        for sea in self.seas:
            levels: dict[float, float] = {}
            for square in product(range(self.width), range(self.height)):
                at = self.centre(square)
                if (aside := along(at, sea.way * 1j)) not in levels:
                    levels[aside] = sea.shoreline(aside)
                if (out := along(at, sea.way) - levels[aside]) > 0:
                    wet[square] = F.BEACH
                elif out > -110 and self.cover.get(square) not in (F.CAMP, F.CLIFFS):
                    self.cover[square] = F.DUNES
        self.cover |= wet
        self._heights = {square: height for square, height in self._heights.items() if square not in wet}

    def field(self) -> Battlefield:
        """Return the ground as a grid's field."""
        sown = Counter((x // 4, y // 3) for (x, y), cover in self.cover.items() if cover is F.FIELDS)
        kinds: dict[tuple[Look, int], int] = {}

        def kind(square: Square) -> int:
            cover = self.cover.get(square)
            look = _LOOKS.get(cover, Look.PLAIN) if cover else Look.PLAIN
            plot = (square[0] // 4, square[1] // 3)
            # Only whole plots are sown, and some lie fallow.
            if look is Look.CROPS and (sown[plot] < 12 or (plot[0] * 3 + plot[1] * 5) % 7 == 0):
                look = Look.PLAIN
            height = self._heights.get(square, 0)
            # Sand and crops would hide a hill's contours.
            look = Look.PLAIN if height and look in (Look.CROPS, Look.ROAD) else look
            return kinds.setdefault((look, height), len(kinds))

        rows = tuple(
            tuple((len(list(run)), index) for index, run in groupby(kind((x, y)) for x in range(self.width)))
            for y in range(self.height)
        )
        return Battlefield(
            self.width, self.height, tuple(Ground(look.going, height, look) for look, height in kinds), rows
        )
