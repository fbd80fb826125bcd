"""Assume Command: a PC spends a Reroll die, and the last order is played again from one of its rolls."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.core.questions import Answer, Choice, Question, Roll, Unanswered
from battlemap.rules.core.schema import Order
from battlemap.rules.core.system import Json
from battlemap.rules.locations import orders
from battlemap.rules.locations.model.state import PARTY, LocationBattle, Rewind
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.spotlight.events import RerollSpent
from battlemap.rules.locations.spotlight.harm_to_pcs import record
from battlemap.rules.locations.spotlight.party import due, pick_hero

# Resolves an order, as a script would write it, on a table.
Give = Callable[[LocationTable, Json], None]


def keep_rewind(table: LocationTable, before: LocationBattle, order: Order) -> None:
    """Store what a reroll needs to play this order again, or drop what is stored."""
    # Winding back would not return reserves that have arrived to their waiting, nor undo the story.
    same = (table.battle.reserves, table.battle.plot) == (before.reserves, before.plot)
    if before.turn.rerolls and table.rolls and same and not isinstance(order, orders.Reroll):
        units = table.commit().units
        changed = {
            key: before.units.get(key) for key, unit in units.items() if before.units.get(key) is not unit
        }
        table.amend(
            rewind=Rewind(order.written(), table.answers, table.rolls, before.turn, before.party, changed)
        )
    elif table.battle.rewind and table.events:
        table.amend(rewind=None)


def no_reroll(battle: LocationBattle) -> str | None:
    """Return why no roll can be made again now, or None if one can."""
    if not battle.turn.rerolls:
        return "A reroll comes from winning Assume Command, for that turn"
    return None if battle.rewind else "The last order made no roll for a unit"


def play_again(table: LocationTable, order: orders.Reroll, give: Give) -> None:
    """Put the battle as it was before the last order, and give that order again."""
    pc, rewind = table.find_hero(order.pc).id if order.pc else None, table.battle.rewind
    if (reason := no_reroll(table.battle)) or not rewind:
        raise Refusal(reason or "", final=True)
    rolls = {str(number): title for number, (_, title) in enumerate(rewind.rolls, start=1)}
    place, title = rewind.rolls[int(table.choose(Choice("Which roll is made again?", rolls, side=PARTY))) - 1]
    pc = pc or pick_hero(table, [hero.id for hero in due(table)], "Who spends the Reroll die?")
    units = {key: unit for key, unit in (table.battle.units | rewind.units).items() if unit}
    turn = replace(rewind.turn, rerolls=rewind.turn.rerolls - 1)
    table.amend(units=units, turn=turn, party=rewind.party, rewind=None)
    table.lead(RerollSpent(table.battle.who_of(table.party[pc]) if pc else None, title))
    if pc:
        record(table, pc, "Assume Command", "−1 Reroll die", lasting=True)
    table.replay = (*rewind.answers[:place], None)
    table.standing = _standing(_asked(table.commit(), rewind, give)[place:])
    give(table, rewind.order)


def _asked(battle: LocationBattle, rewind: Rewind, give: Give) -> list[tuple[Question, Answer]]:
    """Return what the order asked the first time, by running it with the same answers."""
    asked: list[tuple[Question, Answer]] = []

    def as_before(question: Question) -> Answer:
        if len(asked) == len(rewind.answers):
            raise Unanswered(question)
        question.check(answer := rewind.answers[len(asked)])
        asked.append((question, answer))
        return answer

    table = LocationTable(battle, as_before)
    table.then(give, rewind.order)
    # A later release may ask otherwise than the one that saved the battle. Those dice are rolled afresh.
    with suppress(Unanswered, BadInput):
        table.run()
    return asked


def _standing(asked: list[tuple[Question, Answer]]) -> tuple[tuple[Roll, Answer], ...]:
    """Return the later rolls, whose dice stand. The rerolled one's second throw and 1s do not."""
    rolls = [(roll, answer) for roll, answer in asked if isinstance(roll, Roll)]
    return tuple((roll, answer) for roll, answer in rolls[1:] if not roll.is_part_of(rolls[0][0]))
