"""A war on one day: its map, its armies and the battles so far."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import Annotated

from pydantic import Field

from battlemap.rules.armies.fields.extent import Extent
from battlemap.rules.armies.force import Definitions, Force
from battlemap.rules.armies.wish import FieldKind
from battlemap.rules.core.characters import Fate
from battlemap.rules.core.events import Who
from battlemap.rules.core.names import Word, mid_sentence
from battlemap.rules.core.pictures import Frame, Image
from battlemap.rules.core.schema import Schema, Whole
from battlemap.rules.core.sides import Side
from battlemap.rules.core.story.model import Plot, Story
from battlemap.rules.locations.model.region import Landmark, Position
from battlemap.rules.war.record import Record

MOST_PLACES, MOST_ROADS, MOST_ARMIES, MOST_UNITS, MOST_BATTLES = 200, 1000, 200, 5000, 500
LAST_DAY, MOST_DAYS_AT_ONCE = 10_000, 365


class HouseRules(Schema):
    recovery_days: Annotated[Whole, Field(ge=1, le=365)] = Field(
        7, title="Days to recover", description="How long the hurt must rest in a place of their side's."
    )
    morale_days: Annotated[Whole, Field(ge=0, le=365)] = Field(
        14, title="Days that morale lasts", description="For how long a victory or a defeat changes morale."
    )


class Fought(Word):
    """The rules by which a place's battles are played."""

    GRID = "grid"
    LOCATIONS = "locations"


@dataclass(frozen=True, slots=True)
class Place:
    id: str
    name: str
    position: Position
    holder: str | None = None
    # Who holds it as far as anybody knows. It differs while a secret army has taken it.
    known_holder: str | None = None
    field: FieldKind = FieldKind.PLAIN
    mode: Fought = Fought.GRID
    # The GM's own ground in place of a generated field, as `scenario_text`.
    ground: str = ""
    icon: Landmark = Landmark.BANNER
    # What its field was generated for, in the first battle there. Later ones have the same ground.
    extent: Extent | None = None

    @property
    def who(self) -> Who:
        return Who(self.id, self.name)


@dataclass(frozen=True, slots=True)
class Road:
    between: tuple[str, str]
    days: int


@dataclass(frozen=True)
class Army(Force):
    id: str
    name: str
    side: str
    # None on a road, which leads from `behind` to the first place of its `way`.
    at: str | None
    behind: str | None = None
    way: tuple[str, ...] = ()
    # The share of that road that it has marched.
    along: Fraction = Fraction()
    secret: bool = False
    # While it is secret, not even the players of its own side know of it.
    surprise: bool = False
    own_pace: Fraction | None = None

    @property
    def on_field(self) -> bool:
        """Whether it can meet an enemy, and hold a place."""
        return any(each.fit for troop in self.units for each in troop.heads)

    @property
    def on_map(self) -> bool:
        """Whether it is shown. One that has nothing but its dead is only in the roster."""
        living = any(each.living for troop in self.units for each in troop.heads)
        heroes = any(hero.fate is not Fate.DEAD for hero in self.heroes)
        return living or heroes or bool(self.machines) or not self.units

    @property
    def is_captive(self) -> bool:
        """Whether all of it that lives is in the enemy's hands."""
        free = self.count("fit") or self.count("recovering") or any(h.fate is Fate.WELL for h in self.heroes)
        return not free and bool(self.count("captive"))

    @property
    def player(self) -> str:
        return ""

    @property
    def pace(self) -> Fraction:
        marching = [troop for troop in self.units if troop.count()]
        mounted = bool(marching) and all(troop.mounted for troop in marching)
        return self.own_pace or (Fraction(1, 2) if self.machines else Fraction(2 if mounted else 1))

    def days_for(self, days: int) -> int:
        return ceil(days / self.pace)

    def halted(self) -> "Army":
        """Return the army with nowhere to go but, on a road, the next place."""
        return replace(self, way=() if self.at else self.way[:1])

    def discovered(self) -> "Army":
        return replace(self, secret=False, surprise=False)

    @property
    def who(self) -> Who:
        knowing = () if self.surprise else (self.side,)
        return Who(self.id, self.name, self.side, knowing if self.secret else None)


def unseen_army(key: str, side: Side, at: str, *, surprise: bool, source: str = "") -> Army:
    """Return an empty secret army, for those of a side who were never seen in the battle at `source`."""
    name = f"Reserves of {mid_sentence(side.name)}" + (source and f" from {mid_sentence(source)}")
    return Army(key, name[:100], side.id, at, secret=True, surprise=surprise)


class Way(Word):
    """How a battle is decided."""

    FOUGHT = "fought"
    SETTLED = "settled"
    TOLD = "told"
    WITHDRAWN = "withdrawn"


class Why(Word):
    """Why a side has won a battle that was played."""

    WON = "won"
    AHEAD = "ahead"
    RULING = "ruling"


