"""The scene of a war: places and armies, on the ground that a location battle has."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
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
from battlemap.rules.core.names import counted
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
        badges=("hero",) * bool(army.heroes) + ("machine",) * bool(army.machines),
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
        self._arrows: dict[tuple[str, str], list[tuple[float, QLineF]]] = {}

    def show(self, view: WarView) -> None:
        self.view = view
        if (charted := (view.region, view.roads, view.frame, self.drafting)) != self._charted:
            least = QRectF(*view.frame) if view.frame else _SHEET if self.drafting else QRectF()
            self.art = BackdropArt(view.region, least, padded=not view.frame)
            self._charted, self.ground, self.bounds = charted, object(), self.art.bounds
            self._arrows = {}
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
                counted(road.days, "day"),
            )
            if (
                (box := QRectF(middle.x() - 62, middle.y() - 21, 124, 42))
                .adjusted(-4, -4, 4, 4)
                .intersects(area)
            ):
                ink.box(box, CREAM, 21, pen(faded(INK, 0.6), 2))
                ink.text(text, middle.x(), middle.y(), 26, INK, "bold", CENTRE, 114)

    def _arrows_on(self, one: str, other: str) -> list[tuple[float, QLineF]]:
        """Each with how far along the road it is. They keep clear of both places and of the road's days."""
        if (one, other) not in self._arrows:
            course = self.course(one, other)
            taken = [QRectF(-200, -150, 400, 190).translated(course.pointAtPercent(end)) for end in (0, 1)]
            taken.append(QRectF(-78, -36, 156, 72).translated(course.pointAtPercent(0.5)))
            count = max(6, min(40, round(course.length() / 90)))
            lines = [
                (n / count, QLineF(*(course.pointAtPercent(n / count + d) for d in (-0.01, 0))))
                for n in range(1, count)
            ]
            self._arrows[one, other] = [
                each for each in lines if not any(box.contains(each[1].p2()) for box in taken)
            ]
        return self._arrows[one, other]

    def _way_of(self, army: Army) -> Iterator[tuple[str, tuple[str, str], float]]:
        """Its side, each road ahead of it, and how far along that road its arrows begin."""
        for number, leg in enumerate(pairwise((army.at or army.behind or "", *army.way))):
            yield army.side, leg, 0 if number or army.at else 0.32 + 0.56 * float(army.along)

    def paint_ways(self, ink: Ink, armies: Iterable[Army], area: QRectF) -> None:
        """Where they are bound, in their sides' colours."""
        starts: dict[tuple[str, tuple[str, str]], float] = {}
        for side, leg, first in (each for army in armies for each in self._way_of(army)):
            starts[side, leg] = min(first, starts.get((side, leg), 1))
        near, edge = area.adjusted(-30, -30, 30, 30), pen(CREAM, 3)
        for (side, leg), first in starts.items():
            for along, line in self._arrows_on(*leg):
                if along >= first and near.contains(line.p2()):
                    with ink.aside(line.x2(), line.y2(), angle=-line.angle()):
                        ink.polygon(
                            [(14, 0), (-16, 19), (-6, 0), (-16, -19)], self.view.sides[side].colour, edge
                        )

    def names_left_out(self, pieces: Sequence[str]) -> Iterator[tuple[QPointF, str]]:
        """None, as a plate above an army would cover its place's name. `paint_over` puts them beneath."""
        return iter(())

    def paint_over(self, ink: Ink, area: QRectF, zoom: float) -> None:
        self.paint_ways(ink, self.view.units.values(), area)
        rows = Counter[tuple[int, int]]()
        for key, token in self.tokens.items():
            if self._least_text and token.look.legible(token.least).name != token.look.name:
                army = self.view.units[key]
                crowd = self._point_of(army).toPoint()
                row = rows[crowd.x(), crowd.y()] = rows[crowd.x(), crowd.y()] + 1
                with ink.aside(token.x(), token.body.bottom() + (row - 0.3) * 1.1 * self._least_text):
                    ink.haloed(army.name[:24], self._least_text, INK, CREAM, "bold")
