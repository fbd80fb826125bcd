"""The map: a camera on the scene, which hands gestures to the tool in hand."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QInputDevice,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QResizeEvent,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QGraphicsView

from battlemap.drawing.ink import CENTRE, Ink, width_of
from battlemap.drawing.palette import CREAM, NIGHT, THEME, faded
from battlemap.drawing.scene import BattleScene
from battlemap.ui.map.ground_cache import GroundCache
from battlemap.ui.map.input import InputHandler
from battlemap.ui.widgets.fault_guard import Guarded

NOTCH = 1.2
# In pixels a foot: at 100% a token is 80 pixels wide.
FULL_SIZE = 0.8
_CLOSEST = 4.0
Layer = Callable[[Ink], None]


class Canvas(Guarded, QGraphicsView):
    moved = Signal()
    # The GM has moved it, as against its following the turn or the size of the window.
    steered = Signal()

    def __init__(self, scene: BattleScene) -> None:
        super().__init__(scene)
        self.battle_scene = scene
        # Kept as floats: the scroll bars hold whole pixels, and would drift over many small steps.
        self.zoom, self.centre = 1.0, scene.bounds.center()
        self.tool = self.usual_tool = InputHandler()
        # What a mode draws beneath the tokens, and over them.
        self.under: list[Layer] = []
        self.over: list[Layer] = []
        # Where the mouse is, while it is over the map.
        self.pointer: QPointF | None = None
        # Where the first tap of a finger is waiting for its second, in the scene.
        self.tapped: QPointF | None = None
        self._fitted = True
        self._panning: QPointF | None = None
        self._held = False
        self._ground = GroundCache(scene, self.viewport(), lambda: (self.in_sight, self.zoom))
        self.setAccessibleName("Map")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setSceneRect(QRectF(-1e6, -1e6, 2e6, 2e6))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        self.setAcceptDrops(False)
        # Every pixel is painted, so Qt need not clear them first.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)
        self.setOptimizationFlag(QGraphicsView.OptimizationFlag.DontAdjustForAntialiasing)
        self.setMouseTracking(True)
        self.setMinimumSize(320, 240)

    @property
    def in_sight(self) -> QRectF:
        return self.mapToScene(self.viewport().rect()).boundingRect()

    def to_scene(self, point: QPointF) -> QPointF:
        return self.viewportTransform().inverted()[0].map(point)

    def to_view(self, point: QPointF) -> QPointF:
        return self.viewportTransform().map(point)

    def redraw(self) -> None:
        self.viewport().update()

    def _fitting_zoom(self) -> float:
        bounds, size = self.battle_scene.bounds, self.viewport().size()
        return min(size.width() / bounds.width(), size.height() / bounds.height(), _CLOSEST)

    def fit(self) -> None:
        self._fit()
        self.steered.emit()

    def take_after(self, other: "Canvas") -> None:
        """Show the same part of the map as another canvas does."""
        if other._fitted:
            self._fit()
        else:
            self.look_at(other.centre, other.zoom)

    def _fit(self) -> None:
        self.look_at(self.battle_scene.bounds.center(), self._fitting_zoom())
        self._fitted = True
        self.battle_scene.sharpen(self.in_sight, self.zoom, self.devicePixelRatioF())

    def look_at(self, centre: QPointF, zoom: float) -> None:
        bounds = self.battle_scene.bounds
        x = min(max(centre.x(), bounds.left()), bounds.right())
        self.centre = QPointF(x, min(max(centre.y(), bounds.top()), bounds.bottom()))
        self._ground.follow(zooming=zoom != self.zoom)
        self.zoom, self._fitted = zoom, False
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self.centerOn(self.centre)
        self.moved.emit()

    def zoom_by(self, factor: float, pointer: QPointF | None = None) -> None:
        zoom = min(max(self.zoom * factor, min(self.zoom, self._fitting_zoom() / 2)), _CLOSEST)
        offset = QPointF() if pointer is None else pointer - QRectF(self.viewport().rect()).center()
        self.look_at(self.centre + offset / self.zoom - offset / zoom, zoom)
        self.steered.emit()

    def pan_by(self, pixels: QPointF) -> None:
        self.look_at(self.centre - pixels / self.zoom, self.zoom)
        self.steered.emit()

    def bring_into_sight(self, area: QRectF) -> None:
        if not self._fitted and not self.in_sight.contains(area):
            self.look_at(area.center(), self.zoom)

    @property
    def settled(self) -> bool:
        return self._ground.settled

    def drawBackground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        for strip in _outside(QRectF(rect), self.battle_scene.bounds, 2 / self.zoom):
            painter.fillRect(strip, QColor(THEME.window))
        self._ground.paint(painter)
        ink = Ink(painter)
        for layer in self.under:
            layer(ink)

    def drawForeground(self, painter: QPainter, rect: QRectF | QRect) -> None:
        ink = Ink(painter)
        self.battle_scene.paint_over(ink, QRectF(rect), self.zoom)
        for layer in (*self.over, self.tool.paint):
            layer(ink)
        with ink.aside():
            painter.resetTransform()
            frame = QRectF(self.viewport().rect())
            self.battle_scene.paint_key(ink, frame, self.zoom)
            if hint := self.tool.hint if self.tapped is None else "Tap there again to click":
                width = min(width_of(hint, 12) + 28, frame.width() - 20)
                pill = QRectF(frame.center().x() - width / 2, frame.bottom() - 40, width, 28)
                ink.box(pill, faded(NIGHT, 0.92), 14)
                ink.text(hint, pill.center().x(), pill.center().y(), 12, CREAM, align=CENTRE, room=width - 20)

    def take_up(self, tool: InputHandler, *, mid_drag: bool = False) -> None:
        """Change the tool in hand. Only with `mid_drag` does the new one inherit a button that is held."""
        previous, self.tool, self._held = self.tool, tool, self._held and mid_drag
        # What a first tap showed is gone.
        self.tapped = None
        previous.drop()
        self.redraw()

    def start_tool(self, tool: InputHandler) -> None:
        """Take up a tool, and give it the keyboard."""
        self.take_up(tool)
        self.setFocus()

    def show_hand(self, *, pointing: bool = False, grabbing: bool = False) -> None:
        """Show by the mouse cursor whether what is under it can be clicked, or dragged."""
        shape = Qt.CursorShape.PointingHandCursor if pointing else Qt.CursorShape.ArrowCursor
        self.viewport().setCursor(Qt.CursorShape.OpenHandCursor if grabbing else shape)

    def put_down(self) -> None:
        """Abandon the tool in hand, and go back to the usual one."""
        self.take_up(self.usual_tool)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fitted:
            self._fit()
        else:
            self.look_at(self.centre, self.zoom)

    def press_at(self, pixel: QPointF, modifiers: Qt.KeyboardModifier) -> None:
        if self.tool.press(self.to_scene(pixel), modifiers):
            self._held = True
        else:
            self._begin_pan(pixel)

    def _begin_pan(self, pixel: QPointF) -> None:
        self._panning = pixel
        self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)

    def move_to(self, pixel: QPointF, *, pressed: bool) -> None:
        self.pointer = pixel
        if self._panning is not None and pressed:
            self.pan_by(pixel - self._panning)
            self._panning = pixel
        else:
            self.tool.move(self.to_scene(pixel), self._held)

    def release_at(self, pixel: QPointF, *, main_button: bool = True) -> None:
        if self._panning is not None:
            self._panning = None
            self.viewport().unsetCursor()
        if self._held and main_button:
            self._held = False
            self.tool.release(self.to_scene(pixel))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.tapped = None
        if event.button() == Qt.MouseButton.RightButton:
            self.tool.right_click(self.to_scene(event.position()))
        elif event.button() == Qt.MouseButton.LeftButton:
            self.press_at(event.position(), event.modifiers())
        else:
            self._begin_pan(event.position())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.move_to(event.position(), pressed=bool(event.buttons()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.release_at(event.position(), main_button=event.button() == Qt.MouseButton.LeftButton)

    def wheelEvent(self, event: QWheelEvent) -> None:
        fingers = (
            event.device().type() == QInputDevice.DeviceType.TouchPad
            or event.phase() != Qt.ScrollPhase.NoScrollPhase
        )
        sideways = event.angleDelta().x() != 0
        if (fingers or sideways) and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.pan_by(
                QPointF(event.pixelDelta() if event.pixelDelta() != QPoint() else event.angleDelta() / 2)
            )
        else:
            self.zoom_by(NOTCH ** (event.angleDelta().y() / 120), event.position())

    def viewportEvent(self, event: QEvent) -> bool:
        if (
            isinstance(event, QNativeGestureEvent)
            and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        ):
            self.zoom_by(1 + event.value(), event.position())
            return True
        if event.type() == QEvent.Type.Leave and self.tapped is None:
            self.pointer = None
            self.tool.leave()
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(self.tool.key(event))


def _outside(area: QRectF, bounds: QRectF, lap: float) -> list[QRectF]:
    """Return the strips of `area` that lie outside `bounds`, each overlapping its edge by `lap`."""
    left, top, right, bottom = area.left() - lap, area.top() - lap, area.right() + lap, area.bottom() + lap
    strips = (
        (left, top, bounds.left() + lap, bottom),
        (left, top, right, bounds.top() + lap),
        (bounds.right() - lap, top, right, bottom),
        (left, bounds.bottom() - lap, right, bottom),
    )
    return [QRectF(x, y, east - x, south - y) for x, y, east, south in strips if x < east and y < south]
