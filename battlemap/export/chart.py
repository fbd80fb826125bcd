"""Each side's strength, round by round."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QLineF, QPointF, QSize
from PySide6.QtGui import QImage

from battlemap.drawing.ink import CENTRE, RIGHT, Ink, pen
from battlemap.drawing.palette import INK
from battlemap.drawing.tokens import paint_chip, plain_look
from battlemap.export.surfaces import as_image
from battlemap.rules.core.sides import Side

# For each side, its strength at each point, or None where that is not known.
Series = dict[Side, list[int | None]]
_WIDTH, _LEFT, _RIGHT, _TOP, _BOTTOM = 900, 50, 700, 20, 290
_DASHES: tuple[tuple[float, ...], ...] = ((), (3, 2), (0.5, 2), (5, 2, 0.5, 2))


def strength_chart(labels: Sequence[str], series: Series, width: int) -> QImage:
    size = QSize(_WIDTH, max(324, 30 + 22 * len(series))) * (width / _WIDTH)
    return as_image(size, partial(_paint, labels, series, width / _WIDTH))


def _paint(labels: Sequence[str], series: Series, scale: float, ink: Ink) -> None:
    ink.painter.scale(scale, scale)
    highest = max((value or 0 for values in series.values() for value in values), default=0)
    step = next(n * 10**power for power in range(12) for n in (1, 2, 5) if 5 * n * 10**power >= highest)
    top = max(step, ceil(highest / step) * step)

    def point(index: int, value: int) -> QPointF:
        across = index / max(1, len(labels) - 1)
        return QPointF(_LEFT + across * (_RIGHT - _LEFT), _BOTTOM - value / top * (_BOTTOM - _TOP))

    for value in range(0, top + 1, step):
        y = point(0, value).y()
        ink.style(None, pen("#DDD6C4")).drawLine(QLineF(_LEFT, y, _RIGHT, y))
        ink.text(f"{value:,}", _LEFT - 8, y, size=12, colour=INK, align=RIGHT)
    every = ceil(len(labels) / 9)
    for index in range(len(labels) - 1, -1, -every):
        ink.text(labels[index], point(index, 0).x(), _BOTTOM + 18, size=12, colour=INK, align=CENTRE)
    for place, (side, values) in enumerate(series.items()):
        line = pen(side.colour, 2.5, _DASHES[place % len(_DASHES)])
        points = [point(index, value) for index, value in enumerate(values) if value is not None]
        ink.style(None, line).drawPolyline(points)
        for each in points if len(points) <= 40 else ():
            ink.disc(each, 3.5, side.colour)
        y = _TOP + 6 + 22 * place
        ink.style(None, line).drawLine(QLineF(_RIGHT + 16, y, _RIGHT + 38, y))
        paint_chip(ink, plain_look(side, side.emblem), QPointF(_RIGHT + 53, y), 17)
        ink.text(side.name, _RIGHT + 67, y, 13, INK, room=130)
