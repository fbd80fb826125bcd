"""A small picture of a battle that has not begun, in which the later waves and the party are pointed out."""

from collections import defaultdict
from typing import Any

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QImage, QPixmap

from battlemap.controller.systems import rule_system
from battlemap.drawing.ink import Ink, pen, pixmap_of, width_of
from battlemap.drawing.palette import CREAM, GOLD, INK, NIGHT, THEME, faded
from battlemap.drawing.scene import BattleScene, scene_of
from battlemap.tactics.pilot import pilot_for
from battlemap.ui.widgets.basics import PicturePanel

# A little more detail than the size calls for, so that woods have their trees.
_DETAIL = 1.3


class BattlePicture(PicturePanel):
    def __init__(self) -> None:
        super().__init__("An empty map, to draw on yourself")
        self.setAccessibleName("A picture of the battle")
        # The captions that are written on it.
        self.captions: list[str] = []
        self._ground, self._faded = QPixmap(), False
        self._scene: BattleScene | None = None

    def fade(self) -> None:
        """Show that the picture is no longer of what is typed."""
        self._faded = True
        self.update()

    def draw(self, ink: Ink) -> None:
        super().draw(ink)
        if self._faded:
            ink.box(QRectF(self.rect()), faded(THEME.raised, 1 if self.image.isNull() else 0.6), 8)

    def clear(self) -> None:
        self.captions, self._faded = [], False
        self.show_image(QImage())

    def show_battle(self, mode: str, battle: Any, *, same_ground: bool = False) -> None:
        view = rule_system(mode).view(battle)
        if same_ground and self._scene:
            self._scene.show(view)
        else:
            self._scene = scene_of(mode, view)
        scene = self._scene
        bounds, density = scene.bounds, self.devicePixelRatioF()
        zoom = min(self.width() / bounds.width(), self.height() / bounds.height())
        if not same_ground:
            self._ground = pixmap_of(
                bounds, zoom * density, lambda ink: scene.paint_ground(ink.painter, bounds, zoom * _DETAIL)
            )

        def paint(ink: Ink) -> None:
            ink.painter.drawPixmap(bounds, self._ground, QRectF(self._ground.rect()))
            scene.paint_pieces(ink, zoom * _DETAIL)
            self._point_out(ink, scene, _waves(scene, battle, pilot_for(mode).period), zoom)

        self._faded = False
        self.show_image(pixmap_of(bounds, zoom * density, paint).toImage())

    def _point_out(self, ink: Ink, scene: BattleScene, waves: dict[str, list[QRectF]], zoom: float) -> None:
        tags = []
        for caption, bodies in waves.items():
            for body in bodies:
                ink.box(body, faded(CREAM, 0.62), 2 / zoom, pen(INK, 1 / zoom, (3, 2)))
            tags.append((caption, min(bodies, key=QRectF.top).center(), CREAM))
        for name, at in scene.party:
            ink.disc(at, 3.5 / zoom, GOLD, pen(NIGHT, 1.2 / zoom))
            tags.append((name, at, GOLD))
        taken: list[QRectF] = []
        for caption, at, colour in tags:
            width, height = (min(width_of(caption, 11, "bold"), 90) + 10) / zoom, 16 / zoom
            left = at.x() - width - 7 / zoom if colour == GOLD else at.x() - width / 2
            left = max(scene.bounds.left(), min(left, scene.bounds.right() - width))
            tag = QRectF(left, at.y() - height / 2, width, height)
            while any(tag.intersects(other) for other in taken):
                tag.translate(0, height / 4)
            taken.append(tag)
            ink.box(tag, colour, 4 / zoom, pen(INK, 0.8 / zoom))
            with ink.aside(tag.center().x(), tag.center().y(), scale=1 / zoom):
                ink.centred(caption, QPointF(), 11, NIGHT, 92)
        self.captions = [caption for caption, _, _ in tags]


def _waves(scene: BattleScene, battle: Any, period: str) -> dict[str, list[QRectF]]:
    """Return the tokens of the units that come later, under such captions as "Round 3"."""
    waves = defaultdict(list)
    for key, unit in battle.units.items():
        if unit.arrives and key in scene.tokens:
            waves[f"{period.capitalize()} {unit.arrives}"].append(scene.tokens[key].body)
    return waves
