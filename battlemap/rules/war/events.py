"""What happens in a war."""

import sys
from typing import NamedTuple

from battlemap.rules.core import common_events
from battlemap.rules.core.characters import Fate
from battlemap.rules.core.events import Event, GmEdit, Who, events_in
from battlemap.rules.core.names import Word
from battlemap.rules.war.state import Way, Why


class DayCame(Event):
    day: int


class SetOut(Event):
    """Only its own side knows where it is going."""

    army: Who
    to: Who
    days: int

    def witnesses(self) -> tuple[str, ...]:
        return (self.army.side or "",) if self.army.known_to is None else self.army.known_to


class Arrived(Event):
    army: Who
    place: Who
    day: int
    # More days passed after it, in the same order.
    earlier: bool = False


class Took(Event):
    army: Who
    place: Who
    day: int
    earlier: bool = False


class Rejoined(Event):
    army: Who
    heads: int
    day: int


class Met(Event):
    place: Who
    armies: tuple[Who, ...]


class BattleJoined(Event):
    place: Who
    name: str


class Absence(Word):
    """Why a member of an army is not on the field."""

    REMNANT = "remnant"
    MACHINE = "machine"
    NO_CREW = "no-crew"
    OTHER_PARTY = "other-party"
    PARTY_FULL = "party-full"


class Cost(NamedTuple):
    side: Who
    dead: int
    recovering: int
    captive: int
    # Of its camp's strength, in a battle that went to the side that was ahead.
    percent: int | None = None


class BattleDecided(Event):
    place: Who
    name: str
    winner: Who
    way: Way
    costs: tuple[Cost, ...]
    why: Why | None = None
    # Those who fought beside the winner.
    allies: tuple[Who, ...] = ()


class AccountGiven(Event):
    """The GM's own words for a battle."""

    name: str
    words: str


class JoinedArmy(Event):
    """A troop or a hero that was not with this army when the battle began is with it now."""

    army: Who
    name: str
    # The army that it left for this one, if any.
    left: Who | None = None


class SatOut(Event):
    """These of an army are at a battle's place, and are not on its field."""

    army: Who
    names: tuple[str, ...]
    why: Absence


class HeroFared(Event):
    """A battle has changed a hero's or a commander's fate, or left them these lasting harms."""

    army: Who
    name: str
    fate: Fate | None
    harm: tuple[str, ...] = ()


class MachineWrecked(Event):
    army: Who
    name: str


class FellBack(Event):
    army: Who
    to: Who
    # The days that it still has to march.
    days: int = 0


class Surrendered(Event):
    army: Who


class EngineTaken(Event):
    army: Who
    name: str


class Regrouped(GmEdit):
    """`order` is the kind of order that changed these members of the army."""

    army: Who
    order: str
    members: tuple[str, ...]


class RoadChanged(GmEdit):
    one: Who
    other: Who
    days: int


class AlliancesChanged(GmEdit):
    alliances: tuple[tuple[Who, ...], ...]


class BackdropChanged(GmEdit):
    pass


EVENTS = events_in(common_events, sys.modules[__name__])
