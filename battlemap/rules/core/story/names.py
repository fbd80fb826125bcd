"""What a battle has that a beat or an objective may name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property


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
