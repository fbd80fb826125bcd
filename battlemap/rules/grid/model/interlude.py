"""An interlude: rounds of ordinary combat, played at the table while the battle waits."""

from collections.abc import Collection
from dataclasses import dataclass

INTERLUDE_ROUNDS = 10


@dataclass(frozen=True, slots=True)
class Interlude:
    units: tuple[str, ...]
    round: int = 1
    # The unit whose commander a hero has called out.
    challenged: str = ""

    def without(self, gone: Collection[str]) -> "Interlude":
        """Return the interlude with these units taken out of it."""
        units = tuple(each for each in self.units if each not in gone)
        return Interlude(units, self.round, "" if self.challenged in gone else self.challenged)
