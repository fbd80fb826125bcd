"""Start-up, refusals and memory, each in a process of its own. Memory is read as Linux reports it."""

import gc
import json
import os
import re
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from benchmarks.stage import SIZE, Measure, Stage, staged

# Each stands in for the event loop: it paints the window, says so, and stops.
_PAINT = """
import os
from PySide6.QtWidgets import QApplication
def paint(*_):
    QApplication.processEvents()
    [window] = [each for each in QApplication.topLevelWidgets() if each.isVisible()]
    window.repaint()
    print("painted", window.windowTitle(), flush=True)
    os._exit(0)
QApplication.exec = paint
"""
_EMPTY = (
    "from PySide6.QtWidgets import QMainWindow; app = QApplication(); w = QMainWindow(); w.show(); app.exec()"
)


def _start(code: str, title: str, _: Stage) -> Iterator[float]:
    while True:
        with TemporaryDirectory() as home:
            began, command = perf_counter(), [sys.executable, "-c", _PAINT + code]
            with subprocess.Popen(
                command, stdout=subprocess.PIPE, env=os.environ | {"BATTLEMAP_HOME": home}
            ) as run:
                line = run.stdout.readline() if run.stdout else b""
                took = perf_counter() - began
        assert line.startswith(f"painted {title}".encode()), line
        yield took


def _refusals(_: Stage) -> Iterator[float]:
    """Time the slowest refusal of an input that is over a limit."""
    script = Path(__file__).parents[2] / "tests" / "files" / "oversized.py"
    with TemporaryDirectory() as folder:
        subprocess.run([sys.executable, script, folder], check=True, stdout=subprocess.DEVNULL)
        results = json.loads(Path(folder, "results").read_bytes()).values()
    assert all(each["status"] == 2 for each in results)
    yield max(each["seconds"] for each in results)


def _megabytes(field: str) -> float:
    found = re.search(rf"{field}:\s*(\d+) kB", Path("/proc/self/status").read_text())
    assert found
    return int(found[1]) * 1024 / 1e6


def _held(stage: Stage) -> float:
    stage.settle()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    return _megabytes("VmRSS")


def _play(stage: Stage, orders: int) -> None:
    for _ in range(orders):
        stage.key("Space")
        QApplication.processEvents()


def example(stage: Stage) -> float:
    stage.open("river-crossing")
    _play(stage, 24)
    stage.wheel("pikes", 600)
    stage.settle()
    return _megabytes("VmHWM")


def large(stage: Stage, scenario: str) -> float:
    stage.open(scenario)
    stage.wait_for_picture()
    stage.key("F5")
    assert sum(each.isVisible() for each in QApplication.topLevelWidgets()) == 2
    stage.wheel("u0", 1200)
    stage.settle()
    _play(stage, 24)
    return _megabytes("VmHWM")


def _growth(stage: Stage, work: Callable[[int], object], warm_up: int, count: int) -> float:
    work(warm_up)
    before = _held(stage)
    work(count)
    return _held(stage) - before


def orders(stage: Stage) -> float:
    stage.open("river-crossing")
    return _growth(stage, partial(_play, stage), 300, 2000)


def battles(stage: Stage) -> float:
    def open_and_close(count: int) -> None:
        for number in range(count):
            stage.open(("river-crossing", "city-siege")[number % 2])
            stage.window.close_battle()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            stage.settle()

    return _growth(stage, open_and_close, 6, 50)


def _apart(work: str, _: Stage) -> Iterator[float]:
    from benchmarks.scale import host

    arguments = [str(host(200))] if work == "large" else []
    yield float(
        subprocess.check_output(
            [sys.executable, "-m", __name__, work, *arguments], cwd=Path(__file__).parents[1]
        )
    )


def _memory(work: str, what: str, most: float) -> Measure:
    return Measure(f"memory-{work}", what, partial(_apart, work), target_ms=most, samples=1, unit="MB")


_APP = "from battlemap.cli import main; main({})"
MEASURES = (
    Measure(
        "start-welcome",
        "to the welcome screen; baseline an empty window",
        partial(_start, _APP.format([]), "Battlemap"),
        target_ms=inf,
        samples=15,
        baseline=partial(_start, _EMPTY, ""),
        factor=3,
    ),
    Measure(
        "start-example",
        "to a playable example",
        partial(_start, _APP.format(["river-crossing"]), "The Battle"),
        target_ms=inf,
        samples=7,
    ),
    Measure("limits", "the slowest refusal of input past a limit", _refusals, target_ms=2000, samples=1),
    _memory("example", "the peak for an example", 250),
    _memory("large", "the peak with the large picture and both windows", 700),
    _memory("orders", "growth over 2,000 orders", 10),
    _memory("battles", "growth over 50 battles opened and closed", 10),
)

if __name__ == "__main__":
    with staged(SIZE) as own:
        print(globals()[sys.argv[1]](own, *sys.argv[2:]))
