"""Lines and arrows that stand out on any ground."""

from PySide6.QtCore import QLineF, QPointF, QRectF

from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import CREAM


def paint_line(ink: Ink, points: list[QPointF], colour: str, zoom: float, *, dashed: bool = False) -> None:
    for stroke in (pen(CREAM, 6 / zoom), pen(colour, 3 / zoom, (2, 2) if dashed else ())):
        ink.style(None, stroke).drawPolyline(points)


def paint_arrow(ink: Ink, points: list[QPointF], colour: str, zoom: float, *, dashed: bool = False) -> None:
    paint_line(ink, points, colour, zoom, dashed=dashed)
    last, size = QLineF(points[-2], points[-1]), 8 / zoom
    with ink.aside(last.x2(), last.y2(), angle=-last.angle()):
        ink.polygon([(size, 0), (-size * 0.7, size), (-size * 0.7, -size)], colour, pen(CREAM, 1.4 / zoom))


def paint_path(ink: Ink, points: list[QPointF], colour: str, zoom: float, half: float = 48) -> None:
    """Draw a move as an arrow with a dot at each step, from the edge of a token `half` feet in radius."""
    body = QRectF(-half, -half, 2 * half, 2 * half).translated(points[0])
    shown = points[min(max(0, sum(map(body.contains, points[:3])) - 1), len(points) - 2) :]
    paint_arrow(ink, shown, colour, zoom)
    for point in shown[:-1] if zoom > 0.35 else ():
        ink.disc(point, 2.6 / zoom, CREAM, pen(colour, 1.3 / zoom))
