"""The players' screen. It is handed a bulletin and draws that; it cannot reach the battle."""

from collections.abc import Callable, Collection, Sequence
from math import ceil

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QSizeF, Qt, QVariantAnimation, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QColor,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from battlemap.controller.bulletin import Bulletin
from battlemap.drawing.ink import Ink, inking, pixmap_of
from battlemap.drawing.palette import GOLD, INK, NIGHT
from battlemap.drawing.tokens import TokenLook
from battlemap.export.staging import stage
from battlemap.narration.log import Cue
from battlemap.rules.core.views import PlayersView, Preview
from battlemap.ui.map.animations import Animations
from battlemap.ui.map.ground_cache import GroundCache
from battlemap.ui.map.rings import paint_active, paint_round
from battlemap.ui.players import camera
from battlemap.ui.players.displays import BAR_SHARE, DisplaySetup, diagonal_pixels
from battlemap.ui.players.marks import Tags, paint_preview, paint_reach, paint_targets
from battlemap.ui.players.panels.arranging import PANELS, Arrangement, arrange
from battlemap.ui.players.panels.plates import HEIGHT, SMALLEST
from battlemap.ui.players.ping import Ping
from battlemap.ui.widgets.basics import screen_of
from battlemap.ui.widgets.fault_guard import Guarded

# The sheet that the map is drawn on.
_BEYOND = "#CFC4A3"


