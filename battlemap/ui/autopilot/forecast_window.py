"""The forecast, in a window of its own that follows the battle and never blocks it."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QHBoxLayout, QSpinBox, QVBoxLayout, QWidget

from battlemap.tactics.forecast import Forecast, set_up_of
from battlemap.tactics.pilot import Pilot
from battlemap.tactics.workers import MOST_RUNS, USUAL_RUNS, Trial, Workers
from battlemap.ui.autopilot.balance_window import BalanceWindow
from battlemap.ui.autopilot.forecast_charts import Charts
from battlemap.ui.autopilot.poller import Poller
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.widgets.basics import Button, label, scrolling, timer, tip
from battlemap.ui.widgets.fault_guard import Guarded
from battlemap.ui.widgets.progress import Progress

# How long the battle must stay as it is before the forecast starts again.
_QUIET_MS = 900
_OPEN, _FOLDED = (840, 640), (640, 116)


class ForecastWindow(Guarded, QDialog):
    def __init__(self, parent: QWidget, game: OpenBattle, pilot: Pilot[Any]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Forecast")
        self._game, self._pilot = game, pilot
        self.poller: Poller[Trial] = Poller(
            self,
            self._progressed,
            lambda why: self.progress.tell(why, failed=True),
            lambda: self.go.relabel("Forecast"),
        )
        self.balance: BalanceWindow | None = None
        self.charts, self.progress = Charts(), Progress()
        self.start_from = QComboBox()
        self.start_from.addItems(["From now", "From the set-up"])
        self.runs = QSpinBox(
            minimum=10, maximum=MOST_RUNS, singleStep=100, suffix=" play-outs", value=USUAL_RUNS
        )
        self.events = QSpinBox(maximum=100, singleStep=5, prefix="Events won: ", suffix="%")
        self.events.setValue(round(100 * pilot.event_chance))
        self.events.setToolTip(tip("The party's chance of winning each Critical Event"))
        self.follow = QCheckBox("Follow the battle")
        self.follow.setChecked(True)
        self.follow.setToolTip(tip("Forecast again after each change"))
        self.assumptions = label(tone="muted", wrap=True, size=11)
        self.go = Button(
            "Cancel", lambda: self.cancel() if self.poller.workers else self.start(), tone="primary"
        )
        self.fold = Button("Fold up", self._toggle_fold)
        self.fold.setToolTip(tip("Only the headline, so that you can change the battle and watch it answer"))
        self.to_balance = Button("Balance…", self._show_balance)
        self.to_balance.setToolTip(tip("Find a change that gives a side the chance that you want"))
        self.headline, self._details = label(wrap=True, size=17, style="serif"), QWidget()
        self._again = timer(self, self._catch_up, _QUIET_MS)
        self._lay_out()
        for signal in (self.start_from.currentIndexChanged, self.runs.valueChanged, self.events.valueChanged):
            signal.connect(self._settings_changed)
        game.changed.connect(self._battle_changed)
        # Closing the battle hides its page, and leaves a window that is the page's child alone.
        parent.installEventFilter(self)

    def _lay_out(self) -> None:
        top, bottom, page = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        top.addWidget(label("Forecast", size=24, style="serif"), stretch=1)
        names = ("Follow the battle", "Where to start", "Play-outs", "Chance of winning an event")
        for widget, name in zip((self.follow, self.start_from, self.runs, self.events), names, strict=True):
            widget.setAccessibleName(name)
            top.addWidget(widget)
        self.events.setVisible(self._pilot.plays_events)
        bottom.addWidget(self.progress, stretch=1)
        for button in (self.to_balance, self.fold, Button("Close", self.reject), self.go):
            bottom.addWidget(button.by_keyboard())
        page.setContentsMargins(20, 14, 20, 14)
        details = QVBoxLayout(self._details)
        details.setContentsMargins(0, 0, 0, 0)
        details.addLayout(top)
        details.addWidget(scrolling(self.charts), stretch=1)
        details.addWidget(self.assumptions)
        self._details.setMinimumSize(720, 300)
        page.addWidget(self._details, stretch=1)
        page.addWidget(self.headline, stretch=1)
        page.addLayout(bottom)
        self.headline.hide()
        self.go.setDefault(True)
        self.resize(*_OPEN)

    def _toggle_fold(self) -> None:
        folded, page, layout = self._details.isVisible(), self.parentWidget(), self.layout()
        assert page and layout
        self._details.setVisible(not folded)
        self.headline.setVisible(folded)
        self.fold.relabel("Unfold" if folded else "Fold up")
        layout.activate()
        self.resize(*(_FOLDED if folded else _OPEN))
        self.move(page.mapToGlobal(QPoint((page.width() - self.width()) // 2, 0 if folded else -30)))

    def _show_balance(self) -> None:
        """Open the Balance window for the side that is behind. The forecast stops, to free the cores."""
        self.cancel()
        if self.balance:
            self.balance.close()
            self.balance.deleteLater()
        armies = self.charts.forecast.armies if self.charts.forecast else []
        side = min(armies, key=lambda army: army.wins).sides[0] if armies else ""
        self.balance = BalanceWindow(
            self, self._game, lambda: replace(self._trial(), battle=self._game.controller.state), side
        )
        # So that Ctrl+Z takes the change back.
        if page := self.parentWidget():
            self.balance.accepted.connect(page.activateWindow, Qt.ConnectionType.QueuedConnection)
        self.balance.show()

    def present(self) -> None:
        self.show()
        self.activateWindow()
        self.go.setFocus()
        self._catch_up()

    def _trial(self) -> Trial:
        controller = self._game.controller
        battle = set_up_of(controller) if self.start_from.currentIndex() else controller.state
        return Trial(
            controller.system.mode, battle, self.runs.value(), event_chance=self.events.value() / 100
        )

    def _settings_changed(self) -> None:
        self._pilot.event_chance = self.events.value() / 100
        self._again.start()

    def _battle_changed(self, _: object) -> None:
        if self.isVisible() and self.follow.isChecked():
            self._again.start()
        elif self.charts.forecast and not self.poller.workers:
            self.progress.tell(f"{self.charts.forecast.runs} play-outs, of the battle as it then stood", 1)

    def _catch_up(self) -> None:
        """Start a forecast, unless one of the same battle and settings is running or shown whole."""
        shown = self.charts.forecast
        whole = shown.trial if shown and shown.runs == shown.trial.runs else None
        latest = self.poller.workers.trial if self.poller.workers else whole
        if self.isVisible() and latest != self._trial():
            self.start()

    def start(self) -> None:
        self._again.stop()
        if self.poller.start(self._trial()):
            self.progress.tell("Starting…")
            self.go.relabel("Cancel")

    def _progressed(self, workers: Workers[Trial]) -> None:
        forecast = Forecast(workers.trial, workers.endings.values())
        self.charts.show_forecast(forecast)
        self.headline.setText(forecast.headline)
        self.assumptions.setText(forecast.assumptions)
        played, runs = len(workers.endings), workers.trial.runs
        self.progress.tell(
            f"{runs} play-outs" if workers.done else f"{played} of {runs} play-outs", played / runs
        )

    def cancel(self) -> None:
        if workers := self.poller.workers:
            self._again.stop()
            self.poller.stop()
            played, runs = len(workers.endings), workers.trial.runs
            self.progress.tell(f"Cancelled after {played} of {runs} play-outs", played / runs)
            if not played:
                self.charts.show_forecast(None)
                self.headline.clear()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide and not event.spontaneous():
            self.hide()
        return False

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.cancel()
            if self.balance:
                self.balance.hide()

    def done(self, result: int) -> None:
        super().done(result)
        if parent := self.parentWidget():
            parent.activateWindow()
