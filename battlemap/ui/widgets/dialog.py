"""The frame that the window's dialogs share."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QVBoxLayout, QWidget

from battlemap.rules.core.names import capitalised
from battlemap.ui.widgets.basics import Button, label


class Dialog(QDialog):
    """A heading in the row `top`, above whatever is added to `page`. It is deleted when it closes."""

    def __init__(self, parent: QWidget, title: str, heading: str = "") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.error = label(tone="bad", wrap=True)
        self.error.hide()
        self.page, self.top = QVBoxLayout(self), QHBoxLayout()
        self.page.setContentsMargins(20, 16, 20, 16)
        self.page.setSpacing(10)
        self.page.addLayout(self.top)
        self.top.addWidget(label(heading or title, wrap=True, size=24, style="serif"), stretch=1)

    def add_buttons(self, *buttons: Button) -> QHBoxLayout:
        """End the page with the error line and a row of buttons, which is returned. Enter is the last."""
        row = QHBoxLayout()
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

    def done(self, result: int) -> None:
        super().done(result)
        if parent := self.parentWidget():
            parent.activateWindow()
