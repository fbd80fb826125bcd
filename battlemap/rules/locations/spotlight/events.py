"""The events of the Party Spotlight. `event` is the name of a Critical Event."""

from dataclasses import dataclass
from typing import NamedTuple

from battlemap.rules.core.events import Change, Event, GmEdit, Throw, Who
from battlemap.rules.core.names import Word
from battlemap.rules.core.questions import Faces
from battlemap.rules.locations.model.book import Consequence, Number, Outcome


class Cast(NamedTuple):
    """The PCs of a Critical Event, and the name of its place."""

    pcs: tuple[Who, ...]
    place: str = ""


class Stake(Word):
    CHANCE = "chance"
    ATTACK = "attack"
    DAMAGE = "damage"
    DAMAGE_FOR_LEVEL = "damage-for-level"
    DRAIN = "drain"
    INJURY = "injury"
    TABLE = "table"
    LOT = "lot"
    ALLY = "ally"


_PROMPTS = {
    Stake.CHANCE: "{}% chance",
    Stake.ATTACK: "Attack",
    Stake.DAMAGE: "Damage",
    Stake.DAMAGE_FOR_LEVEL: "Damage for level {}",
    Stake.DRAIN: "Points lost",
    Stake.INJURY: "Injury",
    Stake.ALLY: "Which ally, as listed",
}


class RollFor(NamedTuple):
    """`detail` is the chance, the level, the table's name, or those among whom lots are drawn."""

    stake: Stake
    detail: str = ""

    @property
    def label(self) -> str:
        return _PROMPTS.get(self.stake, "{}").format(self.detail)


@dataclass(frozen=True, slots=True)
class CriticalEventBegan(Event):
    event: str
    icon: str
    cast: Cast
    queued: bool = False
    # Of the d20, if it was rolled for. The last is the one that stood.
    faces: Faces = ()


@dataclass(frozen=True, slots=True)
class Restaged(GmEdit):
    event: str


@dataclass(frozen=True, slots=True)
class CastChosen(GmEdit):
    cast: Cast


@dataclass(frozen=True, slots=True)
class NumbersRolled(Event):
    secret = True
    totals: tuple[tuple[Number, int], ...]
    throws: tuple[tuple[str, Throw], ...]
    pcs: int


@dataclass(frozen=True, slots=True)
class Tallied(Event):
    success: bool
    count: int
    out_of: int
    result: Outcome | None = None


@dataclass(frozen=True, slots=True)
class TwistCame(Event):
    name: str
    scene: str
    faces: Faces = ()


@dataclass(frozen=True, slots=True)
class CriticalEventEnded(Event):
    event: str
    outcome: Outcome
    cast: Cast


@dataclass(frozen=True, slots=True)
class LeftUnplayed(Event):
    event: str


@dataclass(frozen=True, slots=True)
class EventsPlanned(GmEdit):
    events: tuple[str, ...]
    # Or else they are queued.
    struck_out: bool


@dataclass(frozen=True, slots=True)
class BoonGranted(Event):
    """A consequence that falls on no unit."""

    event: str
    consequence: Consequence


@dataclass(frozen=True, slots=True)
class NobodyQualified(Event):
    event: str
    consequence: Consequence


@dataclass(frozen=True, slots=True)
class AllyAtRandom(Event):
    secret = True
    event: str


@dataclass(frozen=True, slots=True)
class FateRolled(Event):
    secret = True
    who: Who
    throw: Throw


@dataclass(frozen=True, slots=True)
class Frozen(Event):
    who: Who
    event: str


@dataclass(frozen=True, slots=True)
class Steeled(Event):
    """It will pass all Morale checks this turn."""

    who: Who
    event: str


@dataclass(frozen=True, slots=True)
class AttritionCame(Event):
    throw: Throw


@dataclass(frozen=True, slots=True)
class Picked(Event):
    """The lots have fallen on these."""

    chosen: tuple[Who, ...]


@dataclass(frozen=True, slots=True)
class Imperilled(Event):
    """A PC is in harm's way. The rolls follow, and then `Harmed`."""

    who: Who
    source: str


@dataclass(frozen=True, slots=True)
class Rolled(Event):
    what: RollFor
    dice: Throw


@dataclass(frozen=True, slots=True)
class SaveMade(Event):
    save: str
    passed: bool


@dataclass(frozen=True, slots=True)
class LevelAdded(Event):
    rolled: int
    level: int


@dataclass(frozen=True, slots=True)
class Halved(Event):
    pass


@dataclass(frozen=True, slots=True)
class Harmed(Event):
    who: Who
    # As the PC's record holds them, in the book's own words.
    costs: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class PcJoined(Event):
    who: Who
    level: int


@dataclass(frozen=True, slots=True)
class PcEdited(Event):
    who: Who
    changes: tuple[Change, ...]
    cost: str = ""


@dataclass(frozen=True, slots=True)
class PcLeft(Event):
    who: Who


@dataclass(frozen=True, slots=True)
class RerollSpent(Event):
    secret = True
    who: Who | None
    # As the GM picked it from the list.
    roll: str
