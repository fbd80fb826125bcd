"""Spells' areas on the map: as they are aimed, as they strike, and as they last."""

from collections.abc import Sequence
from math import cos, sin
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QBrush, QPainterPath, QPolygonF, QRadialGradient

from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import CREAM, faded

Outline = Sequence[tuple[float, float]]


class Element(NamedTuple):
    heart: str
    rim: str
    # Strewn over an area that lasts.
    icon: str = "ability"


_MAGIC = Element("#E6D6FA", "#67458F", "magic")
_ELEMENTS = {
    "fire": Element("#FFE680", "#E0480F", "flame"),
    "cold": Element("#FFFFFF", "#3F93CF"),
    "lightning": Element("#FFFFFF", "#3B5BE0", "twist"),
    "thunder": Element("#F0F0FF", "#6A6FA8", "waves"),
    "acid": Element("#F1FA8C", "#6F9A12", "waves"),
    "poison": Element("#D5E88A", "#4C7F2A", "skull"),
    "necrotic": Element("#9A86A8", "#251830", "skull"),
    "radiant": Element("#FFFFFF", "#D9A21B", "sun"),
    "piercing": Element("#CFC48E", "#5C5227", "spears"),
    "bludgeoning": Element("#E8E0D0", "#6B5F4A", "rubble"),
    "fog": Element("#FFFFFF", "#AEB6BD", "waves"),
    "thicket": Element("#C9DC9A", "#4F6E2C", "oak"),
    "quake": Element("#E8D9B8", "#6B4A22", "rubble"),
}
# The angle by which the seeds of a sunflower turn, which strews marks evenly with no pattern to see.
_GOLDEN = 2.39996


def _path_of(outline: Outline) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    path.addPolygon(QPolygonF([QPointF(x, y) for x, y in outline]))
    path.closeSubpath()
    return path


def paint_area(ink: Ink, outline: Outline, look: str, zoom: float, strength: float) -> None:
    """Draw a spell's area as a glow. `strength` goes from 0, unseen, to 1, which hides what is under it."""
    element, path = _ELEMENTS.get(look, _MAGIC), _path_of(outline)
    box = path.boundingRect()
    glow = QRadialGradient(box.center(), max(box.width(), box.height()) * 0.56)
    for at, colour, share in ((0, element.heart, 1), (0.45, element.heart, 0.85), (1, element.rim, 0.95)):
        glow.setColorAt(at, faded(colour, strength * share))
    edge = min(1, 2 * strength)
    ink.shape(path, QBrush(glow), pen(faded(CREAM, edge), 4.5 / zoom))
    ink.shape(path, None, pen(faded(element.rim, edge), 2.2 / zoom))


def paint_lasting(ink: Ink, outline: Outline, look: str, zoom: float) -> None:
    """Draw an area that lasts, as a faint glow strewn with icons."""
    element, path = _ELEMENTS.get(look, _MAGIC), _path_of(outline)
    box = path.boundingRect()
    paint_area(ink, outline, look, zoom, 0.6 if look == "fog" else 0.42)
    corners = [QPointF(x, y) for x, y in outline[:4]]
    # A wall has its marks along its middle line.
    if len(outline) == 4 and 2 * QLineF(corners[0], corners[3]).length() < QLineF(*corners[:2]).length():
        start, end = (corners[0] + corners[3]) / 2, (corners[1] + corners[2]) / 2
        count = max(2, round((end - start).manhattanLength() / 14))
        marks = [start + (end - start) * ((n + 0.5) / count) for n in range(count)]
    else:
        count, marks = min(40, max(5, round(box.width() * box.height() / 420))), []
        for n in range(count):
            out, turn = box.size() * 0.46 * ((n + 0.5) / count) ** 0.5, _GOLDEN * n
            marks.append(box.center() + QPointF(out.width() * cos(turn), out.height() * sin(turn)))
    with ink.aside(opacity=0.8):
        for mark in filter(path.contains, marks) if zoom > 0.3 else ():
            ink.icon(element.icon, mark, 17 if len(outline) == 4 else 12, element.rim)


def paint_burst(ink: Ink, outline: Outline, look: str, share: float) -> None:
    """Draw one frame of a blast that grows and fades. `share` runs from 0 to 1 through the animation."""
    zoom, centre = ink.painter.transform().m11(), _path_of(outline).boundingRect().center()
    grown = min(1, 0.3 + 4 * share) if len(outline) > 4 else 1
    with ink.aside(centre.x(), centre.y(), scale=grown):
        ink.painter.translate(-centre)
        paint_area(ink, outline, look, zoom, min(0.95, 2.2 * (1 - share)))
