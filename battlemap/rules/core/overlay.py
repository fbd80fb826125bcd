"""A table whose changes lie over a battle, so that resolving an order never copies every unit."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any, Generic, Protocol, TypeVar

from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.events import Who, Witnesses
from battlemap.rules.core.frozen import evolve
from battlemap.rules.core.names import find
from battlemap.rules.core.questions import Answerer
from battlemap.rules.core.table import Table, nobody


class Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def side(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def short_name(self) -> str: ...


class Piece(Named, Protocol):
    @property
    def status(self) -> str: ...
    @property
    def on_field(self) -> bool: ...


class HasUnits(Protocol):
    @property
    def units(self) -> Mapping[str, Any]: ...


B = TypeVar("B", bound=HasUnits)
U = TypeVar("U", bound=Piece)


class Overlay(Table, Generic[B, U]):
    # The battle's fields that rules change often. Each is an attribute of the table, and is rebound.
    live: tuple[str, ...] = ()

    def __init__(
        self, battle: B, answerer: Answerer = nobody, *, force: bool = False, quiet: bool = False
    ) -> None:
        super().__init__(answerer, force=force, quiet=quiet)
        self.lay_over(battle)

    def lay_over(self, battle: B) -> None:
        """Start afresh on this battle, with no changes."""
        self.battle = battle
        self.changed: dict[str, U] = {}
        for name in self.live:
            setattr(self, name, getattr(battle, name))

    def __getitem__(self, unit: str) -> U:
        found: U = self.changed.get(unit) or self.battle.units[unit]
        return found

    def find(self, name: str) -> U:
        """Return the unit that an order names, or raise BadInput."""
        return self[find(name, self.battle.units, "unit")]

    def find_on_field(self, name: str) -> U:
        unit = self.find(name)
        if not unit.on_field:
            raise Refusal(f"{unit.name}: not on the field ({unit.status})", final=True)
        return unit

    def ids_on_field(self, names: Iterable[str]) -> list[str]:
        """Return the ids of the units that an order names, each once. All must be on the field."""
        return list(dict.fromkeys(self.find_on_field(name).id for name in names))

    def units(self) -> Iterator[U]:
        """Iterate over every unit. It is too slow for an attack's rules, which the odds run many times."""
        listed = self.battle.units
        if not self.changed:
            return iter(listed.values())
        return map(self.__getitem__, chain(listed, [unit for unit in self.changed if unit not in listed]))

    def put(self, unit: U) -> U:
        self.changed = {**self.changed, unit.id: unit}
        return unit

    def change(self, unit: str, **changes: Any) -> U:
        return self.put(evolve(self[unit], changes))

    def amend(self, **changes: Any) -> None:
        """Change the battle as a whole, which copies it."""
        self.lay_over(evolve(self.commit(), changes))

    def commit(self) -> B:
        battle = self.battle
        changes = {n: getattr(self, n) for n in self.live if getattr(self, n) is not getattr(battle, n)}
        if self.changed:
            changes["units"] = {**battle.units, **self.changed}
        return evolve(battle, changes) if changes else battle

    def who(self, unit: U) -> Who:
        """Return the unit as an event names it."""
        return mention(unit)


def mention(piece: Named, known_to: Witnesses = None) -> Who:
    """Return a piece as an event names it, known only to these sides."""
    name, short = piece.name, piece.short_name
    return Who(piece.id, short, piece.side or None, known_to, "" if name == short else name)
