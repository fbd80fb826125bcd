"""A forecast's headline alone, for a form that changes the battle as the GM types."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QLabel

from battlemap.drawing.ink import font
from battlemap.tactics.forecast import Forecast
from battlemap.tactics.workers import Trial, Workers
from battlemap.ui.autopilot.poller import Poller
from battlemap.ui.widgets.basics import timer


class QuickForecast(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setFont(font(17, "serif"))
        self.setMinimumHeight(46)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.poller: Poller[Trial] = Poller(self, self._show, self.setText)
        self._trial: Trial | None = None
        self._quiet = timer(self, lambda: self._trial and self.poller.start(self._trial), 700)

    def follow(self, trial: Trial | None) -> None:
        """Forecast this trial instead, once the GM has paused in typing."""
        self.poller.stop()
        self._trial = trial
        self.setText("Working out the odds…" if trial else "")
        self._quiet.start()

    def _show(self, workers: Workers[Trial]) -> None:
        self.setText(Forecast(workers.trial, workers.endings.values()).headline)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._quiet.stop()
            self.poller.stop()
