"""The ground as cached pixels: sharp tiles for the zoom in use, over one small picture of it all."""

from collections import OrderedDict
from collections.abc import Callable
from math import ceil, floor
from time import perf_counter

from PySide6.QtCore import QMarginsF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from battlemap.drawing.ink import inking, pixmap_of
from battlemap.drawing.palette import THEME
from battlemap.drawing.scene import BattleScene
from battlemap.ui.widgets.basics import timer

# Small enough that drawing one, thick with trees, fits between two frames.
_TILE = 192
_MOST_TILES = 512
_OVERVIEW = 1100
TileIndex = tuple[int, int]


class GroundCache:
    """Paints a scene's ground in `widget`, and sharpens it between frames.

    `sight` returns the part of the scene that the widget shows, and its zoom.
    """

    def __init__(
        self, scene: BattleScene, widget: QWidget, sight: Callable[[], tuple[QRectF, float]]
    ) -> None:
        self._scene, self._widget, self._sight = scene, widget, sight
        self._settle = timer(widget, self._sharpen)
        self._ground: object = None
        self._surround = ""
        self._overview = QPixmap()
        self._tiles: OrderedDict[TileIndex, QPixmap] = OrderedDict()
        # Device pixels a foot, and pixels a point, of the tiles held.
        self._scale = (0.0, 1.0)

    @property
    def settled(self) -> bool:
        return not self._settle.isActive()

    def follow(self, *, zooming: bool) -> None:
        """Sharpen the ground after the camera has moved. While it zooms, nothing is worth drawing sharp."""
        self._settle.start(90 if zooming else max(0, self._settle.remainingTime()))

    def _render(self, area: QRectF, scale: float, zoom: float) -> QPixmap:
        # An opaque pixmap is copied to the screen, where one with alpha must be blended.
        return pixmap_of(
            area, scale, lambda ink: self._scene.paint_ground(ink.painter, area, zoom), THEME.window
        )

    def _retouch(self, area: QRectF) -> None:
        bounds = self._scene.bounds
        scale = _OVERVIEW / max(bounds.width(), bounds.height())
        pixels = QRectF((area.topLeft() - bounds.topLeft()) * scale, area.size() * scale).toAlignedRect()
        whole = QRectF(
            bounds.topLeft() + pixels.topLeft().toPointF() / scale, pixels.size().toSizeF() / scale
        )
        with inking(self._overview) as ink:
            ink.painter.drawPixmap(pixels.topLeft(), self._render(whole, scale, scale))
        for tile in self._tiles_in(area) if self._tiles else ():
            self._tiles.pop(tile, None)

    def _catch_up(self) -> None:
        """Bring the cached pixels up to date with any change to the ground or the theme."""
        before, after, area = self._scene.repainted
        if self._ground is before and self._scene.ground is after and area != self._scene.bounds:
            self._ground = after
            self._retouch(area)
        if self._ground is not self._scene.ground or self._surround != THEME.window:
            self._ground, self._surround, bounds = self._scene.ground, THEME.window, self._scene.bounds
            scale = _OVERVIEW / max(bounds.width(), bounds.height())
            self._overview = self._render(bounds, scale, scale)
            self._tiles.clear()

    def _tiles_in(self, area: QRectF) -> list[TileIndex]:
        area, size = area & self._scene.bounds, _TILE / self._scale[0]
        columns = range(floor(area.left() / size), ceil(area.right() / size))
        return [(x, y) for y in range(floor(area.top() / size), ceil(area.bottom() / size)) for x in columns]

    def _area_of(self, tile: TileIndex) -> QRectF:
        size = _TILE / self._scale[0]
        return QRectF(tile[0] * size, tile[1] * size, size, size)

    def paint(self, painter: QPainter) -> None:
        """Draw with what there is, and have whatever was not sharp sharpened."""
        (area, zoom), density = self._sight(), self._widget.devicePixelRatioF()
        self._catch_up()
        current = self._scale == (zoom * density, density)
        tiles = self._tiles_in(area) if current else []
        missing = [tile for tile in tiles if tile not in self._tiles]
        painter.save()
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform, False
        )
        if missing or not current:
            if self.settled:
                self._settle.start(0)
            bounds = self._scene.bounds
            # Two pixels more, as the tiles are set on whole pixels and the overview is not.
            lap = QMarginsF(2, 2, 2, 2) / zoom
            gaps = [self._area_of(tile) + lap for tile in missing] if current else [bounds]
            scale = self._overview.width() / bounds.width()
            for gap in (each & bounds for each in gaps):
                source = QRectF((gap.topLeft() - bounds.topLeft()) * scale, gap.size() * scale)
                painter.drawPixmap(gap, self._overview, source)
        origin = painter.transform().map(QPointF()) * density
        left, top = round(origin.x()), round(origin.y())
        painter.resetTransform()
        for tile in tiles:
            if (pixmap := self._tiles.get(tile)) is not None:
                self._tiles.move_to_end(tile)
                painter.drawPixmap(
                    QPointF((left + tile[0] * _TILE) / density, (top + tile[1] * _TILE) / density), pixmap
                )
        painter.restore()

    def _sharpen(self) -> None:
        if not self._sharpen_some(*self._sight(), self._widget.devicePixelRatioF()):
            self._settle.start(0)

    def _sharpen_some(self, area: QRectF, zoom: float, density: float) -> bool:
        """Redraw sprites and then tiles at this zoom, for part of a frame. Return whether all are sharp."""
        began, panning = perf_counter(), self._scale == (zoom * density, density)
        if not self._scene.sharpen(area, zoom, density, began + (0.002 if panning else 0.008)):
            return False
        self._catch_up()
        if self._scale != (zoom * density, density):
            self._scale = (zoom * density, density)
            self._tiles.clear()
        # Those just out of sight come last, and make a pan sharp without painting the map twice.
        size = _TILE / self._scale[0]
        x, y = area.center().x() / size - 0.5, area.center().y() / size - 0.5
        seen = set(self._tiles_in(area))
        wanted = self._tiles_in(area + QMarginsF(size, size, size, size))
        missing = [tile for tile in wanted if tile not in self._tiles]
        missing.sort(key=lambda tile: (tile not in seen, abs(tile[0] - x) + abs(tile[1] - y)))
        if missing and missing[0] in seen:
            self._widget.update()
        for tile in missing:
            self._tiles[tile] = self._render(self._area_of(tile), zoom * density, zoom)
            self._tiles[tile].setDevicePixelRatio(density)
            if len(self._tiles) > max(_MOST_TILES, 2 * len(wanted)):
                self._tiles.popitem(last=False)
            if perf_counter() - began > (0.002 if tile in seen else 0):
                return False
        return True
