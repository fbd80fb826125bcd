"""The list of files and library entries that were replaced, from which one can be brought back."""

from collections.abc import Callable
from pathlib import Path
from time import localtime, strftime

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QListWidget, QWidget

from battlemap.files.bestiary import some_of
from battlemap.files.library import entries_in
from battlemap.files.safe import Replaced, replaced_files
from battlemap.files.saved.backups import bring_back
from battlemap.rules.core.errors import BadInput
from battlemap.ui.widgets.basics import label
from battlemap.ui.widgets.forms import Form
from battlemap.ui.widgets.notice import Notice


def _name(replaced: Replaced) -> str:
    try:
        entries = entries_in(replaced.copy, replaced.was_at)
    except BadInput:
        entries = None
    names = some_of([each["name"] for each in entries]) if entries else ""
    return f"{names}, of your library" if names else replaced.was_at.name


class ReplacedFiles(Form):
    library_changed = Signal()

    def __init__(self, parent: QWidget, notice: Notice, open_battle: Callable[[Path], object]) -> None:
        self._files = replaced_files()
        if not self._files:
            raise BadInput("Nothing has been replaced. Whatever a save or an import replaces is kept here")
        intro = "A file comes back under a new name, beside the one that replaced it."
        super().__init__(parent, "Replaced files", intro)
        self._notice, self._open = notice, open_battle
        self.list, self.where = QListWidget(), label("", "muted", wrap=True)
        self.list.setAccessibleName("What was replaced")
        self.list.addItems(
            [f"{strftime('%Y-%m-%d %H:%M', localtime(each.when))}    {_name(each)}" for each in self._files]
        )
        self.list.currentRowChanged.connect(self._describe)
        self.list.setCurrentRow(0)
        self.page.addWidget(self.list)
        self.page.addWidget(self.where)
        self.setMinimumWidth(640)
        self.offer("Bring it back", lambda _: self._bring_back())
        self.list.setFocus()

    def _describe(self, row: int) -> None:
        self.where.setText(f"It was {self._files[row].was_at}\nThe copy is {self._files[row].copy}")

    def _bring_back(self) -> None:
        replaced = self._files[self.list.currentRow()]
        if not (path := bring_back(replaced)):
            self.library_changed.emit()
            self._notice.tell(f"Brought back {_name(replaced)}", good=True)
        elif path.suffix.lower() == ".battle":
            self._open(path)
        else:
            self._notice.tell(f"It is back, as {path}", good=True)
