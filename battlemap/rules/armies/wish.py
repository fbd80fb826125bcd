"""What a GM asks of a new battle. It loads no rules, so the command line and the form can list the fields."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from battlemap.rules.core.names import Word

if TYPE_CHECKING:
    from battlemap.rules.armies.party.seat import Seat


class FieldKind(Word):
    PLAIN = "plain"
    RIVER = "river"
    HILLS = "hills"
    FOREST = "forest"
    PASS = "pass"
    MARSH = "marsh"
    COAST = "coast"
    VILLAGE = "village"
    FORT = "fort"
    TOWN = "town"

    @property
    def walled(self) -> bool:
        return self in (FieldKind.FORT, FieldKind.TOWN)


class Feel(Word):
    """How the battle should feel to the first side."""

    EASY = "easy"
    EVEN = "even"
    HARD = "hard"
    DESPERATE = "desperate"
    AS_THE_NUMBERS_FALL = "as-the-numbers-fall"

    @property
    def chance(self) -> float | None:
        """The first side's chance to win, or None if nothing is to be done about it."""
        return {Feel.EASY: 0.8, Feel.EVEN: 0.5, Feel.HARD: 0.3, Feel.DESPERATE: 0.15}.get(self)


@dataclass(frozen=True, slots=True)
class Wish:
    field: FieldKind = FieldKind.PLAIN
    seed: int = 1
    # One line each. The first army is the players', and holds any walls.
    armies: tuple[str, ...] = ()
    # Blank for a name from the field.
    name: str = ""
    # The party, who fight in the first army.
    players: tuple["Seat", ...] = ()
