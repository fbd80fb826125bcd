"""What the painted columns of the duel's panel share."""

from collections.abc import Iterable

from PySide6.QtCore import QRectF

from battlemap.drawing.ink import Ink, pen, width_of
from battlemap.drawing.palette import GOLD, THEME, faded
from battlemap.ui.grid.duel.desk import DuelDesk
from battlemap.ui.play.card import Chip
from battlemap.ui.widgets.basics import Page

PAD = 12


def chip_width(chip: Chip) -> float:
    return width_of(chip.text, 11, "bold") + 16


class DuelPage(Page):
    def __init__(self, desk: DuelDesk) -> None:
        super().__init__()
        self.desk = desk

    @property
    def narrow(self) -> bool:
        """Whether the window is so small that the column must do without something."""
        return self.width() < 240

    def chips(self, ink: Ink, chips: Iterable[Chip], x: float, y: float, whose: str = "") -> float:
        """Draw a row of chips, and return where the next thing goes."""
        for chip in chips:
            rect = QRectF(x, y, chip_width(chip), 20)
            ink.box(
                rect,
                faded(GOLD, 0.2) if chip.lit else THEME.raised,
                10,
                None if chip.lit else pen(THEME.line),
            )
            ink.centred(chip.text, rect.center(), 11, THEME.accent if chip.lit else THEME.text)
            self.spot(ink, f"{chip.text} {whose}".strip(), rect, chip.tip, chip.click)
            x = rect.right() + 4
        return y + 24
