"""The events of effects, and of the conditions that they lay."""

from battlemap.rules.core.characters import Fate
from battlemap.rules.core.events import Event, Pool, Throw, Who
from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.grid.definitions.vocabulary import Circumstance, DamageType, Save, Stat
from battlemap.rules.grid.effects.harm import Counted


class AreaEntered(Event):
    who: Who
    name: str
    kind: str = "lasting"


class CaughtInArea(Event):
    """A lasting area has moved over a piece or, if it `stayed`, the piece has started its turn in one."""

    who: Who
    name: str
    stayed: bool


class DamageRolled(Event):
    pools: tuple[Pool, ...]
    types: tuple[DamageType, ...]
    save: Save | None
    dc: int


class Caught(Event):
    """A unit in a blast or, with none `caught`, one that is wounded. `exact` is its casualties unrounded."""

    who: Who
    name: str
    caught: int
    standing: int
    fallen: float
    exact: float
    carried: float
    # Where the casualties are not simply those of the creatures that the hit points would kill: why not.
    counted_by: Counted = Counted.HIT_POINTS
    # Of a great monster: its hit points when it is whole.
    hp: int = 0


class HeroCaught(Event):
    who: Who
    name: str
    damage: tuple[int, ...]
    types: tuple[DamageType, ...]
    save: Save | None
    dc: int
    save_cancels: bool


class HeroSaved(Event):
    """A hero made or failed a save: at the table or, with a `throw`, on the app's dice."""

    who: Who
    made: bool
    dc: int
    throw: Throw | None


class HeroStruck(Event):
    """A hero has taken damage, from the unit `by` or at the GM's word. `hp` is what they had before."""

    who: Who
    by: Who | None
    pool: Pool
    hp: int | None

    def subjects(self) -> list[Who]:
        return [self.who]


class HeroFell(Event):
    who: Who
    fate: Fate


class Hindered(Event):
    """A unit was tested by a fear or a hindrance. `percent` of it failed, which may be too few to matter."""

    who: Who
    name: str
    # None if it failed a morale check, and no save.
    percent: int | None
    takes_hold: bool
    stalls: bool
    fear: bool
    # The kind of condition that it lays, and the round in which that ends if it lasts for rounds.
    condition: str = "hindered"
    until: int | None = None
    # It comes from a lasting area, and so ends with a turn that the unit ends outside it.
    in_area: bool = False
    # It is one creature, so `percent` is its chance of failing.
    alone: bool = False
    # It would have lost its action, if it were no great monster.
    withstood: bool = False


class Untouched(Event):
    """An effect passed over a unit or a hero. `why` is a clause, such as "it cannot be charmed"."""

    who: Who
    name: str
    why: str


class HeroHealed(Event):
    who: Who
    pool: Pool
    hp: int | None
    revived: bool


class FoeLeftWith(Event):
    """The foe's hit points after a wound or healing."""

    secret = True
    hp: int
    full_hp: int


class Warded(Event):
    """A hero now has so many temporary hit points."""

    who: Who
    points: int


class SlotsRegained(Event):
    who: Who
    levels: tuple[int, ...]


class HindranceEnded(Event):
    who: Who
    name: str


class SpellEnded(Event):
    name: str
    early: bool


class GroundChanged(Event):
    name: str
    squares: int


class WallRaised(Event):
    wall: Who
    hp: int


class DeadRaised(Event):
    who: Who
    ability: str
    pool: Pool
    # Before the gain.
    br: int


class HazardLaid(Event):
    who: Who
    ability: str


class RidingOn(Event):
    who: Who
    ability: str
    left: float


class Reminded(Event):
    secret = True
    who: Who
    ability: str
    text: str


class ModifierLaid(Event):
    who: Who
    modifier: Modifier
    stat: Stat
    only_if: tuple[Circumstance, ...] = ()
    until: int | None = None


class ModifierLifted(Event):
    who: Who
    modifier: Modifier
    stat: Stat
    only_if: tuple[Circumstance, ...] = ()


class RanIntoHazard(Event):
    who: Who
    hazard: str


class ConditionLaid(Event):
    """A condition of the `kind` in `CONDITIONS`, laid by the ability or spell `name`."""

    who: Who
    kind: str
    name: str
    until: int | None = None


class ConditionEnded(Event):
    who: Who
    kind: str
    name: str
