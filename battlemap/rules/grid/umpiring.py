"""The GM's orders for the battle as a whole."""

from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.names import listing
from battlemap.rules.core.overlay import named
from battlemap.rules.core.umpiring import Start
from battlemap.rules.grid import orders, rounds
from battlemap.rules.grid.scenario import merge_alliances
from battlemap.rules.grid.state import Turn
from battlemap.rules.grid.table import GridTable


def start(table: GridTable, _: Start) -> None:
    rounds.start(table)


def reorder(table: GridTable, order: orders.Reorder) -> None:
    """Every unit still has one turn a round. An active one that has done nothing waits for its new place."""
    unit = table.find(order.unit)
    if not table.turn.round:
        raise Refusal("The order is settled when the battle starts", final=True)
    units = list(table.battle.order)
    was, place = units.index(unit.id), min(order.place, len(units)) - 1
    if was == place:
        return
    units.insert(place, units.pop(was))
    table.amend(order=tuple(units))
    table.say(
        "edit", "The GM moved ", named(unit), " in the turn order", note=f"From {was + 1} to {place + 1}"
    )
    if place > was and table.turn == Turn(table.turn.round, unit.id, table.turn.began_at):
        table.change(unit.id, last_round=table.turn.round - 1)
        rounds.next_turn(table)


def ally(table: GridTable, order: orders.Ally) -> None:
    sides = table.battle.sides
    alliances = merge_alliances(order.alliances, sides)
    if alliances != table.battle.alliances:
        table.amend(alliances=alliances)
        note = "; ".join(listing(sides[side].name for side in allies) for allies in alliances)
        table.say("edit", "The alliances changed", note=note or "Each side fights alone")
