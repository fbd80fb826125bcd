"""The open battle as the window holds it: the controller, the selection, and refusals as signals."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Signal

from battlemap.controller.chronicle import Chronicle
from battlemap.controller.controller import Controller
from battlemap.files.library import keep
from battlemap.files.saved.battle_file import BattleFile
from battlemap.narration.log import Cue
from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.questions import Faces
from battlemap.rules.core.schema import Order
from battlemap.ui.widgets.refused import Overrulable, offer_of

LOOKING_BACK = "You are looking at the past. Press Esc to come back, or choose Play on from here"


@dataclass(frozen=True)
class Past:
    """A line of steps, and the place on it that the GM is looking at."""

    line: tuple[int, ...]
    position: int


class OpenBattle(QObject):
    # With the cues to animate.
    changed = Signal(object)
    selected = Signal()
    # With the order that the GM is pointing at, or None.
    pointed = Signal(object)
    # `past` has changed.
    looked = Signal()
    # With the reason, and what "Do it anyway" would run, or None.
    complained = Signal(str, object)
    # An entry of the library has been replaced, and this file keeps it.
    replaced = Signal(Path)
    # The last complaint is no longer of interest.
    hushed = Signal()

    def __init__(self, controller: Controller, file: BattleFile) -> None:
        super().__init__()
        self.controller = controller
        self.file = file
        self.selection: tuple[str, ...] = ()
        # The app made the selection, as a turn began.
        self._automatic = False
        self.past: Past | None = None
        self._forcing = False
        controller.listeners.append(self._publish)

    @property
    def view(self) -> Any:
        return self.controller.view

    @property
    def shown(self) -> Past:
        """The step that the GM is looking at, which is the present unless the history is open."""
        controller = self.controller
        return self.past or Past(tuple(controller.line[: controller.position + 1]), controller.position)

    def chronicle(self, *, players: bool) -> Chronicle:
        """Return the story of the steps that the GM is looking at, as the GM or the players know it."""
        return self.controller.chronicle(players=players, line=self.shown.line)

    def _publish(self, cues: tuple[Cue, ...]) -> None:
        self.selection = tuple(unit for unit in self.selection if unit in self.view.units)
        self.changed.emit(cues)

    def select(self, units: Iterable[str], *, automatic: bool = False) -> None:
        self.selection, self._automatic = tuple(units), automatic
        self.selected.emit()

    def toggle(self, unit: str) -> None:
        """Add a unit to the selection, or take it out.

        An enemy that only the app had selected is dropped, or a ruling would hit both.
        """
        others, units = [each for each in self.selection if each != unit], self.controller.state.units
        if self._automatic:
            others = [each for each in others if units[each].side == units[unit].side]
        self.select(others if unit in self.selection else [*others, unit])

    def busy(self) -> str | None:
        """Return why play cannot go on just now, if a roll or a choice is waiting."""
        waiting = self.controller.waiting
        return f"Still waiting for an answer ({waiting.question.title})" if waiting else None

    def require_free(self) -> None:
        """Raise a Refusal unless an order could be given now."""
        if reason := LOOKING_BACK if self.past else self.busy():
            raise Refusal(reason, final=True)

    def give(self, order: Order) -> None:
        """Give an order. A Refusal or BadInput is left to the caller, which may have a form to keep open."""
        self.require_free()
        forced = order.model_copy(update={"force": True})
        try:
            self.controller.give(forced if self._forcing else order)
        except Refusal as refusal:
            if refusal.final:
                raise
            raise Overrulable(refusal.reason, lambda: self.do(forced), self._overruling) from None

    @contextmanager
    def _overruling(self) -> Iterator[None]:
        self._forcing = True
        try:
            yield
        finally:
            self._forcing = False

    def keep_in_library(self, kind: str, entry: dict[str, Any]) -> None:
        """Add an entry to the GM's library, and tell them if it replaces another."""
        if kept := keep(kind, [entry]):
            self.replaced.emit(kept)

    def submit(self, do: str, **keys: Any) -> None:
        """Give an order as a script would write it."""
        self.give(self.controller.read({"do": do, **keys}))

    def submit_all(self, orders: Sequence[dict[str, Any]]) -> None:
        """Give several orders as one step."""
        self.submit(**orders[0]) if len(orders) == 1 else self.submit("together", orders=orders)

    def do(self, order: Order) -> None:
        """Give an order, and show any complaint over the map."""
        self.attempt(lambda: self.give(order))

    def order(self, do: str, **keys: Any) -> None:
        """Give an order as a script would write it, and show any complaint over the map."""
        self.attempt(lambda: self.submit(do, **keys))

    def ordering(self, do: str, **keys: Any) -> Callable[[], None]:
        """Return a function that gives this order, for a command or a click."""
        return lambda: self.order(do, **keys)

    def answer(self, answer: Faces | str | None = None) -> None:
        """Answer the roll or the choice that is waiting. With no answer, the app rolls."""
        self.attempt(lambda: self.controller.answer(answer))

    def attempt(self, act: Callable[[], object]) -> None:
        """Call `act`, and show any refusal or bad input over the map."""
        try:
            act()
        except (Refusal, BadInput) as error:
            self.complained.emit(str(error), offer_of(error))

    def complain(self, reason: str) -> None:
        self.complained.emit(reason, None)

    def close(self) -> None:
        self.controller.listeners.remove(self._publish)
        self.file.close()
