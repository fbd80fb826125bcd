"""An interlude: rounds of ordinary combat, played at the table while the battle waits."""

from dataclasses import dataclass

INTERLUDE_ROUNDS = 10


@dataclass(frozen=True, slots=True)
class Interlude:
    """Ordinary combat, played at the table while the battle waits."""

    units: tuple[str, ...]
    round: int = 1
