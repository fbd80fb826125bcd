"""The marks round a token: active, selected, and a legal target."""

from collections.abc import Callable

from PySide6.QtCore import QLineF, QPointF, QRectF

from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import ALARM, CREAM, GOLD, INK, faded
from battlemap.drawing.sprites import Sprite
from battlemap.drawing.tokens import BODY, TokenLook


def paint_active(ink: Ink, centre: QPointF, zoom: float, body: QRectF = BODY) -> None:
    out = 2 + 2 / zoom
    ring = body.adjusted(-out, -out, out, out).translated(centre)
    ink.box(ring, None, 10, pen(INK, 5.5 / zoom))
    ink.box(ring, None, 10, pen(GOLD, 3.8 / zoom))


def paint_selected(ink: Ink, centre: QPointF, zoom: float, body: QRectF = BODY) -> None:
    out = 2 + 4 / zoom
    ring = body.adjusted(-out, -out, out, out).translated(centre)
    ink.box(ring, None, 11, pen(INK, 4 / zoom))
    ink.box(ring, None, 11, pen("#FFFFFF", 2.2 / zoom))


def paint_brackets(
    ink: Ink, centre: QPointF, zoom: float, *, strong: bool, whole: bool = False, body: QRectF = BODY
) -> None:
    across, down = body.width() / 2 + 3 + 2 / zoom, body.height() / 2 + 3 + 2 / zoom
    arm = min(34 if whole else 22 if strong else 13, across * 0.7, down * 0.7)
    lines = []
    for east, south in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
        corner = centre + QPointF(east * across, south * down)
        lines += [QLineF(corner, corner - way * arm) for way in (QPointF(east, 0), QPointF(0, south))]
    ink.lines(lines, pen(faded(CREAM, 0.9), (5 if strong else 4) / zoom))
    ink.lines(lines, pen(ALARM if strong else "#B9770E", (3 if strong else 2) / zoom))


def paint_round(ink: Ink, token: Sprite[TokenLook], zoom: float, paint: Callable[..., None]) -> None:
    """Draw one of this module's marks round a token of any size."""
    with ink.aside(token.x(), token.y(), scale=token.look.size):
        paint(ink, QPointF(), zoom * token.look.size, body=token.look.body if token.look.plate else BODY)
