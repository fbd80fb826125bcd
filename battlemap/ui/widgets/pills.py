"""A row of words, of which one is chosen."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from battlemap.ui.widgets.basics import menu_text, side_by_side


class Pills(QWidget):
    changed = Signal()

    def __init__(self, captions: Mapping[Any, str], value: Any) -> None:
        super().__init__()
        self.buttons = {key: QToolButton() for key in captions}
        side_by_side(self, *self.buttons.values()).setSpacing(4)
        for key, button in self.buttons.items():
            button.setText(menu_text(captions[key]))
            button.setObjectName("pill")
            button.setCheckable(True)
            button.setAutoExclusive(True)
            button.setChecked(key == value)
            button.setCursor(Qt.CursorShape.PointingHandCursor)
            button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            button.toggled.connect(lambda on: self.changed.emit() if on else None)

    def value(self) -> Any:
        return next(key for key, button in self.buttons.items() if button.isChecked())

    def choose(self, key: Any) -> None:
        self.buttons[key].setChecked(True)
