"""Units that wait off the field, in secret, until their round or the GM's word."""

from itertools import product

from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.definitions.vocabulary import When
from battlemap.rules.grid.model.geometry import Square, squares_apart
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Status, Unit
from battlemap.rules.grid.movement.paths import obstacle
from battlemap.rules.grid.turns.events import Arrived, FoundNoRoom, HeroArrived

# In squares: how far from its place a unit looks for room.
_LEEWAY = 12


def _room(table: GridTable, unit: Unit) -> Square | None:
    steps = range(-_LEEWAY, _LEEWAY + 1)
    squares = sorted(
        ((unit.at[0] + east, unit.at[1] + south) for east, south in product(steps, steps)),
        key=lambda at: (squares_apart(at, unit.at), abs(at[0] - unit.at[0]) + abs(at[1] - unit.at[1])),
    )
    field = table.battle.field
    return next((at for at in squares if field.holds(at) and not obstacle(table, unit, at)), None)


def _last_round(table: GridTable, key: str) -> int:
    """Return this round if the newcomer's turn in it has passed, so that it waits for the next, or else 0."""
    order, turn = table.battle.order, table.turn
    return turn.round if turn.active and order.index(key) < order.index(turn.active) else 0


def bring_hero_on(table: GridTable, key: str) -> None:
    hero = table.change_hero(
        key, reserve=False, arrives=None, announced=False, last_round=_last_round(table, key)
    )
    table.record(HeroArrived(table.who(hero)))


def arrive(table: GridTable, key: str) -> None:
    """Bring a reserve on at its place, or the nearest free one. If its turn has passed, it waits a round."""
    unit = table[key]
    if (at := _room(table, unit)) is None:
        table.record(FoundNoRoom(table.who(unit)))
        return
    arrived = table.change(
        key, status=Status.FIGHTING, at=at, arrives=None, announced=False, last_round=_last_round(table, key)
    )
    table.record(Arrived(table.who(arrived), at, unit.br))
    if table.turn.round:
        triggers.set_off(table, When.BATTLE_STARTS, key)
