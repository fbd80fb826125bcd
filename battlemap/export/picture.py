"""The whole map as a picture, with its title, round and legend."""

from math import ceil
from pathlib import Path

from PySide6.QtCore import QBuffer, QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QImageWriter

from battlemap.controller.controller import Controller
from battlemap.drawing.ink import RIGHT, Ink, inking
from battlemap.drawing.palette import Theme
from battlemap.drawing.scenes import scene_of
from battlemap.drawing.tokens import TokenLook, paint_chip
from battlemap.files.safe import replacing
from battlemap.rules.core.errors import BadInput

NARROWEST, WIDEST = 200, 16_384
MOST_PIXELS = 150_000_000
# The page is laid out this wide, and scaled to the width asked for.
_PAGE = 1200
_TITLE, _LEGEND_ROW, _LEGEND_COLUMNS = 58, 34, 4
_DARK = Theme()


def draw_picture(controller: Controller, width: int) -> QImage:
    if not NARROWEST <= width <= WIDEST:
        raise BadInput(f"the width must be from {NARROWEST} to {WIDEST:,} pixels, not {width}")
    scene = scene_of(controller.system.mode, controller.view)
    legend = scene.legend(controller.view)
    zoom, scale = _PAGE / scene.bounds.width(), width / _PAGE
    frame = QRectF(0, _TITLE, _PAGE, scene.bounds.height() * zoom)
    height = ceil((frame.bottom() + 12 + _LEGEND_ROW * ceil(len(legend) / _LEGEND_COLUMNS)) * scale)
    if width * height > MOST_PIXELS:
        raise BadInput(
            f"{width:,}×{height:,} is over the limit of {MOST_PIXELS:,} pixels; choose a smaller width"
        )
    image = QImage(width, height, QImage.Format.Format_RGB32)
    image.fill(QColor(_DARK.window))
    with inking(image) as ink:
        ink.painter.scale(scale, scale)
        with ink.aside(0, _TITLE):
            ink.painter.scale(zoom, zoom)
            ink.painter.translate(-scene.bounds.topLeft())
            ink.painter.setClipRect(scene.bounds)
            scene.paint_whole(ink.painter, zoom * scale)
        scene.paint_key(ink, frame, zoom)
        progress = controller.system.progress(controller.state)
        taken = ink.text(progress, _PAGE - 20, _TITLE / 2, 22, _DARK.accent, "italic", RIGHT, _PAGE / 3)
        ink.text(controller.state.name, 20, _TITLE / 2, 30, _DARK.text, "serif", room=_PAGE - taken - 60)
        _paint_legend(ink, legend, frame.bottom() + 6)
    return image


def _paint_legend(ink: Ink, legend: list[tuple[TokenLook, str]], top: float) -> None:
    room = (_PAGE - 40) / max(1, min(_LEGEND_COLUMNS, len(legend)))
    for index, (look, line) in enumerate(legend):
        row, column = divmod(index, _LEGEND_COLUMNS)
        x, y = 20 + column * room, top + (row + 0.5) * _LEGEND_ROW
        paint_chip(ink, look, QPointF(x + 12, y), 24)
        ink.text(line, x + 34, y, 14, _DARK.text, room=room - 44)


def save_picture(controller: Controller, path: Path, width: int) -> tuple[int, int]:
    if path.suffix.lower() != ".png":
        raise BadInput("a picture's name ends in .png")
    image, buffer = draw_picture(controller, width), QBuffer()
    if not QImageWriter(buffer, b"png").write(image):
        raise BadInput("there is not enough memory for a picture of that size")
    with replacing(path) as draft:
        draft.write_bytes(buffer.data().data())
    return image.width(), image.height()
