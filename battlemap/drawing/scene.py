"""What the scenes of both modes share: tokens matched to views by id, over a drawn ground."""

from collections.abc import Mapping
from functools import lru_cache
from math import ceil
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QTransform
from PySide6.QtWidgets import QGraphicsPixmapItem, QGraphicsScene

from battlemap.drawing.ink import Ink, inking
from battlemap.drawing.tokens import BODY, EXTENT, TokenLook, paint_token

_LARGEST_SCALE = 4.0


@lru_cache(maxsize=160)
def _token_pixmap(look: TokenLook, scale: float) -> QPixmap:
    half = ceil(EXTENT.width() * scale / 2)
    pixmap = QPixmap(2 * half, 2 * half)
    pixmap.fill(Qt.GlobalColor.transparent)
    with inking(pixmap) as ink:
        ink.painter.translate(half, half)
        ink.painter.scale(scale, scale)
        paint_token(ink, look)
    return pixmap


class TokenItem(QGraphicsPixmapItem):
    """Drawn once for each look and zoom: a pixmap costs a frame far less than painting in Python."""

    def __init__(self, look: TokenLook, home: QPointF) -> None:
        super().__init__()
        self.look = look
        # Where the unit is. The item may still be gliding there.
        self.home = home
        self._drawn: tuple[TokenLook, float] | None = None
        self.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)

    def draw_for(self, zoom: float, density: float) -> None:
        """One pixel of the pixmap to one of the screen, so that it is sharp wherever it stands."""
        scale = min(_LARGEST_SCALE, zoom * density)
        wanted = (self.look.at_size(BODY.width() * zoom), scale)
        if wanted != self._drawn:
            self._drawn, pixmap = wanted, _token_pixmap(*wanted)
            self.setPixmap(pixmap)
            self.setOffset(-pixmap.width() / 2, -pixmap.height() / 2)
            self.setTransform(QTransform.fromScale(1 / scale, 1 / scale))

    @property
    def body(self) -> QRectF:
        return BODY.adjusted(-2, -2, 2, 2).translated(self.home)


class BattleScene(QGraphicsScene):
    def __init__(self) -> None:
        super().__init__()
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.bounds = QRectF()
        # Replaced by something unequal whenever the ground must be drawn anew.
        self.ground: object = None
        self.tokens: dict[str, TokenItem] = {}
        self._zoom = (0.5, 1.0)

    def show(self, view: Any) -> None:
        raise NotImplementedError

    def paint_ground(self, painter: QPainter, area: QRectF, zoom: float) -> None:
        raise NotImplementedError

    def paint_over(self, ink: Ink, area: QRectF, zoom: float) -> None:
        """Whatever belongs to the battle and lies over the tokens."""

    def paint_key(self, ink: Ink, frame: QRectF, zoom: float) -> None:
        """The scale or legend, in pixels within `frame`."""

    def legend(self, view: Any) -> list[tuple[TokenLook, str]]:
        """For each side, its look and a line about it."""
        raise NotImplementedError

    def paint_whole(self, painter: QPainter, zoom: float) -> None:
        """Everything as shapes, with no cached pixels, so that an export owes nothing to the screen."""
        self.paint_ground(painter, self.bounds, zoom)
        ink = Ink(painter)
        for token in self.tokens.values():
            with ink.aside(token.home.x(), token.home.y()):
                paint_token(ink, token.look.at_size(BODY.width() * zoom))
        self.paint_over(ink, self.bounds, zoom)

    def place_tokens(self, wanted: Mapping[str, tuple[TokenLook, QPointF]]) -> None:
        for gone in self.tokens.keys() - wanted.keys():
            self.removeItem(self.tokens.pop(gone))
        for key, (look, home) in wanted.items():
            token = self.tokens.get(key)
            if token is None:
                token = self.tokens[key] = TokenItem(look, home)
                self.addItem(token)
            elif (token.look, token.home) == (look, home):
                continue
            token.look, token.home = look, home
            token.setPos(home)
            if self.views():
                token.draw_for(*self._zoom)

    def sharpen(self, area: QRectF, zoom: float, density: float) -> None:
        """Draw the tokens in `area` for this zoom, and any that have never been drawn."""
        self._zoom = (zoom, density)
        near = area.adjusted(-200, -200, 200, 200)
        for token in self.tokens.values():
            if near.contains(token.home):
                token.draw_for(zoom, density)
            elif token.pixmap().isNull():
                token.draw_for(min(zoom, 0.2), density)

    def token_at(self, point: QPointF, besides: str | None = None) -> str | None:
        found = (
            key
            for key, token in reversed(self.tokens.items())
            if key != besides and token.body.contains(point)
        )
        return next(found, None)
