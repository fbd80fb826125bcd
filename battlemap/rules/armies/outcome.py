"""Who has won a battle of either mode, or is ahead in it."""

from collections.abc import Collection
from fractions import Fraction

from battlemap.rules.armies.leaving import AnyBattle
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.unit import Status
from battlemap.rules.grid.turns import victory
from battlemap.rules.locations.turns.after_battle import share_left


def winner_of(battle: AnyBattle) -> str | None:
    """Return the side that has won by the battle's own rules or by the GM's word, if one has."""
    verdict = (
        victory.outcome(battle) if isinstance(battle, GridBattle) and battle.turn.round else battle.verdict
    )
    return verdict.winner if verdict else None


def share_lost(battle: AnyBattle, sides: Collection[str]) -> Fraction:
    """Return the share of their strength that these sides have lost, counting those who have fled."""
    if not isinstance(battle, GridBattle):
        return 1 - share_left(battle, sides)
    own = [unit for unit in battle.mustered() if unit.side in sides]
    left = sum(unit.br for unit in own if unit.status in (Status.FIGHTING, Status.RESERVE))
    brought = sum(unit.brought_for(side) for unit in battle.mustered() for side in sides)
    return 1 - min(Fraction(1), Fraction(left, max(1, brought)))


def has_one_army_left(battle: AnyBattle) -> bool:
    """Whether a location battle has only one side with units, which its own rules do not count as an end."""
    return (
        not isinstance(battle, GridBattle)
        and len({u.side for u in battle.everyone.values() if u.on_field}) < 2
    )
