"""Going into a battle that a war holds, and coming back. The players' window comes along."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer

from battlemap.controller.controller import Controller
from battlemap.files.saved.battle_file import BattleFile
from battlemap.ui.shell.battle_page import BattlePage
from battlemap.ui.widgets.basics import Button
from battlemap.ui.widgets.commands import Command

BACK = "battle.back-to-war"


class InnerBattles(QObject):
    def __init__(self, parent: QObject, show: Callable[[Controller, BattleFile], BattlePage]) -> None:
        super().__init__(parent)
        self._show = show
        self._page: BattlePage | None = None
        self._outer: Controller | None = None
        self.back_button: Button | None = None

    def follow(self, page: BattlePage) -> list[Command]:
        """Take up the page that the window now has. Returns the commands that it needs."""
        self._page, self.back_button = page, None
        # Queued, as whatever asks for it goes with this page.
        page.controls.entered.connect(self._enter, Qt.ConnectionType.QueuedConnection)
        if page.game.file.outermost is page.game.file:
            self._outer = None
            return []
        self.back_button = Button("Back to the war", self._come_back_soon, icon="road")
        self.back_button.setParent(page.canvas)
        self.back_button.move(10, 10)
        self.back_button.show()
        return [
            Command(
                "File/close",
                BACK,
                "Back to the war",
                self._come_back_soon,
                "F9",
                "The battle is kept as it stands",
            )
        ]

    def _come_back_soon(self) -> None:
        QTimer.singleShot(0, self, self._come_back)

    def _switch(self, controller: Controller) -> BattlePage:
        assert self._page and isinstance(controller.store, BattleFile)
        watched = self._page.projector.window.projection is not None
        page = self._show(controller, controller.store)
        if watched:
            page.projector.toggle_window()
        return page

    def _enter(self, inner: Controller) -> None:
        if self._page:
            self._outer = self._page.game.controller
            self._switch(inner)

    def _come_back(self) -> None:
        if self._page and (outer := self._outer):
            inner = self._page.game.controller
            outer.save_error = inner.save_error
            self._switch(outer).controls.came_back(inner)
