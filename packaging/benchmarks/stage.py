"""The window on which a measure is taken, and what a measure is."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, qInstallMessageHandler
from PySide6.QtGui import QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from battlemap.controller.controller import Controller
from battlemap.drawing.grid.looks import centre_of
from battlemap.drawing.ink import Ink
from battlemap.drawing.startup import application
from battlemap.files.library import library
from battlemap.files.opening import locate, new_battle, unused_path
from battlemap.files.scenarios import read_scenario
from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.system import Json
from battlemap.ui.grid.controls import GridControls
from battlemap.ui.grid.map.gm_map import GridMap
from battlemap.ui.map.canvas import Canvas
from battlemap.ui.shell.battle_page import BattlePage
from battlemap.ui.shell.window import MainWindow

FRAME_MS = 16
SIZE = (1920, 1080)
LEFT, MIDDLE, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton, Qt.MouseButton.NoButton
_PLAIN = Qt.KeyboardModifier.NoModifier
# A unit's id, a square, or a point of the map's widget.
Where = str | tuple[int, int] | QPointF


def without_beats(example: str) -> Json:
    """Return an example without its beats, each of which would stop play to ask."""
    return read_scenario(locate(example)) | {"beats": []}


class Stage:
    """The GM's window, worked by real events. The screenshots use it too."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.window = MainWindow()
        self.window.preferences.set("animations", False)
        self.window.resize(*size)
        self.window.show()
        self.window.activateWindow()
        assert QTest.qWaitForWindowActive(self.window)
        self._held = NO_BUTTON
        self._frames = 0

    def open(self, example: str, seed: int = 1, *, beats: bool = False) -> None:
        # The window takes no seed, so the battle is started first and opened as a file.
        scenario = read_scenario(locate(example)) if beats else without_beats(example)
        file = new_battle(scenario, seed)
        with suppress(Refusal):
            Controller(file, library).begin()
        file.save_as(unused_path(scenario.get("name", "Battle")))
        assert file.path
        self.open_saved(file.path)

    def open_saved(self, path: Path) -> None:
        self.window.start(path)
        self.watch_frames()

    def watch_frames(self) -> None:
        self.canvas.over.append(self._count_frame)
        self.settle()

    def _count_frame(self, _: Ink) -> None:
        self._frames += 1

    @property
    def page(self) -> BattlePage:
        assert self.window.page
        return self.window.page

    @property
    def canvas(self) -> Canvas:
        return self.page.canvas

    @property
    def grid(self) -> GridMap:
        assert isinstance(self.page.controls, GridControls)
        return self.page.controls.map

    def give(self, do: str, **keys: object) -> None:
        """Give an order as a script writes it. Unlike a gesture, it raises if it is refused."""
        controller = self.page.game.controller
        controller.give(controller.read({"do": do, **keys}))

    def point(self, where: Where) -> QPointF:
        if isinstance(where, QPointF):
            return where
        tokens = self.canvas.battle_scene.tokens
        return self.canvas.to_view(tokens[where].home if isinstance(where, str) else centre_of(where))

    def hover(self, where: Where) -> None:
        self._mouse(QEvent.Type.MouseMove, where, NO_BUTTON)

    def press(self, where: Where, button: Qt.MouseButton = LEFT) -> None:
        self._held = button
        self._mouse(QEvent.Type.MouseButtonPress, where, button)

    def release(self, where: Where) -> None:
        button, self._held = self._held, NO_BUTTON
        self._mouse(QEvent.Type.MouseButtonRelease, where, button)

    def _mouse(self, kind: QEvent.Type, where: Where, button: Qt.MouseButton) -> None:
        viewport, point = self.canvas.viewport(), self.point(where)
        event = QMouseEvent(kind, point, viewport.mapToGlobal(point), button, self._held, _PLAIN)
        QApplication.sendEvent(viewport, event)

    def wheel(self, where: Where, delta: int) -> None:
        point, phase = self.point(where), Qt.ScrollPhase.NoScrollPhase
        event = QWheelEvent(point, point, QPoint(), QPoint(0, delta), NO_BUTTON, _PLAIN, phase, False)
        QApplication.sendEvent(self.canvas.viewport(), event)

    def key(self, keys: str) -> None:
        pressed = QKeySequence(keys)[0]  # type: ignore[index]
        QTest.keyClick(QApplication.focusWidget() or self.window, pressed.key(), pressed.keyboardModifiers())

    def choose(self, entry: str) -> None:
        """Choose an entry from the menu that is open."""
        menu = QApplication.activePopupWidget()
        assert isinstance(menu, QMenu)
        action = next(each for each in menu.actions() if each.text().casefold().startswith(entry))
        QTest.mouseClick(menu, LEFT, _PLAIN, menu.actionGeometry(action).center())
        self.settle()

    def settle(self) -> None:
        QApplication.processEvents()
        while self._busy():
            QApplication.processEvents()
        QApplication.processEvents()

    def wait_for_picture(self) -> None:
        picture = self.canvas.battle_scene.picture
        assert picture
        picture.wait()
        self.settle()

    def _busy(self) -> bool:
        page = self.window.page
        thinking = page and isinstance(page.controls, GridControls) and page.controls.map.odds_ahead.busy
        return bool(thinking or (page and not page.canvas.settled))

    def timed(self, act: Callable[[], object], until: Callable[[], object] = lambda: True) -> float:
        """Return the seconds for `act`, the work that it leaves to timers, and a repaint of the map."""
        frames, began = self._frames, perf_counter()
        act()
        while not until():
            assert perf_counter() - began < 10, "what was waited for never came"
            QApplication.processEvents()
        # Unlike repaint(), this paints the map and whatever lies over it in one pass, as the event loop does.
        self.canvas.viewport().update()
        QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
        QApplication.processEvents()
        took = perf_counter() - began
        assert self._frames > frames, "the map was not painted"
        return took


def _tell_unless_routine(_kind: object, _context: object, message: str) -> None:
    if "This plugin does not support" not in message:
        print(message, file=sys.stderr)


@contextmanager
def staged(size: tuple[int, int]) -> Iterator[Stage]:
    """Open a fresh window with a data folder of its own, so that the user's settings play no part."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application()
    qInstallMessageHandler(_tell_unless_routine)
    with TemporaryDirectory() as home:
        os.environ["BATTLEMAP_HOME"] = home
        stage = Stage(size)
        try:
            yield stage
        finally:
            stage.window.close()
            stage.window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@dataclass(frozen=True)
class Measure:
    name: str
    what: str
    run: Callable[[Stage], Iterator[float]]
    example: str = "river-crossing"
    target_ms: float = FRAME_MS
    samples: int = 200
    # What must meet the target: the median, or else the 95th percentile.
    by_median: bool = False
    # Taken in the same run. The median must be within `factor` times the baseline's.
    baseline: Callable[[Stage], Iterator[float]] | None = None
    factor: float = 1
    # Samples are seconds, shown as ms, unless this names another unit.
    unit: str = "ms"


class Figure(NamedTuple):
    """One finding of a trial, which is a long run that needs no window."""

    what: str
    found: str
    target: str = ""
    met: bool = True
