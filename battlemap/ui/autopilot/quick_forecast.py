"""A forecast's headline alone, for a form that changes the battle as the GM types."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QLabel

from battlemap.drawing.ink import font
from battlemap.tactics.forecast import Forecast
from battlemap.tactics.workers import Trial, WorkerFailed, Workers


class QuickForecast(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setFont(font(17, "serif"))
        self.setMinimumHeight(46)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.workers: Workers[Trial] | None = None
        self._trial: Trial | None = None
        self._quiet, self._look = QTimer(self, singleShot=True, interval=700), QTimer(self, interval=200)
        self._quiet.timeout.connect(self._start)
        self._look.timeout.connect(self._collect)

    def follow(self, trial: Trial | None) -> None:
        self._stop()
        self._trial = trial
        self.setText("Working out the odds…" if trial else "")
        if trial:
            self._quiet.start()

    def _start(self) -> None:
        try:
            self.workers = Workers(self._trial) if self._trial else None
            self._look.start()
        except WorkerFailed as failure:
            self.setText(str(failure))

    def _collect(self) -> None:
        if not (workers := self.workers):
            return
        try:
            workers.collect()
        except WorkerFailed as failure:
            self._stop()
            self.setText(str(failure))
            return
        if workers.endings:
            self.setText(Forecast(workers.trial, workers.endings.values()).headline)
        if workers.done:
            self._stop()

    def _stop(self) -> None:
        self._quiet.stop()
        self._look.stop()
        if self.workers:
            self.workers.close()
        self.workers = None

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._stop()
