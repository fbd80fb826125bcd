"""The commands that export."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QApplication

from battlemap.export.picture import Snapshot
from battlemap.export.products import USUAL_WIDTH
from battlemap.ui.command_ids import EXPORT_PICTURE, EXPORT_REPORT
from battlemap.ui.exports.form import ExportForm
from battlemap.ui.play.layout import BattleLayout
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.preferences import Preferences
from battlemap.ui.widgets.commands import Command
from battlemap.ui.widgets.notice import Notice


class Exporting(QObject):
    def __init__(
        self, game: OpenBattle, layout: BattleLayout, preferences: Preferences, notice: Notice
    ) -> None:
        super().__init__(layout.page)
        self._game, self._layout, self._preferences, self._notice = game, layout, preferences, notice

    def commands(self) -> list[Command]:
        place = "File/export"
        return [
            Command(place, EXPORT_PICTURE, "Export a picture…", partial(self.open, "picture"), "Ctrl+E"),
            Command(
                place,
                "export.copy-picture",
                "Copy the players' picture",
                lambda: self._game.attempt(self._copy),
                "Ctrl+Shift+C",
                "The whole map, with no secrets, ready to paste",
            ),
            Command(place, EXPORT_REPORT, "Export the report…", partial(self.open, "report"), "Ctrl+Shift+E"),
            Command(place, "export.film", "Export a moving picture…", partial(self.open, "film")),
            Command(place, "export.cards", "Cards to print…", partial(self.open, "cards"), "Ctrl+P"),
            Command(place, "export.losses", "Export the losses…", partial(self.open, "losses")),
        ]

    def open(self, kind: str) -> None:
        self.close()
        ExportForm(
            self._layout.page, kind, self._game, self._layout.front.in_sight, self._preferences, self._notice
        )

    def close(self) -> None:
        for form in self._layout.page.findChildren(ExportForm):
            form.reject()

    def _copy(self) -> None:
        sight = self._game.chronicle(players=True).sight(self._game.shown.position)
        QApplication.clipboard().setImage(Snapshot(sight, USUAL_WIDTH["picture"]).image())
        self._notice.tell("The players' picture is on the clipboard", good=True)
