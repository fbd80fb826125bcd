"""Time the real window: python packaging/benchmark.py [NAME...]

A measure is a generator that drives a `Stage` and yields seconds, one figure for each sample. It is listed
in `MEASURES`, here or in any sibling module called bench_*.py. A NAME picks the measures that begin with it.
The exit status is 1 if a measure misses its target.
"""

import compileall
import os
import platform
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from itertools import islice
from math import cos, inf, sin
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, qInstallMessageHandler, qVersion
from PySide6.QtGui import QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import battlemap
from battlemap.drawing.grid_looks import centre_of
from battlemap.drawing.ink import Ink
from battlemap.drawing.startup import application
from battlemap.files.opening import open_to_play
from battlemap.ui.battle_page import BattlePage
from battlemap.ui.canvas import Canvas
from battlemap.ui.grid.mode import GridMode
from battlemap.ui.window import MainWindow

FRAME_MS = 16
SIZE = (1920, 1080)
LEFT, MIDDLE, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton, Qt.MouseButton.NoButton
_PLAIN = Qt.KeyboardModifier.NoModifier
# A unit's id, a square, or a point of the map's widget.
Where = str | tuple[int, int] | QPointF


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

    def open(self, example: str, seed: int = 1) -> None:
        # The window takes no seed, so the battle is started first and opened as a file.
        _, file = open_to_play(example, seed)
        file.close()
        assert file.path
        self.window.start(file.path)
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
    def grid(self) -> GridMode:
        assert isinstance(self.page.mode, GridMode)
        return self.page.mode

    def give(self, do: str, **keys: object) -> None:
        """An order as a script writes it. Unlike a gesture, it raises if it is refused."""
        controller = self.page.desk.controller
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
        thinking = page and isinstance(page.mode, GridMode) and page.mode.foresight.busy
        return bool(thinking or (page and not page.canvas.settled))

    def timed(self, act: Callable[[], object], until: Callable[[], object] = lambda: True) -> float:
        """Seconds for `act`, the work that it leaves to timers, and a repaint of the whole map."""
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
    if "propagateSizeHints" not in message:
        print(message, file=sys.stderr)


@contextmanager
def staged(size: tuple[int, int]) -> Iterator[Stage]:
    """A fresh window with a data folder of its own, so that the user's battles and layout play no part."""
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


def circle(centre: QPointF, radius: float, step: float) -> Iterator[QPointF]:
    """Points `step` pixels apart, round and round."""
    angle = 0.0
    while True:
        angle += step / radius
        yield centre + QPointF(cos(angle), sin(angle)) * radius


def pan(stage: Stage) -> Iterator[float]:
    """Zoomed in, so that ground which has never been drawn keeps coming into sight."""
    middle = stage.canvas.viewport().rect().toRectF().center()
    stage.wheel(middle, 5 * 120)
    stage.settle()
    stage.press(middle, MIDDLE)
    for point in circle(middle, 450, 15):
        before = stage.canvas.centre
        yield stage.timed(partial(stage.hover, point))
        assert stage.canvas.centre != before


def zoom(stage: Stage) -> Iterator[float]:
    pointer = stage.canvas.viewport().rect().toRectF().center() + QPointF(-120, 40)
    while True:
        for delta in [30] * 25 + [-30] * 25:
            before = stage.canvas.zoom
            yield stage.timed(partial(stage.wheel, pointer, delta))
            assert stage.canvas.zoom != before


def drag(stage: Stage) -> Iterator[float]:
    """Each step is to another square, so each frame plans a new path; some are refused."""
    _turn_of(stage, "lances")
    stage.press("lances")
    for point in circle(stage.point((20, 29)), 11 * 20 * stage.canvas.zoom, 30 * stage.canvas.zoom):
        before = stage.grid.marks.plan
        yield stage.timed(partial(stage.hover, point))
        assert stage.grid.marks.plan not in (None, before)


def _turn_of(stage: Stage, unit: str) -> None:
    while (active := stage.page.desk.view.turn.active) != unit:
        stage.give("end", unit=active)
    stage.settle()


def _odds(
    stage: Stage, attacker: str, target: str, verb: str, *sources: str, rest: bool = True
) -> Iterator[float]:
    """With `rest`, the window has had the idle moment in which it works out the odds ahead."""
    _turn_of(stage, attacker)
    card = stage.grid.odds
    while True:
        stage.hover((2, 2))
        stage.settle()
        stage.grid.foresight.look_ahead(stage.grid.marks.planner)
        if rest:
            stage.settle()
        assert card.isHidden() and not card.chances
        yield stage.timed(partial(stage.hover, target), until=lambda: card.chances)
        assert card.isVisible() and card.chances and card.chances.exact
        assert card.sheet and card.sheet.title.startswith(verb)
        assert set(sources) <= {source for _, source in card.sheet.lines}


