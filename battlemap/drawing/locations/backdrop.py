"""The ground of a location map: country, a coast, a pass, a fortress or a city, and the routes across it."""

from itertools import pairwise
from math import ceil, floor, sin
from random import Random

from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath, QPainterPathStroker, QPen, QPolygonF

from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.locations.places import HEIGHT, NARROWEST, TERRAIN_COLOURS, WIDEST
from battlemap.drawing.palette import CREAM, INK, PAPER, faded
from battlemap.drawing.scenery import house, tree, tuft
from battlemap.rules.core.modifiers import signed
from battlemap.rules.locations.model.region import Backdrop, Landmark, Region, Terrain

# The ground that the GM is given to put locations on.
SHEET = QRectF(-1100, -825, 2200, 1650)
_ROOM = QRectF(-WIDEST / 2, -HEIGHT / 2, WIDEST, HEIGHT)
_OUTSIDE = (Landmark.CAMP, Landmark.WOODS, Landmark.HILLS, Landmark.FIELDS, Landmark.MARSH, Landmark.BRIDGE)
# Scenery is drawn this much larger than on the grid, one piece to a plot.
_SCALE, _PLOT = 1.8, 25
# The ground is padded towards the shape of the window's map, so that fitting it leaves no bare bands.
_SHAPE, _MOST_PADDING = 4 / 3, 900
# The part of a location's room where no scenery could show from under it.
_COVERED = QRectF(-NARROWEST / 2, -HEIGHT / 2, NARROWEST, HEIGHT).adjusted(24, 24, -24, -24)
_WALLED = (Backdrop.CITY, Backdrop.FORTRESS)
_DASHES = {Terrain.DIFFICULT: (2.2, 2), Terrain.VERY_DIFFICULT: (0.01, 1.9), Terrain.IMPASSABLE: (1.5, 3.5)}


def route_pen(terrain: Terrain, width: float) -> QPen:
    if terrain is Terrain.FAVOURABLE:
        return pen("#6FA35B", width * 1.7)
    return pen(
        TERRAIN_COLOURS[terrain],
        width / 2 if terrain is Terrain.IMPASSABLE else width,
        _DASHES.get(terrain, ()),
    )


