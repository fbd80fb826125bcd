"""The commands that work in Play, in Prepare and in the history: undo, zoom, pan and focus."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QApplication

from battlemap.ui.command_ids import REDO, UNDO
from battlemap.ui.map.canvas import NOTCH
from battlemap.ui.play.layout import BattleLayout
from battlemap.ui.play.open_battle import LOOKING_BACK, OpenBattle
from battlemap.ui.widgets.commands import Command
from battlemap.ui.widgets.rows import RowList

_PANS = {"left": (1, 0), "right": (-1, 0), "up": (0, 1), "down": (0, -1)}


def undo_commands(game: OpenBattle) -> list[Command]:
    controller = game.controller

    def command(id_: str, step: Callable[[], object], keys: str, possible: Callable[[], bool]) -> Command:
        def why_not() -> str | None:
            return LOOKING_BACK if game.past else None if possible() else f"There is nothing to {id_}"

        run = partial(game.attempt, step)
        return Command("Edit/history", id_, id_.title(), run, keys, icon=id_, why_not=why_not, repeats=True)

    return [
        command(UNDO, controller.undo, "Ctrl+Z", lambda: controller.can_undo),
        command(REDO, controller.redo, "Ctrl+Shift+Z Ctrl+Y", lambda: controller.can_redo),
    ]


def view_commands(layout: BattleLayout) -> list[Command]:
    zoom = partial(Command, "View/zoom", repeats=True)

    def pan(way: str) -> Command:
        def run() -> None:
            layout.front.pan_by(QPointF(*_PANS[way]) * 90)

        return Command("View/pan", f"view.pan-{way}", f"Pan {way}", run, f"Ctrl+{way.title()}", repeats=True)

    about = "Move the keyboard between the map and the lists"
    return [
        zoom("view.zoom-in", "Zoom in", lambda: layout.front.zoom_by(NOTCH), "+ = Ctrl++ Ctrl+="),
        zoom("view.zoom-out", "Zoom out", lambda: layout.front.zoom_by(1 / NOTCH), "- Ctrl+-"),
        zoom("view.fit", "Fit the map", lambda: layout.front.fit(), "F", repeats=False),
        *map(pan, _PANS),
        Command("View/focus", "view.next-panel", "Next panel", partial(_focus_next, layout), "F6", about),
    ]


def _focus_next(layout: BattleLayout) -> None:
    lists = [each for each in layout.page.window().findChildren(RowList) if each.isVisible()]
    focus = QApplication.focusWidget()
    later = lists[lists.index(focus) + 1 :] if isinstance(focus, RowList) and focus in lists else lists
    if later:
        later[0].setFocus(Qt.FocusReason.TabFocusReason)
    else:
        layout.take_focus()
