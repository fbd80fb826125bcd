"""Troops, machines and heroes that march together, and the definitions that they name."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from battlemap.rules.armies.troop import Troop
from battlemap.rules.core.characters import Character
from battlemap.rules.core.errors import within
from battlemap.rules.core.names import find, fold
from battlemap.rules.core.pictures import Image
from battlemap.rules.core.schema import Library, adapter_for, validate
from battlemap.rules.grid.definitions.ability import Ability
from battlemap.rules.grid.definitions.spell import Spell
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.locations.model.book import UnitType

Member = Troop | Machine | Character


@dataclass(frozen=True, kw_only=True)
class Force:
    """Troops, machines and heroes, no two of which share an id. A machine's `guard` is its usual crew."""

    units: tuple[Troop, ...] = ()
    machines: tuple[Machine, ...] = ()
    heroes: tuple[Character, ...] = ()

    @property
    def members(self) -> tuple[Member, ...]:
        return (*self.units, *self.machines, *self.heroes)

    def count(self, which: str = "fit") -> int:
        return sum(troop.count(which) for troop in self.units)

    def with_members(self, members: Iterable[Member]) -> Self:
        """Return it with these in the place of all that it had."""
        listed = list(members)
        return replace(
            self,
            units=tuple(each for each in listed if isinstance(each, Troop)),
            machines=tuple(each for each in listed if isinstance(each, Machine)),
            heroes=tuple(each for each in listed if isinstance(each, Character)),
        )

    def with_troops(self, change: Callable[[Troop], Troop]) -> Self:
        """Return it with that change made to each troop."""
        return replace(self, units=tuple(map(change, self.units)))

    def renamed(self, ids: Mapping[str, str]) -> Self:
        """Give members these new ids, wherever they are named."""

        def new(key: str | None) -> str | None:
            return key and ids.get(key, key)

        def relinked(member: Member) -> Member:
            if isinstance(member, Machine):
                return replace(member, guard=new(member.guard))
            if not isinstance(member, Troop):
                return member
            if holder := member.grid.bound_to:
                member = member.with_grid(bound_to=new(holder))
            riders = tuple(ids.get(key, key) for key in member.riders)
            return replace(member, riders=riders, leader=new(member.leader))

        return self.with_members(replace(relinked(m), id=ids.get(m.id, m.id)) for m in self.members)

    def without_loose_ends(self) -> Self:
        """Forget each rider, leader and guard that is not one of its members. A hero rides with one troop."""
        troops, unplaced = {troop.id for troop in self.units}, {hero.id for hero in self.heroes}

        def tidied(member: Member) -> Member:
            if isinstance(member, Machine) and member.guard not in troops:
                return replace(member, guard=None)
            if not isinstance(member, Troop) or not (member.riders or member.leader):
                return member
            riders = tuple(key for key in member.riders if key in unplaced)
            unplaced.difference_update(riders)
            return replace(member, riders=riders, leader=member.leader if member.leader in riders else None)

        return self.with_members(map(tidied, self.members))


def together(forces: Iterable[Force]) -> Force:
    return Force().with_members(member for force in forces for member in force.members)


@dataclass(frozen=True)
class Definitions:
    """What troops, machines and heroes name by id. It goes where they go, so that they need no library."""

    abilities: dict[str, Ability] = field(default_factory=dict)
    spells: dict[str, Spell] = field(default_factory=dict)
    unit_types: dict[str, UnitType] = field(default_factory=dict)
    pictures: dict[str, Image] = field(default_factory=dict)

    def __or__(self, newer: "Definitions") -> "Definitions":
        both = Definitions(**{kind: own | vars(newer)[kind] for kind, own in vars(self).items()})
        return self if both == self else both

    def needed_by(self, force: Force, library: Library) -> "Definitions":
        """Return all that the force names, from here or else from the library."""
        needed = Definitions()
        for member in force.members:
            with within(member.name):
                for kind, name in _named_by(member):
                    self._copy(kind, fold(name), getattr(needed, kind), library)
                # A stat block lists many spells that do nothing on a battlefield.
                for heads in member.heads if isinstance(member, Troop) else ():
                    for key in map(fold, heads.creature.spell_names):
                        if key in self.spells or key in library("spells"):
                            self._copy("spells", key, needed.spells, library)
        return needed

    def homebrew(self, library: Library) -> "Definitions":
        """Return the definitions that the library does not have just as they are here."""
        found = Definitions()
        for kind, (model, _) in _MODELS.items():
            for key, own in getattr(self, kind).items():
                if (
                    key not in library(kind)
                    or validate(adapter_for(model), dict(library(kind)[key]), library) != own
                ):
                    getattr(found, kind)[key] = own
        return found

    def _copy(self, kind: str, key: str, into: dict[str, Any], library: Library) -> None:
        own = getattr(self, kind)
        if key in own:
            into[key] = own[key]
        elif key not in into and kind in _MODELS:
            model, what = _MODELS[kind]
            entry = library(kind)[find(key, {**own, **library(kind)}, what)]
            with within(f'the {what} "{key}" in the library'):
                into[key] = validate(adapter_for(model), dict(entry), library)


_MODELS: dict[str, tuple[type, str]] = {
    "abilities": (Ability, "ability"),
    "spells": (Spell, "spell"),
    "unit_types": (UnitType, "unit type"),
}


def _named_by(member: Member) -> Iterator[tuple[str, str]]:
    if isinstance(member, Machine):
        yield from (("abilities", held.id) for held in member.abilities)
        return
    yield "pictures", member.portrait
    if isinstance(member, Character):
        yield from (("abilities", name) for name in member.abilities)
        yield from (("spells", name) for name in member.spells + member.features)
    else:
        yield from (("abilities", name) for name in member.grid.abilities)
        yield "unit_types", member.locations.type
        if member.commander:
            yield from _named_by(member.commander)
