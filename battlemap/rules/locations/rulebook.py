"""Which rule resolves each order."""

from collections.abc import Callable
from functools import partial
from typing import Any

from battlemap.rules.core.gm.battle_settings import COMMON_RULES, set_house_rules
from battlemap.rules.core.gm.preparing import PREPARING_RULES
from battlemap.rules.core.questions import Answerer
from battlemap.rules.core.schema import Order, Together, rules_in
from battlemap.rules.core.system import Json
from battlemap.rules.locations import orders
from battlemap.rules.locations.combat import attack
from battlemap.rules.locations.gm import deploying, map_editing, rulings, unit_edits
from battlemap.rules.locations.model.state import LocationBattle
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.movement import moving
from battlemap.rules.locations.spotlight import critical_events, party, reroll, scenes
from battlemap.rules.locations.turns import activation, after_battle, phases
from battlemap.rules.locations.turns.story import STORY


def _give(table: LocationTable, written: Json) -> None:
    order = STORY.book.read(written, None)
    table.force = order.force
    RULES[type(order)](table, order)


def together(table: LocationTable, order: Together) -> None:
    for each in order.orders:
        table.then(RULES[type(each)], each)


RULES: dict[type[Order], Callable[[LocationTable, Any], None]] = {
    **COMMON_RULES,
    **PREPARING_RULES,
    **rules_in(
        *(phases, activation, moving, attack, after_battle),
        *(critical_events, scenes, party),
        *(rulings, unit_edits, map_editing, deploying),
    ),
    Together: together,
    orders.Reroll: partial(reroll.play_again, give=_give),
    orders.SetHouseRules: set_house_rules,
}


def table_for(battle: LocationBattle, order: Order, answerer: Answerer) -> LocationTable:
    table = LocationTable(battle, answerer, force=order.force)
    table.then(RULES[type(order)], order)
    return table


STORY.join(RULES, table_for)


def rehearse(battle: LocationBattle, order: Order) -> LocationTable:
    """Run an order's own rule on a quiet table, and return that with whatever it sets off still queued."""
    table = LocationTable(battle, force=order.force, quiet=True)
    RULES[type(order)](table, order)
    return table
