"""Recording a beat's orders by giving them. Afterwards the battle is put back as it was."""

from collections.abc import Callable

from battlemap.rules.core.system import Json
from battlemap.ui.play.open_battle import OpenBattle

_NOT_RECORDED = ("beats-due", "write-beat", "remove-beat", "start")


class Recording:
    """The orders given since it began. When it stops, `done` gets them, or none if the GM cancelled."""

    def __init__(self, game: OpenBattle, done: Callable[[list[Json]], object]) -> None:
        self._controller, self._done = game.controller, done
        self._line, self._start = list(game.controller.line), game.controller.position
        game.controller.begin_trial()

    def orders(self) -> list[Json]:
        controller = self._controller
        if controller.line[: self._start + 1] != self._line[: self._start + 1]:
            return []
        given = (controller.step(step).order for step in range(self._start + 1, controller.position + 1))
        return [order for order in given if order["do"] not in _NOT_RECORDED]

    def stop(self, *, keep: bool) -> None:
        orders = self.orders() if keep else []
        self._controller.end_trial()
        self._done(orders)
