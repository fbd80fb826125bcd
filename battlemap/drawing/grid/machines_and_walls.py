"""Machines, walls, hazards and markers, each centred on the origin."""

from dataclasses import dataclass, replace
from random import Random

from PySide6.QtCore import QLineF, QPointF, QRectF

from battlemap.drawing.ink import CENTRE, Ink, pen, width_of
from battlemap.drawing.palette import CREAM, GOLD, INK, NIGHT, faded
from battlemap.drawing.sprites import SameAtAnyZoom
from battlemap.drawing.tokens import paint_plaque

_STONE, _MORTAR, _TIMBER, _BARK = "#BDB7A8", "#57524A", "#B98A52", "#54381C"
_DOOR = "#9A5F24"
_SECTION, _UPRIGHT = QRectF(-50, -10, 100, 20), QRectF(-10, -50, 20, 100)


@dataclass(frozen=True, slots=True)
class MachineLook(SameAtAnyZoom):
    """The look of a machine with no guard unit. A manned one is drawn on its unit's token."""

    icon: str
    colour: str
    front: int
    # The share of its hit points that is left.
    health: float

    body = QRectF(-30, -30, 60, 60)

    def paint(self, ink: Ink) -> None:
        if not self.health:
            _paint_ruin(ink, Random(self.icon), QRectF(-20, -20, 40, 40), 9, planks=True)
            ink.icon(self.icon, QPointF(), 34, faded(INK, 0.5).name())
            return
        body = self.body.adjusted(1, 1, -1, -1)
        ink.shadow(body, 5, 3)
        with ink.aside(angle=90 * self.front):
            ink.polygon([(-9, -28), (9, -28), (0, -37)], self.colour, pen(INK, 1))
        ink.box(body, self.colour, 6, pen(INK, 1.2))
        paint_plaque(ink, body.adjusted(4, 4, -4, -4), self.icon, self.health)


@dataclass(frozen=True, slots=True)
class WallLook(SameAtAnyZoom):
    colour: str
    front: int
    health: float
    timber: bool = False
    gate: bool = False
    open: bool = False
    vines: bool = False

    @property
    def wooden(self) -> bool:
        return self.timber or self.gate

    @property
    def body(self) -> QRectF:
        return _SECTION if self.front % 2 == 0 else _UPRIGHT

    def paint(self, ink: Ink) -> None:
        with ink.aside(angle=90 * self.front):
            if not self.health:
                ink.box(_SECTION.adjusted(0, -3, 0, 3), faded("#8F8672", 0.3), 8)
                _paint_ruin(ink, Random(self.front), _SECTION.adjusted(5, -3, -5, 3), 34, planks=self.wooden)
                return
            (_paint_gate if self.gate else _paint_stakes if self.timber else _paint_masonry)(ink, self)
            if not self.open:
                _paint_wear(ink, self)
            for x in (-50, 50):
                _paint_post(ink, QPointF(x, 0), self)


def _paint_masonry(ink: Ink, look: WallLook) -> None:
    ink.box(_SECTION.adjusted(0, -9, 0, 3), faded("#000000", 0.16))
    ink.box(_SECTION, _STONE, 0, pen(_MORTAR, 1.2))
    joints = [
        QLineF(x + 5 * (row % 2), y, x + 5 * (row % 2), y + 7)
        for row, y in enumerate((-4, 3))
        for x in range(-45, 45, 10)
    ]
    ink.lines([*joints, QLineF(-50, 3, 50, 3)], pen(faded(_MORTAR, 0.4), 0.7))
    # The parapet stands out beyond the squares, so that it shows when a unit is on the wall.
    ink.box(QRectF(-50, -14, 100, 10), "#A49E8F", 0, pen(_MORTAR, 1.1))
    for x in range(-38, 33, 14):
        ink.box(QRectF(x - 1, -17, 8, 8), "#D3CEC0", 0, pen(_MORTAR, 1))


def _paint_stakes(ink: Ink, look: WallLook) -> None:
    ink.box(_SECTION, "#C9B487", 0, pen(faded(_BARK, 0.5), 0.8))
    ink.box(QRectF(-50, 1, 100, 4), _TIMBER, 0, pen(_BARK, 0.8))
    for x in range(-44, 45, 8):
        ink.polygon([(x - 4, -2), (x - 4, -12), (x, -19), (x + 4, -12), (x + 4, -2)], _TIMBER, pen(_BARK, 1))


