"""The events of the GM's orders: commanders, the interlude, and edits."""

from dataclasses import dataclass

from battlemap.rules.core.events import Event, GmEdit, Who
from battlemap.rules.core.stances import Posture
from battlemap.rules.grid.abilities.definition import Ability
from battlemap.rules.grid.model.geometry import Square
from battlemap.rules.grid.model.objective import Objective
from battlemap.rules.grid.model.terrain import Going, Look


@dataclass(frozen=True, slots=True)
class Joined(Event):
    who: Who
    br: int
    initiative: int


@dataclass(frozen=True, slots=True)
class CommanderAppointed(Event):
    who: Who
    commander: str
    charisma: int
    strength: int
    abilities: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class CommanderDismissed(Event):
    who: Who


@dataclass(frozen=True, slots=True)
class CommanderFell(Event):
    who: Who
    commander: str


@dataclass(frozen=True, slots=True)
class CommanderMoved(Event):
    who: Who
    commander: str
    # The unit that they led before.
    former: Who
    swapped_with: str | None = None

    def subjects(self) -> list[Who]:
        return [self.who]


@dataclass(frozen=True, slots=True)
class RitualBroke(Event):
    who: Who
    why: str = ""


@dataclass(frozen=True, slots=True)
class InterludeBegan(Event):
    units: tuple[Who, ...]
    rounds: int


@dataclass(frozen=True, slots=True)
class InterludeCounted(Event):
    round: int
    rounds: int


@dataclass(frozen=True, slots=True)
class InterludeEnded(Event):
    round: int
    outcome: str = ""


@dataclass(frozen=True, slots=True)
class Placed(GmEdit):
    who: Who
    origin: Square
    to: Square


@dataclass(frozen=True, slots=True)
class Arranged(GmEdit):
    pieces: tuple[Who, ...]
    by: Square = (0, 0)
    turn: int = 0
    side: str | None = None
    hidden: bool | None = None
    reserve: bool | None = None
    arrives: int = 0


@dataclass(frozen=True, slots=True)
class StanceSet(GmEdit):
    who: Who
    posture: Posture | None


@dataclass(frozen=True, slots=True)
class Reordered(GmEdit):
    who: Who
    before: int
    after: int


@dataclass(frozen=True, slots=True)
class MachineAdded(GmEdit):
    machine: Who
    sections: int = 1


@dataclass(frozen=True, slots=True)
class Marked(GmEdit):
    marker: Who
    at: Square
    rider: Who | None = None


@dataclass(frozen=True, slots=True)
class HazardsCleared(GmEdit):
    names: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class AbilityWritten(GmEdit):
    ability: Ability


@dataclass(frozen=True, slots=True)
class AbilityGiven(GmEdit):
    who: Who
    ability: str


@dataclass(frozen=True, slots=True)
class AlliancesChanged(GmEdit):
    alliances: tuple[tuple[Who, ...], ...]


@dataclass(frozen=True, slots=True)
class ObjectiveChanged(GmEdit):
    objective: Objective | None
    # The names of its side, and of the unit to destroy.
    side: str = ""
    quarry: str = ""


@dataclass(frozen=True, slots=True)
class Painted(GmEdit):
    look: Look | None
    going: Going | None
    height: int | None


@dataclass(frozen=True, slots=True)
class Labelled(GmEdit):
    text: str
    removed: bool = False


@dataclass(frozen=True, slots=True)
class MapChanged(GmEdit):
    width: int
    height: int
    pictured: bool
