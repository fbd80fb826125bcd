"""Small drawings that the screen shows again and again, drawn once and then copied."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QWidget

from battlemap.drawing.ink import Ink, centred_pixmap

# In pixels from the middle. Many stamps are kept up to this size, and few beyond it.
_SMALL = 64


def stamp(ink: Ink, at: QPointF, half: float, paint: Callable[..., None], *arguments: Hashable) -> None:
    """Draw `paint(ink, *arguments)`, which stays within `half` of the origin, centred on `at`."""
    painter = ink.painter
    place, device = painter.transform(), painter.device()
    if not isinstance(device, QWidget) or place.isRotating():
        with ink.aside(at.x(), at.y()):
            paint(ink, *arguments)
        return
    scale, density = place.m11(), device.devicePixelRatioF()
    middle = ceil(half * scale * density)
    pixmap = (_many if middle <= _SMALL else _few)(paint, arguments, middle, scale, density)
    centre = place.map(at) * density
    painter.resetTransform()
    painter.drawPixmap(QPointF(round(centre.x()) - middle, round(centre.y()) - middle) / density, pixmap)
    painter.setTransform(place)


def stamp_in_pixels(
    ink: Ink, at: QPointF, half: float, paint: Callable[..., None], *arguments: Hashable
) -> None:
    """Draw a stamp that has the same size at any zoom. Only `at` is in the scene."""
    place = ink.painter.transform()
    ink.painter.resetTransform()
    stamp(ink, place.map(at), half, paint, *arguments)
    ink.painter.setTransform(place)


def _render(
    paint: Callable[..., None], arguments: tuple[Hashable, ...], middle: int, scale: float, density: float
) -> QPixmap:
    pixmap = centred_pixmap(middle, middle, scale * density, lambda ink: paint(ink, *arguments))
    pixmap.setDevicePixelRatio(density)
    return pixmap


_many, _few = lru_cache(maxsize=256)(_render), lru_cache(maxsize=16)(_render)
