"""The events of the Party Spotlight. `event` is the name of a Critical Event."""

from typing import NamedTuple

from battlemap.rules.core.events import Change, Event, GmEdit, Throw, Who, event_type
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
    """What a PC's roll is for. `detail` is the chance, the level, the table's name, or those drawn among."""

    stake: Stake
    detail: str = ""

    @property
    def label(self) -> str:
        return _PROMPTS.get(self.stake, "{}").format(self.detail)


@event_type
class CriticalEventBegan(Event):
    event: str
    icon: str
    cast: Cast
    queued: bool = False
    # Of the d20, if it was rolled for. The last is the one that stood.
    faces: Faces = ()


@event_type
class Restaged(GmEdit):
    event: str


@event_type
class CastChosen(GmEdit):
    cast: Cast


@event_type
class NumbersRolled(Event):
    secret = True
    totals: tuple[tuple[Number, int], ...]
    throws: tuple[tuple[str, Throw], ...]
    pcs: int


@event_type
class Tallied(Event):
    success: bool
    count: int
    out_of: int
    result: Outcome | None = None


@event_type
class TwistCame(Event):
    name: str
    scene: str
    faces: Faces = ()


@event_type
class CriticalEventEnded(Event):
    event: str
    outcome: Outcome
    cast: Cast
    # The GM's own words on how it went.
    note: str = ""


@event_type
class LeftUnplayed(Event):
    event: str


@event_type
class EventsPlanned(GmEdit):
    events: tuple[str, ...]
    # Or else they are queued.
    struck_out: bool


@event_type
class BoonGranted(Event):
    """An event has given the party as a whole a reroll, a sure kill or a bonus."""

    event: str
    consequence: Consequence


@event_type
class NobodyQualified(Event):
    event: str
    consequence: Consequence


@event_type
class AllyAtRandom(Event):
    secret = True
    event: str


@event_type
class FateRolled(Event):
    secret = True
    who: Who
    throw: Throw


@event_type
class Frozen(Event):
    who: Who
    event: str


@event_type
class Steeled(Event):
    """A unit will pass all Morale checks this turn."""

    who: Who
    event: str


@event_type
class AttritionCame(Event):
    throw: Throw


@event_type
class Picked(Event):
    """These PCs or units have been picked at random."""

    chosen: tuple[Who, ...]


@event_type
class Imperilled(Event):
    """A PC is in harm's way. The rolls follow, and then `Harmed`."""

    who: Who
    source: str


@event_type
class Rolled(Event):
    what: RollFor
    dice: Throw


@event_type
class SaveMade(Event):
    save: str
    passed: bool


@event_type
class LevelAdded(Event):
    rolled: int
    level: int


@event_type
class Halved(Event):
    pass


@event_type
class Harmed(Event):
    who: Who
    # As the PC's record holds them, in the book's own words.
    costs: tuple[str, ...]


@event_type
class PcJoined(Event):
    who: Who
    level: int


@event_type
class PcEdited(Event):
    who: Who
    changes: tuple[Change, ...]
    cost: str = ""


@event_type
class PcLeft(Event):
    who: Who


@event_type
class RerollSpent(Event):
    who: Who | None
    # As the GM picked it from the list.
    roll: str


@event_type
class EventDrawn(CriticalEventBegan):
    """A Critical Event has been drawn for the GM to read before the players are shown it."""

    secret = True


@event_type
class SceneWentOn(Event):
    round: int
    rounds: int
    new_foes: int
    dice: Throw | None = None


@event_type
class SceneCounted(GmEdit):
    foes: int


@event_type
class ScenesPlanned(GmEdit):
    count: int
