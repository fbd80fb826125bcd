"""The frame that the window's dialogs share."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QHBoxLayout, QVBoxLayout, QWidget

from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.names import capitalised
from battlemap.ui.widgets.basics import Button, label
from battlemap.ui.widgets.refused import Overrulable


class Dialog(QDialog):
    """A heading in the row `top`, above whatever is added to `page`. It is deleted when it closes."""

    def __init__(self, parent: QWidget, title: str, heading: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.error = label(tone="bad", wrap=True)
        self.error.hide()
        self.anyway: Button | None = None
        self.page, self.top = QVBoxLayout(self), QHBoxLayout()
        self.page.setContentsMargins(20, 16, 20, 16)
        self.page.setSpacing(10)
        self.page.addLayout(self.top)
        self.top.addWidget(label(heading or title, wrap=True, size=24, style="serif"), stretch=1)

    def add_buttons(self, *buttons: Button) -> QHBoxLayout:
        """End the page with the error line and a row of buttons, which is returned. Enter is the last."""
        row = self._buttons = QHBoxLayout()
        row.addStretch()
        for button in buttons:
            row.addWidget(button.by_keyboard())
        self.page.addWidget(self.error)
        self.page.addLayout(row)
        buttons[-1].setDefault(True)
        return row

    def complain(self, message: str) -> None:
        """Show a message above the buttons, or hide the line if there is none."""
        self.error.setText(capitalised(message))
        self.error.setVisible(bool(message))
        if self.anyway:
            self.anyway.hide()
            self.anyway.deleteLater()
            self.anyway = None

    def conclude(self, act: Callable[[], object]) -> None:
        """Call `act`, and close. If it is turned down, say why and stay open, with all that was typed."""
        try:
            act()
        except BadInput as error:
            self.show_fault(str(error))
        except Refusal as refusal:
            self.complain(refusal.reason)
            if isinstance(refusal, Overrulable):
                self._offer_to_overrule(refusal, act)
        else:
            self.accept()

    def show_fault(self, complaint: str) -> None:
        """Say what is wrong with the input."""
        self.complain(complaint)

    def _offer_to_overrule(self, refusal: Overrulable, act: Callable[[], object]) -> None:
        def overrule() -> None:
            with refusal.overruling():
                self.conclude(act)

        self.anyway = Button("Do it anyway", overrule, key="Ctrl+Enter").by_keyboard()
        self._buttons.insertWidget(0, self.anyway)
        for keys in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(keys), self.anyway).activated.connect(overrule)

    def done(self, result: int) -> None:
        super().done(result)
        if parent := self.parentWidget():
            parent.activateWindow()
