"""Which rule resolves each order."""

from collections.abc import Callable
from functools import partial
from typing import Any

from battlemap.rules.core.gm.battle_settings import COMMON_RULES, Finish, Start, set_house_rules
from battlemap.rules.core.gm.preparing import PREPARING_RULES
from battlemap.rules.core.questions import Answerer
from battlemap.rules.core.schema import Order, Together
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
    order = ORDERS.read(written, None)
    table.force = order.force
    RULES[type(order)](table, order)


def together(table: LocationTable, order: Together) -> None:
    for each in order.orders:
        table.then(RULES[type(each)], each)


RULES: dict[type[Order], Callable[[LocationTable, Any], None]] = {
    **COMMON_RULES,
    Start: phases.start,
    Finish: phases.finish,
    orders.Shoot: attack.strike,
    orders.Attack: attack.strike,
    orders.Move: moving.go,
    orders.Engage: moving.engage,
    orders.Hasten: moving.hasten,
    orders.Pass: activation.pass_phase,
    orders.Next: phases.next_phase,
    orders.Confront: phases.confront,
    orders.Points: phases.set_points,
    orders.BeginEvent: critical_events.begin_event,
    orders.Stage: critical_events.stage,
    orders.Numbers: critical_events.roll_numbers,
    orders.Tally: critical_events.tally,
    orders.SuddenTwist: critical_events.twist,
    orders.RecordOutcome: critical_events.record_outcome,
    orders.RollTolls: critical_events.roll_tolls,
    orders.PlanEvents: critical_events.plan_events,
    orders.Reroll: partial(reroll.play_again, give=_give),
    orders.Imperil: party.imperil,
    orders.AddHero: party.add_hero,
    orders.EditHero: party.edit_hero,
    orders.RemoveHero: party.remove_hero,
    orders.MoraleCheck: rulings.morale_check,
    orders.Break: rulings.break_up,
    orders.Rally: rulings.rally,
    orders.Destroy: rulings.destroy,
    orders.Separate: rulings.separate,
    orders.Modify: rulings.modify,
    orders.Lift: rulings.lift,
    orders.Edit: unit_edits.edit,
    orders.Place: unit_edits.place,
    orders.Reinforce: unit_edits.reinforce,
    orders.Remove: unit_edits.remove,
    orders.EditLocation: unit_edits.edit_location,
    orders.RollSurvivors: after_battle.roll_survivors,
    orders.Advance: after_battle.advance,
    orders.SetHouseRules: set_house_rules,
    map_editing.AddLocation: map_editing.add_location,
    map_editing.RemoveLocation: map_editing.remove_location,
    map_editing.SetRoute: map_editing.set_route,
    map_editing.NewMap: map_editing.chart,
    map_editing.EditMap: map_editing.edit_map,
    map_editing.Define: map_editing.define,
    map_editing.SetPlay: map_editing.set_play,
    deploying.Deploy: deploying.deploy,
    deploying.Arrange: deploying.arrange,
    deploying.HoldBack: deploying.hold_back,
    deploying.Arrive: deploying.arrive,
    scenes.PlanScenes: scenes.plan,
    scenes.PrepareClimax: scenes.prepare_climax,
    scenes.ShowScene: scenes.show,
    scenes.SceneRound: scenes.next_round,
    scenes.CountFoes: scenes.count_foes,
    Together: together,
    **PREPARING_RULES,
}


def table_for(battle: LocationBattle, order: Order, answerer: Answerer) -> LocationTable:
    table = LocationTable(battle, answerer, force=order.force)
    table.then(RULES[type(order)], order)
    return table


STORY.join(RULES, table_for)
ORDERS = STORY.book


def rehearse(battle: LocationBattle, order: Order) -> LocationTable:
    """Run an order's own rule on a quiet table, and return that with whatever it sets off still queued."""
    table = LocationTable(battle, force=order.force, quiet=True)
    RULES[type(order)](table, order)
    return table
