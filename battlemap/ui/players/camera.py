"""Where the players' camera looks. Each function gives the part of the map that fills a frame."""

from math import floor

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF

from battlemap.rules.core.names import Word
from battlemap.ui.players.displays import SQUARE, UNIT

# Following the action, a token takes between these shares of the frame's height.
_LEGIBLE, _LARGEST = 0.125, 0.18
_AROUND = QMarginsF(UNIT, UNIT, UNIT, UNIT) * 0.8


class Camera(Word):
    ACTION = "action"
    GM = "gm"
    LOCKED = "locked"


def _fitting(area: QRectF, frame: QSizeF) -> float:
    return min(frame.width() / area.width(), frame.height() / area.height())


def _about(centre: QPointF, frame: QSizeF, zoom: float) -> QRectF:
    area = QRectF(QPointF(), frame / zoom)
    area.moveCenter(centre)
    return area


def _snapped(value: float) -> float:
    # The small excess keeps a half square from going either way with rounding errors.
    return floor(value / SQUARE + 0.501) * SQUARE


def framed(area: QRectF, frame: QSizeF, true_zoom: float | None) -> QRectF:
    """The shot of all of `area` or, at true scale, of its middle, with the grid's lines in their places."""
    shot = _about(area.center(), frame, true_zoom or _fitting(area, frame))
    if true_zoom:
        shot.moveTo(_snapped(shot.left()), _snapped(shot.top()))
    return shot


def _within(low: float, length: float, start: float, end: float) -> float:
    return (start + end - length) / 2 if length >= end - start else min(max(low, start), end - length)


def following(focus: QRectF, now: QRectF, bounds: QRectF, frame: QSizeF, true_zoom: float | None) -> QRectF:
    """A shot of the action, large enough to read. The camera stays put for as long as that will do."""
    if focus.isEmpty():
        return framed(bounds, frame, true_zoom)
    focus = (focus + _AROUND) & bounds or bounds
    least, most = (share * frame.height() / UNIT for share in (_LEGIBLE, _LARGEST))
    filling = min(max(frame.width() / bounds.width(), least), most)
    zoom = true_zoom or max(min(filling, _fitting(focus, frame)), _fitting(bounds, frame))
    shot = _about(focus.center(), frame, zoom)
    if now.contains(focus) and abs(now.width() - shot.width()) + abs(now.height() - shot.height()) < 1:
        return now
    shot.moveTo(
        _within(shot.left(), shot.width(), bounds.left(), bounds.right()),
        _within(shot.top(), shot.height(), bounds.top(), bounds.bottom()),
    )
    return framed(shot, frame, true_zoom)