def flank_odds(stage: Stage, *, rest: bool = True) -> Iterator[float]:
    stage.give("place", unit="ironjaws", to=[31, 24])
    yield from _odds(stage, "ironjaws", "pikes", "Attack", "Flank", "Infantry against spears", rest=rest)


def charge_odds(stage: Stage) -> Iterator[float]:
    stage.give("place", unit="worgs", to=[44, 29], force=True)
    stage.give("place", unit="ironjaws", to=[62, 21])
    yield from _odds(stage, "worgs", "pikes", "Charge", "The spears' front")


def guarded_charge_odds(stage: Stage) -> Iterator[float]:
    """The guard strikes first, so the odds are those of two attacks in a row."""
    _turn_of(stage, "worgs")
    stage.give("edit", unit="pikes", guarding=True)
    yield from charge_odds(stage)


def shot_odds(stage: Stage) -> Iterator[float]:
    yield from _odds(stage, "rangers", "needles", "Shoot", "Skirmishers shooting")


def reach(stage: Stage) -> Iterator[float]:
    """Of the fastest unit, with its targets, worked out afresh as after any order."""
    _turn_of(stage, "lances")
    marks = stage.grid.marks
    while True:
        before = marks.reach
        yield stage.timed(marks.refresh)
        assert marks.reach is not before and not marks.reach.isEmpty()


def end_turn(stage: Stage) -> Iterator[float]:
    while True:
        before = stage.page.desk.view.turn.active
        yield stage.timed(partial(stage.key, "Space"))
        assert stage.page.desk.view.turn.active != before


MEASURES = (
    Measure("pan", "a frame while panning", pan),
    Measure("zoom", "a frame while zooming", zoom),
    Measure("drag", "a frame while dragging cavalry", drag),
    Measure("odds-flank", "hover to odds: a flank with advantage", flank_odds, samples=40),
    Measure("odds-charge", "hover to odds: a charge on spears", charge_odds, samples=40),
    Measure("odds-shot", "hover to odds: a shot", shot_odds, samples=40),
    Measure("odds-cold", "the flank, not worked out ahead", partial(flank_odds, rest=False), samples=40),
    Measure("odds-guarded", "hover to odds: a charge on a guard", guarded_charge_odds, samples=20),
    Measure("reach", "reach worked out and drawn", reach),
    Measure("end-turn", "Space to the next turn, saved and drawn", end_turn, target_ms=100, samples=40),
)


def all_measures() -> list[Measure]:
    siblings = sorted(Path(__file__).parent.glob("bench_*.py"))
    return [*MEASURES, *(each for path in siblings for each in import_module(path.stem).MEASURES)]


def take(measure: Measure, run: Callable[[Stage], Iterator[float]]) -> list[float]:
    """The first sample counts too, as it does for the GM."""
    with staged(SIZE) as stage:
        stage.open(measure.example)
        # One more than is kept, so that the checks after the last sample run.
        samples = list(islice(run(stage), measure.samples + 1))[: measure.samples]
    return [1000 * each for each in samples] if measure.unit == "ms" else samples


def report(measure: Measure) -> bool:
    """Print its line, and return whether it holds."""
    samples = take(measure, measure.run)
    middle, high = median(samples), quantiles(samples * 2, n=20, method="inclusive")[-1]
    holds, target = (middle if measure.by_median else high) < measure.target_ms, ""
    if measure.target_ms < inf:
        target = f"{'median' if measure.by_median else '95th'} < {measure.target_ms:g}"
    if measure.baseline:
        baseline = median(take(measure, measure.baseline))
        holds &= middle <= measure.factor * baseline
        target += f"{', ' * bool(target)}median ≤ {measure.factor:g} × baseline {baseline:.3g}"
    figures = f"{middle:9.2f}{high:9.2f} {measure.unit:<3} {target}{'  MISSED' * (not holds)}"
    print(f"{measure.name:<20}{measure.what:<50}{figures}", flush=True)
    return holds


def main(names: list[str]) -> int:
    # The processes that are timed must find their bytecode, whatever the environment says.
    compileall.compile_dir(Path(battlemap.__file__).parent, quiet=1)
    measures = all_measures()
    pilot = import_module("bench_autopilot")
    known = [*(each.name for each in measures), *pilot.TRIALS]
    for name in names:
        if not any(each.startswith(name) for each in known):
            raise SystemExit(f"No measure begins with {name}: {', '.join(known)}")
    print(f"{SIZE[0]}×{SIZE[1]}, Python {platform.python_version()}, Qt {qVersion()}")
    print(f"{'':<70}{'median':>9}{'95th':>9}     target")
    held = [report(each) for each in measures if each.name.startswith(tuple(names) or "")]
    trials = [name for name in pilot.TRIALS if name.startswith(tuple(names) or "")]
    held += [not pilot.main(trials)] if trials else []
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
