"""Units that wait off the map, in secret, until their turn or the GM's word."""

from collections.abc import Iterable
from dataclasses import replace

from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.turns.events import Arrived


def bring_on(table: LocationTable, keys: Iterable[str]) -> None:
    reserves = dict(table.battle.reserves)
    for unit in map(reserves.pop, dict.fromkeys(keys)):
        arrived = table.put(
            replace(unit, rank=table.last_rank(unit.at, unit.side), arrives=None, announced=False)
        )
        table.record(Arrived(table.who(arrived), table.region[unit.at].name))
    table.amend(reserves=reserves)


def bring_on_those_due(table: LocationTable) -> None:
    waiting = table.battle.reserves.values()
    if due := [unit.id for unit in waiting if unit.arrives and unit.arrives <= table.turn.number]:
        bring_on(table, due)
