"""The scene of a grid battle."""

from collections import Counter
from collections.abc import Callable, Hashable
from functools import lru_cache
from math import ceil
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from battlemap.drawing.grid_looks import area_of, centre_of, look_of, machine_look, marker_look
from battlemap.drawing.ink import CENTRE, Ink, inking, pen
from battlemap.drawing.palette import CREAM, INK, faded
from battlemap.drawing.scene import BattleScene
from battlemap.drawing.siegeworks import HazardLook, paint_damage_tag
from battlemap.drawing.sprites import Look, Sprite
from battlemap.drawing.terrain import TerrainArt
from battlemap.drawing.tokens import TokenLook, paint_badge, plain_look
from battlemap.rules.grid.features import MarkerKind
from battlemap.rules.grid.state import Status
from battlemap.rules.grid.view import GridView

_SPELL, _GOAL = "#67458F", "#8A5C00"


class GridScene(BattleScene):
    art: TerrainArt

    def __init__(self) -> None:
        super().__init__()
        self._fights: list[QPointF] = []
        self._tags: list[tuple[QPointF, str, float]] = []
        self._spells: list[tuple[QPointF, int]] = []
        self._goal: QRectF | None = None
        self._guards: dict[str, str] = {}

    def show(self, view: GridView) -> None:
        if self.ground is None or (self.art.field is not view.field and self.art.field != view.field):
            self.art = TerrainArt(view.field)
            self.ground, self.bounds = object(), self.art.bounds
        self.hang(view.image, view.frame)
        present = {
            key: shown
            for key, shown in view.units.items()
            if shown.unit.on_field or shown.unit.status is Status.RESERVE
        }
        self.place(
            self.tokens, {key: (look_of(shown), centre_of(shown.unit.at)) for key, shown in present.items()}
        )
        self._fights = [
            (centre_of(shown.unit.at) + centre_of(present[enemy].unit.at)) / 2
            for key, shown in present.items()
            for enemy in shown.opponents
            if key < enemy and enemy in present
        ]
        self._show_props(view)

    def _show_props(self, view: GridView) -> None:
        machines = [shown.machine for shown in view.machines.values()]
        self._guards = {each.id: each.guard for each in machines if each.guard and not each.wall}
        wanted: dict[str, tuple[Look, QPointF]] = {
            f"\n{hazard.box}": (HazardLook(hazard.box[0] == hazard.box[2]), area_of(hazard.box).center())
            for hazard in view.hazards
        }
        for key, shown in view.machines.items():
            if key not in self._guards:
                wanted[key] = (machine_look(shown), centre_of(shown.machine.at))
        riders: Counter[str | None] = Counter()
        for key, marker in view.markers.items():
            # Riders line up down their unit's western edge.
            aside = QPointF(-52, 42 * riders[marker.unit] - 40) if marker.unit else QPointF()
            wanted[key] = (marker_look(marker), centre_of(marker.at) + aside)
            riders[marker.unit] += 1
        self.place(self.props, wanted, level=-1)
        for key in view.markers:
            self.props[key].setZValue(1)
        self._tags = [
            (
                centre_of(each.at) + QPointF(*each.facing.step) * 44,
                f"{each.hp}/{each.full_hp}",
                each.hp / each.full_hp,
            )
            for each in machines
            if each.wall and 0 < each.hp < each.full_hp
        ]
        self._spells = [
            (centre_of(m.at), m.radius) for m in view.markers.values() if m.kind is MarkerKind.AREA
        ]
        self._goal = area_of(view.objective.area) if view.objective and view.objective.area else None

    def sprite(self, key: str) -> Sprite[Any] | None:
        return super().sprite(self._guards.get(key, key))

    def paint_ground(self, painter: QPainter, area: QRectF, zoom: float) -> None:
        self.art.paint(painter, area, zoom, self.paint_picture if self.picture else None)

    def paint_over(self, ink: Ink, area: QRectF, zoom: float) -> None:
        for centre, radius in self._spells:
            ink.disc(centre, radius, faded(_SPELL, 0.2), pen(_SPELL, 1.6 / zoom, (4, 3)))
        if self._goal:
            ink.box(self._goal, None, 8, pen(_GOAL, 2.4 / zoom, (3, 2.5)))
            paint_badge(ink, "victory", self._goal.topLeft(), _GOAL)
        for at, text, health in self._tags if zoom > 0.25 else ():
            if area.contains(at):
                with ink.aside(at.x(), at.y()):
                    ink.painter.scale(1 / min(zoom, 1), 1 / min(zoom, 1))
                    paint_damage_tag(ink, text, health)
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
