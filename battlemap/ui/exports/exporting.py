"""The commands that export."""

from functools import partial

from PySide6.QtWidgets import QApplication

from battlemap.export.picture import Snapshot
from battlemap.export.products import USUAL_WIDTH
from battlemap.ui.command_ids import EXPORT_REPORT
from battlemap.ui.exports.form import ExportForm
from battlemap.ui.play.layout import BattleLayout
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.preferences import Preferences
from battlemap.ui.widgets.commands import Command
from battlemap.ui.widgets.notice import Notice


def export_commands(
    game: OpenBattle, layout: BattleLayout, preferences: Preferences, notice: Notice
) -> list[Command]:
    def ask(kind: str) -> None:
        abandon_exports(layout)
        ExportForm(kind, game, layout, preferences, notice)

    def copy() -> None:
        sight = game.chronicle(players=True).sight(game.shown.position)
        QApplication.clipboard().setImage(Snapshot(sight, USUAL_WIDTH["picture"]).image())
        notice.tell("The players' picture is on the clipboard", good=True)

    command = partial(Command, "File/export")
    about = "The whole map, with no secrets, ready to paste"
    return [
        command("export.picture", "Export a picture…", partial(ask, "picture"), "Ctrl+E"),
        command("export.copy-picture", "Copy the players' picture", copy, "Ctrl+Shift+C", about),
        command(EXPORT_REPORT, "Export the report…", partial(ask, "report"), "Ctrl+Shift+E"),
        command("export.film", "Export a moving picture…", partial(ask, "film")),
        command("export.cards", "Cards to print…", partial(ask, "cards"), "Ctrl+P"),
        command("export.losses", "Export the losses…", partial(ask, "losses")),
    ]


def abandon_exports(layout: BattleLayout) -> None:
    for form in layout.page.findChildren(ExportForm):
        form.reject()
