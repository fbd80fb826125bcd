"""Finding a spell by its name: in the battle first, and then in the library."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import BeforeValidator, Field, ValidationInfo

from battlemap.rules.core.errors import require_at_most, within
from battlemap.rules.core.names import fold
from battlemap.rules.core.schema import Library, OneOrMore, adapter_for, validate
from battlemap.rules.grid.definitions.ability import Ability
from battlemap.rules.grid.definitions.spell import MOST_SPELLS, Spell
from battlemap.rules.grid.definitions.uses import AbilityRef, find_entry, is_known

Entry = TypeVar("Entry", Ability, Spell)
MOST_KNOWN, MOST_POWERS = 120, 8
# Like an ability's, the name brings the library with it.
SpellRefs = Annotated[tuple[AbilityRef, ...], OneOrMore, Field(max_length=MOST_KNOWN)]


def read_spell(data: object) -> Spell:
    return validate(adapter_for(Spell), data)


def look_up(spells: Mapping[str, Spell], name: str) -> Spell:
    return find_entry("spell", name, spells, read_spell)


def find_feature(spells: Mapping[str, Spell], name: str, library: Library | None) -> Spell:
    with within("features"):
        return find_entry("spell", name, spells, read_spell, library)


def learn(spells: dict[str, Spell], more: Collection[Spell]) -> dict[str, Spell]:
    """Return the battle's spells with these added, each in place of any of its name."""
    if all(spells.get(spell.id) == spell for spell in more):
        return spells
    spells = spells | {spell.id: spell for spell in more}
    require_at_most(MOST_SPELLS, len(spells), "different spells")
    return spells


def learn_those_known(spells: dict[str, Spell], names: Iterable[str]) -> dict[str, Spell]:
    """Return the battle's spells with those of a creature's that the library has, and that a unit can use."""
    new = {fold(name): name for name in names if fold(name) not in spells and is_known("spell", name)}
    found = (look_up(spells, name) for name in new.values())
    return learn(spells, [spell for spell in found if not spell.for_heroes])


def _power(value: Any, info: ValidationInfo) -> Any:
    return find_entry("spell", value, {}, read_spell, info.context) if isinstance(value, str) else value


# Each is written out whole, or named from the library.
Powers = Annotated[
    tuple[Annotated[Spell, BeforeValidator(_power)], ...], OneOrMore, Field(max_length=MOST_POWERS)
]
