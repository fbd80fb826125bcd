"""Playing the battle again for the players, as they saw it. A step that showed them nothing takes no time."""

from PySide6.QtCore import QObject, Signal

from battlemap.controller.chronicle import Chronicle
from battlemap.rules.core.errors import BadInput
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.widgets.basics import timer

# In milliseconds, for a step with a result to read, one with only details, and one with none.
_NEWS, _WORDS, _SILENT = 2400, 800, 500


class Replay(QObject):
    # It is about to start, and needs a screen.
    starting = Signal()
    # It has started or stopped.
    toggled = Signal()
    # With the position of the step that the players are being shown.
    stepped = Signal(int)

    def __init__(self, game: OpenBattle, parent: QObject) -> None:
        super().__init__(parent)
        self._game = game
        self.chronicle: Chronicle | None = None
        self._position = 0
        self.clock = timer(self, self.advance)

    @property
    def running(self) -> bool:
        return self.chronicle is not None

    def toggle(self) -> None:
        """Stop, or replay from the step that the GM is looking at; from the start if that is the last."""
        if self.running:
            self.stop()
            return
        self.starting.emit()
        self.chronicle = self._game.chronicle(players=True)
        first, position = self.chronicle.first_frame(), self._game.shown.position
        self._position = position if position < self.chronicle.last else first
        self._show()
        self.toggled.emit()

    def advance(self) -> None:
        assert self.chronicle
        try:
            position = self.chronicle.next_frame(self._position)
        except BadInput as error:
            self._game.complain(f"The battle's file {error}")
            position = None
        if position is None:
            self.stop()
        else:
            self._position = position
            self._show()

    def _show(self) -> None:
        assert self.chronicle
        told = self.chronicle.story(self._position)
        self.stepped.emit(self._position)
        self.clock.start(_NEWS if any(line.is_news for line in told) else _WORDS if told else _SILENT)

    def stop(self) -> None:
        if self.chronicle:
            self.chronicle = None
            self.clock.stop()
            self.toggled.emit()
