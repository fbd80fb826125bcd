"""The events of the GM's orders: commanders, the interlude, and edits."""

from battlemap.rules.core.directives import Tactic
from battlemap.rules.core.events import Event, GmEdit, Who, event_type
from battlemap.rules.core.story.model import Objective
from battlemap.rules.grid.definitions.ability import Ability
from battlemap.rules.grid.model.geometry import Square
from battlemap.rules.grid.model.terrain import Going, Look


@event_type
class Joined(Event):
    who: Who
    br: int
    initiative: int


@event_type
class CommanderAppointed(Event):
    who: Who
    commander: str
    charisma: int
    strength: int
    abilities: tuple[str, ...] = ()


@event_type
class CommanderDismissed(Event):
    who: Who


@event_type
class CommanderFell(Event):
    who: Who
    commander: str


@event_type
class CommanderMoved(Event):
    who: Who
    commander: str
    # The unit that they led before.
    former: Who
    swapped_with: str | None = None

    def subjects(self) -> list[Who]:
        return [self.who]


@event_type
class RitualBroke(Event):
    who: Who
    why: str = ""


@event_type
class InterludeBegan(Event):
    units: tuple[Who, ...]
    rounds: int


@event_type
class InterludeCounted(Event):
    round: int
    rounds: int


@event_type
class InterludeEnded(Event):
    round: int
    outcome: str = ""


@event_type
class Placed(GmEdit):
    who: Who
    origin: Square
    to: Square


@event_type
class Arranged(GmEdit):
    pieces: tuple[Who, ...]
    by: Square = (0, 0)
    turn: int = 0
    side: str | None = None
    hidden: bool | None = None
    reserve: bool | None = None
    arrives: int = 0


@event_type
class StanceSet(GmEdit):
    who: Who
    posture: Tactic | None


@event_type
class Recounted(GmEdit):
    who: Who
    before: int
    after: int


@event_type
class Split(GmEdit):
    who: Who
    part: Who
    count: int


@event_type
class Merged(GmEdit):
    who: Who
    others: tuple[Who, ...]


@event_type
class Brigaded(GmEdit):
    units: tuple[Who, ...]
    name: str


@event_type
class Commanded(GmEdit):
    side: Who
    brigade: str
    order: Tactic | None
    to: Square | None


@event_type
class Reordered(GmEdit):
    who: Who
    before: int
    after: int


@event_type
class MachineAdded(GmEdit):
    machine: Who
    sections: int = 1


@event_type
class Marked(GmEdit):
    marker: Who
    at: Square
    rider: Who | None = None


@event_type
class HazardsCleared(GmEdit):
    names: tuple[str, ...]


@event_type
class AbilityWritten(GmEdit):
    ability: Ability


@event_type
class AbilityGiven(GmEdit):
    who: Who
    ability: str


@event_type
class AlliancesChanged(GmEdit):
    alliances: tuple[tuple[Who, ...], ...]


@event_type
class ObjectiveChanged(GmEdit):
    objective: Objective | None
    # The names of its side, and of the unit to destroy.
    side: str = ""
    quarry: str = ""


@event_type
class Painted(GmEdit):
    look: Look | None
    going: Going | None
    height: int | None


@event_type
class Labelled(GmEdit):
    text: str
    removed: bool = False


@event_type
class MapChanged(GmEdit):
    width: int
    height: int
    pictured: bool
