"""The events of interludes and duels. A duel's `foe` has its unit's id and its own name."""

from battlemap.rules.core.events import Event, Pool, Throw, Who
from battlemap.rules.grid.model.interlude import Ending, FoeKind


class InterludeBegan(Event):
    units: tuple[Who, ...]
    rounds: int


class InterludeCounted(Event):
    round: int
    rounds: int
    duel: bool = False


class InterludeEnded(Event):
    """Only a duel has a `foe`, and the `heroes` who saw it out. One left undecided has no `ending`."""

    round: int
    outcome: str = ""
    foe: Who | None = None
    heroes: tuple[Who, ...] = ()
    ending: Ending | None = None
    foe_kind: FoeKind | None = None


class Challenged(Event):
    """`commander` is the foe's name, which is blank for a common commander and for a `monster`."""

    who: Who
    target: Who
    commander: str
    monster: bool = False


class JoinedDuel(Event):
    who: Who
    foe: Who


class Withdrew(Event):
    who: Who
    foe: Who


class SlotSpent(Event):
    who: Who
    slot: int
    why: str


class FoeWounded(Event):
    who: Who
    foe: Who
    damage: int


class FoeHealed(Event):
    foe: Who
    pool: Pool


class FoeAttacked(Event):
    """The foe's whole round against one hero. Any damage follows as a `HeroStruck`."""

    foe: Who
    target: Who
    hit: bool
    critical: bool


class FoeSwung(Event):
    """One attack of that round. `ac` is None if the GM said whether it hit, and `pool` if it missed."""

    secret = True
    name: str
    roll: Throw
    ac: int | None
    pool: Pool | None


class FoeBrokeOff(Event):
    foe: Who
