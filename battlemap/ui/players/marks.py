"""What the players' map shows beyond the battle itself: reach, targets, the order in view, and names."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainterPath

from battlemap.drawing.blasts import paint_area
from battlemap.drawing.ink import Ink, pen, width_of
from battlemap.drawing.palette import ALARM, CREAM, GOLD, NIGHT, PATH, faded
from battlemap.drawing.scene import BattleScene
from battlemap.rules.core.views import Hand, Preview
from battlemap.ui.map.paths import paint_path
from battlemap.ui.map.rings import paint_brackets


def paint_reach(ink: Ink, reach: QPainterPath, zoom: float) -> None:
    with ink.aside():
        # Its edges all run along the grid, and filling it unsmoothed is much quicker.
        ink.painter.setRenderHint(ink.painter.RenderHint.Antialiasing, False)
        ink.shape(reach, faded(PATH, 0.13), pen(faded(PATH, 0.8), 3 / zoom))


def paint_targets(ink: Ink, scene: BattleScene, hand: Hand, zoom: float) -> None:
    for sprite in filter(None, map(scene.sprite, hand.targets[:40])):
        paint_brackets(ink, sprite.pos(), zoom / 1.6, strong=True, body=sprite.look.body)


def paint_preview(
    ink: Ink, scene: BattleScene, seen: Preview, zoom: float, point_of: Callable[[tuple[int, int]], QPointF]
) -> None:
    actor, target, points = scene.sprite(seen.actor), scene.sprite(seen.target), [*map(point_of, seen.path)]
    if len(points) > 1:
        paint_path(ink, points, PATH, zoom / 2)
    for outline in seen.areas:
        paint_area(ink, outline, seen.look, zoom / 1.5, 0.7)
    corners = [QPointF(*corner) for outline in seen.areas[:1] for corner in outline]
    aim = target.home if target else sum(corners, QPointF()) / len(corners) if corners else None
    if not actor or aim is None:
        return
    if (line := QLineF(points[-1] if points else actor.home, aim)).length() > 130:
        margin, painter = 52 / line.length(), ink.style(None, pen(ALARM, 4 / zoom, (2.5, 2)))
        painter.drawLine(line.pointAt(margin), line.pointAt(1 - margin))


class Tags:
    """Words pinned to the map, in pixels. One that would cover another moves down, or is left out."""

    def __init__(self, ink: Ink, size: int, screen: QRectF) -> None:
        self._ink, self._size, self._screen, self._taken = ink, size, screen, list[QRectF]()

    def pin(self, text: str, above: QPointF, *, urgent: bool = False) -> None:
        size = self._size
        box = QRectF(0, 0, width_of(text, size, "bold") + size, size * 1.5)
        box.moveCenter(above - QPointF(0, size * 0.6))
        places = (box.translated(0, step * size * 1.6) for step in ((0, -1, 1, -2) if urgent else (0,)))
        free = next((each for each in places if not any(map(each.intersects, self._taken))), None)
        if free and self._screen.intersects(free):
            self._taken.append(free)
            self._ink.box(free, faded(NIGHT, 0.93), size * 0.75, pen(GOLD, size / 12) if urgent else None)
            self._ink.centred(text, free.center(), size, GOLD if urgent else CREAM)
