"""The events of machines, walls and gates."""

from dataclasses import dataclass

from battlemap.rules.core.events import Event, Pool, Throw, Who
from battlemap.rules.grid.abilities.modifiers import Manner
from battlemap.rules.grid.combat.reasons import Occasion, Reason


@dataclass(frozen=True, slots=True)
class Manned(Event):
    who: Who
    machine: Who
    # None for a wall.
    speed: int | None
    captured: bool = False


@dataclass(frozen=True, slots=True)
class Abandoned(Event):
    who: Who
    machine: Who
    why: Reason


@dataclass(frozen=True, slots=True)
class GateSwung(Event):
    gate: Who
    open: bool


@dataclass(frozen=True, slots=True)
class MachineAttacked(Event):
    """The target is a machine or a wall."""

    attacker: Who
    target: Who
    occasion: Occasion
    manner: Manner
    throw: Throw
    ac: int
    hit: bool

    def subjects(self) -> list[Who]:
        """A blow from nowhere is still felt."""
        return [self.target]


@dataclass(frozen=True, slots=True)
class Soaked(Event):
    machine: Who
    pool: Pool
    ability: str


@dataclass(frozen=True, slots=True)
class Damaged(Event):
    machine: Who
    pool: Pool
    # Before the loss.
    hp: int
    lost: int


@dataclass(frozen=True, slots=True)
class WallFell(Event):
    wall: Who


@dataclass(frozen=True, slots=True)
class MachineDestroyed(Event):
    machine: Who


@dataclass(frozen=True, slots=True)
class FellWithWall(Event):
    who: Who
