"""The base of every mode's scene: tokens matched to a view by id, over a drawn ground."""

from collections.abc import Iterator, Mapping, Sequence
from math import ceil, inf
from time import perf_counter
from typing import TYPE_CHECKING, Any, Protocol

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPaintEngine, QPainter, QPainterPath
from PySide6.QtWidgets import QGraphicsScene

from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import CREAM
from battlemap.drawing.sprites import L, Sprite
from battlemap.drawing.tokens import TokenLook, paint_badge
from battlemap.installed_modes import find_mode
from battlemap.rules.core.pictures import Frame, Image
from battlemap.rules.core.story.objectives import Goal

if TYPE_CHECKING:
    from battlemap.drawing.map_picture import MapPicture

# The zoom at which whatever is out of sight is drawn.
DISTANT = 0.2
_GOAL = "#8A5C00"


def _with_margin(area: QRectF, zoom: float) -> QRectF:
    """Widen the area, so that sprites are sharp before they come into sight."""
    margin = 100 + 60 / zoom
    return area.adjusted(-margin, -margin, margin, margin)


class BattleScene(QGraphicsScene):
    # The map's picture has been decoded.
    renewed = Signal()
    # What draws the ground, unless the scene overrides `paint_ground`.
    art: Any

    def __init__(self) -> None:
        super().__init__()
        self.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.bounds = QRectF()
        # Replaced by something unequal whenever the ground must be drawn anew.
        self.ground: object = None
        # From one ground to the next, the only part that has changed.
        self.repainted: tuple[object, object, QRectF] = (None, None, QRectF())
        self.goals: Sequence[Goal] = ()
        # The name and place of each PC who stands on the map.
        self.party: list[tuple[str, QPointF]] = []
        self.tokens: dict[str, Sprite[TokenLook]] = {}
        # Whatever else stands on the ground, beneath the tokens.
        self.props: dict[str, Sprite[Any]] = {}
        self._sight = (QRectF(), 0.5, 1.0)
        # The GM's picture of the map, and where it lies.
        self.picture: MapPicture | None = None
        self._framed_image: tuple[Image | None, Frame | None] = (None, None)
        # Where a scene is being played, if anywhere.
        self.staged = QRectF()
        # On the players' screen, the least size of a letter, in the scene's own measure.
        self._least_text = 0
        # The sprites that `sharpen` has yet to draw for this sight.
        self._blurred: list[Sprite[Any]] = []

    def show(self, view: Any) -> None:
        raise NotImplementedError

    def set_picture(self, image: Image | None, frame: Frame | None) -> None:
        if (image, frame) == self._framed_image:
            return
        # Pillow is loaded only for a battle that has a picture.
        from battlemap.drawing.map_picture import map_picture

        self._framed_image, self.ground = (image, frame), object()
        self.picture = map_picture(image.content) if image and frame else None
        if self.picture and self.picture.loading:
            self.picture.ready.connect(self._picture_ready)

    def _picture_ready(self) -> None:
        self.ground = object()
        self.update()
        self.renewed.emit()

    def paint_ground(self, painter: QPainter, area: QRectF, zoom: float) -> None:
        """Draw the ground in `area`. `zoom`, in pixels a foot, decides how much detail is worth drawing."""
        ink, area = Ink(painter), area & self.bounds
        with ink.aside():
            painter.setClipRect(self.bounds, Qt.ClipOperation.IntersectClip)
            painter.fillRect(area.adjusted(-9, -9, 9, 9), QColor(self.art.paper))
            if self.picture and (frame := self._framed_image[1]):
                # SVG and PDF are looked at more closely than their own size.
                detail = 1 if painter.paintEngine().type() == QPaintEngine.Type.Raster else 2
                self.picture.paint(painter, QRectF(*frame), area.adjusted(-9, -9, 9, 9), detail)
            self.art.paint(ink, area, zoom, pictured=bool(self.picture))

    def paint_over(self, ink: Ink, area: QRectF, zoom: float) -> None:
        """Draw whatever belongs to the battle and lies over the tokens."""
        self.paint_goals(ink, zoom)

    def area_of(self, box: tuple[int, int, int, int]) -> QRectF:
        """Return the rectangle that a box of squares covers. It is empty in a mode without squares."""
        return QRectF()

    def box_between(self, start: QPointF, end: QPointF) -> tuple[int, int, int, int] | None:
        return None

    def paint_goals(self, ink: Ink, zoom: float) -> None:
        for goal in self.goals:
            aim = goal.objective
            places = [self.area_of(aim.area)] if aim.area else []
            places += [each.body for key in (aim.at, aim.unit) if key and (each := self.sprite(key))]
            for place in () if aim.met and aim.points else places:
                ink.box(place.adjusted(-3, -3, 3, 3), None, 8, pen(_GOAL, 2.4 / zoom, (3, 2.5)))
                paint_badge(ink, "victory", place.topLeft(), goal.colour)
                if aim.name and place is places[0] and zoom > 0.2:
                    size = max(16, self._least_text)
                    with ink.aside(place.center().x(), place.top() - size):
                        ink.haloed(aim.name[:40], size, _GOAL, CREAM, "bold")

    def region(self, ground: tuple[tuple[int, ...], int, int]) -> QPainterPath:
        """Return the outline of a unit's reach. It is empty in a mode without squares."""
        return QPainterPath()

    def paint_key(self, ink: Ink, frame: QRectF, zoom: float) -> None:
        """Draw the scale or legend, in pixels within `frame`."""

    def paint_whole(self, painter: QPainter, zoom: float) -> None:
        """Draw everything as shapes, with no cached pixels, so that an export owes nothing to the screen."""
        if self.picture:
            self.picture.wait()
        self.paint_ground(painter, self.bounds, zoom)
        self.paint_pieces(ink := Ink(painter), zoom)
        self.paint_over(ink, self.bounds, zoom)

    def paint_pieces(self, ink: Ink, zoom: float) -> None:
        """Draw the tokens and props as shapes."""
        for sprite in sorted(self._sprites(), key=Sprite.zValue):
            with ink.aside(sprite.home.x(), sprite.home.y()):
                sprite.look.at_zoom(zoom).paint(ink)

    def _sprites(self) -> list[Sprite[Any]]:
        return [*self.props.values(), *self.tokens.values()]

    def place(
        self, sprites: dict[str, Sprite[L]], wanted: Mapping[str, tuple[L, QPointF]], level: int = 0
    ) -> None:
        """Make `sprites` match what is wanted, by id. A higher level lies over a lower."""
        for gone in sprites.keys() - wanted.keys():
            self.removeItem(sprites.pop(gone))
        for key, (look, home) in wanted.items():
            sprite = sprites.get(key)
            if sprite is None:
                sprite = sprites[key] = Sprite(look, home)
                sprite.setZValue(level)
                self.addItem(sprite)
            elif (sprite.look is look and sprite.home is home) or (sprite.look, sprite.home) == (look, home):
                continue
            sprite.become(look, home)
            if self.views():
                self._draw(sprite)
            else:
                self._sight = (QRectF(), 0.5, 0.0)

    def _draw(self, sprite: Sprite[Any]) -> None:
        area, zoom, density = self._sight
        sprite.draw_for(zoom if area.intersects(sprite.body) else min(zoom, DISTANT), density)

    def sharpen(self, area: QRectF, zoom: float, density: float, until: float = inf) -> bool:
        """Draw the sprites in `area` for this zoom. Returns False if the time `until` came first."""
        if self._sight[1:] != (zoom, density):
            self._sight = (_with_margin(area, zoom), zoom, density)
            self._blurred = self._sprites()
        elif not self._sight[0].contains(area):
            self._sight = (near := _with_margin(area, zoom), zoom, density)
            left, top, right, bottom = near.left(), near.top(), near.right(), near.bottom()
            sprites = self._sprites()
            coming = [each for each in sprites if each.zoom != zoom and each.meets(left, top, right, bottom)]
            self._blurred = list(dict.fromkeys(self._blurred + coming))
        while self._blurred:
            if perf_counter() > until:
                return False
            self._draw(self._blurred.pop())
        return True

    def leave_out_under(self, size: float) -> None:
        """Set the least size of lettering. Smaller words are enlarged if they have room, or else left out."""
        self._least_text = ceil(size)
        for sprite in self._sprites():
            if sprite.least != self._least_text:
                sprite.least, self._sight = self._least_text, (QRectF(), 0.5, 0.0)

    def names_left_out(self, pieces: Sequence[str]) -> Iterator[tuple[QPointF, str]]:
        """Yield the point above, and the name of, each of these tokens that cannot show its whole name."""
        for token in filter(None, map(self.tokens.get, dict.fromkeys(pieces))):
            if token.look.legible(token.least).name != token.look.name:
                yield QPointF(token.x(), token.y() - token.body.height() / 2), token.look.name

    def surroundings(self, body: QRectF) -> QRectF:
        """Return the area that must be in sight for a piece at `body` to be understood."""
        return body

    def sprite(self, key: str) -> Sprite[Any] | None:
        return self.tokens.get(key) or self.props.get(key)

    def token_at(self, point: QPointF, besides: str | None = None) -> str | None:
        x, y = point.x(), point.y()
        for key, token in reversed(self.tokens.items()):
            if token.meets(x, y, x, y) and key != besides:
                return key
        return None

    def prop_at(self, point: QPointF) -> str | None:
        return next((key for key, prop in reversed(self.props.items()) if prop.body.contains(point)), None)


class ModeWithScene(Protocol):
    def scene(self) -> type[BattleScene]: ...


def scene_of(mode: str, view: Any) -> BattleScene:
    """Make the scene of this mode, and show the view on it."""
    found: ModeWithScene = find_mode(mode)
    scene = found.scene()()
    scene.show(view)
    return scene
