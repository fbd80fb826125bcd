"""The scene of a war: places and armies, on the ground that a location battle has."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise
from operator import or_

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from battlemap.drawing.ink import CENTRE, Ink, fitted, pen, width_of
from battlemap.drawing.locations.backdrop import BackdropArt
from battlemap.drawing.locations.places import EMBER
from battlemap.drawing.palette import CREAM, INK, faded, mix
from battlemap.drawing.scene import BattleScene
from battlemap.drawing.tokens import TokenLook
from battlemap.rules.war.state import Army
from battlemap.rules.war.views import WarView

_SHEET = QRectF(-1100, -825, 2200, 1650)
_NOBODY = "#8A7F6C"
_TOKEN, _PITCH = 1.45, 158
# A place's centre is between its own mark, above, and its armies, below.
_MARK, _CAMP = -78, 108


@dataclass(frozen=True, slots=True)
class PlaceLook:
    name: str
    icon: str
    colour: str
    embattled: bool
    # How many battles have been fought there.
    battles: int

    @property
    def body(self) -> QRectF:
        return QRectF(-215, -160, 430, 320)

    def at_zoom(self, zoom: float) -> "PlaceLook":
        return self

    def paint(self, ink: Ink) -> None:
        centre, size = QPointF(0, _MARK), fitted(self.name, 44, "serif", 380, 28)
        for spread in (92, 80) * self.embattled:
            ink.disc(centre, spread, faded("#FF8A2B", 0.3))
        ink.disc(centre, 66, mix(CREAM, self.colour, 0.16), pen(self.colour, 10))
        ink.icon(self.icon, centre - QPointF(0, 5), 76, INK)
        width = min(410, width_of(self.name, size, "serif") + 40)
        ink.box(
            QRectF(-width / 2, -28, width, 54), EMBER if self.embattled else self.colour, 12, pen(CREAM, 2.5)
        )
        ink.text(self.name, 0, -1, size, "#FFFFFF", "serif", CENTRE, width - 20)
        if self.battles:
            ink.disc(QPointF(62, _MARK - 46), 24, INK, pen(CREAM, 2))
            ink.icon("swords", QPointF(62, _MARK - 46), 30, CREAM)


def look_of(view: WarView, army: Army) -> TokenLook:
    side, fit = view.sides[army.side], army.count("fit")
    whole = fit + army.count("recovering") + army.count("dead") + army.count("captive")
    known = army.id not in view.veiled
    return TokenLook(
        side.colour,
        side.emblem,
        "horse" if known and army.pace > 1 else "banner",
        army.name,
        strength=(fit, max(1, whole)) if known else None,
        badges=("hero",) * bool(army.heroes) + ("machine",) * bool(army.engines),
        shaken=known and not army.on_field,
        veiled=army.secret,
        heads=fit if known else None,
    )


class WarScene(BattleScene):
    art: BackdropArt
    view: WarView

    def __init__(self) -> None:
        super().__init__()
        # While the GM prepares, there is spare ground to put places on.
        self.drafting = False
        self._charted: object = None

    def show(self, view: WarView) -> None:
        self.view = view
        if (charted := (view.region, view.roads, view.frame, self.drafting)) != self._charted:
            least = QRectF(*view.frame) if view.frame else _SHEET if self.drafting else QRectF()
            self.art = BackdropArt(view.region, least, padded=not view.frame)
            self._charted, self.ground, self.bounds = charted, object(), self.art.bounds
        self.set_picture(view.image, view.frame)
        fought = Counter(each.at for each in view.battles if each.winner)
        places = {
            key: (
                PlaceLook(
                    each.name,
                    each.icon,
                    view.sides[each.holder].colour if each.holder else _NOBODY,
                    key in view.meetings,
                    fought[key],
                ),
                QPointF(*each.position),
            )
            for key, each in view.places.items()
        }
        self.place(self.props, places, level=-1)
        self.staged = reduce(or_, (each.body.adjusted(0, 0, 0, 30) for each in self.props.values()), QRectF())
        crowds: dict[tuple[float, float], list[Army]] = {}
        for army in (each for each in view.units.values() if each.on_map):
            point = self._point_of(army)
            crowds.setdefault((round(point.x()), round(point.y())), []).append(army)
        tokens = {}
        for (x, y), armies in crowds.items():
            shrink = min(1, 3 / len(armies))
            for number, army in enumerate(sorted(armies, key=lambda each: list(view.sides).index(each.side))):
                aside = (number - (len(armies) - 1) / 2) * _PITCH * shrink
                tokens[army.id] = (replace(look_of(view, army), size=_TOKEN * shrink), QPointF(x + aside, y))
        self.place(self.tokens, tokens)

    def surroundings(self, body: QRectF) -> QRectF:
        """A march means nothing without the rest of the map."""
        return self.staged

    def course(self, one: str, other: str) -> QPainterPath:
        routes = self.art.routes
        return routes[one, other][0] if (one, other) in routes else routes[other, one][0].toReversed()

    def _point_of(self, army: Army) -> QPointF:
        if army.at:
            return QPointF(*self.view.places[army.at].position) + QPointF(0, _CAMP)
        # It keeps clear of the marks at either end.
        return self.course(army.behind or "", army.way[0]).pointAtPercent(0.22 + 0.56 * float(army.along))

    def road_at(self, point: QPointF) -> tuple[str, str] | None:
        near = (
            key
            for key, (path, _) in self.art.routes.items()
            if QLineF(path.pointAtPercent(0.5), point).length() < 60
        )
        return next(near, None)

    def paint_ground(self, painter: QPainter, area: QRectF, zoom: float) -> None:
        self.art.paint(painter, area, zoom, self.paint_picture if self.picture else None)
        ink = Ink(painter)
        for road in self.view.roads:
            middle, text = (
                self.course(*road.between).pointAtPercent(0.5),
                f"{road.days} day{'s' * (road.days != 1)}",
            )
            if (
                (box := QRectF(middle.x() - 62, middle.y() - 21, 124, 42))
                .adjusted(-4, -4, 4, 4)
                .intersects(area)
            ):
                ink.box(box, CREAM, 21, pen(faded(INK, 0.6), 2))
                ink.text(text, middle.x(), middle.y(), 26, INK, "bold", CENTRE, 114)

    def paint_way(self, ink: Ink, army: Army, zoom: float) -> None:
        """Where the army is bound, in its side's colour."""
        if not army.way or army.id not in self.tokens:
            return
        colour, points = self.view.sides[army.side].colour, list[QPointF]()
        for number, leg in enumerate(pairwise((army.at or army.behind or "", *army.way))):
            first = 0.22 + 0.56 * float(army.along) if not number and not army.at else 0
            points += (self.course(*leg).pointAtPercent(n / 24) for n in range(25) if n / 24 >= first)
        bodies = [self.tokens[army.id].body.adjusted(-6, -6, 6, 6)]
        bodies += [
            QRectF(-200, -150, 400, 190).translated(*each.position) for each in self.view.places.values()
        ]
        bodies += [
            QRectF(-78, -36, 156, 72).translated(path.pointAtPercent(0.5))
            for path, _ in self.art.routes.values()
        ]
        legs = [
            QLineF(*pair)
            for pair in pairwise(points)
            if not any(body.contains(p) for body in bodies for p in pair)
        ]
        for line in legs[::-2]:
            with ink.aside(line.x2(), line.y2(), angle=-line.angle()):
                ink.polygon([(14, 0), (-16, 19), (-6, 0), (-16, -19)], colour, pen(CREAM, 3))

    def paint_over(self, ink: Ink, area: QRectF, zoom: float) -> None:
        for army in self.view.units.values():
            self.paint_way(ink, army, zoom)
