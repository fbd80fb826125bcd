"""The totals that a roll can make, laid out to be clicked, for a GM with one hand on the dice."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtWidgets import QWidget

from battlemap.drawing.ink import Ink, pen
from battlemap.drawing.palette import THEME
from battlemap.rules.core.questions import Roll
from battlemap.ui.widgets.basics import Panel

_CELL, _ACROSS, _MOST = 38, 10, 150


def totals_of(roll: Roll) -> range:
    """Return the totals that the roll can make, or none if each face counts or they are too many."""
    totals = range(len(roll.dice), sum(roll.dice) + 1)
    return range(0) if roll.face_band or len(totals) > _MOST else totals


class Totals(Panel):
    """Numbers in rows of ten, to be clicked. Those from `needed` up are marked as enough."""

    def __init__(
        self, parent: QWidget, totals: range, pick: Callable[[int], object], needed: int | None = None
    ) -> None:
        super().__init__(parent)
        self._totals, self._pick, self._needed = totals, pick, needed
        rows = -(-len(totals) // _ACROSS)
        self.setFixedSize(min(_ACROSS, len(totals)) * _CELL + 12, rows * _CELL + 12)

    def choose(self, total: int) -> None:
        self._pick(total)

    def draw(self, ink: Ink) -> None:
        ink.box(QRectF(self.rect()), THEME.window, 0, pen(THEME.line))
        for place, total in enumerate(self._totals):
            rect = QRectF(8 + place % _ACROSS * _CELL, 8 + place // _ACROSS * _CELL, _CELL - 4, _CELL - 4)
            enough = self._needed is not None and total >= self._needed
            ink.box(rect, THEME.raised, 6)
            ink.centred(str(total), rect.center(), 14, THEME.good if enough else THEME.text)
            self.spot(ink, str(total), rect, "", partial(self.choose, total))


class TotalPicker(Totals):
    """A roll's totals, popped up over a button."""

    def __init__(self, button: QWidget, roll: Roll, pick: Callable[[int], object]) -> None:
        super().__init__(button, totals_of(roll), pick, roll.needed)
        self.setWindowFlags(Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.move(button.mapToGlobal(QPoint(button.width() - self.width(), -self.height() - 6)))
        self.show()

    def choose(self, total: int) -> None:
        self.close()
        super().choose(total)
