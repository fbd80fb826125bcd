"""Going into a battle that a war holds, and coming back. The players' window comes along."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt

from battlemap.controller.controller import Controller
from battlemap.ui.shell.battle_page import BattlePage
from battlemap.ui.widgets.basics import Button, timer
from battlemap.ui.widgets.commands import Command

BACK = "battle.back-to-war"


class InnerBattles(QObject):
    """Leads from a war's page into its battles or, from one of those, back to the `outer` war."""

    def __init__(self, page: BattlePage, outer: Controller | None, show: Callable[..., BattlePage]) -> None:
        super().__init__(page)
        self._page, self._show = page, show
        self.commands: list[Command] = []
        # Both ways are queued, as whatever asks for them goes with this page.
        page.controls.entered.connect(self._enter, Qt.ConnectionType.QueuedConnection)
        if outer:
            back = timer(self, partial(self._come_back, outer)).start
            about = "The battle is kept as it stands"
            self.commands = [Command("File/close", BACK, "Back to the war", back, "F9", about)]
            self.back_button = Button("Back to the war", back, icon="road")
            self.back_button.setParent(page.canvas)
            self.back_button.move(10, 10)
            self.back_button.show()

    def _enter(self, inner: Controller) -> None:
        self._show(inner, inner.store, self._page.game.controller)

    def _come_back(self, outer: Controller) -> None:
        inner = self._page.game.controller
        outer.save_error = inner.save_error
        self._show(outer, outer.store).controls.came_back(inner)
