"""The abilities that a battle uses, copied into it, and what their holders have left of them."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, TypeVar

from pydantic import AfterValidator, Field, ValidationInfo

from battlemap.rules.core.errors import BadInput, require_at_most, within
from battlemap.rules.core.names import fold, plural, suggestion
from battlemap.rules.core.schema import Library, Name, OneOrMore, adapter_for, validate
from battlemap.rules.grid.definitions.ability import Ability, AbilityModifier
from battlemap.rules.grid.definitions.vocabulary import Gift, Holder, Stat, When

T = TypeVar("T")
MOST_ABILITIES = 500
MOST_HELD = 20


@dataclass(frozen=True, slots=True)
class Held:
    """An ability as one holder has it: how often it has been used, and when it is ready again."""

    id: str
    # The first round in which it can be used again.
    ready_in: int = 0
    used: int = 0
    recharging: bool = False
    ended: bool = False


@dataclass(frozen=True)
class AbilityBook:
    """The abilities of one battle by id, with indexes for the rules."""

    abilities: dict[str, Ability] = field(default_factory=dict)

    @cached_property
    def standing(self) -> dict[Stat | Gift, dict[str, list[AbilityModifier]]]:
        """The standing modifiers by what they change, then by ability."""
        found: dict[Stat | Gift, dict[str, list[AbilityModifier]]] = {}
        for key, ability in self.abilities.items():
            for each in ability.modifiers:
                if changed := each.stat or each.grants:
                    found.setdefault(changed, {}).setdefault(key, []).append(each)
        return found

    @cached_property
    def auras(self) -> dict[Stat | Gift, int]:
        """How far, in feet, the widest aura on each reaches."""
        reaches = {
            changed: [each.within or 0 for parts in found.values() for each in parts if each.to.spreads]
            for changed, found in self.standing.items()
        }
        return {changed: max(feet) for changed, feet in reaches.items() if feet}

    @cached_property
    def awaited(self) -> dict[When, int]:
        """The moments that any trigger waits for, each with the farthest reach of those triggers."""
        found: dict[When, int] = {}
        for ability in self.abilities.values():
            for trigger in ability.triggers:
                found |= {when: max(found.get(when, 0), trigger.within or 0) for when in trigger.when}
        return found

    def needs_ritual(self, held: Iterable[Held]) -> bool:
        """Return whether any of these abilities makes its unit depend on a ritual."""
        triggers = (trigger for each in held for trigger in self.abilities[each.id].triggers)
        return When.RITUAL_BREAKS in self.awaited and any(
            When.RITUAL_BREAKS in each.when for each in triggers
        )

    def learn(self, ability: Ability) -> "AbilityBook":
        """Return the book with this ability added, in place of any of its name."""
        require_at_most(MOST_ABILITIES, len({*self.abilities, ability.id}), "different abilities")
        return AbilityBook(self.abilities | {ability.id: ability})


class _NameInLibrary(str):
    """A name as it was read, with the library to look in if the battle has nothing of that name."""

    library: Library | None = None


def _with_library(name: str, info: ValidationInfo) -> str:
    found = _NameInLibrary(name)
    found.library = info.context
    return found


AbilityRef = Annotated[Name, AfterValidator(_with_library)]
AbilityRefs = Annotated[tuple[AbilityRef, ...], OneOrMore, Field(max_length=MOST_HELD)]


def read_ability(data: object) -> Ability:
    return validate(adapter_for(Ability), data)


def _burning_as_in_library(ability: Ability, info: ValidationInfo) -> Ability:
    """Give a library's ability its `burns`, if it was written out without, as older scenarios have it."""
    entry = info.context("abilities").get(ability.id) if info.context else None
    if entry and ability.triggers:
        with suppress(BadInput):
            known, burns = read_ability(entry), {"triggers": {"__all__": {"effects": {"__all__": {"burns"}}}}}
            unlit = known.model_dump(mode="json", exclude_defaults=True, exclude=burns)
            if unlit.get("triggers") == ability.written()["triggers"]:
                return ability.model_copy(update={"triggers": known.triggers})
    return ability


WrittenAbilities = Annotated[
    tuple[Annotated[Ability, AfterValidator(_burning_as_in_library)], ...], Field(max_length=MOST_ABILITIES)
]


def find_entry(
    noun: str,
    name: str,
    in_battle: Mapping[str, T],
    read: Callable[[object], T],
    library: Library | None = None,
) -> T:
    """Return an ability or a spell. The battle's own comes first, so that the library never alters it."""
    if known := in_battle.get(fold(name)):
        return known
    library = name.library if isinstance(name, _NameInLibrary) else library
    shelf = library(plural(noun)) if library else {}
    if fold(name) not in shelf:
        raise BadInput(f'there is no {noun} "{name[:80]}".{suggestion(name, [*in_battle, *shelf])}')
    with within(f'the {noun} "{name}" in the library'):
        return read(shelf[fold(name)])


def is_known(noun: str, name: str) -> bool:
    """Return whether the library that a name was read with has an ability or a spell of that name."""
    library = name.library if isinstance(name, _NameInLibrary) else None
    return bool(library and fold(name) in library(plural(noun)))


def look_up(book: AbilityBook, name: str) -> Ability:
    return find_entry("ability", name, book.abilities, read_ability)


class AbilityGiver:
    """Hands out abilities by name, and gathers their definitions in `book`."""

    def __init__(self, book: AbilityBook) -> None:
        self.book = book
        # While it is set, any holder may have any ability.
        self.lenient = False

    def teach(self, names: Iterable[str], holder: Holder, had: Iterable[Held] = ()) -> tuple[Held, ...]:
        """Return the named abilities for one holder. Those that it already `had` keep their cooldowns."""
        kept = {held.id: held for held in had}
        taught = {}
        for name in names:
            ability = look_up(self.book, name)
            if ability.holder is not holder and ability.id not in kept and not self.lenient:
                raise BadInput(f"abilities: {ability.name} is a {ability.holder}'s ability, not a {holder}'s")
            if ability.id not in self.book.abilities:
                self.book = self.book.learn(ability)
            taught[ability.id] = kept.get(ability.id) or Held(ability.id)
        if len(taught) > MOST_HELD:
            raise BadInput(f"abilities: one holder can have at most {MOST_HELD}")
        return tuple(taught.values())


def recharge_text(needed: int) -> str:
    return "recharges on 6" if needed == 6 else f"recharges on {needed}–6"


def not_ready(ability: Ability, held: Held, now: int) -> str | None:
    """Return why the ability cannot be used in round `now`, or None if it can."""
    if held.ended:
        return "ended for good"
    if ability.uses and held.used >= ability.uses:
        return "no uses left"
    if held.recharging and ability.recharge:
        return recharge_text(ability.recharge)
    return f"ready in round {held.ready_in}" if held.ready_in > now else None
