"""Fingers on the map. A finger cannot hover, so a first tap points and a second one clicks."""

from typing import Protocol

from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, Qt, QTimer
from PySide6.QtGui import QEventPoint, QTouchEvent

from battlemap.ui.map.input import InputHandler

# In pixels: how far a finger may stray and still be tapping, and how near a second tap must be to the first.
_STRAY, _SAME = 14, 32
_LONG_PRESS = 600
_NO_KEYS = Qt.KeyboardModifier.NoModifier


class Touched(Protocol):
    """What touch gestures need of the map."""

    tool: InputHandler

    def to_scene(self, point: QPointF) -> QPointF: ...
    def to_view(self, point: QPointF) -> QPointF: ...
    def press_at(self, pixel: QPointF, modifiers: Qt.KeyboardModifier) -> None: ...
    def move_to(self, pixel: QPointF, *, pressed: bool) -> None: ...
    def release_at(self, pixel: QPointF) -> None: ...
    def pan_by(self, pixels: QPointF) -> None: ...
    def zoom_by(self, factor: float, pointer: QPointF) -> None: ...
    def put_down(self) -> None: ...
    def redraw(self) -> None: ...


class Fingers(QObject):
    def __init__(self, parent: QObject, canvas: Touched) -> None:
        super().__init__(parent)
        self._canvas = canvas
        # Where a first tap is waiting for its second, in the scene.
        self.tapped: QPointF | None = None
        # Where the one finger came down, until it is known what it is doing.
        self._down: QPointF | None = None
        self._dragging = False
        self._long = QTimer(self, singleShot=True, interval=_LONG_PRESS)
        self._long.timeout.connect(self._long_press)

    def follow(self, event: QTouchEvent) -> None:
        canvas, points = self._canvas, event.points()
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
            canvas.press_at(self._down, _NO_KEYS)
            self._down, self.tapped, self._dragging = None, None, True
        if self._dragging:
            canvas.move_to(at, pressed=True)
        if event.type() == QEvent.Type.TouchEnd:
            if self._dragging:
                canvas.release_at(at)
            elif self._down is not None:
                self._tap(self._down)
            self._down, self._dragging = None, False

    def _tap(self, at: QPointF) -> None:
        canvas, first = self._canvas, self.tapped
        if first is not None and QLineF(canvas.to_view(first), at).length() <= _SAME:
            # It does what the first tap showed, wherever exactly the second fell.
            self.tapped, at = None, canvas.to_view(first)
            canvas.press_at(at, _NO_KEYS)
            canvas.release_at(at)
        else:
            self.tapped = canvas.to_scene(at)
            canvas.move_to(at, pressed=False)
        canvas.redraw()

    def _long_press(self) -> None:
        if (at := self._down) is not None:
            self._give_up()
            self._canvas.tool.right_click(self._canvas.to_scene(at))

    def _give_up(self) -> None:
        if self._dragging:
            self._canvas.put_down()
            self._canvas.release_at(QPointF())
        self._down, self.tapped, self._dragging = None, None, False

    def _pinch(self, one: QEventPoint, other: QEventPoint) -> None:
        # `lastPosition` is not kept for a finger that has not moved.
        was = QLineF(
            *(
                p.lastPosition() if p.state() == QEventPoint.State.Updated else p.position()
                for p in (one, other)
            )
        )
        now = QLineF(one.position(), other.position())
        if min(was.length(), now.length()) > _STRAY:
            self._canvas.pan_by(now.center() - was.center())
            self._canvas.zoom_by(now.length() / was.length(), now.center())
