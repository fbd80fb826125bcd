"""The window's menus, and the commands that it has whatever is open."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QWidget

from battlemap.ui.preferences import Preferences
from battlemap.ui.shell.header import Header
from battlemap.ui.shell.help import show_about, show_shortcuts
from battlemap.ui.shell.theme import apply_theme
from battlemap.ui.widgets.basics import menu_text
from battlemap.ui.widgets.commands import Actions, Command
from battlemap.ui.widgets.notice import Notice

if TYPE_CHECKING:
    from battlemap.ui.shell.battle_page import BattlePage


class Menus:
    """`commands` are those of the open battle, or of the welcome screen."""

    def __init__(
        self,
        window: QWidget,
        header: Header,
        notice: Notice,
        preferences: Preferences,
        page: Callable[[], "BattlePage | None"],
        open_battle: Callable[[str], object],
    ) -> None:
        self._window, self._header, self._notice = window, header, notice
        self._preferences, self._page, self._open = preferences, page, open_battle
        self.commands = Actions(window, notice.tell)
        for name, menu in header.menus.items():
            menu.aboutToShow.connect(partial(self._fill, name))

    def show(self, actions: Actions, commands: list[Command]) -> None:
        """Put these commands, and the window's own, in place of those that it had."""
        self.commands.retire()
        self.commands = actions
        self.commands.add([*commands, *self._own_commands()])
        self._header.show_commands(self.commands)
        self._header.refresh()

    def overrule(self) -> Command:
        return Command(
            "Edit/rules",
            "overrule",
            "Do it anyway",
            self._notice.accept,
            "Ctrl+Return Ctrl+Enter",
            "Overrule the last refusal",
            why_not=lambda: None if self._notice.offer else "There is no refusal to overrule",
            caption=lambda: "Do it anyway" if self._page() else "",
        )

    def _own_commands(self) -> list[Command]:
        def switch(flag: str, label: str) -> Command:
            is_on = partial(self._preferences.flag, flag)
            return Command("View/look", f"view.{flag}", label, partial(self._switch, flag), checked=is_on)

        return [
            Command("File/close", "quit", "Quit", self._window.close, "Ctrl+Q"),
            switch("dark", "Dark theme"),
            switch("animations", "Animations"),
            Command("Help", "help.keys", "Keys and gestures", self._show_shortcuts, "F1"),
            Command("Help", "help.about", "About Battlemap", partial(show_about, self._window)),
        ]

    def _show_shortcuts(self) -> None:
        page = self._page()
        guide = page and (page.preparing.workshop if page.preparing.on else page.controls)
        show_shortcuts(self._window, guide.gestures if guide else (), self.commands.commands.values())

    def _switch(self, flag: str) -> None:
        self._preferences.toggle(flag)
        apply_theme(self._preferences.flag("dark"))
        if page := self._page():
            page.refresh()
            page.projector.adjust()

    def _fill(self, name: str) -> None:
        menu = self._header.menus[name]
        menu.clear()
        for earlier in menu.findChildren(QMenu):
            earlier.deleteLater()
        self.commands.fill(menu, [name])
        if name == "File":
            recent = QMenu("Recent battles", menu)
            for each in self._preferences.recent():
                recent.addAction(
                    menu_text(f"{Path(each.path).stem} ({each.progress})"), partial(self._open, each.path)
                )
            recent.setEnabled(not recent.isEmpty())
            menu.insertMenu(menu.actions()[3], recent)
