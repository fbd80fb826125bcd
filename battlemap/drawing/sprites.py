"""Things on the map, each drawn to a pixmap once for a look and a zoom, which keeps frames quick."""

from functools import lru_cache
from math import ceil
from typing import Generic, Protocol, Self, TypeVar

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPixmap, QTransform
from PySide6.QtWidgets import QGraphicsPixmapItem

from battlemap.drawing.ink import Ink, centred_pixmap

_LARGEST_SCALE = 4.0
# Room round the body for a shadow and badges.
_MARGIN = 0.15
# Pixmaps of up to this many pixels are kept for other sprites with the same look.
_SHARED_PIXELS = 500 * 500


class SpriteLook(Protocol):
    """All that decides a sprite's pixels. It is centred on the origin."""

    @property
    def body(self) -> QRectF: ...

    def at_zoom(self, zoom: float) -> Self:
        """Return the look without whatever would be too small to read at this zoom."""

    def paint(self, ink: Ink) -> None: ...

    def __hash__(self) -> int: ...


class SameAtAnyZoom:
    def at_zoom(self, zoom: float) -> Self:
        return self


L = TypeVar("L", bound=SpriteLook)


def _half_size(look: SpriteLook, scale: float) -> tuple[int, int]:
    body = look.body
    margin = max(15, _MARGIN * min(body.width(), body.height()))
    return ceil((body.width() / 2 + margin) * scale), ceil((body.height() / 2 + margin) * scale)


def _render(look: SpriteLook, scale: float) -> QPixmap:
    return centred_pixmap(*_half_size(look, scale), scale, look.paint)


_shared = lru_cache(maxsize=160)(_render)


class Sprite(QGraphicsPixmapItem, Generic[L]):
    def __init__(self, look: L, home: QPointF) -> None:
        super().__init__()
        self.become(look, home)
        # What it was last drawn for.
        self.zoom = 0.0
        # The least size of its letters, where there is one.
        self.least = 0
        self._drawn: tuple[L, float] | None = None
        self.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)

    def become(self, look: L, home: QPointF) -> None:
        self.look = look
        # Where the thing is. The item may still be gliding there.
        self.home = home
        self.body = look.body.adjusted(-2, -2, 2, 2).translated(home)
        # As plain numbers, since every move of the pointer asks every token.
        self._edges = self.body.left(), self.body.top(), self.body.right(), self.body.bottom()
        self.setPos(home)

    def meets(self, left: float, top: float, right: float, bottom: float) -> bool:
        edges = self._edges
        return edges[0] <= right and left <= edges[2] and edges[1] <= bottom and top <= edges[3]

    def draw_for(self, zoom: float, density: float) -> None:
        """Draw the sprite at one pixel to one of the screen, so that it is sharp wherever it stands."""
        self.zoom = zoom
        scale = min(_LARGEST_SCALE, zoom * density)
        legible = self.least and getattr(self.look, "legible", None)
        wanted = ((legible(self.least) if legible else self.look).at_zoom(zoom), scale)
        if wanted != self._drawn:
            across, down = _half_size(*wanted)
            self._drawn = wanted
            self.setPixmap((_shared if 4 * across * down <= _SHARED_PIXELS else _render)(*wanted))
            self.setOffset(-across, -down)
            self.setTransform(QTransform.fromScale(1 / scale, 1 / scale))
