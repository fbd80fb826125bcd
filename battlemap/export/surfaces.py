"""What exports are drawn on: pixels, SVG and PDF, none of which depends on the screen."""

from collections.abc import Callable, Generator, Sequence

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QColor, QImage, QImageWriter, QPageSize, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from battlemap.drawing.ink import Ink, inking
from battlemap.export.svg_painter import SvgPainter
from battlemap.rules.core.errors import BadInput

Paint = Callable[[Ink], None]
DPI = 96
_NO_ROOM = "there is not enough memory for a picture of that size"


def as_image(size: QSize, paint: Paint) -> QImage:
    image = QImage(size, QImage.Format.Format_RGB32)
    if image.isNull():
        raise BadInput(_NO_ROOM)
    # Otherwise the file would record the density of the screen.
    image.setDotsPerMeterX(round(DPI / 0.0254))
    image.setDotsPerMeterY(round(DPI / 0.0254))
    image.fill(QColor("white"))
    with inking(image) as ink:
        paint(ink)
    return image


def encoded(image: QImage, kind: bytes) -> bytes:
    """Return an image as the bytes of a file of this kind, such as b"png"."""
    buffer = QBuffer()
    writer = QImageWriter(buffer, kind)
    # For PNG this trades a little size for much speed.
    writer.setQuality(82 if kind == b"jpeg" else 70)
    if not writer.write(image):
        raise BadInput(_NO_ROOM)
    return bytes(buffer.data().data())


def as_svg(size: QSize, title: str, paint: Paint) -> bytes:
    buffer, svg = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    svg.setOutputDevice(buffer)
    svg.setResolution(DPI)
    svg.setSize(size)
    svg.setViewBox(QRectF(0, 0, size.width(), size.height()))
    svg.setTitle(title)
    svg.setDescription("Drawn by Battlemap")
    painter = SvgPainter(svg)
    try:
        paint(Ink(painter))
    finally:
        painter.end()
    return bytes(buffer.data().data())


def as_pdf(size: QSize, title: str, pages: Sequence[Paint]) -> Generator[float, None, bytes]:
    """Paint the pages and return the PDF, yielding the share that is done."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(buffer)
    pdf.setResolution(DPI)
    pdf.setTitle(title)
    pdf.setCreator("Battlemap")
    points = QSizeF(size) * 72 / DPI
    pdf.setPageSize(QPageSize(points, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.FuzzyMatch))
    pdf.setPageMargins(QMarginsF())
    with inking(pdf) as ink:
        for number, paint in enumerate(pages):
            if number:
                pdf.newPage()
            with ink.aside():
                paint(ink)
            yield number / len(pages)
    return bytes(buffer.data().data())
