"""The list that drops from an army's box, in which the GM finds what a word means."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget, QMenu, QVBoxLayout, QWidget, QWidgetAction

from battlemap.files.bestiary import words_of
from battlemap.ui.widgets.fault_guard import Guarded


class Meanings(Guarded, QMenu):
    def __init__(self, below: QWidget, names: Sequence[str], chosen: Callable[[str], object]) -> None:
        super().__init__(below)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._names, self._chosen = {name: " ".join(words_of(name)) for name in names}, chosen
        self.search, self.found = QLineEdit(placeholderText="Search the bestiary"), QListWidget()
        self.search.setAccessibleName("Search the bestiary")
        self.search.textChanged.connect(self._narrow)
        self.search.installEventFilter(self)
        self.found.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.found.setUniformItemSizes(True)
        self.found.itemClicked.connect(self._choose)
        action, page = QWidgetAction(self), QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(2, 2, 2, 2)
        column.addWidget(self.search)
        column.addWidget(self.found)
        page.setFixedSize(280, 300)
        action.setDefaultWidget(page)
        self.addAction(action)
        self._narrow("")
        self.popup(below.mapToGlobal(QPoint(0, below.height())))
        self.search.setFocus()

    def _narrow(self, text: str) -> None:
        wanted = words_of(text[:100])
        found = [name for name, words in self._names.items() if all(each in words for each in wanted)]
        self.found.clear()
        self.found.addItems(sorted(found, key=len) if wanted else found)
        self.found.setCurrentRow(0)

    def _choose(self) -> None:
        if item := self.found.currentItem():
            self.close()
            self._chosen(item.text())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Let Up, Down and Enter in the search line work the list."""
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            QApplication.sendEvent(self.found, event)
        else:
            return False
        return True
