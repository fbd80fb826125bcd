"""The abilities that a GM can hand out, and a list of them to tick."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import TypeVar

from battlemap.rules.core.errors import BadInput
from battlemap.rules.grid.abilities.wording import plain_language
from battlemap.rules.grid.definitions.ability import Ability
from battlemap.rules.grid.definitions.uses import Held, read_ability
from battlemap.rules.grid.definitions.vocabulary import Holder
from battlemap.ui.play.open_battle import OpenBattle
from battlemap.ui.widgets.forms import Form

T = TypeVar("T")
_IN_A_COLUMN = 16


def known(game: OpenBattle, kind: str, read: Callable[[object], T], in_battle: Mapping[str, T]) -> list[T]:
    """Return the library's abilities or spells and the battle's, by name, leaving out any that is faulty."""
    found: dict[str, T] = {}
    for key, entry in game.controller.library(kind).items():
        with suppress(BadInput):
            found[key] = read(entry)
    found |= in_battle
    return [found[key] for key in sorted(found)]


def known_abilities(game: OpenBattle) -> list[Ability]:
    return known(game, "abilities", read_ability, game.controller.state.book.abilities)


def explained(ability: Ability) -> str:
    return f"{plain_language(ability)} {ability.notes[:600]}".strip()


def add_abilities(form: Form, game: OpenBattle, holder: Holder, held: Iterable[Held]) -> None:
    """Add the field `abilities`, with a box for each that this kind of holder can have."""
    had = [each.id for each in held]
    fitting = [each for each in known_abilities(game) if each.holder is holder or each.id in had]
    names, tips = {e.id: e.name[:32] for e in fitting}, {e.id: explained(e) for e in fitting}
    form.checks("abilities", "", names, had, tips=tips, per_column=_IN_A_COLUMN)
