"""A field for a whole number. Qt's own drops the keys that it dislikes, which turns "7,5" into 75."""

import re

from PySide6.QtGui import QValidator
from PySide6.QtWidgets import QSpinBox, QWidget

from battlemap.rules.core.errors import BadInput

_WHOLE = re.compile(r"[-+]?(?:\d{1,9}|\d{1,3}(?:,\d{3}){1,2})", re.ASCII)


class NumberBox(QSpinBox):
    """A number field that keeps whatever is typed. `fault` says what is wrong with it."""

    fault = ""
    _typed = ""

    def __init__(self, low: int, high: int, value: int = 0) -> None:
        super().__init__(minimum=low, maximum=high)
        self.setValue(value)
        self.lineEdit().textEdited.connect(self._check_typed)

    def _bare(self, text: str) -> str:
        return text.removeprefix(self.prefix()).removesuffix(self.suffix()).strip().replace("−", "-")

    def _fault(self, text: str) -> str:
        if not (bare := self._bare(text)) or text == self.specialValueText():
            return ""
        if not _WHOLE.fullmatch(bare):
            return f"should be a whole number, not {bare[:20]}"
        fits = self.minimum() <= int(bare.replace(",", "")) <= self.maximum()
        return "" if fits else f"goes from {self.minimum():,} to {self.maximum():,}"

    def _check_typed(self, text: str) -> None:
        self.fault, self._typed = self._fault(text), self._bare(text)

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        sound = text == self.specialValueText() != "" or (self._bare(text) and not self._fault(text))
        return (QValidator.State.Acceptable if sound else QValidator.State.Intermediate), text, position

    def fixup(self, text: str) -> str:
        return text

    def valueFromText(self, text: str) -> int:
        if text == self.specialValueText():
            return self.minimum()
        bare = self._bare(text)
        return int(bare.replace(",", "")) if bare and not self._fault(text) else self.value()

    def textFromValue(self, value: int) -> str:
        return self._typed if self.fault else str(value)

    def stepBy(self, steps: int) -> None:
        self.fault = ""
        super().stepBy(steps)


def require_numbers(parent: QWidget) -> None:
    """Raise BadInput if any visible number field in the widget holds something that it cannot take."""
    for box in parent.findChildren(NumberBox):
        if box.fault and box.isVisibleTo(parent):
            box.setFocus()
            raise BadInput(f"{box.accessibleName() or 'a number'}: {box.fault}")
