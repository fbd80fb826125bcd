"""Finding a spell by its name: in the battle first, and then in the library."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationInfo

from battlemap.rules.core.errors import BadInput, within
from battlemap.rules.core.names import fold, suggestion
from battlemap.rules.core.schema import Library, OneOrMore, adapter_for, validate
from battlemap.rules.grid.definitions.spell import MOST_SPELLS, Spell
from battlemap.rules.grid.definitions.uses import AbilityName, AbilityRef

MOST_KNOWN, MOST_POWERS = 60, 8
# Like an ability's, the name brings the library with it.
SpellRefs = Annotated[tuple[AbilityRef, ...], OneOrMore, Field(max_length=MOST_KNOWN)]


def read_spell(data: object) -> Spell:
    return validate(adapter_for(Spell), data)


def _shelved(name: str, library: Library | None, besides: Iterable[str] = ()) -> Spell:
    shelf = library("spells") if library else {}
    if fold(name) not in shelf:
        raise BadInput(f'there is no spell "{name[:80]}".{suggestion(name, [*besides, *shelf])}')
    with within(f'the spell "{name}" in the library'):
        return read_spell(shelf[fold(name)])


def look_up(spells: Mapping[str, Spell], name: str) -> Spell:
    library = name.library if isinstance(name, AbilityName) else None
    return spells.get(fold(name)) or _shelved(name, library, spells)


def learn(spells: dict[str, Spell], more: Collection[Spell]) -> dict[str, Spell]:
    if all(spells.get(spell.id) == spell for spell in more):
        return spells
    if len(spells := spells | {spell.id: spell for spell in more}) > MOST_SPELLS:
        raise BadInput(f"a battle can have at most {MOST_SPELLS} different spells")
    return spells


def _power(value: Any, info: ValidationInfo) -> Any:
    return _shelved(value, info.context) if isinstance(value, str) else value


# Each is written out whole, or named from the library.
Powers = Annotated[
    tuple[Annotated[Spell, BeforeValidator(_power)], ...], OneOrMore, Field(max_length=MOST_POWERS)
]
