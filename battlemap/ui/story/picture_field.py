"""The row of a form in which a picture is chosen."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QWidget

from battlemap.rules.core.pictures import Image
from battlemap.ui.widgets.basics import Button, label, side_by_side
from battlemap.ui.widgets.fault_guard import Guarded
from battlemap.ui.widgets.pasted_pictures import picture_in


class PictureField(Guarded, QWidget):
    def __init__(self, read: Callable[..., None], picture: Image | None) -> None:
        """`read` is a method of the `PictureReader`."""
        super().__init__()
        self._read = partial(read, self.take, self)
        self.choose = Button("Picture…", lambda: self._read(), icon="picture")
        self.choose.setToolTip("Or paste one anywhere in this form")
        self._none = Button("No picture", lambda: self.take(None), tone="flat")
        self._about = label(tone="muted")
        side_by_side(self, self.choose, self._about, self._none).addStretch()
        self.take(picture)

    def showEvent(self, event: QShowEvent) -> None:
        # A box of text would keep Paste for itself.
        for each in self.window().findChildren(QWidget):
            each.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.matches(QKeySequence.StandardKey.Paste) and (given := picture_in()):
            self._read(given)
            return True
        return False

    def take(self, picture: Image | None) -> None:
        self.picture = picture
        self._about.setText(f"{picture.width} × {picture.height}" if picture else "")
        self._none.setVisible(picture is not None)
