"""What the timeline and the list of moments need of the history."""

from collections.abc import Sequence
from typing import Protocol

from battlemap.controller.controller import Controller
from battlemap.controller.timeline import Mark
from battlemap.ui.history.past_map import PastMap
from battlemap.ui.play.open_battle import Past


class HistoryCursor(Protocol):
    """The step that the GM is looking at, and the ways to move it."""

    controller: Controller
    marks: list[Mark]

    @property
    def past(self) -> Past: ...

    @property
    def map(self) -> PastMap: ...

    def look(self, position: int, line: Sequence[int] | None = None) -> None: ...

    def step(self, steps: int) -> None: ...

    def play_on(self) -> None: ...

    def leave(self) -> None: ...
