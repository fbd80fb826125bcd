"""What the forms for a new battle and the next one share: its field, its picture, and how it should feel."""

import secrets
from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QComboBox, QWidget

from battlemap.rules.armies.wish import Feel, FieldKind
from battlemap.tactics.balance import changed
from battlemap.tactics.workers import Trial
from battlemap.ui.autopilot.battle_picture import BattlePicture
from battlemap.ui.autopilot.fitting import Fitting
from battlemap.ui.widgets.basics import Button, label, side_by_side, timer, tip
from battlemap.ui.widgets.forms import Form, Values
from battlemap.ui.widgets.pills import Pills

# The play-outs of a plain forecast.
_RUNS = 60


class FieldForm(Form):
    """A form with the fields `field` and `feel`, which fits the battle that `refresh` hands to `fit`."""

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent, title)
        self.seed = secrets.randbelow(10**6)
        self._trial: Trial | None = None
        self._quiet = timer(self, self.refresh, 250)

    def refresh(self) -> None:
        """Show the battle as it is typed now."""
        raise NotImplementedError

    def add_field_and_feel(self, usual: Feel) -> None:
        self.kinds, row = QComboBox(), QWidget()
        kinds = [None, *FieldKind]
        self.kinds.addItems([kind.label if kind else "Empty" for kind in kinds])
        self.another = Button("Another field", self._roll_again, icon="dice", tone="flat").by_keyboard()
        side_by_side(row, self.kinds, self.another)
        self.own_field(
            "field",
            "Field",
            self.kinds,
            lambda: kinds[self.kinds.currentIndex()],
            lambda kind: self.kinds.setCurrentIndex(kinds.index(kind)),
            row,
        )
        self.picture, self.fitting = BattlePicture(), Fitting()
        self.picture.setFixedSize(560, 322)
        # Room for the longest story, so that the form keeps its size.
        self.fitting.setMinimumHeight(168)
        self.place(self.picture)
        self.feel = Pills({feel: feel.label for feel in Feel}, usual)
        for feel, button in self.feel.buttons.items():
            odds = f"Your army wins {feel.chance:.0%} of the time." if feel.chance else "Nobody is helped."
            button.setToolTip(tip(odds))
        self.own_field("feel", "It should feel", self.feel, self.feel.value, self.feel.choose)
        self.fault = label(tone="bad", wrap=True)
        self.place(self.fault)
        self.place(self.fitting)
        self.fitting.refitted.connect(lambda: self._draw(same_ground=True))

    def _roll_again(self) -> None:
        self.seed += 1
        self.refresh()

    def fit(self, mode: str, battle: Any, wanted: float | None, alone: str, *, same_ground: bool) -> None:
        """Show a battle, or None, and fit it to the first side's chance. With one army, say `alone`."""
        self._trial = Trial(mode, battle) if battle else None
        if self._trial and len({unit.side for unit in battle.units.values()}) > 1:
            self.fitting.follow(self._trial if wanted else Trial(mode, battle, _RUNS), wanted)
        else:
            self.fitting.stop(alone)
        self._draw(same_ground=same_ground)

    def drop_the_fit(self, *, asking: bool) -> None:
        """Show that what is typed makes no battle, perhaps as the GM is being asked what a word means."""
        self._trial = None
        self.fitting.stop("Say what each marked word means." if asking else "")
        self.picture.fade()

    def _draw(self, *, same_ground: bool) -> None:
        if trial := self._trial:
            self.picture.show_battle(trial.mode, changed(trial, self.fitting.change), same_ground=same_ground)
        else:
            self.picture.clear()

    def _once_checked(self, act: Callable[[Values], object]) -> None:
        self.refresh()
        self.fitting.when_checked(lambda: self._submit(act))

    def done(self, result: int) -> None:
        self._quiet.blockSignals(True)
        super().done(result)
