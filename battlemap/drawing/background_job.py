"""Slow work off the GUI thread."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal


class Job(QObject):
    """Runs `work` in a thread, so it must touch no widget. Deleting the job abandons its result."""

    done = Signal()

    def __init__(self, work: Callable[[], Any], parent: QObject | None = None) -> None:
        super().__init__(parent)
        pool = ThreadPoolExecutor(1)
        self._future = pool.submit(work)
        pool.shutdown(wait=False)
        # Polled, so that the thread holds no Qt object, which could be deleted under it or by it.
        self._timer = QTimer(self, interval=15)
        self._timer.timeout.connect(self._poll)
        self._timer.start()

    def result(self) -> Any:
        """Return what `work` returned, or raise what it raised."""
        return self._future.result()

    def wait(self, seconds: float | None = None) -> bool:
        """Block for so long, and return whether the job has finished. `done` is emitted only once."""
        wait([self._future], seconds)
        self._poll()
        return not self._timer.isActive()

    def _poll(self) -> None:
        if self._timer.isActive() and self._future.done():
            self._timer.stop()
            self.done.emit()
