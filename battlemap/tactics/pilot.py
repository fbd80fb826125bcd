"""What the autopilot of either mode offers: the next order, and a line saying why."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from battlemap.installed_modes import find_mode
from battlemap.rules.core.overlay import Piece
from battlemap.rules.core.questions import Choice
from battlemap.rules.core.schema import Order
from battlemap.tactics.levers import Levers

S = TypeVar("S")
# How many more rounds are played before a battle is called undecided.
ROUND_LIMIT = 50
# In orders. A unit's turn is ended here, whatever it has left.
LONGEST_TURN = 16


class Decision(NamedTuple):
    """An order, the reason for it, and the unit whose turn it belongs to."""

    order: Order
    # Blank for an order that needs no explaining, such as ending a turn.
    why: str = ""
    unit: str | None = None
    # What comes next, where nothing that this order sets off could change that.
    then: "Decision | None" = None

    @staticmethod
    def by(piece: Piece, order: Order, why: str) -> "Decision":
        """Return an order of that piece's own turn, with its name before the reason."""
        return Decision(order, why and f"{piece.short_name}: {why}", piece.id)

    def followed_by(self, then: "Decision") -> "Decision":
        return Decision(self.order, self.why, self.unit, then)


class Halt(NamedTuple):
    """The reason why the autopilot has no order to give."""

    why: str


# What a behaviour answers: an order, `STAY`, or None if it does not apply and the next should be tried.
Outcome = Decision | Halt | None
STAY = Halt("It does best to stay where it is")


@dataclass(frozen=True, slots=True)
class Remit:
    """What the autopilot may play. A unit that is named is played even if it is a player's."""

    unit: str | None = None
    sides: frozenset[str] | None = None
    # The players' units too, and what would be played at the table.
    everything: bool = False

    def covers(self, unit: Any) -> bool:
        if self.everything or self.unit:
            return self.everything or unit.id == self.unit
        return not unit.player and (self.sides is None or unit.side in self.sides)


EVERYTHING = Remit(everything=True)


@dataclass(frozen=True, slots=True)
class ForecastWords:
    """How a mode's forecast is worded. The defaults suit a battle that is fought until an army wins."""

    chances_title: str = "Chance of winning"
    lengths_title: str = "Round in which it ends"
    wins_heading: str = "Wins"
    undecided_label: str = "Undecided"
    losses_heading: str = "BR lost"
    # The rest are filled in by `str.format`. A unit's mean losses:
    losses: str = "{losses:.1f} of {strength}"
    # The headline, when some army wins and when none does. `length` is a number, and `rounds` it in words.
    won: str = "{army} {wins} {figure}, in about {rounds}"
    not_won: str = "Nobody wins, in about {rounds}"
    # Anything more that the forecast assumes. It may name the `event_chance`.
    assumes: str = ""


class Briefing(NamedTuple):
    """A side's plan in a sentence, and where each unit is bound: a square, a piece or a place."""

    side: str
    words: str
    arrows: dict[str, tuple[int, int] | str]


class Pilot(Generic[S]):
    """A mode's autopilot. Its decisions follow from the state and the seed alone, so undo is safe."""

    # What the mode calls a round.
    period: str
    # Whether it stands in for events that are played at the table, and so heeds `event_chance`.
    plays_events: bool = False
    forecast_words: ForecastWords = ForecastWords()
    # What the search for odds may change.
    levers: type[Levers] = Levers

    def __init__(self, seed: int = 0, event_chance: float = 0.5) -> None:
        self.seed, self.event_chance = seed, event_chance

    def decide(self, battle: S, remit: Remit = EVERYTHING, given: Sequence[Order] = ()) -> Decision | Halt:
        """Return the next order of a started battle. `given` are its orders so far in this turn or phase."""
        raise NotImplementedError

    def choose(self, battle: S, choice: Choice) -> str:
        """Answer a choice. `battle` is as it was before the order that asks."""
        raise NotImplementedError

    def with_odds(self, battle: S, decision: Decision) -> Decision:
        """Add the order's chance to a reason that lacks it. That is too slow to do for every order."""
        return decision

    def round_of(self, battle: S) -> int:
        raise NotImplementedError

    def moment(self, battle: S) -> object:
        """Return a value that changes when a unit's turn, or a phase, is over."""
        raise NotImplementedError

    def armies(self, battle: S) -> list[tuple[str, ...]]:
        """Return the sides, with allies together."""
        raise NotImplementedError

    def units_up(self, battle: S) -> list[str] | Halt:
        """Return the units that may act now, or why none may."""
        raise NotImplementedError

    def winner(self, battle: S) -> str | None:
        """Return the side that has won a battle that the autopilot has played to its end."""
        raise NotImplementedError

    def strength(self, unit: Any) -> int:
        """Return what the unit has left to lose."""
        raise NotImplementedError

    def briefings(self, battle: S) -> list[Briefing]:
        return []

    def in_brigades(self, battle: S) -> bool:
        """Whether the armies are so large that their moves are better seen together."""
        return False

    def has_broken(self, unit: Piece) -> bool:
        """Whether it is routing, broken, fled or destroyed."""
        return unit.status in _BROKEN


_BROKEN = frozenset({"routing", "fled", "broken", "destroyed"})


class ModeWithPilot(Protocol):
    def pilot(self) -> type[Pilot[Any]]: ...


def pilot_for(mode: str, seed: int = 0, event_chance: float = 0.5) -> Pilot[Any]:
    found: ModeWithPilot = find_mode(mode)
    return found.pilot()(seed, event_chance)


def player_up(unit: Any) -> Halt:
    return Halt(f"Over to {unit.player}: {unit.name} is up" if unit.player else f"{unit.name} is up")
