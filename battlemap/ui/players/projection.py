"""The players' screen. It is handed a players' view and draws that; it cannot reach the battle."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QSizeF, Qt, QTimer, QVariantAnimation, Signal
from PySide6.QtGui import QCloseEvent, QColor, QPainter, QPaintEvent, QPixmap, QResizeEvent, QTransform
from PySide6.QtWidgets import QWidget

from battlemap.drawing.ink import CENTRE, Ink, inking
from battlemap.drawing.palette import GOLD, NIGHT
from battlemap.export.staging import stage
from battlemap.narration.log import Cue, LogEntry
from battlemap.rules.core.views import PlayersView
from battlemap.ui.map.animations import Animations
from battlemap.ui.map.canvas import Layer
from battlemap.ui.map.ground_cache import GroundCache
from battlemap.ui.map.rings import paint_active, paint_round
from battlemap.ui.players import camera, captions
from battlemap.ui.players.displays import BAR_SHARE, DisplaySetup, diagonal_pixels
from battlemap.ui.players.ping import Ping
from battlemap.ui.widgets.fault_guard import Guarded


class Projection(Guarded, QWidget):
    closed = Signal()

    def __init__(self, view: PlayersView, point_of: Callable[[tuple[int, int]], QPointF]) -> None:
        super().__init__()
        self.view, self._point_of = view, point_of
        self.result: tuple[LogEntry, ...] = ()
        self.battle_scene = stage(view)
        self.battle_scene.renewed.connect(self.update)
        self.battle_scene.setParent(self)
        self.setup = DisplaySetup()
        self.badge = ""
        self.blank = self.measuring = self.animated = self.locked = False
        # The part of the map in sight; what it was told to show, or None to follow the action; the action.
        self.shot = QRectF()
        self._wanted: QRectF | None = None
        self._focus = QRectF()
        self.over: list[Layer] = []
        self.animations, self.ping = Animations(self, self), Ping(self, self.redraw)
        self._ground = GroundCache(self.battle_scene)
        self._upright = QPixmap()
        self._captions: tuple[object, list[tuple[QPointF, QPixmap]]] = (None, [])
        self._settle = QTimer(self, singleShot=True)
        self._settle.timeout.connect(self._sharpen_some)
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
    def _scale(self) -> float:
        return min(self._size.height() / 1080, self._size.width() / 1600)

    @property
    def frame(self) -> QRectF:
        """Where the map is. Under a locked camera an event covers a part of it, and moves nothing."""
        panel = captions.PANEL if self.view.spotlight and not self.locked else 0
        top, right, bottom = (round(each * self._scale) for each in (captions.TOP, panel, captions.BOTTOM))
        return QRectF(QPointF(), self._size).adjusted(0, top, -right, -bottom)

    @property
    def zoom(self) -> float:
        # Rounded, as the ground's tiles are kept only while it stays exactly the same.
        return round(self.frame.width() / self.shot.width(), 9)

    @property
    def settled(self) -> bool:
        return not self._settle.isActive() and self._glide.state() != QVariantAnimation.State.Running

    def _transform(self) -> QTransform:
        zoom, density = self.zoom, self.devicePixelRatioF()
        origin = (
            (self.frame.topLeft() - self.shot.topLeft() * zoom) * density
        ).toPoint().toPointF() / density
        return QTransform(zoom, 0, 0, zoom, origin.x(), origin.y())

    def to_view(self, point: QPointF) -> QPointF:
        return self._transform().map(point)

    def redraw(self) -> None:
        self.update()

    def present(
        self, view: PlayersView, result: tuple[LogEntry, ...], cues: Sequence[Cue] = (), badge: str = ""
    ) -> None:
        """If nothing is new, nothing stirs: even an animation cut short would tell of a secret step."""
        if (view, result, badge) == (self.view, self.result, self.badge) and not cues and self.shot:
            return
        self.animations.stop()
        homes = {key: token.home for key, token in self.battle_scene.tokens.items()}
        self.view, self.result, self.badge, self._captions = view, result, badge, (None, [])
        tokens = stage(view, self.battle_scene).tokens
        moved = [key for key, token in tokens.items() if homes.get(key, token.home) != token.home]
        if badge:
            # A replay has no cues, but what has moved can still glide.
            cues = [Cue("move", key) for key in moved]
        involved = {*view.ringed, *(key for cue in cues for key in (cue.unit, cue.target))}
        self._focus = QRectF()
        for sprite in filter(None, map(self.battle_scene.sprite, involved - {""})):
            self._focus |= sprite.body
        self._frame_up(glide=True)
        self.battle_scene.sharpen(self.shot, self.zoom, self.devicePixelRatioF())
        if self.animated:
            self.animations.play(cues, self._point_of)

    def aim(self, area: QRectF | None) -> None:
        """Show this part of the map or, with None, follow the action."""
        self._wanted = area
        self._frame_up()

    def point(self, at: QPointF) -> None:
        if self._wanted is None and not self.shot.contains(at):
            self._focus = QRectF(at, QSizeF(1, 1))
            self._frame_up(glide=True)
        self.ping.point(at)

    def _frame_up(self, *, glide: bool = False) -> None:
        size, true_zoom = self.frame.size(), self.setup.zoom_on(self.screen())
        if self._wanted is None:
            shot = camera.following(self._focus, self.shot, self.battle_scene.bounds, size, true_zoom)
        else:
            shot = camera.framed(self._wanted, size, true_zoom)
        self._glide.stop()
        if glide and self.animated and self.shot and shot != self.shot and not true_zoom:
            self._glide.setKeyValues([(0, self.shot), (1, shot)])
            self._glide.start()
        else:
            self._look(shot)

    def _glided(self, shot: QRectF) -> None:
        if self._glide.state() == QVariantAnimation.State.Running:
            self._look(shot)

    def _look(self, shot: QRectF) -> None:
        zooming = bool(self.shot) and abs(shot.width() - self.shot.width()) > 1e-6
        self.shot = shot
        self._settle.start(90 if zooming else max(0, self._settle.remainingTime()))
        self.update()

    def _sharpen_some(self) -> None:
        if not self._ground.sharpen_some(self.shot, self.zoom, self.devicePixelRatioF(), self.redraw):
            self._settle.start(0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._frame_up()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with inking(self) as ink:
            if self.blank:
                ink.painter.fillRect(self.rect(), QColor("black"))
            elif self.setup.rotation:
                self._paint_turned(ink.painter)
            else:
                self._paint(ink)
            if self.measuring:
                self._paint_bar(ink)

    def _paint_turned(self, painter: QPainter) -> None:
        size, density = self._size, self.devicePixelRatioF()
        if (self._upright.size(), self._upright.devicePixelRatio()) != ((size * density).toSize(), density):
            self._upright = QPixmap((size * density).toSize())
            self._upright.setDevicePixelRatio(density)
            self._upright.fill(QColor("black"))
        with inking(self._upright) as ink:
            self._paint(ink)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.translate(self.width() / 2, self.height() / 2)
        painter.rotate(self.setup.rotation)
        painter.drawPixmap(QPointF(-size.width() / 2, -size.height() / 2), self._upright)
        painter.restore()

    def _paint(self, ink: Ink) -> None:
        frame, whole = self.frame, QRectF(QPointF(), self._size)
        with ink.aside():
            self._paint_map(ink, frame)
        # The words change far less often than the map moves.
        key = (whole, frame, self.devicePixelRatioF())
        if self._captions[0] != key:
            self._captions = (key, self._draw_captions(whole, frame))
        for corner, pixmap in self._captions[1]:
            ink.painter.drawPixmap(corner, pixmap)

    def _draw_captions(self, whole: QRectF, frame: QRectF) -> list[tuple[QPointF, QPixmap]]:
        view, scale, density, drawn = self.view, self._scale, self.devicePixelRatioF(), []
        top, bottom = QRectF(whole.topLeft(), QPointF(whole.right(), frame.top())), QRectF(whole)
        bottom.setTop(frame.bottom())
        parts: list[tuple[QRectF, Callable[[Ink, QRectF], None]]] = [
            (top, partial(captions.paint_top, view, self.badge)),
            (bottom, partial(captions.paint_result, view, self.result)),
        ]
        if view.spotlight:
            panel = QRectF(top.bottomRight() - QPointF(round(captions.PANEL * scale), 0), bottom.topRight())
            parts.append((panel, partial(captions.paint_spotlight, view.spotlight)))
        for area, paint in parts:
            pixmap = QPixmap(ceil(area.width() * density) + 1, ceil(area.height() * density) + 1)
            pixmap.setDevicePixelRatio(density)
            pixmap.fill(QColor(captions.DARK.window))
            with inking(pixmap) as ink:
                ink.painter.scale(scale, scale)
                paint(ink, QRectF(QPointF(), area.size() / scale))
            drawn.append((area.topLeft(), pixmap))
        return drawn

    def _paint_map(self, ink: Ink, frame: QRectF) -> None:
        painter, scene, zoom, place = ink.painter, self.battle_scene, self.zoom, self._transform()
        if not place.mapRect(scene.bounds).contains(frame):
            painter.fillRect(frame.toAlignedRect(), QColor(captions.DARK.window))
        painter.setClipRect(frame)
        with ink.aside():
            painter.setClipRect(place.mapRect(scene.bounds) & frame)
            painter.setTransform(place)
            sharp = self._ground.paint(painter, self.shot, zoom, self.devicePixelRatioF())
        if not sharp and not self._settle.isActive():
            self._settle.start(0)
        scene.render(painter, frame, place.inverted()[0].mapRect(frame), Qt.AspectRatioMode.IgnoreAspectRatio)
        with ink.aside():
            painter.setTransform(place)
            scene.paint_over(ink, self.shot, zoom)
            for piece in sorted(scene.tokens.keys() & self.view.ringed):
                paint_round(ink, scene.tokens[piece], zoom / 1.5, paint_active)
            for layer in (*self.over, self.ping.paint):
                layer(ink)
        scene.paint_key(ink, frame, zoom)

    def _paint_bar(self, ink: Ink) -> None:
        bar = QRectF(0, 0, diagonal_pixels(self.screen()) * BAR_SHARE, self.height() / 16)
        bar.moveCenter(QRectF(self.rect()).center())
        ink.box(bar.adjusted(-20, -20, 20, 20), NIGHT, 10)
        ink.box(bar, GOLD)
        size = round(bar.height() * 0.4)
        ink.text(
            "Measure this bar", bar.center().x(), bar.center().y(), size, NIGHT, "bold", CENTRE, bar.width()
        )
