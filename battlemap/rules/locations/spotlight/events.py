"""The events of the Party Spotlight. `event` is the name of a Critical Event."""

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
    """What a PC's roll is for. `detail` is the chance, the level, the table's name, or those drawn among."""

    stake: Stake
    detail: str = ""

    @property
    def label(self) -> str:
        return _PROMPTS.get(self.stake, "{}").format(self.detail)


class CriticalEventBegan(Event):
    event: str
    icon: str
    cast: Cast
    queued: bool = False
    # Of the d20, if it was rolled for. The last is the one that stood.
    faces: Faces = ()


class Restaged(GmEdit):
    event: str


class CastChosen(GmEdit):
    cast: Cast


class NumbersRolled(Event):
    secret = True
    totals: tuple[tuple[Number, int], ...]
    throws: tuple[tuple[str, Throw], ...]
    pcs: int


class Tallied(Event):
    success: bool
    count: int
    out_of: int
    result: Outcome | None = None


class TwistCame(Event):
    name: str
    scene: str
    faces: Faces = ()


class CriticalEventEnded(Event):
    event: str
    outcome: Outcome
    cast: Cast
    # The GM's own words on how it went.
    note: str = ""


class LeftUnplayed(Event):
    event: str


class EventsPlanned(GmEdit):
    events: tuple[str, ...]
    # Or else they are queued.
    struck_out: bool


class BoonGranted(Event):
    """An event has given the party as a whole a reroll, a sure kill or a bonus."""

    event: str
    consequence: Consequence


class NobodyQualified(Event):
    event: str
    consequence: Consequence


class AllyAtRandom(Event):
    secret = True
    event: str


class FateRolled(Event):
    secret = True
    who: Who
    throw: Throw


class Frozen(Event):
    who: Who
    event: str


class Steeled(Event):
    """A unit will pass all Morale checks this turn."""

    who: Who
    event: str


class AttritionCame(Event):
    throw: Throw


class Picked(Event):
    """These PCs or units have been picked at random."""

    chosen: tuple[Who, ...]


class Imperilled(Event):
    """A PC is in harm's way. The rolls follow, and then `Harmed`."""

    who: Who
    source: str


class Rolled(Event):
    what: RollFor
    dice: Throw


class SaveMade(Event):
    save: str
    passed: bool


class LevelAdded(Event):
    rolled: int
    level: int


class Halved(Event):
    pass


class Harmed(Event):
    who: Who
    # As the PC's record holds them, in the book's own words.
    costs: tuple[str, ...]
    # False if they are only notes, which may as well be rewards.
    hurt: bool = True


class PcJoined(Event):
    who: Who
    level: int


class PcEdited(Event):
    who: Who
    changes: tuple[Change, ...]
    cost: str = ""


class PcLeft(Event):
    who: Who


class RerollSpent(Event):
    who: Who | None
    # As the GM picked it from the list.
    roll: str


class EventDrawn(CriticalEventBegan):
    """A Critical Event has been drawn for the GM to read before the players are shown it."""

    secret = True


class SceneWentOn(Event):
    round: int
    rounds: int
    new_foes: int
    dice: Throw | None = None


class SceneCounted(GmEdit):
    foes: int


class ScenesPlanned(GmEdit):
    count: int
