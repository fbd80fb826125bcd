"""A location battle at one moment. Nothing here is ever changed in place."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from battlemap.rules.core.characters import Character, Cost
from battlemap.rules.core.directives import Directive
from battlemap.rules.core.events import Who
from battlemap.rules.core.gm.battle_settings import Verdict
from battlemap.rules.core.modifiers import Edge, Modifier
from battlemap.rules.core.names import Word
from battlemap.rules.core.pictures import Frame, Image
from battlemap.rules.core.questions import Answer
from battlemap.rules.core.sides import Roller, Side
from battlemap.rules.core.story.model import Plot, Story
from battlemap.rules.locations.model.book import Book, Outcome
from battlemap.rules.locations.model.house_rules import HouseRules
from battlemap.rules.locations.model.region import Region

MOST_UNITS = 5000
MOST_PCS = 12
PARTY, ENEMY = "party", "enemy"


def other_side(side: str) -> str:
    return ENEMY if side == PARTY else PARTY


class Play(Word):
    SPOTLIGHT = "spotlight"
    UNITS = "units"


class Phase(Word):
    SPOTLIGHT = "spotlight"
    RANGED = "ranged"
    MOVEMENT = "movement"
    MELEE = "melee"
    FINAL = "final-confrontation"


class Status(Word):
    READY = "ready"
    BROKEN = "broken"
    DESTROYED = "destroyed"


class Advancement(Word):
    """What a unit can earn after a battle, in the order of the d10."""

    PATHFINDERS = "pathfinders"
    LUCKY_MASCOT = "lucky-mascot"
    IRON_GRIT = "iron-grit"
    ROCK_STEADY = "rock-steady"
    PROVEN_TACTICS = "proven-tactics"
    NO_MERCY = "no-mercy"
    RAGE_OF_THE_GODS = "rage-of-the-gods"
    WEAPONMASTERS = "weaponmasters"
    HEROIC_AURA = "heroic-aura"
    OWN_TRAIT = "own-trait"


class Test(Word):
    """The rolls that a modifier can change."""

    ATTACK = "attack"
    ARMOUR = "armour"
    MOVE = "move"
    MORALE = "morale"

    @property
    def label(self) -> str:
        return {Test.ATTACK: "attack rolls", Test.ARMOUR: "Armour saves"}.get(self, f"{self.title()} checks")


@dataclass(frozen=True, slots=True)
class Effect:
    """A named modifier, which lasts to the end of turn `until`."""

    name: str
    test: Test
    amount: int = 0
    edge: Edge = Edge.NONE
    until: int | None = None

    @property
    def modifier(self) -> Modifier:
        return Modifier(self.name, self.amount, self.edge)


@dataclass(frozen=True, slots=True)
class Unit:
    """A unit in a location battle. Its figures start as its type's, and leave out its advancements."""

    id: str
    side: str
    name: str
    type: str
    at: str
    # Its line-up is in the order of rank.
    rank: int
    armour: int | None
    move: int
    morale: int
    range: int | None = None
    own_footing: int = 0
    footing: int = 0
    status: Status = Status.READY
    engaged: tuple[str, ...] = ()
    advancements: tuple[Advancement, ...] = ()
    # Those that work once a battle, and have.
    spent: tuple[Advancement, ...] = ()
    effects: tuple[Effect, ...] = ()
    boss: bool = False
    token: str = ""
    count: int = 0
    trait: str = ""
    notes: str = ""
    player: str = ""
    # After the battle: its d4 for survivors, whether it keeps its advancements, and what it has earned.
    survivors: int | None = None
    keeps: bool = False
    earned: Advancement | None = None
    stance: Directive[str] | None = None
    # The key of its token's picture.
    portrait: str = ""
    # The turn in which a reserve comes; with none, it waits for the GM's word.
    arrives: int | None = None
    # The players have been told that this reserve is coming.
    announced: bool = False

    @property
    def short_name(self) -> str:
        return self.token or self.name

    @property
    def on_field(self) -> bool:
        return self.status is not Status.DESTROYED

    @property
    def broken(self) -> bool:
        return self.status is Status.BROKEN

    def has(self, advancement: Advancement) -> bool:
        return advancement in self.advancements and advancement not in self.spent


@dataclass(frozen=True, kw_only=True)
class Pc(Character):
    """A character in the party, and where they are. One who is with a unit goes where it goes."""

    at: str | None = None
    unit: str | None = None
    # The turn of their last event.
    played: int = 0
    # How many of the first entries of `harm` this battle did not cause.
    earlier_harm: int = 0
    # The reserve that they came to the battle with.
    comes_with: str | None = None

    @property
    def costs(self) -> tuple[Cost, ...]:
        """What this battle has cost them."""
        return self.harm[self.earlier_harm :]

    @property
    def who(self) -> Who:
        return Who(self.id, self.name, PARTY)


@dataclass(frozen=True, slots=True)
class Scene:
    """A Critical Event in play."""

    event: str
    rolled: int | None = None
    repeat: bool = False
    at: str | None = None
    pcs: tuple[str, ...] = ()
    numbers: tuple[int, ...] = ()
    successes: int = 0
    failures: int = 0
    twist: str | None = None
    outcome: Outcome | None = None
    # The PCs have rolled for what it did to them.
    settled: bool = False
    # PCs who have yet to get away, each with the unit that fell about them.
    caught: tuple[tuple[str, str], ...] = ()
    # The GM's words in the place of the event's own, and whether the players have yet to be shown it.
    words: str = ""
    veiled: bool = False
    # The round of the scene, the foes who stand, and the GM's note of how it went.
    round: int = 1
    foes: int | None = None
    note: str = ""
    # Each unit and PC that its consequences changed, before and after, so that those can be kept secret.
    changed_units: tuple[tuple[Unit, Unit], ...] = ()
    changed_pcs: tuple[tuple[Pc, Pc], ...] = ()


