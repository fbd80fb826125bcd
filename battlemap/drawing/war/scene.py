"""The scene of a war: places and armies, on the ground that a location battle has."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise
from operator import or_

from PySide6.QtCore import QLineF, QPoint, QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from battlemap.drawing.ink import CENTRE, Ink, fitted, pen, width_of
from battlemap.drawing.locations.backdrop import SHEET, BackdropArt
from battlemap.drawing.locations.places import EMBER
from battlemap.drawing.palette import CREAM, INK, faded, mix
from battlemap.drawing.scene import BattleScene
from battlemap.drawing.sprites import SameAtAnyZoom
from battlemap.drawing.tokens import TokenLook
from battlemap.rules.armies.troop import ON_THE_ROSTER
from battlemap.rules.core.names import counted
from battlemap.rules.war.state import Army
from battlemap.rules.war.views import WarView

_NOBODY = "#8A7F6C"
_TOKEN, _PITCH = 1.45, 158
# A place's centre is between its own mark, above, and its armies, below.
_MARK, _CAMP = -78, 108


@dataclass(frozen=True, slots=True)
class PlaceLook(SameAtAnyZoom):
    name: str
    icon: str
    colour: str
    embattled: bool
    # How many battles have been fought there.
    battles: int

    body = QRectF(-215, -160, 430, 320)

    def paint(self, ink: Ink) -> None:
        centre, size = QPointF(0, _MARK), fitted(self.name, 44, "serif", 380, 28)
        for spread in (92, 80) if self.embattled else ():
            ink.disc(centre, spread, faded("#FF8A2B", 0.3))
        ink.disc(centre, 66, mix(CREAM, self.colour, 0.16), pen(self.colour, 10))
        ink.icon(self.icon, centre - QPointF(0, 5), 76, INK)
        width = min(410, width_of(self.name, size, "serif") + 40)
        ink.box(
            QRectF(-width / 2, -28, width, 54), EMBER if self.embattled else self.colour, 12, pen(CREAM, 2.5)
        )
        ink.text(self.name, 0, -1, size, "#FFFFFF", "serif", align=CENTRE, room=width - 20)
        if self.battles:
            ink.disc(QPointF(62, _MARK - 46), 24, INK, pen(CREAM, 2))
            ink.icon("swords", QPointF(62, _MARK - 46), 30, CREAM)


def look_of(view: WarView, army: Army) -> TokenLook:
    side, fit = view.sides[army.side], army.count("fit")
    whole = sum(map(army.count, ON_THE_ROSTER))
    known = army.id not in view.veiled
    return TokenLook(
        side.colour,
        side.emblem,
        "horse" if known and army.pace > 1 else "banner",
        army.name,
        strength=(fit, max(1, whole)) if known else None,
        badges=tuple(badge for badge, held in (("hero", army.heroes), ("machine", army.machines)) if held),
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
            least = QRectF(*view.frame) if view.frame else SHEET if self.drafting else QRectF()
            self.art = BackdropArt(view.region, least, padded=not view.frame, war=True)
            self._charted, self.ground, self.bounds = charted, object(), self.art.bounds
            self._arrows = {}
        self.set_picture(view.image, view.frame)
        fought = Counter(each.at for each in view.battles if each.winner)
        places = {}
        for key, place in view.places.items():
            colour = view.sides[place.holder].colour if place.holder else _NOBODY
            look = PlaceLook(place.name, place.icon, colour, key in view.meetings, fought[key])
            places[key] = (look, QPointF(*place.position))
        self.place(self.props, places, level=-1)
        self.staged = reduce(or_, (each.body.adjusted(0, 0, 0, 30) for each in self.props.values()), QRectF())
        crowds: dict[QPoint, list[Army]] = {}
        for army in (each for each in view.units.values() if each.on_map):
            crowds.setdefault(self._point_of(army).toPoint(), []).append(army)
        tokens = {}
        for point, armies in crowds.items():
            shrink = min(1, 3 / len(armies))
            for number, army in enumerate(sorted(armies, key=lambda each: list(view.sides).index(each.side))):
                aside = (number - (len(armies) - 1) / 2) * _PITCH * shrink
                token = replace(look_of(view, army), size=_TOKEN * shrink)
                tokens[army.id] = (token, point.toPointF() + QPointF(aside, 0))
        self.place(self.tokens, tokens)

    def surroundings(self, body: QRectF) -> QRectF:
        """Return the area of all the places, as a march means nothing without the rest of the map."""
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
        for key, (path, _) in self.art.routes.items():
            if QLineF(path.pointAtPercent(0.5), point).length() < 60:
                return key
        return None

    def paint_ground(self, painter: QPainter, area: QRectF, zoom: float) -> None:
        super().paint_ground(painter, area, zoom)
        ink = Ink(painter)
        for road in self.view.roads:
            middle = self.course(*road.between).pointAtPercent(0.5)
            box = QRectF(-62, -21, 124, 42).translated(middle)
            if box.adjusted(-4, -4, 4, 4).intersects(area):
                ink.box(box, CREAM, 21, pen(faded(INK, 0.6), 2))
                ink.centred(counted(road.days, "day"), middle, 26, INK, 114)

    def _arrows_on(self, one: str, other: str) -> list[tuple[float, QLineF]]:
        """Return a road's arrows, each with how far along it is. None covers a place or the road's days."""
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

    def paint_ways(self, ink: Ink, armies: Iterable[Army], area: QRectF) -> None:
        """Draw arrows along the roads ahead of these armies, in their sides' colours."""
        starts: dict[tuple[str, tuple[str, str]], float] = {}
        for army in armies:
            for number, leg in enumerate(pairwise((army.at or army.behind or "", *army.way))):
                first = 0 if number or army.at else 0.32 + 0.56 * float(army.along)
                starts[army.side, leg] = min(first, starts.get((army.side, leg), 1))
        near, edge = area.adjusted(-30, -30, 30, 30), pen(CREAM, 3)
        for (side, leg), first in starts.items():
            for along, line in self._arrows_on(*leg):
                if along >= first and near.contains(line.p2()):
                    with ink.aside(line.x2(), line.y2(), angle=-line.angle()):
                        ink.polygon(
                            [(14, 0), (-16, 19), (-6, 0), (-16, -19)], self.view.sides[side].colour, edge
                        )

    def names_left_out(self, pieces: Sequence[str]) -> Iterator[tuple[QPointF, str]]:
        """Yield nothing, as a plate would cover a place's name. `paint_over` writes them beneath."""
        return iter(())

    def paint_over(self, ink: Ink, area: QRectF, zoom: float) -> None:
        self.paint_ways(ink, (a for key, a in self.view.units.items() if key not in self.view.unheaded), area)
        rows = Counter[QPoint]()
        for key, token in self.tokens.items():
            if self._least_text and token.look.legible(token.least).name != token.look.name:
                army = self.view.units[key]
                crowd = self._point_of(army).toPoint()
                row = rows[crowd] = rows[crowd] + 1
                with ink.aside(token.x(), token.body.bottom() + (row - 0.3) * 1.1 * self._least_text):
                    ink.haloed(army.name[:24], self._least_text, INK, CREAM, "bold")
