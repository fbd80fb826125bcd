"""What an army is made of. Every head that was ever raised is in exactly one of five counts."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction

from battlemap.rules.core.system import Json
from battlemap.rules.grid.model.hero import HeroStatus
from battlemap.rules.grid.model.unit_card import RATINGS, Size

COUNTS = ("fit", "recovering", "dead", "captive", "disbanded")


@dataclass(frozen=True, slots=True)
class Heads:
    """Those of one kind of creature in a unit. `creature` has the keys of a scenario's, but for the count."""

    creature: Json
    fit: int
    # So many, and the days that they have rested, for each battle that they were hurt in.
    mending: tuple[tuple[int, int], ...] = ()
    dead: int = 0
    captive: int = 0
    disbanded: int = 0

    @property
    def recovering(self) -> int:
        return sum(count for count, _ in self.mending)

    @property
    def living(self) -> int:
        """Those that have a place in the unit, now or once they are well or free."""
        return self.fit + self.recovering + self.captive

    @property
    def kind(self) -> tuple[str, bool]:
        return self.creature["name"], bool(self.creature.get("mount"))

    def after(self, recovering: int, dead: int, captive: int) -> "Heads":
        mending = (*self.mending, (recovering, 0)) if recovering else self.mending
        fit = self.fit - recovering - dead - captive
        return replace(self, fit=fit, mending=mending, dead=self.dead + dead, captive=self.captive + captive)

    def rested(self, needed: int) -> "Heads":
        """A day later."""
        mending = tuple((count, days + 1) for count, days in self.mending if days + 1 < needed)
        return replace(self, fit=self.fit + self.recovering - sum(n for n, _ in mending), mending=mending)

    def joined(self, other: "Heads") -> "Heads":
        sums = {
            key: getattr(self, key) + getattr(other, key)
            for key in ("fit", "mending", "dead", "captive", "disbanded")
        }
        return replace(self, **sums)


@dataclass(frozen=True, slots=True)
class Record:
    battles: int = 0
    lost: int = 0
    # The enemy units that it broke or destroyed.
    felled: int = 0
    deeds: tuple[str, ...] = ()

    def plus(self, other: "Record") -> "Record":
        return Record(
            self.battles + other.battles,
            self.lost + other.lost,
            self.felled + other.felled,
            self.deeds + other.deeds,
        )

    @property
    def text(self) -> str:
        parts = [f"{self.battles} battle{'s' * (self.battles != 1)}"] * bool(self.battles)
        parts += [f"lost {self.lost:,}"] * bool(self.lost)
        parts += [f"broke {self.felled} unit{'s' * (self.felled != 1)}"] * bool(self.felled)
        return ", ".join(parts) or "Untried"


@dataclass(frozen=True, slots=True)
class Unit:
    id: str
    name: str
    heads: tuple[Heads, ...]
    # Its card in each mode, as a scenario's unit would have it.
    grid: Json = field(default_factory=dict)
    locations: Json = field(default_factory=dict)
    player: str = ""
    # 1 if it won its last battle and -1 if it lost, and the day of that.
    spirit: int = 0
    fought: int = 0
    record: Record = Record()

    def count(self, which: str) -> int:
        """Mounts are not heads, unless the unit is nothing else."""
        riders = [each for each in self.heads if not each.kind[1]] or self.heads
        return sum(getattr(each, which) for each in riders)

    @property
    def weight(self) -> Fraction:
        """The BR of those who are fit."""
        return sum((RATINGS[str(each.creature["cr"])] * each.fit for each in self.heads), Fraction())

    @property
    def is_remnant(self) -> bool:
        return self.weight < 1

    @property
    def mounted(self) -> bool:
        return any(each.kind[1] for each in self.heads) or "cavalry" in self.grid.get("types", ())

    @property
    def commander(self) -> str:
        commander = self.grid.get("commander")
        return commander.get("name", "") if isinstance(commander, dict) else ""

    def space(self, which: str = "living") -> int:
        return sum(
            Size(each.creature.get("size", "medium")).space * int(getattr(each, which)) for each in self.heads
        )


@dataclass(frozen=True, slots=True)
class Engine:
    """A war machine. `card` is as a grid scenario's machine would have it, when whole."""

    id: str
    name: str
    card: Json
    damage: int = 0
    rested: int = 0


@dataclass(frozen=True, slots=True)
class Hero:
    id: str
    name: str
    card: Json
    status: HeroStatus = HeroStatus.FIGHTING
    # The slots and hit points that their last battle left them, and its day.
    worn: Json = field(default_factory=dict)
    fought: int = 0
    record: Record = Record()


def total(units: Iterable[Unit], which: str) -> int:
    return sum(unit.count(which) for unit in units)
