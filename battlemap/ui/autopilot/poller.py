"""Runs a job in worker processes, and collects their results without blocking the window."""

from collections.abc import Callable
from typing import Generic

from PySide6.QtCore import QObject

from battlemap.tactics.workers import J, WorkerFailed, Workers
from battlemap.ui.widgets.basics import timer

_POLL_MS = 150


class Poller(Generic[J]):
    """Calls `progressed` when results come in, `failed` with a message, and `stopped` at every stop."""

    def __init__(
        self,
        parent: QObject,
        progressed: Callable[[Workers[J]], object],
        failed: Callable[[str], object],
        stopped: Callable[[], object] = lambda: None,
    ) -> None:
        self._progressed, self._failed, self._stopped = progressed, failed, stopped
        # None while nothing runs.
        self.workers: Workers[J] | None = None
        self._timer = timer(parent, self._poll, _POLL_MS, repeats=True)

    def start(self, job: J) -> bool:
        """Start the job in place of any that is running, and return whether its workers started."""
        self.stop()
        try:
            self.workers = Workers(job)
        except WorkerFailed as failure:
            self._failed(str(failure))
            return False
        self._timer.start()
        return True

    def _poll(self) -> None:
        if not (workers := self.workers):
            return
        before = len(workers.endings)
        try:
            workers.collect()
        except WorkerFailed as failure:
            self.stop()
            self._failed(f"{failure}. The battle is unharmed.")
            return
        if workers.done:
            self.stop()
        if workers.done or len(workers.endings) > before:
            self._progressed(workers)

    def stop(self) -> None:
        self._timer.stop()
        if self.workers:
            self.workers.close()
        self.workers = None
        self._stopped()
