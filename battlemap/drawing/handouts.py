"""Drawing the picture of a beat, a handout or the Final Confrontation."""

from functools import lru_cache

from PySide6.QtCore import QBuffer, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter

from battlemap.drawing.ink import Ink
from battlemap.rules.core.pictures import Image

# Larger than the app would have stored.
_MOST_SIDE = 2048


@lru_cache(maxsize=4)
def _decoded(picture: Image) -> QImage:
    source = QBuffer()
    source.setData(picture.content)
    reader = QImageReader(source)
    return reader.read() if max(reader.size().width(), reader.size().height()) <= _MOST_SIDE else QImage()


def size_within(picture: Image, width: float, height: float) -> QSizeF:
    return QSizeF(picture.width, picture.height).scaled(width, height, Qt.AspectRatioMode.KeepAspectRatio)


def paint_handout(ink: Ink, picture: Image, room: QRectF) -> None:
    """As large as it fits, in the middle of the room."""
    frame = QRectF(room.topLeft(), size_within(picture, room.width(), room.height()))
    frame.moveCenter(room.center())
    with ink.aside():
        ink.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        ink.painter.drawImage(frame, _decoded(picture))