def _paint_gate(ink: Ink, look: WallLook) -> None:
    """Draw a gate, whose doors and towers overhang its squares so that they show when a unit is on it."""
    if not look.open:
        ink.box(QRectF(-44, -6, 88, 14), _TIMBER, 1, pen(_BARK, 1))
    for side in (-1, 1):
        if look.open:
            ink.box(QRectF(side * 30 - 3.5, -24, 7, 32), _DOOR, 1, pen(_BARK, 1.3))
        else:
            ink.box(QRectF(min(0, side * 36), -23, 36, 19), _DOOR, 1, pen(_BARK, 1.5))
            planks = [QLineF(side * x, -23, side * x, -4) for x in (9, 18, 27)]
            ink.lines(planks, pen(_BARK, 1.1))
            ink.disc(QPointF(side * 4.5, -17), 2.6, GOLD, pen(_BARK, 0.7))
        tower = QRectF(side * 48 - 14, -24, 28, 36)
        ink.box(tower, _TIMBER if look.timber else "#8F8979", 2, pen(_MORTAR, 1.5))
        for x in (2, 11, 20):
            ink.box(QRectF(tower.left() + x, -23, 6, 6), "#D3CEC0", 0, pen(_MORTAR, 0.8))


def _paint_post(ink: Ink, centre: QPointF, look: WallLook) -> None:
    if look.timber:
        ink.disc(centre, 7, _TIMBER, pen(_BARK, 1.3))
    else:
        ink.disc(centre, 13, "#CBC5B6", pen(_MORTAR, 1.3))
        ink.disc(centre, 10, None, pen(faded(_MORTAR, 0.7), 2.4, (1, 1.9)))
    ink.disc(centre, 4.2, look.colour, pen(INK, 0.7))


def _paint_wear(ink: Ink, look: WallLook) -> None:
    luck = Random(look.front)
    for crack in range(round(6 * (1 - look.health) + 0.49)):
        x = (4, -18, 24, -30, 14, -7)[crack]
        points = [QPointF(x + luck.uniform(-5, 5), y) for y in (-15, -8, -1, 7)]
        ink.style(None, pen("#2B2721", 1.5)).drawPolyline(points)
        _paint_ruin(ink, luck, QRectF(x - 6, -22, 12, 5), 2, planks=look.wooden)
    for x in range(-36, 37, 8) if look.vines else ():
        ink.disc(QPointF(x, luck.uniform(-16, -6)), luck.uniform(3, 4.6), "#6F9A48", pen("#3F5F27", 0.7))


def _paint_ruin(ink: Ink, luck: Random, area: QRectF, count: int, *, planks: bool) -> None:
    for _ in range(count):
        x, y = luck.uniform(area.left(), area.right()), luck.uniform(area.top(), area.bottom())
        with ink.aside(x, y, angle=luck.uniform(0, 180)):
            if planks:
                ink.box(QRectF(-6, -1.5, 12, 3), _TIMBER, 0, pen(_BARK, 0.7))
            else:
                size = luck.uniform(2, 4.5)
                stone = QRectF(-size, -size * 0.7, 2 * size, 1.4 * size)
                ink.box(stone, luck.choice([_STONE, "#A49E8F"]), 1, pen(_MORTAR, 0.7))


@dataclass(frozen=True, slots=True)
class HazardLook(SameAtAnyZoom):
    upright: bool

    @property
    def body(self) -> QRectF:
        return _UPRIGHT if self.upright else _SECTION

    def paint(self, ink: Ink) -> None:
        with ink.aside(angle=90 if self.upright else 0):
            ink.box(_SECTION, faded("#7A4A22", 0.14), 3)
            stakes = [
                QLineF(x - 5, -7 * lean, x + 5, 7 * lean) for x in range(-42, 43, 14) for lean in (-1, 1)
            ]
            for colour, width in ((_BARK, 3.4), (_TIMBER, 1.6)):
                ink.lines(stakes, pen(colour, width))


@dataclass(frozen=True, slots=True)
class MarkerLook:
    icon: str
    colour: str
    name: str
    secret: bool = False

    @property
    def body(self) -> QRectF:
        half = max(16, width_of(self.name, 15, "bold") / 2)
        return QRectF(-half, -16, 2 * half, 32)

    def at_zoom(self, zoom: float) -> "MarkerLook":
        return self if zoom > 0.3 else replace(self, name="")

    def paint(self, ink: Ink) -> None:
        ink.disc(QPointF(1, 2), 16, faded("#000000", 0.25))
        ink.disc(QPointF(), 15, self.colour, pen(NIGHT, 1.6, (2, 2) if self.secret else ()))
        ink.icon(self.icon, QPointF(), 21, NIGHT if self.colour == GOLD else CREAM)
        if self.name:
            with ink.aside(0, 22):
                ink.haloed(self.name, 15, INK, CREAM, "bold")


def paint_damage_tag(ink: Ink, text: str, health: float) -> None:
    """Draw the tag that shows a piece's damage, measured in pixels."""
    width = width_of(text, 11, "bold") + 12
    ink.box(QRectF(-width / 2, -11, width, 22), faded(NIGHT, 0.92), 4)
    ink.text(text, 0, -3, 11, CREAM, "bold", align=CENTRE)
    ink.bar(QRectF(5 - width / 2, 5, width - 10, 3), health, GOLD, faded(CREAM, 0.25))
