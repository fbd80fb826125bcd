"""The strip along the top: the menus, the battle's name, whether it is saved, and a few buttons."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QHBoxLayout, QMenu, QMenuBar, QSizePolicy

from battlemap.drawing.ink import RIGHT, Ink, inking, width_of
from battlemap.drawing.palette import GOLD, NIGHT, THEME
from battlemap.ui.commands import Actions
from battlemap.ui.widgets import Button, Panel

MENUS = ("File", "Edit", "View", "Battle", "Unit", "Players", "Help")
_PROJECTOR = "Players' window"


def paint_logo(ink: Ink, centre: QPointF, size: float) -> None:
    ink.box(QRectF(centre.x() - size / 2, centre.y() - size / 2, size, size), GOLD, size / 4.5)
    ink.icon("swords", centre, size * 0.74, NIGHT)


def app_icon() -> QIcon:
    pixmap = QPixmap(128, 128)
    pixmap.fill(Qt.GlobalColor.transparent)
    with inking(pixmap) as ink:
        paint_logo(ink, QPointF(64, 64), 120)
    return QIcon(pixmap)


class Header(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.title = self.mode = self.kept_at = self.projector = ""
        self.save_error: str | None = None
        self.buttons: dict[str, Button] = {}
        self._actions: Actions | None = None
        self.menu_bar = QMenuBar()
        self.menu_bar.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.menus: dict[str, QMenu] = {name: self.menu_bar.addMenu(f"&{name}") for name in MENUS}
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(152, 0, 12, 0)
        self._row.setSpacing(2)
        self._row.addWidget(self.menu_bar, alignment=Qt.AlignmentFlag.AlignVCenter)
        self._row.addStretch()
        self.setFixedHeight(46)

    def equip(self, actions: Actions) -> None:
        self._actions = actions
        for button in self.buttons.values():
            button.hide()
            button.deleteLater()
        names = ("Undo", "Redo", "History", _PROJECTOR)
        self.buttons = {name: actions.button(name, "", "flat") for name in names if name in actions.commands}
        for name, button in self.buttons.items():
            button.setAccessibleName(name)
            self._row.addWidget(button)
        used = {command.place.partition("/")[0] for command in actions.commands.values()}
        for name, menu in self.menus.items():
            menu.menuAction().setVisible(name in used)

    def refresh(self) -> None:
        for name, button in self.buttons.items():
            assert self._actions
            self._actions.refresh(button, name)
            if name == _PROJECTOR:
                button.relabel(f"Players: {self.projector.lower()}")
        self.update()

    def draw(self, ink: Ink) -> None:
        self.fill(ink, THEME.window)
        ink.rule(0, self.height() - 1, self.width())
        paint_logo(ink, QPointF(28, 23), 26)
        ink.text("Battlemap", 49, 23, 23, THEME.text, "serif")
        if not self.title or not self.buttons:
            return
        right = self._draw_saved(ink, min(button.x() for button in self.buttons.values()) - 16) - 24
        left = self.menu_bar.geometry().right() + 24
        width = min(width_of(self.title, 21, "serif") + 1, right - left - width_of(self.mode, 12) - 14)
        if width > 40:
            x = max(left, min((self.width() - width) / 2 - 30, right - width - width_of(self.mode, 12) - 14))
            x += ink.text(self.title, x, 23, 21, THEME.text, "serif", room=width)
            ink.text(self.mode, x + 14, 25, 12, THEME.muted)

    def _draw_saved(self, ink: Ink, right: float) -> float:
        failed, actions = self.save_error, self._actions
        left = (
            right
            - ink.text(
                "Not saved" if failed else "Saved",
                right,
                23,
                12,
                THEME.bad if failed else THEME.muted,
                "",
                RIGHT,
            )
            - 20
        )
        ink.icon(
            "warning" if failed else "check", QPointF(left + 7, 23), 14, THEME.bad if failed else THEME.good
        )
        why = failed or f"Every step is written to {self.kept_at}"
        self.spot(
            ink,
            "saved",
            QRectF(left - 8, 9, right - left + 16, 28),
            why,
            (lambda: actions.run("Save as…")) if actions else None,
        )
        return left