@dataclass(frozen=True)
class LineUp:
    """All that a battle is drawn up from, as it was on that day."""

    place: Place
    # As they came, with the morale of their last result. Those from elsewhere come as reserves.
    armies: tuple[Army, ...]
    # Those of one camp are allies. In a location battle, the first camp is the party's.
    camps: tuple[tuple[str, ...], tuple[str, ...]]
    spirits: dict[str, int] = field(default_factory=dict)
    # The players have been told that the reserves are coming.
    announced: bool = False


@dataclass(frozen=True, slots=True)
class Battle:
    id: str
    name: str
    at: str
    day: int
    way: Way
    # None for one that was only told of.
    line_up: LineUp | None = None
    seed: int = 0
    # The key and the step of the half-fought battle that the autopilot finished.
    begun_as: tuple[str, int] | None = None
    # None while it is still being fought.
    winner: str | None = None
    why: Why | None = None
    # The GM's own account of it.
    words: str = ""

    @property
    def key(self) -> str:
        """Its name in the file. One that is fought again has another seed, so the first stays there."""
        return f"{self.id}/{self.seed}"


@dataclass(frozen=True)
class War:
    name: str
    sides: dict[str, Side]
    description: str = ""
    alliances: tuple[tuple[str, ...], ...] = ()
    # 0 before the start.
    day: int = 0
    places: dict[str, Place] = field(default_factory=dict)
    roads: tuple[Road, ...] = ()
    armies: dict[str, Army] = field(default_factory=dict)
    # By a member's id. One that is untried has none.
    records: dict[str, Record] = field(default_factory=dict)
    battles: dict[str, Battle] = field(default_factory=dict)
    house_rules: HouseRules = field(default_factory=HouseRules)
    # By mode, the `scenario_text` of the keys that each battle is given, such as its house rules.
    every_battle: dict[str, str] = field(default_factory=dict)
    book: Definitions = field(default_factory=Definitions, metadata={"bulky": True})
    image: Image | None = field(default=None, metadata={"bulky": True})
    frame: Frame | None = None
    story: Story = field(default_factory=Story, metadata={"bulky": True})
    plot: Plot = field(default_factory=Plot)

    @property
    def units(self) -> dict[str, Army]:
        """What the window selects and the players may not see: in a war, the armies."""
        return self.armies

    everyone = units

    @property
    def raised(self) -> Counter[str]:
        """Count all the heads that were ever raised, by kind of creature."""
        raised = Counter[str]()
        for each in (each for army in self.armies.values() for troop in army.units for each in troop.heads):
            raised[each.creature.name] += each.raised
        return raised

    @cached_property
    def days_between(self) -> dict[tuple[str, str], int]:
        return {pair: road.days for road in self.roads for pair in (road.between, road.between[::-1])}

    def camp_of(self, side: str) -> tuple[str, ...]:
        """Return a side together with its allies."""
        return next((allies for allies in self.alliances if side in allies), (side,))

    def with_allies(self, sides: Iterable[str]) -> tuple[str, ...]:
        """Return these sides together with all their allies."""
        return tuple(dict.fromkeys(ally for side in sides for ally in self.camp_of(side)))

    def record_of(self, member: str) -> Record:
        return self.records.get(member, Record())

    def spirit_of(self, troop: str) -> int:
        """Return 1 or -1 while the troop's last victory or defeat still changes its morale, or else 0."""
        record = self.record_of(troop)
        return record.spirit if self.day - record.fought <= self.house_rules.morale_days else 0

    def armies_at(self, place: str) -> list[Army]:
        return [army for army in self.armies.values() if army.at == place and army.on_field]

    @cached_property
    def sides_at(self) -> dict[str, list[str]]:
        """The sides in each place that has an army."""
        found: dict[str, dict[str, None]] = {}
        for army in self.armies.values():
            if army.at and army.on_field:
                found.setdefault(army.at, {})[army.side] = None
        return {place: list(sides) for place, sides in found.items()}

    @property
    def meetings(self) -> list[str]:
        """The places where enemies face each other."""
        met = {key for key, sides in self.sides_at.items() if not {*sides} <= {*self.camp_of(sides[0])}}
        return [key for key in self.places if key in met]

    def unfinished(self, place: str) -> Battle | None:
        return next((each for each in self.battles.values() if each.at == place and not each.winner), None)

    def last_played(self, place: str) -> Battle | None:
        """Return the battle that is being fought at a place, or else the last that was played there."""
        return next(
            (each for each in reversed(self.battles.values()) if each.at == place and each.line_up), None
        )

    @cached_property
    def called_in_secret(self) -> dict[str, Army]:
        """The armies that are unannounced reserves of a battle that is being fought, each where it was."""
        line_ups = (each.line_up for each in self.battles.values() if not each.winner and each.line_up)
        return {
            was.id: replace(self.armies[was.id], at=was.at, behind=was.behind, way=was.way, along=was.along)
            for line_up in line_ups
            for was in line_up.armies
            if was.at != line_up.place.id and not line_up.announced
        }

    def battle_of(self, army: Army) -> Battle | None:
        """Return the battle that an army is in the middle of."""
        for battle in self.battles.values():
            if not battle.winner and battle.line_up and any(a.id == army.id for a in battle.line_up.armies):
                return battle
        return None
