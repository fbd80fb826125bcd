"""The ground of a location map: the country that its places imply, and the routes across it."""

from functools import cached_property

from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPainterPathStroker, QPen

from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.locations.landscape import Landscape
from battlemap.drawing.locations.landscape_art import LandscapeArt
from battlemap.drawing.locations.places import HEIGHT, TERRAIN_COLOURS, WIDEST
from battlemap.drawing.locations.seas import seas
from battlemap.drawing.locations.sites import sites_of
from battlemap.drawing.palette import CREAM, INK, faded
from battlemap.rules.core.modifiers import signed
from battlemap.rules.locations.model.region import Backdrop, Region, Terrain

# The ground that the GM is given to put locations on.
SHEET = QRectF(-1100, -825, 2200, 1650)
_ROOM = QRectF(-WIDEST / 2, -HEIGHT / 2, WIDEST, HEIGHT)
# From the middle to the corner of a location's card, and of the mark of a place in a war.
_CARD, _MARK = complex(WIDEST / 2 - 20, HEIGHT / 2), complex(120, 130)
# The ground is padded towards the shape of the window's map, so that fitting it leaves no bare bands.
_SHAPE, _MOST_PADDING = 4 / 3, 900
_DASHES = {Terrain.DIFFICULT: (2.2, 2), Terrain.VERY_DIFFICULT: (0.01, 1.9), Terrain.IMPASSABLE: (1.5, 3.5)}


def route_pen(terrain: Terrain, width: float) -> QPen:
    if terrain is Terrain.FAVOURABLE:
        return pen("#6FA35B", width * 1.7)
    return pen(
        TERRAIN_COLOURS[terrain],
        width / 2 if terrain is Terrain.IMPASSABLE else width,
        _DASHES.get(terrain, ()),
    )


class BackdropArt:
    paper = "#E5E0BE"

    def __init__(self, region: Region, least: QRectF, *, padded: bool, war: bool = False) -> None:
        """Lay out the ground and the routes. The ground covers at least the rectangle `least`.

        In a `war`, each place is a whole town or forest, and not a part of one.
        """
        self._backdrop = None if war else region.backdrop
        self._sites = sites_of(region, _MARK if war else _CARD)
        self._seas = seas(self._sites, coastal=region.backdrop is Backdrop.COAST)
        self.rooms = {key: _ROOM.translated(*each.position) for key, each in region.locations.items()}
        self.bounds = QRectF() if self.rooms else QRectF(-420, -310, 840, 560)
        for room in self.rooms.values():
            self.bounds |= room
        # With room at the foot for the key.
        self.bounds += QMarginsF(50, 60, 50, 130 if self.rooms else 100)
        if region.backdrop in (Backdrop.CITY, Backdrop.FORTRESS):
            self.bounds += QMarginsF(20, 30, 20, 0)
        # And to see the sea, unless the GM's picture lies there.
        for sea in self._seas if padded else ():
            for at in (each.at + sea.way * (each.extent(sea.way) + 190) for each in sea.shores):
                self.bounds |= QRectF(round(at.real), round(at.imag), 1, 1)
        self.bounds |= least
        if padded:
            width, height = self.bounds.width(), self.bounds.height()
            shortfalls = height * _SHAPE - width, width / _SHAPE - height
            wider, taller = (round(min(_MOST_PADDING, max(0, short / 2))) for short in shortfalls)
            self.bounds += QMarginsF(wider, taller, wider, taller)
        self.routes = {
            route.between: (self._course(*route.between), route.terrain) for route in region.routes
        }

    @cached_property
    def country(self) -> LandscapeArt:
        """The scenery. It is laid out when first drawn, which under the GM's picture is never."""
        roads = [(path, going.modifier >= 0) for path, going in self.routes.values()]
        return LandscapeArt(Landscape(self._sites, self._seas, self._backdrop, self.bounds), roads)

    def _course(self, one: str, other: str) -> QPainterPath:
        """Return a route's path: a gentle curve, or a wider one if that would pass behind a location."""
        line = QLineF(self.rooms[one].center(), self.rooms[other].center())
        aside = QPointF(line.dy(), -line.dx()) / (line.length() or 1)
        near = (self.rooms[one] | self.rooms[other]).adjusted(-300, -300, 300, 300)
        others = [
            room for key, room in self.rooms.items() if near.intersects(room) and key not in (one, other)
        ]
        courses = []
        for bend in (36, -36, 240, -240, 460, -460, 580, -580) if len(others) < 30 else (36,):
            path = QPainterPath(line.p1())
            path.quadTo(line.center() + aside * bend, line.p2())
            points = [path.pointAtPercent(n / 12) for n in range(1, 12)]
            hidden = sum(
                not self.bounds.contains(point) or any(room.contains(point) for room in others)
                for point in points
            )
            if not hidden:
                return path
            courses.append((hidden, path))
        return min(courses, key=lambda course: course[0])[1]

    def route_at(self, point: QPointF, within: float) -> tuple[str, str] | None:
        stroker, near = QPainterPathStroker(pen(INK, 2 * within)), QMarginsF(within, within, within, within)
        for between, (path, _) in self.routes.items():
            if (path.controlPointRect() + near).contains(point) and stroker.createStroke(path).contains(
                point
            ):
                return between
        return None

    def paint(self, ink: Ink, area: QRectF, zoom: float, *, pictured: bool) -> None:
        """Draw what lies in `area`. Over the GM's picture, that is only the routes."""
        if not pictured:
            self.country.paint(ink, area, zoom)
        self._paint_routes(ink, area.adjusted(-40, -40, 40, 40))

    def _paint_routes(self, ink: Ink, area: QRectF) -> None:
        shown = [
            (path, terrain)
            for path, terrain in self.routes.values()
            if area.intersects(path.controlPointRect())
        ]
        for path, _ in shown:
            ink.shape(path, None, pen(faded(CREAM, 0.9), 26))
        for path, terrain in shown:
            ink.shape(path, None, route_pen(terrain, 8))
        for path, terrain in shown:
            middle = path.pointAtPercent(0.5)
            if terrain is not Terrain.AVERAGE:
                ink.disc(middle, 21, TERRAIN_COLOURS[terrain], pen(CREAM, 3))
            if terrain is Terrain.IMPASSABLE:
                ink.icon("cross", middle, 26, CREAM)
            elif terrain.modifier:
                ink.centred(signed(terrain.modifier), middle, 21, CREAM)
