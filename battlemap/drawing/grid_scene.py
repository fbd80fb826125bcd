"""The scene of a grid battle."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from math import ceil, floor

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from battlemap.drawing.ink import CENTRE, Ink, inking, pen
from battlemap.drawing.palette import CREAM, INK, faded
from battlemap.drawing.scene import BattleScene
from battlemap.drawing.terrain import TerrainArt
from battlemap.drawing.tokens import TokenLook, paint_badge, plain_look
from battlemap.rules.grid.cards import Card, UnitType
from battlemap.rules.grid.geometry import SQUARE_FEET, Square
from battlemap.rules.grid.view import GridView, UnitView

_TYPE_ICONS = {UnitType.CAVALRY: "horse", UnitType.SKIRMISHER: "bow", UnitType.SPEAR: "spears"}
BADGES = {
    "routing": "rout",
    "guarding": "guard",
    "flanked": "flanked",
    "outnumbered": "outnumbered",
    "unorganized": "broken-shield",
    "last-line": "tower",
}


def centre_of(square: Square) -> QPointF:
    return QPointF((square[0] + 0.5) * SQUARE_FEET, (square[1] + 0.5) * SQUARE_FEET)


def square_at(point: QPointF) -> Square:
    return floor(point.x() / SQUARE_FEET), floor(point.y() / SQUARE_FEET)


def icon_of(card: Card) -> str:
    return card.icon or next((icon for kind, icon in _TYPE_ICONS.items() if kind in card.types), "swords")


def look_of(shown: UnitView) -> TokenLook:
    unit = shown.unit
    badges = [BADGES[condition] for condition in shown.conditions if condition in BADGES]
    badges += ["effect"] * bool(shown.effects) + ["wings"] * unit.card.flying
    return TokenLook(
        shown.side.colour,
        shown.side.emblem,
        icon_of(unit.card),
        unit.short_name,
        unit.facing.quarters,
        (unit.br, unit.card.br),
        tuple(badges),
        not unit.fighting,
    )


class GridScene(BattleScene):
    art: TerrainArt

    def __init__(self) -> None:
        super().__init__()
        self._fights: list[QPointF] = []

    def show(self, view: GridView) -> None:
        if self.ground is not view.field and self.ground != view.field:
            self.art = TerrainArt(view.field)
            self.ground, self.bounds = view.field, self.art.bounds
        present = {key: shown for key, shown in view.units.items() if shown.unit.on_field}
        self.place(
            self.tokens, {key: (look_of(shown), centre_of(shown.unit.at)) for key, shown in present.items()}
        )
        self._fights = [
            (centre_of(shown.unit.at) + centre_of(present[enemy].unit.at)) / 2
            for key, shown in present.items()
            for enemy in shown.opponents
            if key < enemy
        ]

    def paint_ground(self, painter: QPainter, area: QRectF, zoom: float) -> None:
        self.art.paint(painter, area, zoom)

    def paint_over(self, ink: Ink, area: QRectF, zoom: float) -> None:
        for fight in self._fights if zoom > 0.3 else ():
            if area.contains(fight):
                paint_badge(ink, "swords", fight)

    def paint_key(self, ink: Ink, frame: QRectF, zoom: float) -> None:
        lengths = (20, 40, 100, 200, 400, 1000, 2000, 4000, 10_000, 20_000)
        length = next((each for each in reversed(lengths) if each * zoom <= 170), lengths[0])
        bar = length * zoom
        box = QRectF(frame.left() + 12, frame.bottom() - 58, max(bar, 76) + 42, 46)
        ink.box(box, faded(CREAM, 0.92), 4, pen(faded(INK, 0.55), 1))
        left, y = box.center().x() - bar / 2 - 6, box.top() + 20
        for quarter in range(4):
            ink.box(
                QRectF(left + bar * quarter / 4, y, bar / 4, 5),
                CREAM if quarter % 2 else INK,
                0,
                pen(INK, 0.8),
            )
        ink.text("0", left, y - 9, 11, INK, "", CENTRE)
        ink.text(f"{length:,} ft", left + bar, y - 9, 11, INK, "", CENTRE)
        ink.text("1 square = 20 ft", box.center().x(), y + 16, 10, "#6B5F4A", "", CENTRE)
        stamp(ink, QPointF(box.left() + 26, box.top() - 28), 42, _paint_compass)

    def legend(self, view: GridView) -> list[tuple[TokenLook, str]]:
        return [
            (plain_look(each.side, each.side.emblem), f"{each.side.name}: BR {each.br} of {each.starting}")
            for each in view.strengths
        ]


def stamp(ink: Ink, at: QPointF, half: float, paint: Callable[..., None], *arguments: Hashable) -> None:
    """Draw `paint(ink, *arguments)`, which stays within `half` of the origin, centred on `at`.

    On the screen it is drawn once and then copied, as the map is painted whole in every frame.
    """
    painter = ink.painter
    with ink.aside(at.x(), at.y()):
        if not isinstance(device := painter.device(), QWidget):
            paint(ink, *arguments)
            return
        place, density = painter.transform(), device.devicePixelRatioF()
        pixmap = _stamped(paint, arguments, half, place.m11(), density)
        corner = place.map(QPointF()) - pixmap.rect().toRectF().center() / density
        painter.resetTransform()
        painter.drawPixmap((corner * density).toPoint().toPointF() / density, pixmap)


@lru_cache(maxsize=16)
def _stamped(
    paint: Callable[..., None], arguments: tuple[Hashable, ...], half: float, zoom: float, density: float
) -> QPixmap:
    middle = ceil(half * zoom * density)
    pixmap = QPixmap(2 * middle, 2 * middle)
    pixmap.fill(Qt.GlobalColor.transparent)
    with inking(pixmap) as ink:
        ink.painter.translate(middle, middle)
        ink.painter.scale(zoom * density, zoom * density)
        paint(ink, *arguments)
    pixmap.setDevicePixelRatio(density)
    return pixmap


def _paint_compass(ink: Ink) -> None:
    ink.disc(QPointF(), 12, faded(CREAM, 0.6), pen(INK, 0.8))
    for angle in (0, 90, 180, 270):
        with ink.aside(angle=angle):
            ink.polygon([(0, 0), (0, -20), (4, -4)], INK, pen(INK, 0.7))
            ink.polygon([(0, 0), (0, -20), (-4, -4)], CREAM, pen(INK, 0.7))
    with ink.aside(0, -29):
        ink.haloed("N", 15, INK, faded(CREAM, 0.8), "serif")
