"""What a battle has that a beat or an objective may name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from battlemap.rules.core.names import find, fold


@dataclass(frozen=True)
class Names:
    """The names, by id, of each kind of thing in a battle. `size` is that of a grid, in squares."""

    sides: Mapping[str, str]
    units: Mapping[str, str]
    machines: Mapping[str, str] = field(default_factory=dict)
    heroes: Mapping[str, str] = field(default_factory=dict)
    markers: Mapping[str, str] = field(default_factory=dict)
    places: Mapping[str, str] = field(default_factory=dict)
    events: Mapping[str, str] = field(default_factory=dict)
    size: tuple[int, int] | None = None

    @cached_property
    def pieces(self) -> dict[str, str]:
        return {**self.units, **self.machines, **self.heroes}


def id_of(name: str, known: Mapping[str, str], what: str) -> str:
    """Return the id of the thing that has that id or, failing that, that name."""
    if name in known:
        return name
    by_name = {title: key for key, title in known.items() if fold(title) == fold(name)}
    spelt = any(fold(key) == fold(name) for key in known)
    return next(iter(by_name.values())) if by_name and not spelt else find(name, known, what)
