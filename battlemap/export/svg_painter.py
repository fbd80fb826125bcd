"""A painter that makes up for two things that Qt's SVG generator lacks."""

from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintDevice, QPainter, QPainterPath, QTransform

from battlemap.drawing.ink import outline

_REPLACE = Qt.ClipOperation.ReplaceClip


class SvgPainter(QPainter):
    """A painter that keeps its own clips, as Qt's SVG generator cannot intersect or restore them."""

    def __init__(self, device: QPaintDevice) -> None:
        super().__init__(device)
        self._clips: list[QPainterPath | None] = [None]

    def save(self) -> None:
        super().save()
        self._clips.append(self._clips[-1])

    def restore(self) -> None:
        super().restore()
        if self._clips.pop() is not self._clips[-1]:
            self._clip()

    def setClipRect(self, rect: Any, operation: Qt.ClipOperation = _REPLACE) -> None:  # type: ignore[override]
        path = QPainterPath()
        path.addRect(QRectF(rect))
        self.setClipPath(path, operation)

    def setClipPath(self, path: QPainterPath, operation: Qt.ClipOperation = _REPLACE) -> None:
        path, outer = self.transform().map(path), self._clips[-1]
        if outer is not None and operation == Qt.ClipOperation.IntersectClip and not outer.contains(path):
            path = path.intersected(outer)
        self._clips[-1] = path
        self._clip()

    def _clip(self) -> None:
        if (path := self._clips[-1]) is None:
            self.setClipping(False)
            return
        place = self.transform()
        self.setTransform(QTransform())
        super().setClipPath(path)
        self.setTransform(place)

    def drawText(self, point: QPointF, text: str) -> None:  # type: ignore[override]
        """Draw text as shapes, since the reader may lack the font, with an unseen copy to search."""
        self.fillPath(outline(text, self.font()).translated(point), self.pen().color())
        self.setPen(QColor(0, 0, 0, 0))
        super().drawText(point, text)
