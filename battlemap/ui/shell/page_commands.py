"""The commands that work in Play, in Prepare and in the history: undo, zoom, pan and focus."""

from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QApplication

from battlemap.ui.command_ids import REDO, UNDO
from battlemap.ui.map.canvas import NOTCH
from battlemap.ui.play.layout import BattleLayout
from battlemap.ui.play.open_battle import LOOKING_BACK, OpenBattle
from battlemap.ui.widgets.commands import Command
from battlemap.ui.widgets.rows import RowList

_PANS = {"Left": (1, 0), "Right": (-1, 0), "Up": (0, 1), "Down": (0, -1)}


def undo_commands(game: OpenBattle) -> list[Command]:
    controller = game.controller

    def cannot(verb: str, possible: bool) -> str | None:
        return LOOKING_BACK if game.past else None if possible else f"There is nothing to {verb}"

    return [
        Command(
            "Edit/history",
            UNDO,
            "Undo",
            lambda: game.attempt(controller.undo),
            "Ctrl+Z",
            icon="undo",
            why_not=lambda: cannot("undo", controller.can_undo),
            repeats=True,
        ),
        Command(
            "Edit/history",
            REDO,
            "Redo",
            lambda: game.attempt(controller.redo),
            "Ctrl+Shift+Z Ctrl+Y",
            icon="redo",
            why_not=lambda: cannot("redo", controller.can_redo),
            repeats=True,
        ),
    ]


def view_commands(layout: BattleLayout) -> list[Command]:
    def pan(pixels: QPointF) -> None:
        layout.front.pan_by(pixels)

    pans = [
        Command(
            "View/pan",
            f"view.pan-{way.lower()}",
            f"Pan {way.lower()}",
            partial(pan, QPointF(*step) * 90),
            f"Ctrl+{way}",
            repeats=True,
        )
        for way, step in _PANS.items()
    ]
    return [
        Command(
            "View/zoom",
            "view.zoom-in",
            "Zoom in",
            lambda: layout.front.zoom_by(NOTCH),
            "+ = Ctrl++ Ctrl+=",
            repeats=True,
        ),
        Command(
            "View/zoom",
            "view.zoom-out",
            "Zoom out",
            lambda: layout.front.zoom_by(1 / NOTCH),
            "- Ctrl+-",
            repeats=True,
        ),
        Command("View/zoom", "view.fit", "Fit the map", lambda: layout.front.fit(), "F"),
        *pans,
        Command(
            "View/focus",
            "view.next-panel",
            "Next panel",
            partial(_focus_next, layout),
            "F6",
            "Move the keyboard between the map and the lists",
        ),
    ]


def _focus_next(layout: BattleLayout) -> None:
    lists = [each for each in layout.page.window().findChildren(RowList) if each.isVisible()]
    focus = QApplication.focusWidget()
    later = lists[lists.index(focus) + 1 :] if isinstance(focus, RowList) and focus in lists else lists
    if later:
        later[0].setFocus(Qt.FocusReason.TabFocusReason)
    else:
        layout.take_focus()
