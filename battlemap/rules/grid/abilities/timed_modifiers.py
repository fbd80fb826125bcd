"""Named modifiers that last for some rounds, or until they are lifted."""

from battlemap.rules.core.common_events import ModifierEnded
from battlemap.rules.core.modifiers import Edge
from battlemap.rules.core.names import fold
from battlemap.rules.grid.abilities.events import ModifierLaid
from battlemap.rules.grid.abilities.wording import change_text, circumstances_text
from battlemap.rules.grid.model.state import Effect
from battlemap.rules.grid.model.table import GridTable


def describe(effect: Effect) -> str:
    return change_text(effect.modifier, effect.stat) + circumstances_text(effect.only_if)


def add_effect(table: GridTable, effect: Effect) -> None:
    """The same name on the same figure, on the same conditions, renews; it does not stack."""
    same = (effect.unit, fold(effect.name), effect.stat, effect.only_if)
    table.effects = tuple(e for e in table.effects if (e.unit, fold(e.name), e.stat, e.only_if) != same)
    if effect.amount or effect.dice or effect.edge is not Edge.NONE:
        table.effects += (effect,)


def lay_on(table: GridTable, effect: Effect) -> None:
    add_effect(table, effect)
    who = table.who(table.piece(effect.unit))
    table.record(ModifierLaid(who, effect.modifier, effect.stat, effect.only_if, effect.until))


def expire(table: GridTable, active: str) -> None:
    """As the turn of `active` starts."""
    if over := [effect for effect in table.effects if _is_over(table, effect, active)]:
        table.effects = tuple(effect for effect in table.effects if effect not in over)
        for effect in over:
            table.record(ModifierEnded(table.who(table.piece(effect.unit)), effect.name))


def _is_over(table: GridTable, effect: Effect, active: str) -> bool:
    if effect.until is None or effect.until > table.turn.round:
        return False
    order = table.battle.order
    if effect.until < table.turn.round or effect.until_turn not in order:
        return True
    # The unit whose turn marks the end may have fallen; its place in the order still counts.
    return order.index(effect.until_turn) <= order.index(active)
