"""Playing the battle again for the players, as they saw it. A step that showed them nothing takes no time."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer

from battlemap.controller.chronicle import Chronicle
from battlemap.rules.core.errors import BadInput

if TYPE_CHECKING:
    from battlemap.ui.players.projector import Projector

# In milliseconds, for a step with a roll to read, one with other words, and one with none.
_ROLL, _WORDS, _SILENT = 2400, 1300, 600


class Replay(QObject):
    def __init__(self, projector: "Projector") -> None:
        super().__init__(projector)
        self._projector = projector
        self._chronicle: Chronicle | None = None
        self._position = 0
        self.clock = QTimer(self, singleShot=True)
        self.clock.timeout.connect(self.advance)

    @property
    def running(self) -> bool:
        return self._chronicle is not None

    def toggle(self) -> None:
        """From the step that the GM is looking at or, if that is the last, from the start."""
        if self.running:
            self.stop()
            return
        projector, history = self._projector, self._projector.page.history
        if not projector.projections:
            projector.show_somewhere()
        self._chronicle = history.chronicle(players=True)
        first, position = self._chronicle.first_frame(), history.past.position
        self._position = position if position < self._chronicle.last else first
        self._show()
        projector.changed.emit()

    def advance(self) -> None:
        assert self._chronicle
        try:
            position = self._chronicle.next_frame(self._position)
        except BadInput as error:
            self._projector.page.game.complain(f"The battle's file {error}")
            position = None
        if position is None:
            self.stop()
        else:
            self._position = position
            self._show()

    def _show(self) -> None:
        assert self._chronicle
        page, told = self._projector.page, self._chronicle.told(self._position)
        self._projector.present(self._chronicle, self._position, badge="Replay")
        if page.game.past:
            page.history.look(self._position)
        self.clock.start(_ROLL if any(entry.workings for entry in told) else _WORDS if told else _SILENT)

    def stop(self) -> None:
        if self._chronicle:
            self._chronicle = None
            self.clock.stop()
            self._projector.show_present()
            self._projector.changed.emit()
