"""The events of machines, walls and gates."""

from battlemap.rules.core.events import Event, Pool, Throw, Who
from battlemap.rules.grid.definitions.reasons import Occasion, Reason
from battlemap.rules.grid.derived.modifiers import Manner


class Manned(Event):
    who: Who
    machine: Who
    # None for a wall.
    speed: int | None
    captured: bool = False


class Abandoned(Event):
    who: Who
    machine: Who
    why: Reason


class GateSwung(Event):
    gate: Who
    open: bool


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


class Soaked(Event):
    machine: Who
    pool: Pool
    ability: str


class Damaged(Event):
    machine: Who
    pool: Pool
    # Before the loss.
    hp: int
    lost: int


class WallFell(Event):
    wall: Who


class MachineDestroyed(Event):
    machine: Who


class FellWithWall(Event):
    who: Who
