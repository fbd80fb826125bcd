"""A line of text over a bar that fills."""

from PySide6.QtCore import QRectF

from battlemap.drawing.ink import Ink
from battlemap.drawing.palette import THEME
from battlemap.ui.widgets.basics import Panel, tip


class Progress(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.text, self.share, self.failed = "", 0.0, False
        self.setFixedHeight(38)

    def tell(self, text: str, share: float = 0, *, failed: bool = False) -> None:
        self.text, self.share, self.failed = text, share, failed
        self.setAccessibleName(text)
        self.setToolTip(tip(text))
        self.update()

    def draw(self, ink: Ink) -> None:
        ink.text(self.text, 0, 12, 12, THEME.bad if self.failed else THEME.muted, room=self.width())
        ink.bar(QRectF(0, 26, self.width() - 8, 4), self.share, THEME.accent, THEME.line)
