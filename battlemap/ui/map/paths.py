"""The arrow that shows a move."""

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPolygonF

from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import CREAM


def paint_path(ink: Ink, points: list[QPointF], colour: str, zoom: float, half: float = 48) -> None:
    # It starts at the token's edge, so as not to hide the token.
    body = QRectF(-half, -half, 2 * half, 2 * half).translated(points[0])
    shown = points[min(max(0, sum(map(body.contains, points[:3])) - 1), len(points) - 2) :]
    last = QLineF(shown[-2], shown[-1])
    for shade, width in ((CREAM, 6), (colour, 3)):
        ink.style(None, pen(shade, width / zoom)).drawPolyline(QPolygonF(shown))
    for point in shown[:-1] if zoom > 0.35 else ():
        ink.disc(point, 2.6 / zoom, CREAM, pen(colour, 1.3 / zoom))
    with ink.aside(last.x2(), last.y2(), angle=-last.angle()):
        size = 8 / zoom
        ink.polygon([(size, 0), (-size * 0.7, size), (-size * 0.7, -size)], colour, pen(CREAM, 1.4 / zoom))
