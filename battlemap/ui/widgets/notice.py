"""One line over the map that says why not, and may offer a way on. It never takes the focus."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QMargins, QObject, QPointF, QRectF
from PySide6.QtWidgets import QWidget

from battlemap.drawing.ink import Ink, paragraph, pen, plain, width_of
from battlemap.drawing.palette import THEME
from battlemap.rules.core.names import capitalised
from battlemap.ui.widgets.basics import Button, Panel, side_by_side, timer


class Notice(Panel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.text = ""
        self.offer: Callable[[], object] | None = None
        self._good = False
        self._room = 0.0
        self.offer_button = Button("", self.accept, key="Ctrl+Enter", tone="primary")
        close = Button("", self.dismiss, icon="cross", tone="flat")
        side_by_side(self, self.offer_button, close, margins=QMargins(8, 6, 8, 6)).insertStretch(0)
        self._timer = timer(self, self.dismiss, 7000)
        parent.installEventFilter(self)
        self.hide()

    def tell(
        self,
        text: str,
        offer: Callable[[], object] | None = None,
        caption: str = "Do it anyway",
        *,
        good: bool = False,
    ) -> None:
        """Show a message. With an `offer`, a button with this caption runs it."""
        self.text, self.offer, self._good = capitalised(text), offer, good
        self.setAccessibleName(text)
        self.offer_button.relabel(caption)
        self.offer_button.setVisible(offer is not None)
        self._place()
        self.show()
        self.raise_()
        self.update()
        if offer or len(text) > 90:
            self._timer.stop()
        else:
            self._timer.start()

    def accept(self) -> None:
        offer = self.offer
        self.dismiss()
        if offer:
            offer()

    def dismiss(self) -> None:
        self.text, self.offer = "", None
        self.hide()

    def _place(self) -> None:
        parent = self.parentWidget()
        assert parent
        around = 92 + (self.offer_button.sizeHint().width() + 14 if self.offer else 0)
        self._room = max(120, min(width_of(self.text, 13) + 4, parent.width() - 40 - around, 620))
        self.resize(round(self._room + around), round(max(52, self._height() + 26)))
        self.move((parent.width() - self.width()) // 2, parent.height() - self.height() - 84)

    def _height(self) -> float:
        return paragraph(plain(self.text, THEME.text), 13, self._room)[1]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def draw(self, ink: Ink) -> None:
        colour = THEME.good if self._good else THEME.bad
        ink.box(QRectF(self.rect()).adjusted(1, 1, -1, -1), THEME.panel, 9, pen(colour, 1.2))
        ink.icon("check" if self._good else "warning", QPointF(23, self.height() / 2), 18, colour)
        ink.wrapped(
            plain(self.text, THEME.text), 42, (self.height() - self._height()) / 2 + 1, 13, self._room
        )
