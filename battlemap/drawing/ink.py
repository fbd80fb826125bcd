"""The shapes and text that everything is drawn with. Painted text is always plain text."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QImage,
    QPaintDevice,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QTextCharFormat,
    QTextLayout,
    QTextOption,
    QTransform,
)

from battlemap.drawing.icons import icon
from battlemap.drawing.palette import THEME, Colour, faded

LEFT, CENTRE, RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight
HINTS = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing
_WEIGHTS = {"": QFont.Weight.Normal, "serif": QFont.Weight.Medium, "italic": QFont.Weight.Medium}
# Pieces of text, each with a colour and whether it is bold.
Runs = tuple[tuple[str, str, bool], ...]


@lru_cache(maxsize=256)
def font(size: int, style: str = "") -> QFont:
    """Return an unhinted font, which scales evenly. `style` is "", "bold", "caps", "serif" or "italic"."""
    made = QFont("EB Garamond" if style in ("serif", "italic") else "Inter")
    made.setPixelSize(size)
    made.setWeight(_WEIGHTS.get(style, QFont.Weight.DemiBold))
    made.setItalic(style == "italic")
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    made.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    if style == "caps":
        made.setCapitalization(QFont.Capitalization.AllUppercase)
        made.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, 0.9)
    return made


@lru_cache(maxsize=4096)
def width_of(text: str, size: int, style: str = "") -> float:
    return QFontMetricsF(font(size, style)).horizontalAdvance(text)


def outline(text: str, lettering: QFont) -> QPainterPath:
    """Return the text's outline. It is taken at a size never drawn: others vary with Qt's last use."""
    large, path, scale = QFont(lettering), QPainterPath(), lettering.pixelSize() / 1000
    large.setPixelSize(1000)
    if large.letterSpacingType() == QFont.SpacingType.AbsoluteSpacing:
        large.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, large.letterSpacing() / scale)
    # A glyph's strokes may overlap.
    path.setFillRule(Qt.FillRule.WindingFill)
    path.addText(0, 0, large, text)
    return QTransform.fromScale(scale, scale).map(path)


def pen(colour: Colour, width: float = 1, dashes: tuple[float, ...] = ()) -> QPen:
    made = QPen(
        QColor(colour), width, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
    )
    if dashes:
        made.setDashPattern(dashes)
    return made


@lru_cache(maxsize=1024)
def paragraph(runs: Runs, size: int, width: float, style: str = "") -> tuple[QTextLayout, float]:
    """Wrap the text to `width`, and return its layout and height."""
    layout = QTextLayout("".join(text for text, _, _ in runs).replace("\n", "\u2028"), font(size, style))
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    formats, start = [], 0
    for text, colour, bold in runs:
        span, look = QTextLayout.FormatRange(), QTextCharFormat()
        look.setForeground(QColor(colour))
        if bold:
            look.setFontWeight(QFont.Weight.DemiBold)
        # Qt counts in UTF-16 units.
        span.start, span.length, span.format = start, len(text.encode("utf-16-le", "replace")) // 2, look
        formats.append(span)
        start += span.length
    layout.setFormats(formats)
    height = 0.0
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, height))
        height += round(size * (1.2 if style else 1.38))
    layout.endLayout()
    return layout, height


def plain(text: str, colour: str) -> Runs:
    return ((text, colour, False),)


def _cut_short(text: str, size: int, style: str, room: float) -> str:
    """Shorten the text to fit `room`, keeping a final number or letter, which tells like units apart."""
    start, _, mark = text.rpartition(" ")
    mark = f" {mark}" if start and len(mark) <= 4 and (mark.isdecimal() or mark.isupper()) else ""
    left = room - width_of(mark, size, style)
    metrics = QFontMetricsF(font(size, style))
    return metrics.elidedText(start if mark else text, Qt.TextElideMode.ElideRight, left) + mark


def _fit_inside(shape: QRectF, frame: QRectF) -> QRectF:
    """Return the largest rectangle of this shape that fits in the middle of `frame`."""
    inner = QRectF(QPointF(), shape.size().scaled(frame.size(), Qt.AspectRatioMode.KeepAspectRatio))
    inner.moveCenter(frame.center())
    return inner


class Ink:
    def __init__(self, painter: QPainter) -> None:
        self.painter = painter
        painter.setRenderHints(HINTS)

    @contextmanager
    def aside(
        self, x: float = 0, y: float = 0, *, angle: float = 0, scale: float = 1, opacity: float = 1
    ) -> Iterator[None]:
        """Draw from another origin, and restore the painter afterwards."""
        self.painter.save()
        self.painter.translate(x, y)
        self.painter.rotate(angle)
        self.painter.scale(scale, scale)
        self.painter.setOpacity(self.painter.opacity() * opacity)
        try:
            yield
        finally:
            self.painter.restore()

    @contextmanager
    def inside(self, shape: QPainterPath) -> Iterator[None]:
        """Draw only within the shape."""
        with self.aside():
            self.painter.setClipPath(shape, Qt.ClipOperation.IntersectClip)
            yield

    def style(self, fill: Colour | QBrush | None, edge: Colour | QPen | None = None) -> QPainter:
        self.painter.setBrush(
            Qt.BrushStyle.NoBrush if fill is None else QBrush(QColor(fill) if isinstance(fill, str) else fill)
        )
        self.painter.setPen(
            Qt.PenStyle.NoPen if edge is None else edge if isinstance(edge, QPen) else pen(edge)
        )
        return self.painter

    def box(
        self, rect: QRectF, fill: Colour | QBrush | None, radius: float = 0, edge: Colour | QPen | None = None
    ) -> None:
        self.style(fill, edge).drawRoundedRect(rect, radius, radius)

    def disc(
        self, centre: QPointF, radius: float, fill: Colour | None, edge: Colour | QPen | None = None
    ) -> None:
        self.style(fill, edge).drawEllipse(centre, radius, radius)

    def shape(
        self, path: QPainterPath, fill: Colour | QBrush | None, edge: Colour | QPen | None = None
    ) -> None:
        self.style(fill, edge).drawPath(path)

    def polygon(
        self, points: list[tuple[float, float]], fill: Colour | None, edge: Colour | QPen | None = None
    ) -> None:
        self.style(fill, edge).drawPolygon([QPointF(x, y) for x, y in points])

    def lines(self, lines: Iterable[QLineF], stroke: QPen) -> None:
        self.style(None, stroke).drawLines(list(lines))

    def rule(self, x: float, y: float, width: float) -> None:
        self.painter.fillRect(QRectF(x, round(y), width, 1), QColor(THEME.line))

    def shadow(self, rect: QRectF, radius: float, spread: float) -> None:
        for ring in (1.0, 0.66, 0.33):
            out = spread * ring
            self.box(rect.adjusted(-out, -out / 3, out, out * 1.4), faded("#000000", 0.09), radius + out)

    def icon(self, name: str, centre: QPointF, size: float, colour: Colour) -> None:
        frame = QRectF(-size / 2, -size / 2, size, size).translated(centre)
        icon(name, QColor(colour).name()).render(self.painter, frame)

    def image(self, image: QImage, frame: QRectF, *, cropped: bool = False) -> None:
        """Draw an image in the middle of `frame`: whole and as large as fits, or else cropped to fill it."""
        whole = QRectF(image.rect())
        with self.aside():
            self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            if cropped:
                self.painter.drawImage(frame, image, _fit_inside(frame, whole))
            else:
                self.painter.drawImage(_fit_inside(whole, frame), image)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: int,
        colour: Colour,
        style: str = "",
        align: Qt.AlignmentFlag = LEFT,
        room: float = 0,
        least: int = 0,
    ) -> float:
        """Draw one line, centred on `y`, and return its width.

        To fit `room`, it shrinks as far as the size `least`, if that is given, and is then cut short.
        """
        size = fitted(text, size, style, room, least) if least else size
        if room and width_of(text, size, style) > room:
            text = _cut_short(text, size, style, room)
        width = width_of(text, size, style)
        self.painter.setFont(font(size, style))
        self.painter.setPen(QColor(colour))
        left = x if align == LEFT else x - width / 2 if align == CENTRE else x - width
        self.painter.drawText(QPointF(left, y + size * (0.3 if style in ("serif", "italic") else 0.36)), text)
        return width

    def centred(self, text: str, at: QPointF, size: int, colour: Colour, room: float = 0) -> None:
        """Draw one bold line with its middle at a point."""
        self.text(text, at.x(), at.y(), size, colour, style="bold", align=CENTRE, room=room)

    def haloed(self, text: str, size: int, colour: Colour, halo: Colour, style: str) -> None:
        """Draw text centred on the origin, with an outline that lifts it off the map."""
        path = outline(text, font(size, style)).translated(-width_of(text, size, style) / 2, size * 0.3)
        self.shape(path, None, pen(halo, size / 5))
        self.shape(path, colour)

    def wrapped(self, runs: Runs, x: float, y: float, size: int, width: float, style: str = "") -> float:
        layout, height = paragraph(runs, size, width, style)
        self.painter.setPen(QColor(THEME.text))
        layout.draw(self.painter, QPointF(x, y))
        return height

    def bar(
        self, rect: QRectF, share: float, colour: Colour, track: Colour, mark: Colour | None = None
    ) -> None:
        """Draw a bar with `share` of it filled. `mark` is the colour of a tick at its middle."""
        radius = rect.height() / 2
        self.box(rect, track, radius)
        if share > 0:
            filled = max(rect.height(), rect.width() * min(1, share))
            self.box(QRectF(rect.x(), rect.y(), filled, rect.height()), colour, radius)
        if mark:
            self.box(QRectF(rect.center().x() - 0.75, rect.y() - 1.5, 1.5, rect.height() + 3), mark)


@contextmanager
def inking(device: QPaintDevice) -> Iterator[Ink]:
    painter = QPainter(device)
    try:
        yield Ink(painter)
    finally:
        painter.end()


def pixmap_of(
    area: QRectF, scale: float, paint: Callable[[Ink], None], background: Colour = "transparent"
) -> QPixmap:
    """Return what `paint` draws within `area`, at `scale` pixels to each unit."""
    pixmap = QPixmap((area.size() * scale).toSize())
    pixmap.fill(QColor(background))
    with inking(pixmap) as ink, ink.aside(scale=scale):
        ink.painter.translate(-area.topLeft())
        paint(ink)
    return pixmap


def centred_pixmap(across: int, down: int, scale: float, paint: Callable[[Ink], None]) -> QPixmap:
    """Paint on a clear pixmap that reaches so many pixels across and down from the origin, each way."""
    return pixmap_of(QRectF(QPointF(-across, -down) / scale, QPointF(across, down) / scale), scale, paint)


def fitted(text: str, size: int, style: str, room: float, least: int) -> int:
    """Return the largest size, from `size` down to `least`, at which the text fits `room`."""
    return next((each for each in range(size, least, -1) if width_of(text, each, style) <= room), least)


def undrawable(text: str) -> str:
    """Return the text's characters that no font on this computer has, and so come out as boxes."""

    def is_missing(character: str) -> bool:
        layout = QTextLayout(character, font(12))
        layout.beginLayout()
        layout.createLine()
        layout.endLayout()
        return any(0 in run.glyphIndexes() for run in layout.glyphRuns())

    return "".join(
        each for each in dict.fromkeys(text) if not each.isascii() and each.isprintable() and is_missing(each)
    )
