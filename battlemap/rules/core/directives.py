"""What a unit, a brigade or a side has been told to do. No rule reads it: only the autopilot does."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Annotated, Generic, Literal, TypeVar

from battlemap.rules.core.names import Word
from battlemap.rules.core.schema import AnyCase, Name, Schema

# A square, or a location's id.
Place = TypeVar("Place")


class Tactic(Word):
    ATTACK = "attack"
    HOLD = "hold"
    SKIRMISH = "skirmish"
    GO_TO = "go-to"
    GO_FOR = "go-for"
    ADVANCE = "advance"
    SCREEN = "screen"
    FALL_BACK = "fall-back"
    # The autopilot chooses these for a whole side.
    DEFEND = "defend"
    OUTLAST = "outlast"
    HOLD_WALLS = "hold-walls"
    CLOSE_IN = "close-in"
    STORM = "storm"
    EVADE = "evade"
    KITE = "kite"


# The tactics that the GM may give to a unit, and to a brigade.
UnitTactic = Annotated[Literal["attack", "hold", "skirmish", "go-to", "go-for"], AnyCase]
BrigadeTactic = Annotated[Literal["advance", "attack", "hold", "screen", "fall-back"], AnyCase]


@dataclass(frozen=True, slots=True)
class Directive(Generic[Place]):
    """A unit's stance, a brigade's order or a side's plan. A unit follows the first of these that it has."""

    kind: Tactic
    at: Place | None = None
    target: str | None = None
    # For a brigade's order, this unit's own place in the formation at `at`.
    post: Place | None = None

    def __str__(self) -> str:
        return " ".join(str(part) for part in (self.kind.label.lower(), self.at, self.target) if part)

    def names_only(self, places: Container[Place], pieces: Container[str]) -> bool:
        """Whether its place and its target, if it has them, are among these."""
        return (not self.at or self.at in places) and (not self.target or self.target in pieces)


class StanceKeys(Schema):
    """A unit's stance in a file, which may be its kind alone. Each mode adds `at`."""

    main_key = "kind"
    kind: UnitTactic
    target: Name | None = None
