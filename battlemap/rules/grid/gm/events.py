"""The events of the GM's orders: commanders and edits."""

from battlemap.rules.core.directives import Tactic
from battlemap.rules.core.events import Event, GmEdit, Who
from battlemap.rules.core.story.model import Objective
from battlemap.rules.grid.definitions.ability import Ability
from battlemap.rules.grid.model.geometry import Square
from battlemap.rules.grid.model.terrain import Going, Look


class Joined(Event):
    who: Who
    br: int
    initiative: int


class CommanderAppointed(Event):
    who: Who
    commander: str
    charisma: int
    strength: int
    abilities: tuple[str, ...] = ()


class CommanderDismissed(Event):
    who: Who


class CommanderFell(Event):
    who: Who
    commander: str


class CommanderMoved(Event):
    who: Who
    commander: str
    # The unit that they led before.
    former: Who
    swapped_with: str | None = None

    def subjects(self) -> list[Who]:
        return [self.who]


class RitualBroke(Event):
    who: Who
    why: str = ""


class Placed(GmEdit):
    who: Who
    origin: Square
    to: Square


class Arranged(GmEdit):
    pieces: tuple[Who, ...]
    by: Square = (0, 0)
    turn: int = 0
    side: str | None = None
    hidden: bool | None = None
    reserve: bool | None = None
    arrives: int = 0
    announced: bool | None = None


class StanceSet(GmEdit):
    who: Who
    posture: Tactic | None


class Recounted(GmEdit):
    who: Who
    before: int
    after: int


class Split(GmEdit):
    who: Who
    part: Who
    count: int


class Merged(GmEdit):
    who: Who
    others: tuple[Who, ...]


class Fitted(GmEdit):
    # Each side with its level, or none as the numbers fall.
    levels: tuple[tuple[Who, float], ...] = ()


class Unfitted(GmEdit):
    pass


class Brigaded(GmEdit):
    units: tuple[Who, ...]
    name: str


class Commanded(GmEdit):
    side: Who
    brigade: str
    order: Tactic | None
    to: Square | None


class Reordered(GmEdit):
    who: Who
    before: int
    after: int


class MachineAdded(GmEdit):
    machine: Who
    sections: int = 1


class Marked(GmEdit):
    marker: Who
    at: Square
    rider: Who | None = None


class HazardsCleared(GmEdit):
    names: tuple[str, ...]


class AbilityWritten(GmEdit):
    ability: Ability


class AbilityGiven(GmEdit):
    who: Who
    ability: str


class AlliancesChanged(GmEdit):
    alliances: tuple[tuple[Who, ...], ...]


class ObjectiveChanged(GmEdit):
    objective: Objective | None
    # The names of its side, and of the unit to destroy.
    side: str = ""
    quarry: str = ""


class Painted(GmEdit):
    look: Look | None
    going: Going | None
    height: int | None


class Labelled(GmEdit):
    text: str
    removed: bool = False


class MapChanged(GmEdit):
    width: int
    height: int
    pictured: bool
