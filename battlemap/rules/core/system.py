"""What a rule system offers the controller, which never asks which one it has."""

from collections.abc import Iterable, Mapping
from typing import Any, Protocol, TypeVar

from battlemap.rules.core.events import Event
from battlemap.rules.core.questions import Answerer, Roll
from battlemap.rules.core.schema import Library, Order
from battlemap.rules.core.table import Table

S = TypeVar("S")
Json = dict[str, Any]


class RuleSystem(Protocol[S]):
    """One mode's rules. `S` is its state: a frozen dataclass with a `name`, holding things by id."""

    mode: str
    state_type: type[S]

    @property
    def events(self) -> Mapping[str, type[Event]]:
        """The kinds of event that its rules record, by name."""

    def set_up(self, scenario: Json, library: Library) -> S:
        """Return the state that a scenario describes, before any roll."""

    def check(self, state: S) -> None:
        """Raise BadInput if a stored state contradicts itself."""

    def warnings(self, state: S) -> list[str]:
        """List what is allowed in a set-up but probably not meant."""

    def read_order(self, data: Any, library: Library) -> Order: ...

    def opening(self, state: S) -> Order | None:
        """Return the order that starts the battle, or None if it has started."""

    def table(self, state: S, order: Order, answerer: Answerer) -> Table:
        """Return a table with the order queued on it, ready to run."""

    def typed(self, state: S, roll: Roll) -> bool:
        """Return whether this roll is made with real dice."""

    def progress(self, state: S) -> str:
        """Say how far the battle has got, in a few words."""

    def view(self, state: S, earlier: tuple[S, Any] | None = None) -> Any:
        """Return all that the GM sees. An `earlier` state and its view may save some of the work."""

    def legal_orders(self, state: S, unit: str | None = None) -> Iterable[Order]:
        """List the orders that the rules allow now, for this unit or for any that may act."""

    def report(self, state: S) -> Json: ...

    def odds_report(self, state: S, attacker: str, target: str) -> Json: ...

    def written(self, state: S) -> Json:
        """Write the battle as a scenario."""

    def left_out(self, state: S) -> list[str]:
        """List what this battle has that `written` does not keep."""

    def army(self, state: S, side: str) -> Json:
        """Write a scenario of that side alone."""

    def pieces(self, state: S, keys: list[str]) -> Json:
        """Return the keys of a `deploy` order that brings on copies of these pieces."""

    def written_entry(self, kind: str, entry: Json) -> Json:
        """Write one of the library's definitions as `written` would."""
