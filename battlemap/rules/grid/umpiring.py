"""The GM's orders for the battle as a whole."""

from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.names import find, fold, listing
from battlemap.rules.core.sides import Roller, find_side, with_rollers
from battlemap.rules.grid import orders, rounds
from battlemap.rules.grid.scenario import merge_alliances
from battlemap.rules.grid.state import Turn, Verdict
from battlemap.rules.grid.table import GridTable, named

_ROLLED = {Roller.APP: "the app rolls", Roller.TYPED: "real dice"}


def start(table: GridTable, _: orders.Start) -> None:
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


def set_house_rules(table: GridTable, order: orders.SetHouseRules) -> None:
    before = table.battle.house_rules
    changes = {
        key: getattr(order.rules, key)
        for key in type(before).model_fields
        if key in order.rules.model_fields_set
    }
    lines = [
        f"{type(before).model_fields[k].title}: {str(v).lower()}"
        for k, v in changes.items()
        if v != getattr(before, k)
    ]
    if lines:
        table.amend(house_rules=before.model_copy(update=changes))
        table.say("edit", "The house rules changed", note="; ".join(lines), workings=lines)


def set_dice(table: GridTable, order: orders.SetDice) -> None:
    battle = table.battle
    names = {unit.player for unit in table.units() if unit.player}
    sides = {find_side(side, battle.sides): roller for side, roller in order.sides.items()}
    players = {find(player, names, "player"): roller for player, roller in order.players.items()}
    lines = [
        f"{battle.sides[s].name}: {_ROLLED[r]}" for s, r in sides.items() if r is not battle.sides[s].dice
    ]
    lines += [f"{p}: {_ROLLED[r]}" for p, r in players.items() if r is not battle.players.get(fold(p))]
    gm = order.gm or battle.gm_dice
    lines += [f"The GM's rulings: {_ROLLED[gm]}"] if gm is not battle.gm_dice else []
    if lines:
        rollers = battle.players | {fold(player): roller for player, roller in players.items()}
        table.amend(sides=with_rollers(battle.sides, sides), players=rollers, gm_dice=gm)
        table.say("dice", "The dice changed hands", note="; ".join(lines), workings=lines)


def finish(table: GridTable, order: orders.Finish) -> None:
    table.amend(verdict=Verdict(find_side(order.winner, table.battle.sides) if order.winner else None))
    table.say("ruling", "The GM ended the battle")


def play_on(table: GridTable, _: orders.PlayOn) -> None:
    if not table.battle.verdict:
        raise Refusal("The GM has not ended the battle", final=True)
    table.amend(verdict=None)
    table.say("ruling", "The battle goes on")
