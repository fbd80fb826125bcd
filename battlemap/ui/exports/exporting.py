"""The commands that export."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from battlemap.export.picture import Snapshot
from battlemap.export.products import USUAL_WIDTH
from battlemap.ui.command_ids import EXPORT_PICTURE
from battlemap.ui.exports.form import ExportForm
from battlemap.ui.widgets.commands import Command

if TYPE_CHECKING:
    from battlemap.ui.shell.battle_page import BattlePage


class Exporting(QObject):
    def __init__(self, page: "BattlePage") -> None:
        super().__init__(page)
        self._page = page

    def commands(self) -> list[Command]:
        place = "File/export"
        return [
            Command(place, EXPORT_PICTURE, "Export a picture…", partial(self.open, "picture"), "Ctrl+E"),
            Command(
                place,
                "export.copy-picture",
                "Copy the players' picture",
                lambda: self._page.game.attempt(self._copy),
                "Ctrl+Shift+C",
                "The whole map, with no secrets, ready to paste",
            ),
            Command(
                place, "export.report", "Export the report…", partial(self.open, "report"), "Ctrl+Shift+E"
            ),
            Command(place, "export.cards", "Cards to print…", partial(self.open, "cards"), "Ctrl+P"),
            Command(place, "export.losses", "Export the losses…", partial(self.open, "losses")),
        ]

    def open(self, kind: str) -> None:
        self.close()
        ExportForm(self._page, kind)

    def close(self) -> None:
        for form in self._page.findChildren(ExportForm):
            form.reject()

    def _copy(self) -> None:
        history = self._page.history
        sight = history.chronicle(players=True).sight(history.past.position)
        QApplication.clipboard().setImage(Snapshot(sight, USUAL_WIDTH["picture"]).image())
        self._page.notice.tell("The players' picture is on the clipboard", good=True)
