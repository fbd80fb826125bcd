"""Fingers on the map. A finger cannot hover, so a first tap points and a second one clicks."""

from PySide6.QtCore import QEvent, QLineF, QPointF, Qt
from PySide6.QtGui import QEventPoint, QInputDevice, QTouchEvent

from battlemap.drawing.scene import BattleScene
from battlemap.ui.map.canvas import Canvas
from battlemap.ui.widgets.basics import timer

# In pixels: how far a finger may stray and still be tapping, and how near a second tap must be to the first.
_STRAY, _SAME = 14, 32
_LONG_PRESS = 600
_NO_KEYS = Qt.KeyboardModifier.NoModifier


class TouchCanvas(Canvas):
    """The map, with the gestures of a touch screen."""

    def __init__(self, scene: BattleScene) -> None:
        super().__init__(scene)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        # Where the one finger came down, until it is known what it is doing.
        self._down: QPointF | None = None
        self._dragging = False
        self._long = timer(self, self._long_press, _LONG_PRESS)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QTouchEvent) and event.device().type() == QInputDevice.DeviceType.TouchScreen:
            self._follow(event)
            # Or Qt would make mouse events of it.
            event.accept()
            return True
        return super().viewportEvent(event)

    def _follow(self, event: QTouchEvent) -> None:
        points = event.points()
        if event.type() == QEvent.Type.TouchCancel or len(points) > 1:
            self._give_up()
            if len(points) == 2:
                self._pinch(*points)
            return
        at = points[0].position()
        if event.type() == QEvent.Type.TouchBegin:
            self._down = at
            self._long.start()
        elif self._down is not None and QLineF(self._down, at).length() > _STRAY:
            self.press_at(self._down, _NO_KEYS)
            self._down, self.tapped, self._dragging = None, None, True
        if self._dragging:
            self.move_to(at, pressed=True)
        if event.type() == QEvent.Type.TouchEnd:
            if self._dragging:
                self.release_at(at)
            elif self._down is not None:
                self._tap(self._down)
            self._down, self._dragging = None, False

    def _tap(self, at: QPointF) -> None:
        first = self.tapped
        if first is not None and QLineF(self.to_view(first), at).length() <= _SAME:
            # It does what the first tap showed, wherever exactly the second fell.
            self.tapped, at = None, self.to_view(first)
            self.press_at(at, _NO_KEYS)
            self.release_at(at)
        else:
            self.tapped = self.to_scene(at)
            self.move_to(at, pressed=False)
        self.redraw()

    def _long_press(self) -> None:
        if (at := self._down) is not None:
            self._give_up()
            self.tool.right_click(self.to_scene(at))

    def _give_up(self) -> None:
        if self._dragging:
            self.put_down()
            self.release_at(QPointF())
        self._down, self.tapped, self._dragging = None, None, False

    def _pinch(self, one: QEventPoint, other: QEventPoint) -> None:
        # `lastPosition` is not kept for a finger that has not moved.
        moved = QEventPoint.State.Updated
        was = QLineF(*(p.lastPosition() if p.state() == moved else p.position() for p in (one, other)))
        now = QLineF(one.position(), other.position())
        if min(was.length(), now.length()) > _STRAY:
            self.pan_by(now.center() - was.center())
            self.zoom_by(now.length() / was.length(), now.center())
