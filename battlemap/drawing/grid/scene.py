"""The scene of a grid battle."""

from collections import Counter
from typing import Any

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from battlemap.drawing.blasts import Outline, paint_lasting
from battlemap.drawing.grid.brigades import Banner
from battlemap.drawing.grid.contours import region
from battlemap.drawing.grid.heroes import hero_look
from battlemap.drawing.grid.looks import area_of, centre_of, look_of, machine_look, marker_look, square_at
from battlemap.drawing.grid.machines_and_walls import HazardLook, paint_damage_tag
from battlemap.drawing.grid.terrain import TerrainArt
from battlemap.drawing.ink import CENTRE, Ink, pen
from battlemap.drawing.palette import CREAM, INK, faded
from battlemap.drawing.scene import BattleScene
from battlemap.drawing.sprites import Sprite, SpriteLook
from battlemap.drawing.stamps import stamp
from battlemap.drawing.tokens import paint_badge
from battlemap.rules.grid.model.areas import outlines
from battlemap.rules.grid.model.geometry import Square
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.markers import Marker, MarkerKind
from battlemap.rules.grid.model.unit import Status
from battlemap.rules.grid.views.gm import GridView, UnitView

_SPELL = "#67458F"


class GridScene(BattleScene):
    art: TerrainArt

    def __init__(self) -> None:
        super().__init__()
        self._fights: list[QPointF] = []
        self._damaged: list[Machine] = []
        self._spells: list[Marker] = []
        self._lasting: list[tuple[Outline, str]] = []
        self._guards: dict[str, str] = {}
        self._shown: dict[str, UnitView] = {}
        self.banners: list[Banner] = []

    def show(self, view: GridView) -> None:
        if self.ground is None or (self.art.field is not view.field and self.art.field != view.field):
            earlier, before = (self.art, self.ground) if self.ground else (None, None)
            self.art = TerrainArt(view.field, earlier)
            self.ground, self.bounds = object(), self.art.bounds
            self.repainted = (before, self.ground, self.art.changed_from(earlier) if earlier else self.bounds)
        self.set_picture(view.image, view.frame)
        present = {
            key: shown
            for key, shown in view.units.items()
            if shown.unit.on_field or shown.unit.status is Status.RESERVE
        }
        # Most units have the very view that they had before.
        was, self._shown = self._shown, present
        self.place(
            self.tokens,
            {
                key: (self.tokens[key].look, self.tokens[key].home)
                if was.get(key) is shown
                else (look_of(shown), centre_of(shown.unit.at))
                for key, shown in present.items()
            },
        )
        self._fights = [
            (centre_of(shown.unit.at) + centre_of(present[enemy].unit.at)) / 2
            for key, shown in present.items()
            for enemy in shown.opponents
            if key < enemy and enemy in present
        ]
        self._show_props(view)
        self.banners = [Banner(each, view) for each in view.brigades if each.at]

    def _show_props(self, view: GridView) -> None:
        machines = [shown.machine for shown in view.machines.values()]
        self._guards = {each.id: each.guard for each in machines if each.guard and not each.wall}
        wanted: dict[str, tuple[SpriteLook, QPointF]] = {
            f"\n{box}": (HazardLook(box[0] == box[2]), area_of(box).center()) for box in view.hazards
        }
        for key, shown in view.machines.items():
            if key not in self._guards:
                wanted[key] = (machine_look(shown), centre_of(shown.machine.at))
        riders: Counter[Square] = Counter()
        small: list[tuple[str, SpriteLook, Square, str | None]] = [
            *((key, hero_look(h), h.hero.at, h.hero.unit) for key, h in view.heroes.items() if h.shown),
            *((key, marker_look(m), m.at, m.unit) for key, m in view.markers.items()),
        ]
        for key, look, at, unit in small:
            wanted[key] = (look, centre_of(at) + _rider_offset(riders[at], rides=unit is not None))
            riders[at] += 1
        self.place(self.props, wanted, level=-1)
        for key, *_ in small:
            self.props[key].setZValue(1)
        pcs = ((key, each.hero) for key, each in view.heroes.items() if each.shown and each.hero.pc)
        self.party = [(hero.name, wanted[key][1]) for key, hero in pcs]
        self._lasting = [(shape, each.look) for each in view.lasting for shape in outlines(each.area)]
        self._damaged = [each for each in machines if each.wall and 0 < each.hp < each.full_hp]
        self._spells = [each for each in view.markers.values() if each.kind is MarkerKind.AREA]
        self.goals = view.goals

    def area_of(self, box: tuple[int, int, int, int]) -> QRectF:
        return area_of(box)

    def box_between(self, start: QPointF, end: QPointF) -> tuple[int, int, int, int]:
        area = QRectF(start, end).normalized() & self.bounds.adjusted(0, 0, -1, -1)
        return (*square_at(area.topLeft()), *square_at(area.bottomRight()))

    def sprite(self, key: str) -> Sprite[Any] | None:
        return super().sprite(self._guards.get(key, key))

    def paint_over(self, ink: Ink, area: QRectF, zoom: float) -> None:
        for spell in self._spells:
            ink.disc(centre_of(spell.at), spell.radius, faded(_SPELL, 0.2), pen(_SPELL, 1.6 / zoom, (4, 3)))
        for outline, look in self._lasting:
            paint_lasting(ink, outline, look, zoom)
        self.paint_goals(ink, zoom)
        for wall in self._damaged if zoom > 0.25 else ():
            if area.contains(at := centre_of(wall.at) + QPointF(*wall.facing.step) * 44):
                with ink.aside(at.x(), at.y(), scale=self._least_text / 11 or 1 / min(zoom, 1)):
                    paint_damage_tag(ink, f"{wall.hp}/{wall.full_hp}", wall.hp / wall.full_hp)
        for fight in self._fights if zoom > 0.3 else ():
            if area.contains(fight):
                stamp(ink, fight, 14, _paint_fight)
        for banner in self.banners:
            banner.paint_order(ink, zoom)
        for banner in self.banners:
            banner.paint(ink, zoom)

    def banner_at(self, point: QPointF, zoom: float) -> Banner | None:
        return next((each for each in reversed(self.banners) if each.body(zoom).contains(point)), None)

    def region(self, ground: tuple[tuple[int, ...], int, int]) -> QPainterPath:
        return region(ground)

    def paint_key(self, ink: Ink, frame: QRectF, zoom: float) -> None:
        lengths = (20, 40, 100, 200, 400, 1000, 2000, 4000, 10_000, 20_000)
        length = next((each for each in reversed(lengths) if each * zoom <= 170), lengths[0])
        bar = round(length * zoom)
        half = max(bar, 76) / 2 + 21
        stamp(ink, frame.bottomLeft() + QPointF(12 + half, -35), half + 1, _paint_scale, length, bar)
        stamp(ink, frame.bottomLeft() + QPointF(38, -86), 42, _paint_compass)


