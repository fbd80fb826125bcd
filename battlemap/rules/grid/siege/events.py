"""The events of machines, walls and gates."""

from battlemap.rules.core.events import Event, Pool, Throw, Who, event_type
from battlemap.rules.grid.definitions.reasons import Occasion, Reason
from battlemap.rules.grid.derived.modifiers import Manner


@event_type
class Manned(Event):
    who: Who
    machine: Who
    # None for a wall.
    speed: int | None
    captured: bool = False


@event_type
class Abandoned(Event):
    who: Who
    machine: Who
    why: Reason


@event_type
class GateSwung(Event):
    gate: Who
    open: bool


@event_type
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


@event_type
class Soaked(Event):
    machine: Who
    pool: Pool
    ability: str


@event_type
class Damaged(Event):
    machine: Who
    pool: Pool
    # Before the loss.
    hp: int
    lost: int


@event_type
class WallFell(Event):
    wall: Who


@event_type
class MachineDestroyed(Event):
    machine: Who


@event_type
class FellWithWall(Event):
    who: Who
