"""The events of attacks, casualties, morale and ambush."""

from enum import Enum

from battlemap.rules.core.events import Event, Pool, Throw, Who
from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.grid.definitions.reasons import Occasion, Reason
from battlemap.rules.grid.derived.modifiers import Manner
from battlemap.rules.grid.model.geometry import Arc
from battlemap.rules.grid.model.unit import Morale


class Result(Enum):
    FUMBLE = "fumble"
    MISS = "miss"
    # The defender wins a contest.
    REPULSED = "repulsed"
    # A tie between equal BRs.
    EVEN = "even"
    HIT = "hit"
    CRITICAL = "critical"

    @property
    def hit(self) -> bool:
        return self is Result.HIT or self is Result.CRITICAL


class Attacked(Event):
    attacker: Who
    target: Who
    occasion: Occasion
    manner: Manner
    throw: Throw
    dr: int
    # What the DR has above 10.
    defence: tuple[Modifier, ...]
    result: Result
    # The attacker's BR and the target's, which settle a tie.
    ratings: tuple[int, int]
    flanked_from: Arc | None = None
    ambush: bool = False

    def subjects(self) -> list[Who]:
        """A blow from nowhere is still felt."""
        return [self.target]


class PaidForAttack(Event):
    """The attacker suffers retaliation."""

    who: Who


class Struck(Event):
    """An ability, the GM or an interlude is about to cause casualties."""

    who: Who
    by: Reason


class Suffered(Event):
    who: Who
    pool: Pool
    # Before the loss.
    br: int
    lost: int
    # The ability by which none of them escape.
    fatal: str = ""
    # How many fell, where the unit is made of creatures.
    heads: int = 0
    # Of a great monster: its hit points before, after and at most, and whether it lost any.
    hp: tuple[int, int, int] = (0, 0, 0)
    wounded: bool = False


class Destroyed(Event):
    who: Who
    why: Reason | None = None
    commander: str = ""
    great_monster: bool = False
    # It was a unit of one creature.
    alone: bool = False


class Healed(Event):
    who: Who
    by: Reason
    pool: Pool
    # Before the gain.
    br: int
    gained: int
    starting_br: int
    hurt: bool = True
    # Of a great monster: its hit points before, after and at most.
    hp: tuple[int, int, int] = (0, 0, 0)


class RegenerationStopped(Event):
    who: Who


class MoraleChecked(Event):
    who: Who
    reasons: tuple[Reason, ...]
    throw: Throw
    needed: int
    # Failing it is a rout.
    retreat: bool = False


class CheckWaived(Event):
    """A retreat check was called for, and not made."""

    who: Who
    why: Reason


class MoraleShifted(Event):
    who: Who
    before: Morale
    after: Morale
    why: Reason


class Routed(Event):
    who: Who
    why: Reason


class Rallied(Event):
    who: Who
    why: Reason


class TookCover(Event):
    who: Who


class StayedHidden(Event):
    """Even its own side is not told, since the test shows that an enemy is near."""

    secret = True
    who: Who
    watcher: Who
    # Its Stealth.
    throw: Throw
    perception: Throw


class Spotted(Event):
    who: Who
    watcher: Who
    # Its Stealth.
    throw: Throw
    # It has no dice if it is passive.
    perception: Throw


class AmbushSprung(Event):
    who: Who


class AmbushEnded(Event):
    who: Who


class Discovered(Event):
    """An enemy has come close enough to see through its cloak."""

    who: Who


class Pinpointed(Event):
    who: Who
    # None if the search failed.
    target: Who | None
    throw: Throw
    needed: int
