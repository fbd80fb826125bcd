"""Balance: the GM names a chance, and is offered a change that gives it."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from battlemap.tactics.advice import Proposal
from battlemap.tactics.balance import Search
from battlemap.tactics.workers import Trial, Workers
from battlemap.ui.autopilot.poller import Poller
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.widgets.basics import Button, label
from battlemap.ui.widgets.dialog import Dialog
from battlemap.ui.widgets.fault_guard import Guarded
from battlemap.ui.widgets.progress import Progress

_CANCELLED = "Cancelled. The battle is as it was."


class BalanceWindow(Guarded, Dialog):
    def __init__(self, parent: QWidget, game: OpenBattle, trial: Callable[[], Trial], side: str) -> None:
        super().__init__(parent, "Balance")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, False)
        self._game, self._trial = game, trial
        self.poller: Poller[Search] = Poller(
            self,
            self._progressed,
            lambda why: self._give_up(fault=why),
            lambda: self.go.relabel("Find changes"),
        )
        self.side = QComboBox()
        self.wanted = QSpinBox(minimum=1, maximum=99, singleStep=5, suffix="%", value=60)
        self.side.setAccessibleName("Side")
        self.wanted.setAccessibleName("Chance wanted")
        for each in game.controller.state.sides.values():
            self.side.addItem(each.name, each.id)
        self.side.setCurrentIndex(max(0, self.side.findData(side)))
        self.headline, self.progress = label(wrap=True, size=17, style="serif"), Progress()
        self.words = label(wrap=True)
        self._proposal: Proposal | None = None
        self.apply = Button("Apply", self._apply, tone="primary")
        self.go = Button("Find changes", lambda: self.cancel() if self.poller.workers else self.start())
        self._lay_out()
        game.changed.connect(self._outdated)

    def _lay_out(self) -> None:
        for widget in (label("Give"), self.side, label("a chance of"), self.wanted):
            self.top.addWidget(widget)
        self.page.addWidget(self.headline)
        self.page.addWidget(self.words)
        self.page.addStretch()
        self.add_buttons(Button("Close", self.reject), self.go, self.apply).insertWidget(
            0, self.progress, stretch=1
        )
        self.resize(640, 300)
        self._show(
            "Say what chance you want, and the autopilot will try changes until it finds one that gives it."
        )

    def _show(self, headline: str, proposal: Proposal | None = None) -> None:
        self._proposal = proposal
        self.headline.setText(headline)
        self.words.setText(
            f"{proposal.change.in_full}\n\nIts chance is then {proposal.figure}." if proposal else ""
        )
        self.apply.setVisible(proposal is not None)

    def _apply(self) -> None:
        if proposal := self._proposal:
            self._game.attempt(lambda: self._game.submit_all(proposal.change.orders))
        self.accept()

    def start(self) -> None:
        self._show("Trying changes…")
        if self.poller.start(Search(self._trial(), self.side.currentData(), self.wanted.value() / 100)):
            self.progress.tell("Starting…")
            self.go.relabel("Cancel")

    def _progressed(self, workers: Workers[Search]) -> None:
        played, search = len(workers.endings), workers.trial
        self.progress.tell(f"{played} of {search.runs} play-outs", played / max(1, search.runs))
        if workers.done:
            advice = search.advice(workers.endings.values())
            self._show(advice.headline, *advice.proposals)

    def _give_up(self, headline: str = _CANCELLED, *, fault: str = "") -> None:
        self.poller.stop()
        self._show(headline)
        self.progress.tell(fault, failed=bool(fault))

    def _outdated(self, _: object) -> None:
        if self.poller.workers or self._proposal:
            self._give_up("The battle has changed, so the search must begin again.")

    def cancel(self) -> None:
        if self.poller.workers:
            self._give_up()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self.cancel()
