"""Which rule resolves each order."""

from collections.abc import Callable
from functools import partial
from typing import Any

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.gm.battle_settings import COMMON_RULES, Start
from battlemap.rules.core.gm.preparing import PREPARING_RULES
from battlemap.rules.core.questions import Answerer
from battlemap.rules.core.schema import Order, Together, rules_in
from battlemap.rules.grid import hero_orders
from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.combat import ambush
from battlemap.rules.grid.conditions import clock
from battlemap.rules.grid.duel import averages, blows, challenge, interlude, upsets
from battlemap.rules.grid.duel.orders import DUEL_ORDERS
from battlemap.rules.grid.gm import (
    battle_settings,
    brigades,
    commanders,
    deploying,
    fitting,
    hero_edits,
    machine_edits,
    map_editing,
    regrouping,
    rulings,
    unit_edits,
)
from battlemap.rules.grid.heroes import fates
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.orders import Deed
from battlemap.rules.grid.play import actions, deeds, hero_turns, sallies
from battlemap.rules.grid.play import spells as magic
from battlemap.rules.grid.spellcasting import summons
from battlemap.rules.grid.turns import rounds
from battlemap.rules.grid.turns.story import STORY


def together(table: GridTable, order: Together) -> None:
    for each in order.orders:
        table.then(RULES[type(each)], each)
        triggers.answer_later(table)


def _reward(table: GridTable, order: Order) -> None:
    if order.do in PLAYS:
        raise BadInput(f'"{order.do}" is not one of the GM\'s orders')
    RULES[type(order)](table, order)
    triggers.answer_later(table)


# The orders that are given in somebody's turn, with the players watching. The rest are the GM's own.
PLAYS = frozenset(
    {"start", "move", "face", "attack", "fire", "charge", "use", "guard", "disengage", "end", "finish"}
    | {"man", "abandon", "hide", "pinpoint", "cast", "fight", "hearten", "challenge", "stunt", "power"}
    | {kind.do for kind in DUEL_ORDERS}
)
RULES: dict[type[Order], Callable[[GridTable, Any], None]] = {
    **COMMON_RULES,
    **PREPARING_RULES,
    **rules_in(
        *(actions, hero_turns, deeds, magic),
        *(rulings, unit_edits, hero_edits, machine_edits, commanders, regrouping, brigades),
        *(battle_settings, deploying, fitting, map_editing),
        *(interlude, challenge, blows, averages),
    ),
    Start: lambda table, _: rounds.start(table),
    Together: together,
    hero_orders.Stunt: partial(deeds.stunt, give=_reward),
}
RULES |= {kind: partial(sallies.do_deed, rule=rule) for kind, rule in RULES.items() if issubclass(kind, Deed)}


def rehearse(battle: GridBattle, order: Order) -> GridTable:
    """Return a quiet table on which the order has been accepted, with whatever it sets off still queued."""
    table = GridTable(battle, force=order.force, quiet=True)
    RULES[type(order)](table, order)
    return table


def table_for(battle: GridBattle, order: Order, answerer: Answerer) -> GridTable:
    """Return a table with the order queued, and all that follows from it but for the story and victory."""
    table = GridTable(battle, answerer, force=order.force)
    table.then(RULES[type(order)], order)
    table.then(triggers.answer)
    if battle.heroes:
        table.then(fates.follow_their_units, battle)
    if battle.interlude and battle.interlude.duel:
        table.then(upsets.follow_the_foe, battle)
    if battle.turn.duelling:
        table.then(sallies.come_back_from_duel)
    if battle.conditions:
        table.then(clock.end_with_the_fallen)
        if summoned := battle.summoned:
            table.then(summons.send_away, frozenset(summoned))
    table.then(ambush.uncover_the_met)
    return table


STORY.not_the_gms = PLAYS - {"finish"}
STORY.join(RULES, table_for)
