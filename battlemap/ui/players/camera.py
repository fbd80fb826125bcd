"""Where the players' camera looks. Each function gives the part of the map that fills a frame."""

from math import floor

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF

from battlemap.rules.core.names import Word
from battlemap.ui.players.displays import SQUARE, UNIT

# Following the action, a token takes between these shares of the frame's height.
_LEGIBLE, _LARGEST = 0.15, 0.18
_AROUND = QMarginsF(UNIT, UNIT, UNIT, UNIT) * 0.35


class Camera(Word):
    ACTION = "action"
    GM = "gm"
    LOCKED = "locked"


def _fitting(area: QRectF, frame: QSizeF) -> float:
    """Return the zoom at which `area` just fits the frame."""
    return min(frame.width() / area.width(), frame.height() / area.height())


def _about(centre: QPointF, frame: QSizeF, zoom: float) -> QRectF:
    """Return the part of the map around `centre` that fills the frame at this zoom."""
    area = QRectF(QPointF(), frame / zoom)
    area.moveCenter(centre)
    return area


def _snapped(value: float) -> float:
    # The small excess keeps a half square from going either way with rounding errors.
    return floor(value / SQUARE + 0.501) * SQUARE


def framed(area: QRectF, frame: QSizeF, true_zoom: float | None) -> QRectF:
    """Return the shot that shows all of `area` or, at true scale, its middle, aligned to the grid."""
    shot = _about(area.center(), frame, true_zoom or _fitting(area, frame))
    if true_zoom:
        shot.moveTo(_snapped(shot.left()), _snapped(shot.top()))
    return shot


def _within(low: float, length: float, start: float, end: float) -> float:
    """Move a span to lie between `start` and `end`, or centre it if it is longer. Return its start."""
    return (start + end - length) / 2 if length >= end - start else min(max(low, start), end - length)


def legible_zoom(frame: QSizeF) -> float:
    return _LEGIBLE * frame.height() / UNIT


def fits(focus: QRectF, clear: QRectF, frame: QSizeF) -> bool:
    """Return whether all of `focus` can be shown at once, with names large enough to read."""
    return _fitting(focus + _AROUND, clear.size()) >= legible_zoom(frame)


def following(
    focus: QRectF, now: QRectF, bounds: QRectF, frame: QSizeF, clear: QRectF, true_zoom: float | None
) -> QRectF:
    """Return a shot with `focus` in the `clear` part of the frame, or `now` if that still does."""
    focus = (focus + _AROUND) & bounds or bounds
    covering = max(frame.width() / bounds.width(), frame.height() / bounds.height())
    filling = min(max(covering, legible_zoom(frame)), max(covering, _LARGEST * frame.height() / UNIT))
    zoom = true_zoom or min(filling, _fitting(focus, clear.size()))
    inner, size = QRectF(clear.topLeft() / zoom, clear.size() / zoom), frame / zoom
    alike = abs(now.width() - size.width()) + abs(now.height() - size.height()) < 1
    if alike and inner.translated(now.topLeft()).contains(focus):
        return now
    corner = focus.center() - inner.center()
    left = _within(corner.x(), size.width(), bounds.left(), bounds.right())
    top = _within(corner.y(), size.height(), bounds.top(), bounds.bottom())
    if not true_zoom:
        # The map's edge comes into sight only where the action would otherwise lie under a panel.
        left = min(max(left, focus.right() - inner.right()), focus.left() - inner.left())
        top = min(max(top, focus.bottom() - inner.bottom()), focus.top() - inner.top())
    return framed(QRectF(QPointF(left, top), size), frame, true_zoom)