def _rider_offset(place: int, *, rides: bool) -> QPointF:
    """Return how far from its square's centre a hero or marker is drawn, so that none hides another."""
    if not rides:
        return QPointF(24 * place, 0)
    ring, seat = divmod(place, 4)
    return QPointF((-1, 1)[seat % 2] * (46 - 30 * min(ring, 1)), (-36, 16)[seat // 2] + 8 * ring)


def _paint_fight(ink: Ink) -> None:
    with ink.aside(scale=0.6):
        paint_badge(ink, "swords", QPointF())


def _paint_scale(ink: Ink, length: int, bar: int) -> None:
    width = max(bar, 76) + 42
    ink.box(QRectF(-width / 2, -23, width, 46), faded(CREAM, 0.92), 4, pen(faded(INK, 0.55), 1))
    left = -bar / 2 - 6
    for quarter in range(4):
        ink.box(
            QRectF(left + bar * quarter / 4, -3, bar / 4, 5), CREAM if quarter % 2 else INK, 0, pen(INK, 0.8)
        )
    ink.text("0", left, -12, 11, INK, align=CENTRE)
    ink.text(f"{length:,} ft", left + bar, -12, 11, INK, align=CENTRE)
    ink.text("1 square = 20 ft", 0, 13, 10, "#6B5F4A", align=CENTRE)


def _paint_compass(ink: Ink) -> None:
    ink.disc(QPointF(), 12, faded(CREAM, 0.6), pen(INK, 0.8))
    for angle in (0, 90, 180, 270):
        with ink.aside(angle=angle):
            ink.polygon([(0, 0), (0, -20), (4, -4)], INK, pen(INK, 0.7))
            ink.polygon([(0, 0), (0, -20), (-4, -4)], CREAM, pen(INK, 0.7))
    with ink.aside(0, -29):
        ink.haloed("N", 15, INK, faded(CREAM, 0.8), "serif")
