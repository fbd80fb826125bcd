"""What a file of creatures turned out to hold."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from battlemap.files.creatures.figures.values import shown
from battlemap.files.creatures.gaps import creature_of, not_given
from battlemap.files.creatures.statblock import StatBlock
from battlemap.files.documents import require_within
from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.names import fold
from battlemap.rules.core.system import Json

MOST_CREATURES = 20_000


@dataclass(frozen=True, slots=True)
class Found:
    # Such as "Row 7".
    place: str
    # With the keys of a creature, as the library keeps it.
    creature: Json
    assumed: tuple[str, ...]
    # The keys of the figures that the file does not give.
    unknown: frozenset[str]

    def in_place_of(self, old: Json | None) -> Json:
        """Return the creature to keep, with the old one's figures wherever the file has none."""
        if not old or not self.unknown or old.get("cr") != self.creature["cr"]:
            return self.creature
        return self.creature | {key: old[key] for key in self.unknown & old.keys()}


@dataclass(frozen=True, slots=True)
class BadRow:
    place: str
    name: str
    cause: str

    def __str__(self) -> str:
        return f'{self.place} ("{self.name}"): {self.cause}' if self.name else f"{self.place}: {self.cause}"


@dataclass
class Reading:
    """The creatures that were read from a file, and the rows that could not be."""

    format: str
    found: list[Found] = field(default_factory=list)
    bad: list[BadRow] = field(default_factory=list)
    # About the file as a whole.
    notes: list[str] = field(default_factory=list)
    _places: dict[str, str] = field(default_factory=dict, repr=False)

    @property
    def creatures(self) -> list[Json]:
        return [each.creature for each in self.found]

    def assumptions(self) -> dict[str, list[str]]:
        """Return each thing that was assumed, with the names of the creatures that it was assumed of."""
        grouped: dict[str, list[str]] = {}
        for each in self.found:
            for assumption in each.assumed:
                grouped.setdefault(assumption, []).append(each.creature["name"])
        return grouped

    @contextmanager
    def row(self, place: str, name: object) -> Iterator[Callable[[StatBlock], None]]:
        """Yield a function that adds one creature. A `BadInput` in the block spoils only this row."""

        def add(block: StatBlock) -> None:
            creature = creature_of(block)
            if (first := self._places.setdefault(fold(creature["name"]), place)) != place:
                raise BadInput(f"has the same name as {first[0].lower()}{first[1:]}")
            self.found.append(Found(place, creature, tuple(dict.fromkeys(block.assumed)), not_given(block)))

        try:
            yield add
        except BadInput as error:
            self.refuse(place, name, str(error))
        self._require_room()

    def refuse(self, place: str, name: object, cause: str) -> None:
        """Note a row that cannot be read, and why."""
        self.bad.append(BadRow(place, shown(name) if isinstance(name, str) else "", cause))
        self._require_room()

    def _require_room(self) -> None:
        require_within(len(self.found) + len(self.bad), MOST_CREATURES, "creatures")