@dataclass(frozen=True, slots=True)
class PlannedEvent:
    """An event that the GM has prepared. With no `turn`, it is the next to be played."""

    event: str
    turn: int | None = None
    at: str | None = None
    pcs: tuple[str, ...] = ()
    words: str = ""


@dataclass(frozen=True)
class Climax:
    """The Final Confrontation as the GM has prepared it."""

    foe: str
    at: str | None = None
    read: str = ""
    stages: tuple[str, ...] = ()
    won: str = ""
    lost: str = ""
    picture: Image | None = None


@dataclass(frozen=True, slots=True)
class Activations:
    """Who has done what in this phase. `active` acted last, `used` times, and may go on."""

    active: str | None = None
    used: int = 0
    done: tuple[str, ...] = ()
    passed: tuple[str, ...] = ()
    # The side that is next if it can act; None at the start of the phase.
    next: str | None = None
    # Each pair is the scouts and the friend that they hastened.
    hastened: tuple[tuple[str, str], ...] = ()


@dataclass(frozen=True, slots=True)
class Turn:
    phase: Phase
    number: int = 1
    activations: Activations = dataclasses.field(default_factory=Activations)
    scenes: tuple[Scene, ...] = ()
    # The units destroyed in this turn.
    lost: tuple[str, ...] = ()
    # What this turn's events have given.
    bonuses: tuple[str, ...] = ()
    frozen: tuple[str, ...] = ()
    sure_morale: tuple[str, ...] = ()
    sure_kills: int = 0
    rerolls: int = 0
    # The units that have spent Rage of the Gods on a shot.
    raged: tuple[str, ...] = ()
    # Of a prepared Final Confrontation: 0 until the players are shown it, 1 for its opening, then its stages.
    stage: int = 0

    @property
    def scene(self) -> Scene | None:
        """The event that is being played."""
        return self.scenes[-1] if self.scenes and not self.scenes[-1].outcome else None


@dataclass(frozen=True, slots=True)
class Rewind:
    """What is needed to play the last order again, kept while a PC may still reroll one of its rolls."""

    order: dict[str, Any]
    answers: tuple[Answer, ...]
    # Each roll of a unit's: its place among the answers, and what it was.
    rolls: tuple[tuple[int, str], ...]
    turn: Turn
    party: dict[str, Pc]
    # As they were; None for one that the order brought.
    units: dict[str, Unit | None]


@dataclass(frozen=True)
class LocationBattle:
    name: str
    region: Region = dataclasses.field(metadata={"bulky": True})
    book: Book = dataclasses.field(metadata={"bulky": True})
    sides: dict[str, Side]
    # In the order listed.
    units: dict[str, Unit]
    party: dict[str, Pc]
    play: tuple[Play, ...]
    house_rules: HouseRules
    turn: Turn
    description: str = ""
    started: bool = False
    event_points: int = 0
    victory_points: int = 0
    # Events to come before any is rolled, and those that are never to be rolled.
    queue: tuple[str, ...] = ()
    struck: tuple[str, ...] = ()
    seen_events: tuple[str, ...] = ()
    seen_twists: tuple[str, ...] = ()
    players: dict[str, Roller] = dataclasses.field(default_factory=dict)
    gm_dice: Roller = Roller.APP
    rewind: Rewind | None = None
    verdict: Verdict | None = None
    # They are no part of the battle until they arrive.
    reserves: dict[str, Unit] = dataclasses.field(default_factory=dict)
    # The picture under the map and where it lies, and the tokens' pictures by their keys.
    image: Image | None = dataclasses.field(default=None, metadata={"bulky": True})
    frame: Frame | None = None
    portraits: dict[str, Image] = dataclasses.field(default_factory=dict, metadata={"bulky": True})
    story: Story = dataclasses.field(default_factory=Story, metadata={"bulky": True})
    plot: Plot = dataclasses.field(default_factory=Plot)
    planned: tuple[PlannedEvent, ...] = ()
    climax: Climax | None = dataclasses.field(default=None, metadata={"bulky": True})

    @property
    def phases(self) -> list[Phase]:
        fighting = [Phase.RANGED, Phase.MOVEMENT, Phase.MELEE] if Play.UNITS in self.play else []
        return [Phase.SPOTLIGHT, *fighting] if Play.SPOTLIGHT in self.play else fighting

    @property
    def characters(self) -> dict[str, Pc]:
        """The party, under the name that the shared rules use."""
        return self.party

    def is_unknown(self, pc: Pc) -> bool:
        """Whether a PC is secret, or comes with a secret reserve, and has not been seen in an event."""
        company = self.reserves.get(pc.comes_with or "")
        if not (pc.secret or (company and not company.announced)):
            return False
        return not pc.played and all(each.veiled or pc.id not in each.pcs for each in self.turn.scenes)

    def who_of(self, pc: Pc) -> Who:
        """Name a PC for an event, which the players do not see if they do not know of the PC."""
        return pc.who._replace(known_to=()) if self.is_unknown(pc) else pc.who

    @cached_property
    def everyone(self) -> Mapping[str, Unit]:
        """The units and the reserves, no two of which share an id."""
        return self.units | self.reserves

    @cached_property
    def present(self) -> dict[tuple[str, str], list[str]]:
        """The units on the map by location and side, so that finding a line-up never scans them all."""
        present: dict[tuple[str, str], list[str]] = {}
        for unit in self.units.values():
            if unit.on_field:
                present.setdefault((unit.at, unit.side), []).append(unit.id)
        return present
