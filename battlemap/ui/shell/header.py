"""The strip along the top: the menus, the battle's name, whether it is saved, and a few buttons."""

from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QAction, QIcon
from PySide6.QtWidgets import QHBoxLayout, QMenu, QMenuBar, QSizePolicy

from battlemap.drawing.ink import CENTRE, RIGHT, Ink, centred_pixmap, pen, width_of
from battlemap.drawing.palette import GOLD, NIGHT, THEME
from battlemap.ui.command_ids import HISTORY, PLAYERS_WINDOW, REDO, SAVE_AS, SWITCH, TITLE, UNDO
from battlemap.ui.widgets.basics import Button, Panel
from battlemap.ui.widgets.commands import Actions

# The menus' captions, by the name that a command's `place` begins with.
_MENUS = {
    "File": "&File",
    "Edit": "&Edit",
    "View": "&View",
    "Prepare": "&Prepare",
    "Battle": "&Battle",
    "Unit": "&Unit",
    "Players": "P&layers",
    "Help": "&Help",
}


def paint_logo(ink: Ink, centre: QPointF, size: float) -> None:
    ink.box(QRectF(centre.x() - size / 2, centre.y() - size / 2, size, size), GOLD, size / 4.5)
    ink.icon("swords", centre, size * 0.74, NIGHT)


def app_icon() -> QIcon:
    return QIcon(centred_pixmap(64, 64, 1, lambda ink: paint_logo(ink, QPointF(), 120)))


class Header(Panel):
    _actions: Actions

    def __init__(self) -> None:
        super().__init__()
        self.title = self.mode = self.kept_at = self.projector = ""
        self.save_error: str | None = None
        self.preparing = False
        self.buttons: dict[str, Button] = {}
        self.menu_bar = QMenuBar()
        self.menu_bar.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.menus: dict[str, QMenu] = {name: self.menu_bar.addMenu(text) for name, text in _MENUS.items()}
        self._row = QHBoxLayout(self)
        self._row.setSpacing(2)
        self._row.addWidget(self.menu_bar, alignment=Qt.AlignmentFlag.AlignVCenter)
        self._row.addStretch()
        self.setFixedHeight(46)

    def show_commands(self, actions: Actions) -> None:
        self._actions = actions
        for button in self.buttons.values():
            button.hide()
            button.deleteLater()
        ids = (UNDO, REDO, HISTORY, PLAYERS_WINDOW)
        self.buttons = {id_: actions.button(id_, "", "flat") for id_ in ids if id_ in actions.commands}
        # The app's name makes room for the battle's.
        self._row.setContentsMargins(50 if self.buttons else 152, 0, 12, 0)
        for id_, button in self.buttons.items():
            button.setAccessibleName(actions.commands[id_].label)
            self._row.addWidget(button)
            button.show()
        used = {command.place.partition("/")[0] for command in actions.commands.values()}
        for name, menu in self.menus.items():
            menu.menuAction().setVisible(name in used)
            if menu.isEmpty():
                # A menu is filled as it opens, but macOS does not show one that is empty.
                menu.addAction("…").setMenuRole(QAction.MenuRole.NoRole)

    def refresh(self) -> None:
        for id_, button in self.buttons.items():
            self._actions.refresh(button, id_)
            if id_ == PLAYERS_WINDOW:
                button.relabel(f"Players: {self.projector.lower()}")
        # What is painted lies to the left of the buttons, so they must be in their places first.
        self._row.activate()
        self.update()

    def draw(self, ink: Ink) -> None:
        self.fill(ink, THEME.window)
        ink.rule(0, self.height() - 1, self.width())
        paint_logo(ink, QPointF(28, 23), 26)
        if not self.buttons:
            ink.text("Battlemap", 49, 23, 23, THEME.text, "serif")
        if not self.title or not self.buttons:
            return
        right = self._draw_switch(ink, min(button.x() for button in self.buttons.values()) - 10)
        right = self._draw_saved(ink, right - 16) - 24
        left = self.menu_bar.geometry().right() + 24
        width = min(width_of(self.title, 21, "serif") + 1, right - left)
        mode = self.mode if width + width_of(self.mode, 12) + 14 <= right - left else ""
        if width > 40:
            x = max(left, min((self.width() - width) / 2 - 30, right - width - width_of(mode, 12) - 14))
            rename = partial(self._actions.run, TITLE)
            self.spot(
                ink, "title", QRectF(x - 6, 8, width + 12, 30), f"{self.title}\nClick to rename it", rename
            )
            x += ink.text(self.title, x, 23, 21, THEME.text, "serif", room=width)
            ink.text(mode, x + 14, 25, 12, THEME.muted)

    def _draw_switch(self, ink: Ink, right: float) -> float:
        frame = QRectF(right - 136, 8, 136, 30)
        ink.box(frame, THEME.panel, 7, pen(THEME.line))
        for name, preparing, left, width in (("Prepare", True, 3, 72), ("Play", False, 75, 58)):
            half, lit = QRectF(frame.left() + left, 11, width, 24), self.preparing == preparing
            if lit:
                ink.box(half, GOLD if self.preparing else THEME.line, 5)
            colour = THEME.muted if not lit else NIGHT if self.preparing else THEME.text
            ink.text(name, half.center().x(), 23, 12, colour, "bold" if lit else "", align=CENTRE)
            switch = None if lit else partial(self._actions.run, SWITCH)
            self.spot(ink, name, half, "Prepare moves anything freely; Play applies the rules (F2)", switch)
        return frame.left()

    def _draw_saved(self, ink: Ink, right: float) -> float:
        text, icon = ("Not saved", "warning") if self.save_error else ("Saved", "check")
        colour = THEME.bad if self.save_error else THEME.muted
        left = right - ink.text(text, right, 23, 12, colour, align=RIGHT) - 20
        ink.icon(icon, QPointF(left + 7, 23), 14, THEME.bad if self.save_error else THEME.good)
        why = self.save_error or f"Every step is written to {self.kept_at}"
        self.spot(
            ink, "saved", QRectF(left - 8, 9, right - left + 16, 28), why, partial(self._actions.run, SAVE_AS)
        )
        return left
