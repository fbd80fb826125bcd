"""Drawing the picture of a beat, a handout or the Final Confrontation."""

from functools import lru_cache

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage

from battlemap.drawing.ink import Ink
from battlemap.drawing.picture_reader import PictureReader
from battlemap.files.decoding.ordinary import is_ordinary
from battlemap.rules.core.pictures import Image

# Larger than the app would have stored.
_MOST_SIDE = 2048


def decode(picture: Image, most_side: int = _MOST_SIDE) -> QImage:
    """Return the picture's pixels, or a null image if it is damaged or has a side over `most_side`."""
    # The app stores only ordinary pictures, but a battle file may come from anyone.
    if not is_ordinary(picture.content):
        return QImage()
    reader = PictureReader(picture.content)
    return reader.read() if max(reader.size().width(), reader.size().height()) <= most_side else QImage()


_decoded = lru_cache(maxsize=4)(decode)


def size_within(picture: Image, width: float, height: float) -> QSizeF:
    return QSizeF(picture.width, picture.height).scaled(width, height, Qt.AspectRatioMode.KeepAspectRatio)


def paint_handout(ink: Ink, picture: Image, room: QRectF) -> None:
    """Draw the picture in the middle of `room`, as large as fits."""
    ink.image(_decoded(picture), room)