class Projection(Guarded, QWidget):
    closed = Signal()

    def __init__(self, shown: Bulletin, point_of: Callable[[tuple[int, int]], QPointF]) -> None:
        super().__init__()
        self.shown, self._point_of = shown, point_of
        self.preview: Preview | None = None
        self.panels: Collection[str] = PANELS
        self.battle_scene = stage(shown.view)
        self.battle_scene.renewed.connect(self.update)
        self.battle_scene.setParent(self)
        self.setup = DisplaySetup()
        self.blank = self.measuring = self.animated = False
        # The part of the map in sight; what it was told to show, or None to follow the action; the action.
        self.shot = QRectF()
        self._wanted: QRectF | None = None
        self._focus = QRectF()
        self.animations, self.ping = Animations(self, self.battle_scene, self.redraw), Ping(self, self.redraw)
        self._ground = GroundCache(self.battle_scene, self, lambda: (self.shot, self.zoom))
        self._upright = QPixmap()
        self._reach = QPainterPath()
        self._arranged: tuple[object, Arrangement] | None = None
        self._plates: list[tuple[object, QPixmap]] = []
        # Each piece as it last stood on the map, so that the camera can go to where one fell.
        self._last_seen: dict[str, tuple[QRectF, TokenLook | None]] = {}
        self._glide = QVariantAnimation(
            self, duration=450, easingCurve=QEasingCurve(QEasingCurve.Type.InOutCubic)
        )
        self._glide.valueChanged.connect(self._glided)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("The players' view")
        self.setMinimumSize(320, 240)

    @property
    def _size(self) -> QSizeF:
        """The window's size as the players see it."""
        return QSizeF(self.size().transposed() if self.setup.rotation % 180 else self.size())

    @property
    def view(self) -> PlayersView:
        return self.shown.view

    @property
    def _in_the_news(self) -> list[str]:
        return [key for line in self.shown.news for key in line.pieces]

    @property
    def _scale(self) -> float:
        return min(self._size.height() / HEIGHT, self._size.width() / 1440)

    @property
    def arrangement(self) -> Arrangement:
        key = (id(self.shown), self._size, tuple(self.panels))
        if not self._arranged or self._arranged[0] != key:
            looks = {key: look for key, (_, look) in self._last_seen.items() if look}
            screen = QRectF(QPointF(), self._size / self._scale)
            self._arranged = (key, arrange(self.shown, looks, screen, self.panels))
        return self._arranged[1]

    @property
    def clear(self) -> QRectF:
        """The part of the screen that no panel covers."""
        return QTransform.fromScale(self._scale, self._scale).mapRect(self.arrangement.clear)

    @property
    def zoom(self) -> float:
        # Rounded, as the ground's tiles are kept only while it stays exactly the same.
        return round(self._size.width() / self.shot.width(), 9)

    @property
    def settled(self) -> bool:
        """Whether the camera has come to rest, and the ground is sharp."""
        return self._ground.settled and self._glide.state() != QVariantAnimation.State.Running

    def _transform(self) -> QTransform:
        zoom, density = self.zoom, self.devicePixelRatioF()
        origin = (self.shot.topLeft() * -zoom * density).toPoint().toPointF() / density
        return QTransform(zoom, 0, 0, zoom, origin.x(), origin.y())

    def to_view(self, point: QPointF) -> QPointF:
        return self._transform().map(point)

    def redraw(self) -> None:
        self.update()

    def present(self, shown: Bulletin, cues: Sequence[Cue] = ()) -> None:
        """Show a bulletin, and animate its cues."""
        # If nothing is new, nothing stirs: even an animation cut short would tell of a secret step.
        before, shown = self.shown, shown.after(self.shown)
        if shown == before and not cues and self._last_seen:
            return
        self.animations.stop()
        scene = self.battle_scene
        homes = {key: token.home for key, token in scene.tokens.items()}
        self.shown, self._arranged = shown, None
        self.preview = None
        tokens = stage(shown.view, scene).tokens
        if shown.badge:
            # A replay has no cues, but what has moved can still glide.
            cues = [
                Cue("move", key) for key, token in tokens.items() if homes.get(key, token.home) != token.home
            ]
        self._reach = scene.region(shown.hand.reach) if shown.hand and shown.hand.reach else QPainterPath()
        self._note_pieces()
        self._focus = self._action(cues, shown.news != before.news)
        self._frame_up(glide=True)
        scene.sharpen(self.shot, self.zoom, self.devicePixelRatioF())
        if self.animated:
            self.animations.play(cues, self._point_of)

    def _note_pieces(self) -> None:
        """Remember where each known piece stands, and how it looks."""
        scene, known = self.battle_scene, self.view.pieces
        self._last_seen = {key: seen for key, seen in self._last_seen.items() if key in known}
        for key in known:
            if sprite := scene.sprite(key):
                look = getattr(sprite.look, "chip", sprite.look)
                self._last_seen[key] = (sprite.body, look if isinstance(look, TokenLook) else None)

    def _action(self, cues: Sequence[Cue], fresh: bool) -> QRectF:
        """Return the area to show: what has just happened or whose turn it is, and all else that fits."""
        hand, told = self.shown.hand, self._in_the_news
        moving = [key for cue in cues for key in (cue.unit, cue.target)] + (told if fresh else [])
        acting = [*self.view.ringed, *(hand.acting if hand else ())]
        focus = QRectF()
        for needed, keys in (
            (True, moving or acting[:1]),
            (False, [*acting, *(hand.targets if hand else ()), *told]),
        ):
            for body in (self._last_seen[key][0] for key in keys if key in self._last_seen):
                area = self.battle_scene.surroundings(body)
                if needed or not focus or camera.fits(focus | area, self.clear, self._size):
                    focus |= area
        for far_end in (self._point_of(cue.path[-1]) for cue in cues if cue.kind == "dash"):
            focus |= QRectF(far_end, far_end).adjusted(-40, -40, 40, 40)
        if not focus or (self.view.spotlight and not moving):
            focus = self.battle_scene.staged or self.battle_scene.itemsBoundingRect()
        return focus

    def show_preview(self, preview: Preview | None) -> None:
        if preview != self.preview:
            self.preview = preview
            self.update()

    def aim(self, area: QRectF | None) -> None:
        """Show this part of the map or, with None, follow the action."""
        self._wanted = area
        self._frame_up()

    def point(self, at: QPointF) -> None:
        if self._wanted is None and not self.clear.contains(self.to_view(at)):
            self._focus = QRectF(at, QSizeF(1, 1))
            self._frame_up(glide=True)
        self.ping.point(at)

    def _frame_up(self, *, glide: bool = False) -> None:
        """Work out the camera's shot, and go or glide to it."""
        size, true_zoom = self._size, self.setup.zoom_on(screen_of(self))
        if self._wanted is None:
            shot = camera.following(
                self._focus, self.shot, self.battle_scene.bounds, size, self.clear, true_zoom
            )
        else:
            shot = camera.framed(self._wanted, size, true_zoom)
        self._glide.stop()
        self.battle_scene.leave_out_under(SMALLEST * self._scale * shot.width() / size.width())
        if glide and self.animated and self.shot and shot != self.shot and not true_zoom:
            self._glide.setKeyValues([(0, self.shot), (1, shot)])
            self._glide.start()
        else:
            self._look(shot)

    def _glided(self, shot: QRectF) -> None:
        if self._glide.state() == QVariantAnimation.State.Running:
            self._look(shot)

    def _look(self, shot: QRectF) -> None:
        self._ground.follow(zooming=bool(self.shot) and abs(shot.width() - self.shot.width()) > 1e-6)
        self.shot = shot
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._frame_up()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with inking(self) as ink:
            if self.blank:
                ink.painter.fillRect(self.rect(), QColor("black"))
            elif self.setup.rotation:
                self._paint_turned(ink)
            else:
                self._paint(ink)
            if self.measuring:
                self._paint_bar(ink)

    def _paint_turned(self, ink: Ink) -> None:
        size, density = self._size, self.devicePixelRatioF()
        if (self._upright.size(), self._upright.devicePixelRatio()) != ((size * density).toSize(), density):
            self._upright = QPixmap((size * density).toSize())
            self._upright.setDevicePixelRatio(density)
            self._upright.fill(QColor("black"))
        with inking(self._upright) as upright:
            self._paint(upright)
        with ink.aside(self.width() / 2, self.height() / 2, angle=self.setup.rotation):
            ink.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            ink.painter.drawPixmap(QPointF(-size.width() / 2, -size.height() / 2), self._upright)

    def _paint(self, ink: Ink) -> None:
        frame = QRectF(QPointF(), self._size)
        with ink.aside():
            self._paint_map(ink, frame)
        self._paint_tags(ink, frame)
        # A panel changes far less often than the map moves.
        scale, density, kept, self._plates = self._scale, self.devicePixelRatioF(), self._plates, []
        for plate in self.arrangement.plates:
            key = (plate.rect, plate.says, plate.edge, scale, density)
            area = plate.rect.adjusted(-3, -3, 3, 3)
            pixmap = next((each for known, each in kept if known == key), None)
            if not pixmap:
                pixmap = pixmap_of(area, scale * density, plate.draw)
                pixmap.setDevicePixelRatio(density)
            self._plates.append((key, pixmap))
            ink.painter.drawPixmap((area.topLeft() * scale).toPoint(), pixmap)

    def _paint_tags(self, ink: Ink, frame: QRectF) -> None:
        scene, tags = self.battle_scene, Tags(ink, ceil(SMALLEST * self._scale), frame)
        for key, text in self.preview.labels if self.preview else ():
            if sprite := scene.sprite(key):
                tags.pin(text, self.to_view(QPointF(sprite.x(), sprite.body.top())), urgent=True)
        for at, text in scene.names_left_out([*self.view.ringed, *self._in_the_news]) if self.panels else ():
            tags.pin(text, self.to_view(at))

    def _paint_map(self, ink: Ink, frame: QRectF) -> None:
        painter, scene, zoom, place = ink.painter, self.battle_scene, self.zoom, self._transform()
        if not place.mapRect(scene.bounds).contains(frame):
            painter.fillRect(frame.toAlignedRect(), QColor(_BEYOND))
        hand = self.shown.hand if "card" in self.panels and not self.shown.prompt else None
        with ink.aside():
            painter.setClipRect(place.mapRect(scene.bounds) & frame)
            painter.setTransform(place)
            self._ground.paint(painter)
            if hand and hand.reach:
                paint_reach(ink, self._reach, zoom)
        scene.render(painter, frame, place.inverted()[0].mapRect(frame), Qt.AspectRatioMode.IgnoreAspectRatio)
        painter.setTransform(place)
        scene.paint_over(ink, self.shot, zoom)
        for key in self._in_the_news:
            if key in self._last_seen and not scene.sprite(key):
                with ink.aside(opacity=0.55):
                    ink.icon("skull", self._last_seen[key][0].center(), 60, INK)
        for piece in sorted(scene.tokens.keys() & self.view.ringed):
            paint_round(ink, scene.tokens[piece], zoom / 1.5, paint_active)
        if hand:
            paint_targets(ink, scene, hand, zoom)
        if self.preview:
            paint_preview(ink, scene, self.preview, zoom, self._point_of)
        self.animations.paint(ink)
        self.ping.paint(ink)

    def _paint_bar(self, ink: Ink) -> None:
        bar = QRectF(0, 0, diagonal_pixels(screen_of(self)) * BAR_SHARE, self.height() / 16)
        bar.moveCenter(QRectF(self.rect()).center())
        ink.box(bar.adjusted(-20, -20, 20, 20), NIGHT, 10)
        ink.box(bar, GOLD)
        ink.centred("Measure this bar", bar.center(), round(bar.height() * 0.4), NIGHT, bar.width())
