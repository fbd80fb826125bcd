"""Fits a battle to the chance that the GM wants while they type it, and says what that took."""

from collections.abc import Callable
from time import monotonic

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from battlemap.tactics.advice import Advice
from battlemap.tactics.balance import Search
from battlemap.tactics.forecast import Forecast
from battlemap.tactics.levers import Change
from battlemap.tactics.workers import Trial, Workers
from battlemap.ui.autopilot.poller import Poller
from battlemap.ui.widgets.basics import label, stacked, timer
from battlemap.ui.widgets.progress import Progress

_AS_IT_IS = Change("", [])
# Workers take a while to start, so they wait to see whether the GM types on.
_QUIET_MS = 600
# Seconds between two versions of the sentence, so that each can be read.
_STEADY = 2
# Until so many play-outs are in, the fit may be far off. A button waits for them, for so long at most.
_CHECKED, _PATIENCE_MS = 40, 10_000


class Fitting(QWidget):
    """`change` is the best fit so far, and the one that `story` tells of."""

    # A better `change` has been found.
    refitted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.story, self.progress = label(wrap=True, size=17, style="serif"), Progress()
        self.story.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.story.setMinimumHeight(46)
        # Or the form's buttons would move as it comes and goes.
        keeps_room = self.progress.sizePolicy()
        keeps_room.setRetainSizeWhenHidden(True)
        self.progress.setSizePolicy(keeps_room)
        self.details = label(wrap=True, tone="muted")
        self.details.setAlignment(Qt.AlignmentFlag.AlignTop)
        stacked(self, self.story, self.details, self.progress).setStretch(1, 1)
        self.change, self._told = _AS_IT_IS, 0.0
        self.job: Search | Trial | None = None
        self.poller: Poller[Search | Trial] = Poller(self, self._progressed, self._failed)
        self._quiet = timer(self, lambda: self.job and self.poller.start(self.job), _QUIET_MS)
        self._waiting: Callable[[], object] | None = None
        self._patience = timer(self, self._go_on, _PATIENCE_MS)
        self.stop()

    @property
    def _is_a_guess(self) -> bool:
        played = len(self.poller.workers.endings) if self.poller.workers else 0
        return isinstance(self.job, Search) and self.busy and played < _CHECKED

    def when_checked(self, act: Callable[[], object]) -> None:
        """Act as soon as the fit is more than a guess or, if asked for the second time, at once."""
        waits, self._waiting = self._is_a_guess and not self._waiting, act
        if not waits:
            self._go_on()
            return
        self._patience.start()
        self._tell_progress(0)

    def _go_on(self) -> None:
        act, self._waiting = self._waiting, None
        self._patience.stop()
        if isinstance(self.job, Search) and (workers := self.poller.workers):
            self._take(self.job.advice(workers.endings.values()))
        if act:
            act()

    @property
    def busy(self) -> bool:
        return self._quiet.isActive() or self.poller.workers is not None

    def follow(self, trial: Trial, wanted: float | None = None) -> None:
        """Fit this battle to the first side's chance instead. With no chance wanted, only forecast it."""
        self.stop()
        self.job = trial if wanted is None else Search(trial, next(iter(trial.battle.sides)), wanted)
        if isinstance(self.job, Search):
            self._take(self.job.advice(()))
        else:
            self.story.setText("Working out the odds…")
        if self.job.runs:
            self._quiet.start()
            self._tell_progress(0)

    def stop(self, saying: str = "") -> None:
        """End the workers, and drop the fit."""
        self._quiet.stop()
        self._patience.stop()
        self.poller.stop()
        self.job, self.change, self._waiting = None, _AS_IT_IS, None
        self.story.setText(saying)
        self.details.clear()
        self.progress.hide()

    def _take(self, advice: Advice) -> None:
        self.change = advice.proposals[0].change if advice.proposals else _AS_IT_IS
        self.story.setText(advice.story)
        self.details.setText(advice.details)

    def _tell_progress(self, share: float) -> None:
        doing = "Refining this by playing it out." if isinstance(self.job, Search) else "Playing it out."
        if self._waiting:
            doing = "Checking the odds first. Press again to go on at once."
        elif self._is_a_guess:
            doing = "This is only a guess, until it has been played out."
        self.progress.tell(doing, share)
        self.progress.setVisible(share < 1)

    def _progressed(self, workers: Workers[Search | Trial]) -> None:
        job, endings, before = workers.trial, workers.endings.values(), self.change
        self._tell_progress(1 if workers.done else len(endings) / job.runs)
        if workers.done or monotonic() - self._told > _STEADY:
            self._told = monotonic()
            if isinstance(job, Search):
                self._take(job.advice(endings))
            else:
                self.story.setText(Forecast(job, endings).headline)
        if self.change.orders != before.orders:
            self.refitted.emit()
        if self._waiting and not self._is_a_guess:
            self._go_on()

    def _failed(self, why: str) -> None:
        self.progress.tell(why, failed=True)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.stop()
