"""A brigade's banner, and its order as a broad arrow or a line."""

from collections import Counter
from functools import cached_property
from operator import itemgetter

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainterPath

from battlemap.drawing.grid.looks import centre_of
from battlemap.drawing.ink import Ink, pen, width_of
from battlemap.drawing.palette import CREAM, faded, mix
from battlemap.drawing.stamps import stamp_in_pixels
from battlemap.rules.core.directives import Tactic
from battlemap.rules.core.sides import Side
from battlemap.rules.grid.views.brigades import BrigadeView
from battlemap.rules.grid.views.gm import GridView

# Below this zoom a token shows no figures, so the banner stands for its units.
_FAR = 22 / 96
_HEIGHT = 22
_SHADES: dict[Tactic | None, float] = {Tactic.ATTACK: 0.45, Tactic.FALL_BACK: 0.1}


class Banner:
    def __init__(self, brigade: BrigadeView, view: GridView) -> None:
        self.brigade = brigade
        units = [shown for key in brigade.units if (shown := view.units[key]).unit.fighting]
        self._homes = [centre_of(shown.unit.at) for shown in units]
        self._heads = sum(heads[0] if (heads := shown.heads) else 0 for shown in units)
        self.middle = sum(self._homes, QPointF()) / len(self._homes)
        self._ahead = QPointF(*Counter(shown.unit.facing for shown in units).most_common(1)[0][0].step)
        self._view = view

    @cached_property
    def _staff(self) -> tuple[QPointF, QPointF]:
        """Return where the banner stands, and the direction away from the brigade.

        It stands before the brigade, or behind it if other units are in the way.
        """
        others = [centre_of(shown.unit.at) for shown in self._view.units.values() if shown.unit.on_field]
        places = []
        for way in (self._ahead, -self._ahead):
            depth = max(QPointF.dotProduct(home - self.middle, way) for home in self._homes)
            edge = self.middle + way * (depth + 62)
            crowd = sum((edge + way * 70 - each).manhattanLength() < 130 for each in others)
            places.append((crowd, edge, way))
        return min(places, key=itemgetter(0))[1:]

    @cached_property
    def _ground(self) -> QPainterPath:
        ground = QPainterPath()
        ground.setFillRule(Qt.FillRule.WindingFill)
        for home in self._homes:
            ground.addRect(QRectF(-62, -62, 124, 124).translated(home))
        return ground

    def _text(self, zoom: float) -> str:
        order = f" · {self.brigade.order.label.lower()}" if self.brigade.order else ""
        return self.brigade.name[:24] + (f" · {self._heads:,}" if zoom < _FAR and self._heads else "") + order

    def body(self, zoom: float) -> QRectF:
        body = QRectF(0, 0, (width_of(self._text(zoom), 11, "bold") + 34) / zoom, _HEIGHT / zoom)
        if zoom < _FAR:
            body.moveCenter(self.middle)
        else:
            edge, way = self._staff
            body.moveCenter(edge + QPointF(way.x() * body.width(), way.y() * body.height()) / 2)
        return body

    def paint_order(self, ink: Ink, zoom: float) -> None:
        brigade, colour = self.brigade, self.brigade.side.colour
        if zoom < _FAR:
            ink.shape(self._ground, faded(colour, 0.55))
        if brigade.order is Tactic.SCREEN and brigade.posts:
            ends = centre_of(min(brigade.posts)), centre_of(max(brigade.posts))
            ink.style(None, pen(faded(colour, 0.7), 14, (1.5, 2))).drawLine(QLineF(*ends))
        if brigade.to:
            paint_arrow(ink, self.middle, centre_of(brigade.to), colour, brigade.order)

    def paint(self, ink: Ink, zoom: float) -> None:
        body, side = self.body(zoom), self.brigade.side
        half = body.width() * zoom / 2 + 2
        stamp_in_pixels(ink, body.center(), half, _paint_banner, self._text(zoom), side)


def _paint_banner(ink: Ink, text: str, side: Side) -> None:
    half, high = width_of(text, 11, "bold") / 2 + 17, _HEIGHT / 2 - 2
    flag = [(-half, -high), (half, -high), (half - 6, 0), (half, high), (-half, high)]
    ink.polygon(flag, mix(side.colour, "#000000", 0.4), pen(CREAM, 1.2))
    ink.icon(side.emblem, QPointF(10 - half, 0), 12, CREAM)
    ink.text(text, 20 - half, 0, 11, CREAM, "bold")


def paint_arrow(ink: Ink, start: QPointF, end: QPointF, colour: str, tactic: Tactic | None) -> None:
    """Draw a brigade's order as a broad arrow: boldest for an attack, and dashed for a retreat."""
    line = QLineF(start, end)
    if (length := line.length()) < 70:
        return
    half, head = (30, 80) if tactic is Tactic.ATTACK else (21, 60)
    neck = length - min(head, length / 2)
    side = [(0, half * 0.35), (neck, half), (neck, half * 2)]
    outline = [*side, (length, 0), *((x, -y) for x, y in reversed(side))]
    fill = faded(colour, _SHADES.get(tactic, 0.28))
    with ink.aside(start.x(), start.y(), angle=-line.angle()):
        ink.polygon(outline, fill, pen(faded(colour, 0.85), 4, (2, 2) if tactic is Tactic.FALL_BACK else ()))
