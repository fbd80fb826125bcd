"""The GM's picture under a map, quick to draw at any zoom."""

from functools import partial
from math import hypot
from weakref import WeakValueDictionary

from PySide6.QtCore import QMargins, QObject, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QImageReader, QPainter, QTransform

from battlemap.drawing.background_job import Job
from battlemap.drawing.ink import CENTRE, Ink, pen, width_of
from battlemap.drawing.palette import INK, PAPER, faded, mix
from battlemap.drawing.picture_reader import PictureReader
from battlemap.files.decoding.rasters import MOST_SIDE
from battlemap.files.maps import read_stored
from battlemap.rules.core.errors import BadInput

# A picture of more pixels than this is kept at half its size.
MOST_PIXELS = 75_000_000
_SMALLEST = 256
_STRIP = 128
_BROKEN = "The map's picture is damaged"
# By EXIF orientation: from the picture as stored to the picture as seen, both as a unit square.
_UPRIGHT = {
    1: (1, 0, 0, 1, 0, 0),
    2: (-1, 0, 0, 1, 1, 0),
    3: (-1, 0, 0, -1, 1, 1),
    4: (1, 0, 0, -1, 0, 1),
    5: (0, 1, 1, 0, 0, 0),
    6: (0, 1, -1, 0, 1, 0),
    7: (0, -1, -1, 0, 1, 1),
    8: (0, -1, 1, 0, 0, 1),
}
_shared: "WeakValueDictionary[bytes, MapPicture]" = WeakValueDictionary()


def map_picture(content: bytes) -> "MapPicture":
    """Return the picture for these bytes, which is shared for as long as any window or export holds it."""
    if (picture := _shared.get(content)) is None:
        picture = _shared[content] = MapPicture(content)
    return picture


class MapPicture(QObject):
    # Decoding has ended, well or badly: whatever was painted before is out of date.
    ready = Signal()

    def __init__(self, content: bytes) -> None:
        super().__init__()
        self.loading = True
        self._orientation = 1
        # Each half the size of the one before.
        self._copies: list[QImage] = []
        # In MB, at eight bytes a pixel. `read_stored` is the real limit.
        QImageReader.setAllocationLimit(MOST_SIDE**2 * 8 // 2**20 + 1)
        self._job = Job(partial(_decode, content), self)
        self._job.done.connect(self._arrive)

    @property
    def broken(self) -> bool:
        return not self.loading and not self._copies

    def wait(self) -> None:
        """Block until the picture can be painted, as an export must."""
        self._job.wait()

    def _arrive(self) -> None:
        self.loading = False
        self._copies, self._orientation = self._job.result()
        self.ready.emit()

    def paint(self, painter: QPainter, frame: QRectF, area: QRectF | None = None, detail: float = 1) -> None:
        """Stretch the picture over `frame`, drawing only what `area` needs and a few pixels round that.

        The sharpness follows the painter's scale. `detail` multiplies it, for SVG and PDF.
        """
        area = frame if area is None else area & frame
        if area.isEmpty():
            return
        painter.save()
        if self._copies:
            self._paint_copy(painter, frame, area, detail)
        else:
            self._paint_placeholder(painter, frame, area)
        painter.restore()

    def _paint_copy(self, painter: QPainter, frame: QRectF, area: QRectF, detail: float) -> None:
        to_scene = QTransform(*_UPRIGHT[self._orientation]) * QTransform(
            frame.width(), 0, 0, frame.height(), frame.x(), frame.y()
        )
        seen = to_scene * painter.deviceTransform()
        across, down = hypot(seen.m11(), seen.m12()) * detail, hypot(seen.m21(), seen.m22()) * detail
        enough = (each for each in self._copies[::-1] if each.width() >= across and each.height() >= down)
        image = next(enough, self._copies[0])
        to_scene = QTransform.fromScale(1 / image.width(), 1 / image.height()) * to_scene
        # The margin gives smoothing its neighbours, so that tiles meet without a seam.
        part = (to_scene.inverted()[0].mapRect(area).toAlignedRect() + QMargins(3, 3, 3, 3)) & image.rect()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setTransform(to_scene, True)
        painter.drawImage(QRectF(part), image, QRectF(part))

    def _paint_placeholder(self, painter: QPainter, frame: QRectF, area: QRectF) -> None:
        painter.fillRect(area, mix(PAPER, INK, 0.08))
        if self.broken:
            painter.setClipRect(area, Qt.ClipOperation.IntersectClip)
            scale = min(frame.width() / 800, frame.height() / 200)
            painter.setPen(pen(faded(INK, 0.15), 2 * scale))
            painter.drawLine(frame.topLeft(), frame.bottomRight())
            painter.drawLine(frame.topRight(), frame.bottomLeft())
            painter.translate(frame.center())
            painter.scale(scale, scale)
            ink, half = Ink(painter), width_of(_BROKEN, 24, "serif") / 2 + 16
            ink.box(QRectF(-half, -24, 2 * half, 48), PAPER, 6, pen(faded(INK, 0.3)))
            ink.text(_BROKEN, 0, 0, 24, INK, "serif", align=CENTRE)


def _decode(content: bytes) -> tuple[list[QImage], int]:
    """Decode a picture into ever smaller copies, and return them with its EXIF orientation.

    The copies are turned only as they are drawn, which saves holding the picture twice.
    """
    try:
        picture = read_stored(content)
    except BadInput:
        return [], 1
    reader = PictureReader(picture.content)
    reader.setAutoTransform(False)
    if picture.width * picture.height > MOST_PIXELS:
        reader.setScaledSize(_half(reader.size()))
    if (image := reader.read()).isNull():
        return [], 1
    alpha = image.hasAlphaChannel()
    image.convertTo(QImage.Format.Format_ARGB32_Premultiplied if alpha else QImage.Format.Format_RGB32)
    copies = [image]
    while max(image.width(), image.height()) > _SMALLEST:
        copies.append(image := _halved(image))
    return copies, picture.orientation


def _halved(image: QImage) -> QImage:
    """Halve the image a strip at a time, since Qt's scaling holds Python's lock and stalls the window."""
    half = QImage(_half(image.size()), image.format())
    painter = QPainter(half)
    painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
    for top in range(0, image.height(), _STRIP):
        strip = image.copy(0, top, image.width(), min(_STRIP, image.height() - top))
        smooth = Qt.TransformationMode.SmoothTransformation
        painter.drawImage(0, top // 2, strip.scaled(_half(strip.size()), mode=smooth))
    painter.end()
    return half


def _half(size: QSize) -> QSize:
    return QSize((size.width() + 1) // 2, (size.height() + 1) // 2)