def _hull(points: list[tuple[int, int]]) -> list[QPointF]:
    hull: list[tuple[float, float]] = []
    for half in (sorted(points), sorted(points, reverse=True)):
        base = len(hull)
        for x, y in half:
            while len(hull) - base > 1:
                (ax, ay), (bx, by) = hull[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                hull.pop()
            hull.append((x, y))
        hull.pop()
    return [QPointF(*point) for point in hull]


class BackdropArt:
    paper = "#E5E0BE"

    def __init__(self, region: Region, least: QRectF, *, padded: bool) -> None:
        """Lay out the ground and the routes. The ground covers at least the rectangle `least`."""
        self.rooms = {key: _ROOM.translated(*each.position) for key, each in region.locations.items()}
        self.bounds = QRectF() if self.rooms else QRectF(-420, -310, 840, 560)
        for room in self.rooms.values():
            self.bounds |= room
        # With room at the foot for the key.
        self.bounds += QMarginsF(50, 60, 50, 130 if self.rooms else 100)
        self.bounds |= least
        if padded:
            width, height = self.bounds.width(), self.bounds.height()
            shortfalls = height * _SHAPE - width, width / _SHAPE - height
            wider, taller = (round(min(_MOST_PADDING, max(0, short / 2))) for short in shortfalls)
            self.bounds += QMarginsF(wider, taller, wider, taller)
        self.routes = {
            route.between: (self._course(*route.between), route.terrain) for route in region.routes
        }
        inside = [each.position for each in region.locations.values() if each.icon not in _OUTSIDE]
        corners = [
            (x + east, y + south)
            for x, y in inside
            for east, south in ((-170, -200), (170, -200), (-255, 0), (255, 0), (0, 120))
        ]
        self._wall = QPolygonF(_hull(corners) if inside and region.backdrop in _WALLED else [])
        ring = QPainterPath()
        ring.addPolygon(self._wall)
        ring.closeSubpath()
        self._wall_line = QPainterPathStroker().createStroke(ring)
        self._kind = region.backdrop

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

    def _paint_river(self, ink: Ink) -> None:
        corner = self.bounds.bottomLeft()
        path = QPainterPath(corner + QPointF(-60, -400))
        path.cubicTo(corner + QPointF(170, -260), corner + QPointF(110, -70), corner + QPointF(430, -55))
        path.quadTo(corner + QPointF(680, -40), corner + QPointF(800, 70))
        for colour, width in (("#D3D3AC", 124), ("#5C8490", 100), ("#9CC0C6", 96), ("#86B1BE", 56)):
            ink.shape(path, None, pen(colour, width))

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
            ink.style(PAPER).drawPolygon(self._wall)
            if zoom > 0.12:
                with ink.aside(scale=_SCALE):
                    self._paint_scenery(ink, area.adjusted(-26, -26, 26, 26))
            # A veil keeps the scenery from competing with the battle.
            ink.painter.fillRect(area.adjusted(-9, -9, 9, 9), faded(PAPER, 0.42))
            if self._kind is Backdrop.COAST:
                self._paint_sea(ink)
            elif self._kind is not Backdrop.PASS:
                self._paint_river(ink)
            self._paint_wall(ink, area.adjusted(-40, -40, 40, 40))
        self._paint_routes(ink, area.adjusted(-40, -40, 40, 40))

    def _paint_scenery(self, ink: Ink, area: QRectF) -> None:
        """Draw the area's scenery. It depends on position alone, so every tile and export draws it alike."""
        luck, plot = Random(), _PLOT * _SCALE
        near = area + QMarginsF(plot, plot, plot, plot) * 2
        covered = [
            _COVERED.translated(room.center()) for room in self.rooms.values() if near.intersects(room)
        ]
        # From an even plot, as a field begins on one and covers the next.
        for row in range(floor(area.top() / plot) // 2 * 2, ceil(area.bottom() / plot)):
            across = [each for each in covered if each.top() < (row + 0.5) * plot < each.bottom()]
            for column in range(floor(area.left() / plot) // 2 * 2, ceil(area.right() / plot)):
                if any(each.left() < (column + 0.5) * plot < each.right() for each in across):
                    continue
                luck.seed(column * 73_856_093 ^ row * 19_349_663)
                x, y = (column + luck.uniform(0.3, 0.7)) * _PLOT, (row + luck.uniform(0.3, 0.7)) * _PLOT
                wild = sin(column * 0.21 + 2 * sin(row * 0.13)) + sin(row * 0.24 + 2 * sin(column * 0.11))
                if not self._wall.containsPoint(QPointF(x, y) * _SCALE, Qt.FillRule.OddEvenFill):
                    if self._kind is Backdrop.PASS and wild > -0.7:
                        if column % 2 == row % 2 == 0:
                            _paint_peak(ink, x + _PLOT / 2, y + _PLOT / 2, luck)
                    elif wild > 0.65 or (self._kind is Backdrop.PASS and wild < -1.1):
                        tree(ink, x, y, luck)
                    elif wild < -1.25 and column % 2 == row % 2 == 0:
                        _paint_field(ink, column * _PLOT, row * _PLOT, luck)
                    elif luck.random() < 0.1:
                        tuft(ink, x, y, luck)
                elif wild > 1.7:
                    tree(ink, x, y, luck)
                elif self._kind is Backdrop.FORTRESS and wild > -0.9:
                    continue
                elif (column + row // 4) % 5 and row % 4 and luck.random() < 0.92:
                    house(ink, x, y, luck)

    def _paint_sea(self, ink: Ink) -> None:
        left, right = round(self.bounds.left()) - 60, round(self.bounds.right()) + 120
        foot = self.bounds.bottom()
        level = min(foot - 120, max((room.center().y() for room in self.rooms.values()), default=foot) + 60)
        shore = [(x, level + 46 * sin(x / 310) + 17 * sin(x / 83)) for x in range(left, right, 20)]
        for out, colour in (
            (-46, "#E9DBAE"),
            (-4, "#5C8490"),
            (0, "#B3D0CF"),
            (34, "#9CC0C6"),
            (96, "#86B1BE"),
        ):
            ink.polygon([*((x, y + out) for x, y in shore), (right, foot + 200), (left, foot + 200)], colour)

    def _paint_wall(self, ink: Ink, area: QRectF) -> None:
        if not self._wall_line.intersects(area):
            return
        for stone in (
            pen(faded(PAPER, 0.9), 52),
            pen("#6B6558", 22),
            pen("#BDB7A8", 17),
            pen("#857E6F", 5, (0.6, 2.6)),
        ):
            ink.style(None, stone).drawPolygon(self._wall)
        corners = self._wall.toList()
        for start, end in pairwise([*corners, *corners[:1]]):
            stretch = QLineF(start, end)
            count = max(1, round(stretch.length() / 280))
            for tower in (stretch.pointAt(n / count) for n in range(count)):
                if area.contains(tower):
                    ink.disc(tower, 21, "#C8C2B3", pen("#6B6558", 2.5))
                    ink.disc(tower, 12, "#A9A293", pen("#857E6F", 1.5))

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


def _paint_field(ink: Ink, x: float, y: float, luck: Random) -> None:
    plot = QRectF(x + 2, y + 2, 2 * _PLOT - 4, 2 * _PLOT - 4)
    ink.box(plot, luck.choice(("#D6CE88", "#E0C985", "#C2C783")), 2, pen("#A39A5C", 1))
    with ink.aside(plot.center().x(), plot.center().y(), angle=luck.choice((0, 90))):
        ink.lines([QLineF(-20, n, 20, n) for n in range(-18, 19, 6)], pen(faded(INK, 0.25), 0.8))


def _paint_peak(ink: Ink, x: float, y: float, luck: Random) -> None:
    wide, high = luck.uniform(17, 24), luck.uniform(15, 24)
    top = (x + luck.uniform(-4, 4), y - high)
    ink.polygon([(x - wide, y + 10), top, (x + wide, y + 10)], "#CBC3AE", pen("#6B6558", 1))
    ink.polygon([(x + 3, y + 10), (x - 2, y - 2), top, (x + wide, y + 10)], "#9C9582")
