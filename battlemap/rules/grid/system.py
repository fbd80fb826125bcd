"""The grid rules as the controller sees them."""

from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter

from battlemap.rules.core.gm.battle_settings import COMMON_RULES, Start, set_house_rules, typed
from battlemap.rules.core.gm.preparing import PREPARING_RULES
from battlemap.rules.core.questions import Answerer
from battlemap.rules.core.schema import Library, Order, OrderBook, validate
from battlemap.rules.core.system import Json
from battlemap.rules.core.table import nobody
from battlemap.rules.grid import orders
from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.abilities.uses import read_ability
from battlemap.rules.grid.combat import ambush
from battlemap.rules.grid.events import EVENTS
from battlemap.rules.grid.gm import (
    battle_settings,
    commanders,
    deploying,
    interlude,
    machine_edits,
    map_editing,
    rulings,
    unit_edits,
)
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.scenario import next_battle, writing
from battlemap.rules.grid.scenario.reading import GridScenario
from battlemap.rules.grid.scenario.validation import check
from battlemap.rules.grid.turns import actions, victory
from battlemap.rules.grid.views.cache import view_after
from battlemap.rules.grid.views.report import odds_report, report

RULES: dict[type[Order], Callable[[GridTable, Any], None]] = {
    orders.Move: actions.move,
    orders.Face: actions.face,
    orders.Attack: actions.strike,
    orders.Fire: actions.strike,
    orders.Use: actions.use,
    orders.Man: actions.man,
    orders.Abandon: actions.abandon,
    orders.Hide: actions.hide,
    orders.Pinpoint: actions.pinpoint,
    orders.Charge: actions.charge,
    orders.Guard: actions.guard,
    orders.Disengage: actions.disengage,
    orders.End: actions.end,
    orders.Casualties: rulings.casualties,
    orders.Heal: rulings.heal,
    orders.MoraleCheck: rulings.morale_check,
    orders.Rout: rulings.rout,
    orders.Rally: rulings.rally,
    orders.Modify: rulings.modify,
    orders.Lift: rulings.lift,
    orders.Edit: unit_edits.edit,
    orders.Place: unit_edits.place,
    orders.Reinforce: unit_edits.reinforce,
    orders.Remove: unit_edits.remove,
    orders.SetStance: unit_edits.set_stance,
    orders.BreakRitual: rulings.break_ritual,
    orders.Arrive: rulings.arrive,
    orders.Appoint: commanders.appoint,
    orders.KillCommander: commanders.kill,
    orders.MoveCommander: commanders.move,
    orders.BeginInterlude: interlude.begin_interlude,
    orders.CountInterlude: interlude.count_interlude,
    orders.EndInterlude: interlude.end_interlude,
    orders.AddMachine: machine_edits.add,
    orders.EditMachine: machine_edits.edit,
    orders.Damage: machine_edits.damage,
    orders.Gate: machine_edits.gate,
    orders.SetMarker: battle_settings.mark,
    orders.ClearHazards: battle_settings.clear_hazards,
    orders.Define: battle_settings.define,
    orders.SetObjective: battle_settings.set_objective,
    Start: battle_settings.start,
    orders.Reorder: battle_settings.reorder,
    orders.Ally: battle_settings.ally,
    orders.SetHouseRules: set_house_rules,
    deploying.Deploy: deploying.deploy,
    deploying.Arrange: deploying.arrange,
    deploying.RemoveSide: deploying.remove_side,
    map_editing.Paint: map_editing.paint,
    map_editing.SetLabel: map_editing.set_label,
    map_editing.EditMap: map_editing.edit_map,
    **PREPARING_RULES,
    **COMMON_RULES,
}


def rehearse(battle: GridBattle, order: Order) -> GridTable:
    """A quiet table on which the order has been accepted, with whatever it sets off still queued."""
    table = GridTable(battle, nobody, force=order.force, quiet=True)
    RULES[type(order)](table, order)
    return table


class GridRules:
    mode = "grid"
    state_type = GridBattle
    events = EVENTS
    read_order = OrderBook(RULES).read
    check = staticmethod(check)
    typed = staticmethod(typed)
    view = staticmethod(view_after)
    report = staticmethod(report)
    odds_report = staticmethod(odds_report)
    written = staticmethod(writing.scenario)
    army = staticmethod(next_battle.army)
    sequel = staticmethod(next_battle.sequel)
    pieces = staticmethod(writing.written_pieces)

    def written_entry(self, kind: str, entry: Json) -> Json:
        return writing.written_ability(read_ability(entry))

    def set_up(self, scenario: Json, library: Library) -> GridBattle:
        return validate(TypeAdapter(GridScenario), scenario, library).battle()

    def warnings(self, state: GridBattle) -> list[str]:
        alone = state.units and not state.turn.round and victory.outcome(state)
        return ["No two enemies are fighting, so the battle is over before it starts."] if alone else []

    def opening(self, state: GridBattle) -> Order | None:
        return None if state.turn.round else Start()

    def table(self, state: GridBattle, order: Order, answerer: Answerer) -> GridTable:
        table = GridTable(state, answerer, force=order.force)
        table.then(RULES[type(order)], order)
        table.then(triggers.answer)
        table.then(ambush.uncover_the_met)
        table.then(victory.announce, state)
        return table

    def progress(self, state: GridBattle) -> str:
        verdict = victory.outcome(state) if state.turn.round else state.verdict
        if verdict and verdict.winner:
            return f"Won by {state.sides[verdict.winner].name}"
        return "Drawn" if verdict else f"Round {state.turn.round}" if state.turn.round else "Not started"
