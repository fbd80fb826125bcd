"""Assume Command: a PC spends a Reroll die, and the last order is played again from one of its rolls."""

from dataclasses import replace

from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.questions import Answer, Choice
from battlemap.rules.core.schema import Order
from battlemap.rules.locations import orders
from battlemap.rules.locations.model.state import PARTY, LocationBattle, Rewind
from battlemap.rules.locations.model.table import LocationTable, hero_named
from battlemap.rules.locations.spotlight.harm_to_pcs import record
from battlemap.rules.locations.spotlight.party import due, pick_hero


def keep_rewind(table: LocationTable, before: LocationBattle, order: Order) -> None:
    """The last stage of every order."""
    # Winding back would not return reserves that have arrived to their waiting.
    same = table.battle.reserves == before.reserves
    if before.turn.rerolls and table.rolls and same and not isinstance(order, orders.Reroll):
        units = table.commit().units
        changed = {
            key: before.units.get(key) for key, unit in units.items() if before.units.get(key) is not unit
        }
        table.amend(
            rewind=Rewind(
                order.written(), table.answers, table.rolls, before.turn, before.party, changed, table.asked
            )
        )
    elif table.battle.rewind and table.entries:
        table.amend(rewind=None)


def no_reroll(battle: LocationBattle) -> str | None:
    if not battle.turn.rerolls:
        return "A reroll comes from winning Assume Command, for that turn"
    return None if battle.rewind else "The last order made no roll for a unit"


def wind_back(table: LocationTable, order: orders.Reroll) -> dict[str, object]:
    """Put the battle as it was before the last order, which is returned to be given again."""
    pc, rewind = table.find_hero(order.pc).id if order.pc else None, table.battle.rewind
    if (reason := no_reroll(table.battle)) or not rewind:
        raise Refusal(reason or "", final=True)
    rolls = {str(number): title for number, (_, title) in enumerate(rewind.rolls, start=1)}
    place, title = rewind.rolls[int(table.choose(Choice("Which roll is made again?", rolls, side=PARTY))) - 1]
    pc = pc or pick_hero(table, [hero.id for hero in due(table)], "Who spends the Reroll die?")
    units = {key: unit for key, unit in (table.battle.units | rewind.units).items() if unit}
    turn = replace(rewind.turn, rerolls=rewind.turn.rerolls - 1)
    table.amend(units=units, turn=turn, party=rewind.party, rewind=None)
    table.say(
        "dice", hero_named(table.party[pc]) if pc else "A PC", " spent a Reroll die", note=f"Again: {title}"
    )
    if pc:
        record(table, pc, "Assume Command", "−1 Reroll die")
    table.replay, table.standing = (*rewind.answers[:place], None), _standing(rewind, place, title)
    return rewind.order


def _standing(rewind: Rewind, place: int, title: str) -> tuple[tuple[str, Answer], ...]:
    """Only one roll is made again: later dice stand, but for its own second throw and its 1s."""
    later = list(zip(rewind.asked, rewind.answers, strict=False))[place + 1 :]
    parts = (f": {title}, second throw,", f": {title}, the 1s again,")
    return tuple(each for each in later if each[0] and not any(part in each[0] for part in parts))
