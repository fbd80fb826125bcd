"""A snapshot: the map or a part of it, with its title, round and legend."""

from math import ceil

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QImage

from battlemap.drawing.ink import Ink
from battlemap.drawing.scene import BattleScene
from battlemap.drawing.tokens import paint_chip, plain_look
from battlemap.export.staging import DARK, paint_title, stage
from battlemap.export.surfaces import as_image
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.views import Sight

NARROWEST, WIDEST = 200, 16_384
MOST_PIXELS = 150_000_000
# The page is laid out this wide, and scaled to the width asked for.
_PAGE = 1200
_TITLE, _LEGEND_ROW, _LEGEND_COLUMNS = 58, 34, 4


class Snapshot:
    """A picture of the map, or of its `area`. Passing a `scene` again saves working out its ground."""

    def __init__(
        self, sight: Sight, width: int, area: QRectF | None = None, scene: BattleScene | None = None
    ) -> None:
        if not NARROWEST <= width <= WIDEST:
            raise BadInput(f"the width must be from {NARROWEST} to {WIDEST:,} pixels, not {width}")
        self.sight, self.scene = sight, stage(sight, scene)
        self.area = (area & self.scene.bounds if area else None) or self.scene.bounds
        self._legend = [
            (plain_look(each.side, each.side.emblem), ": ".join(filter(None, (each.side.name, each.figures))))
            for each in sight.standings
        ]
        if sight.score:
            self._legend.append((plain_look(next(iter(sight.sides.values())), "victory"), sight.score))
        self._zoom, self._scale = _PAGE / self.area.width(), width / _PAGE
        self._frame = QRectF(0, _TITLE, _PAGE, self.area.height() * self._zoom)
        rows = ceil(len(self._legend) / _LEGEND_COLUMNS)
        height = ceil((self._frame.bottom() + 12 + _LEGEND_ROW * rows) * self._scale)
        if width * height > MOST_PIXELS:
            raise BadInput(
                f"{width:,}×{height:,} is over the limit of {MOST_PIXELS:,} pixels; choose a smaller width"
            )
        self.size = QSize(width, height)

    def image(self) -> QImage:
        return as_image(self.size, self.paint)

    def paint(self, ink: Ink) -> None:
        ink.box(QRectF(-1, -1, self.size.width() + 2, self.size.height() + 2), DARK.window)
        ink.painter.scale(self._scale, self._scale)
        with ink.aside(0, _TITLE):
            ink.painter.scale(self._zoom, self._zoom)
            ink.painter.translate(-self.area.topLeft())
            ink.painter.setClipRect(self.area)
            self.scene.paint_whole(ink.painter, self._zoom * self._scale)
        self.scene.paint_key(ink, self._frame, self._zoom)
        paint_title(ink, self.sight, QRectF(20, 0, _PAGE - 40, _TITLE), size=30, room=_PAGE / 3)
        self._paint_legend(ink, self._frame.bottom() + 6)

    def _paint_legend(self, ink: Ink, top: float) -> None:
        room = (_PAGE - 40) / max(1, min(_LEGEND_COLUMNS, len(self._legend)))
        for index, (look, line) in enumerate(self._legend):
            row, column = divmod(index, _LEGEND_COLUMNS)
            x, y = 20 + column * room, top + (row + 0.5) * _LEGEND_ROW
            paint_chip(ink, look, QPointF(x + 12, y), 24)
            ink.text(line, x + 34, y, 14, DARK.text, room=room - 44)
