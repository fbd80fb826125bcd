"""A body of soldiers, from an army's line through any battle to a war."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Annotated, Any, TypeVar, cast

from pydantic import PlainSerializer

from battlemap.rules.core.characters import Character
from battlemap.rules.core.schema import Schema
from battlemap.rules.grid.model.unit_card import RATINGS, Creature, Group, UnitType
from battlemap.rules.grid.scenario.unit_specs import GridCard
from battlemap.rules.locations.scenario.unit_specs import LocationCard

S = TypeVar("S", bound=Schema)
# Every head that was ever raised is in exactly one of these.
COUNTS = ("fit", "recovering", "dead", "captive", "disbanded")
# Those that a roster shows, since the disbanded have left it.
ON_THE_ROSTER = ("fit", "recovering", "dead", "captive")


@dataclass(frozen=True, slots=True)
class Heads:
    """How many there are of one kind of creature in a troop, by what has become of them."""

    creature: Creature
    fit: int
    mount: bool = False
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
        """Those who have a place in the troop, now or once they are well or free."""
        return self.fit + self.recovering + self.captive

    @property
    def raised(self) -> int:
        return self.living + self.dead + self.disbanded

    def after_losing(self, recovering: int = 0, dead: int = 0, captive: int = 0) -> "Heads":
        """Move so many of the fit to each of those counts."""
        mending = _by_days((*self.mending, (recovering, 0)))
        fit = self.fit - recovering - dead - captive
        return replace(self, fit=fit, mending=mending, dead=self.dead + dead, captive=self.captive + captive)

    def rested(self, needed: int) -> "Heads":
        """Give the recovering a day's rest. Those who have had the days `needed` are fit again."""
        mending = tuple((count, days + 1) for count, days in self.mending if days + 1 < needed)
        return replace(self, fit=self.fit + self.recovering - sum(n for n, _ in mending), mending=mending)


def _by_days(mending: Iterable[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
    """Add up those who have rested for the same number of days."""
    counts = Counter[int]()
    for count, days in mending:
        counts[days] += count
    return tuple((count, days) for days, count in counts.items() if count)


def joined(heads: Iterable[Heads]) -> tuple[Heads, ...]:
    """Add up the counts of those that are the same creature."""
    found: dict[tuple[Creature, bool], Heads] = {}
    for each in heads:
        if other := found.get((each.creature, each.mount)):
            sums = {key: getattr(other, key) + getattr(each, key) for key in COUNTS if key != "recovering"}
            each = replace(other, mending=_by_days(other.mending + each.mending), **sums)
        found[each.creature, each.mount] = each
    return tuple(found.values())


@dataclass(frozen=True, slots=True)
class TypedBr:
    """A BR that the GM gave to so many heads, in a battle of that scale."""

    br: int
    heads: int
    scale: int = 1


def given_keys(card: Schema, *without: str) -> dict[str, Any]:
    """Return the fields of a card that were given, by name, without these."""
    return {key: value for key, value in card if key in card.model_fields_set and key not in without}


def card_with(kind: type[S], card: Schema, *without: str, **changes: Any) -> S:
    """Copy a card as a `kind`, without some fields and with others changed. Nothing is checked again."""
    return cast("S", kind.model_construct(**given_keys(card, *without) | changes))


_AS_GIVEN = PlainSerializer(lambda card: card.model_dump(mode="json", by_alias=True, exclude_unset=True))


@dataclass(frozen=True)
class Troop:
    """A body of soldiers between battles. Its cards hold only what one kind of battle needs to know."""

    id: str
    name: str
    heads: tuple[Heads, ...]
    grid: Annotated[GridCard, _AS_GIVEN] = field(default_factory=GridCard)
    locations: Annotated[LocationCard, _AS_GIVEN] = field(default_factory=LocationCard)
    short_name: str = ""
    player: str = ""
    # The key of its token's picture.
    portrait: str = ""
    # With none it has a common commander, unless it is unorganized.
    commander: Character | None = None
    unorganized: bool = False
    # The ids of the heroes who ride with it, and of the one among them who leads it.
    riders: tuple[str, ...] = ()
    leader: str | None = None
    typed_br: TypedBr | None = None
    # False if its battle gave it no head count, so that its heads are only a guess.
    counted: bool = True

    def count(self, which: str = "fit") -> int:
        """Count its heads in one of the `COUNTS`. Mounts are not heads, unless it has nothing else."""
        riders = [each for each in self.heads if not each.mount] or self.heads
        return sum(getattr(each, which) for each in riders)

    @property
    def groups(self) -> tuple[Group, ...]:
        """The creatures that it takes into a battle."""
        return tuple(Group(each.creature, each.fit, each.mount) for each in self.heads if each.fit)

    @property
    def kinds(self) -> set[tuple[str, bool]]:
        """Its creatures' names, and whether each is a mount. Troops with the same kinds can be merged."""
        return {(each.creature.name, each.mount) for each in self.heads}

    @property
    def weight(self) -> Fraction:
        """The BR of those who are fit, at a scale of 1 and before any rounding."""
        if typed := self.typed_br:
            return Fraction(typed.br * typed.scale * self.count(), typed.heads)
        return sum((RATINGS[each.creature.cr] * each.fit for each in self.heads), Fraction())

    @property
    def is_remnant(self) -> bool:
        return self.weight < 1

    @property
    def mounted(self) -> bool:
        return any(each.mount for each in self.heads) or UnitType.CAVALRY in (self.grid.types or ())

    @property
    def what_it_is(self) -> str:
        """Words for what it is, by which a name is made to suit it."""
        creature = self.heads[0].creature
        return " ".join([creature.name, creature.type or "", *(self.grid.types or ())])

    def space(self, which: str = "fit") -> int:
        return sum(each.creature.size.space * int(getattr(each, which)) for each in self.heads)

    def with_heads(self, change: Callable[[Heads], Heads]) -> "Troop":
        """Make that change to each of its kinds of creature."""
        return replace(self, heads=tuple(map(change, self.heads)))

    def with_grid(self, **keys: Any) -> "Troop":
        """Change keys of its grid card. They are not checked again."""
        return replace(self, grid=self.grid.model_copy(update=keys))

    def rested(self) -> "Troop":
        """Give its casters their spells back."""
        return replace(self, grid=card_with(GridCard, self.grid, "cast")) if self.grid.cast else self

    def with_locations(self, **keys: Any) -> "Troop":
        """Change keys of its card for location battles. They are not checked again."""
        return replace(self, locations=self.locations.model_copy(update=keys))

    def detached(self, heads: tuple[Heads, ...] = ()) -> "Troop":
        """Return a part of it that has these heads and its cards, but none of its people."""
        return replace(self, heads=heads, short_name="", commander=None, riders=(), leader=None)

    def with_fit(self, count: int) -> "Troop":
        """Make so many heads fit, with each kind of creature in its proportion, mounts included."""
        whole, running, heads = self.count(), {False: 0, True: 0}, []
        for each in self.heads:
            before = running[each.mount]
            running[each.mount] += each.fit
            heads.append(replace(each, fit=running[each.mount] * count // whole - before * count // whole))
        return replace(self, heads=tuple(heads))

    def taking_in(self, other: "Troop") -> "Troop":
        """Merge another troop's heads and riders into this one. A typed BR becomes that of them all."""
        merged = replace(self, heads=joined((*self.heads, *other.heads)), riders=self.riders + other.riders)
        if (typed := self.typed_br or other.typed_br) and merged.count():
            br = max(1, round((self.weight + other.weight) / typed.scale))
            merged = replace(merged, typed_br=TypedBr(br, merged.count(), typed.scale))
        return merged
