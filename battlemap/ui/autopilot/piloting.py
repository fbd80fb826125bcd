"""The autopilot and the forecast in the window."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from battlemap.ui.commands import Command

if TYPE_CHECKING:
    from battlemap.ui.battle_page import BattlePage


class Autopilot(QObject):
    def __init__(self, page: "BattlePage") -> None:
        super().__init__(page)

    def commands(self) -> list[Command]:
        return []
