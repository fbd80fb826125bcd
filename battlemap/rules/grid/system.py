"""The grid rules as the controller sees them."""

from collections.abc import Callable
from typing import Any

from pydantic import TypeAdapter

from battlemap.rules.core.preparing import PREPARING_RULES
from battlemap.rules.core.questions import Answerer
from battlemap.rules.core.schema import Library, Order, OrderBook, validate
from battlemap.rules.core.system import Json
from battlemap.rules.core.table import nobody
from battlemap.rules.core.umpiring import COMMON_RULES, Start, set_house_rules, typed
from battlemap.rules.grid import (
    actions,
    commanders,
    deploying,
    editing,
    groundwork,
    hiding,
    machine_edits,
    orders,
    rounds,
    rulings,
    triggers,
    umpiring,
    writing,
)
from battlemap.rules.grid.lore import read_ability
from battlemap.rules.grid.report import odds_report, report
from battlemap.rules.grid.scenario import GridScenario
from battlemap.rules.grid.soundness import check
from battlemap.rules.grid.state import GridBattle
from battlemap.rules.grid.table import GridTable
from battlemap.rules.grid.upkeep import view_after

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
    orders.Edit: editing.edit,
    orders.Place: editing.place,
    orders.Reinforce: editing.reinforce,
    orders.Remove: editing.remove,
    orders.SetStance: editing.set_stance,
    orders.BreakRitual: rulings.break_ritual,
    orders.Arrive: rulings.arrive,
    orders.Appoint: commanders.appoint,
    orders.KillCommander: commanders.kill,
    orders.MoveCommander: commanders.move,
    orders.BeginInterlude: commanders.begin_interlude,
    orders.CountInterlude: commanders.count_interlude,
    orders.EndInterlude: commanders.end_interlude,
    orders.AddMachine: machine_edits.add,
    orders.EditMachine: machine_edits.edit,
    orders.Damage: machine_edits.damage,
    orders.Gate: machine_edits.gate,
    orders.Mark: umpiring.mark,
    orders.ClearHazards: umpiring.clear_hazards,
    orders.Define: umpiring.define,
    orders.SetObjective: umpiring.set_objective,
    Start: umpiring.start,
    orders.Reorder: umpiring.reorder,
    orders.Ally: umpiring.ally,
    orders.SetHouseRules: set_house_rules,
    deploying.Deploy: deploying.deploy,
    deploying.Arrange: deploying.arrange,
    deploying.RemoveSide: deploying.remove_side,
    groundwork.Paint: groundwork.paint,
    groundwork.SetLabel: groundwork.set_label,
    groundwork.EditMap: groundwork.edit_map,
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
    read_order = OrderBook(RULES).read
    check = staticmethod(check)
    typed = staticmethod(typed)
    view = staticmethod(view_after)
    report = staticmethod(report)
    odds_report = staticmethod(odds_report)
    written = staticmethod(writing.scenario)
    army = staticmethod(writing.army)
    sequel = staticmethod(writing.sequel)
    pieces = staticmethod(writing.written_pieces)

    def written_entry(self, kind: str, entry: Json) -> Json:
        return writing.written_ability(read_ability(entry))

    def set_up(self, scenario: Json, library: Library) -> GridBattle:
        return validate(TypeAdapter(GridScenario), scenario, library).battle()

    def warnings(self, state: GridBattle) -> list[str]:
        alone = state.units and not state.turn.round and rounds.outcome(state)
        return ["No two enemies are fighting, so the battle is over before it starts."] if alone else []

    def opening(self, state: GridBattle) -> Order | None:
        return None if state.turn.round else Start()

    def table(self, state: GridBattle, order: Order, answerer: Answerer) -> GridTable:
        table = GridTable(state, answerer, force=order.force)
        table.then(RULES[type(order)], order)
        table.then(triggers.answer)
        table.then(hiding.uncover_the_met)
        table.then(rounds.announce, state)
        return table

    def progress(self, state: GridBattle) -> str:
        verdict = rounds.outcome(state) if state.turn.round else state.verdict
        if verdict and verdict.winner:
            return f"Won by {state.sides[verdict.winner].name}"
        return "Drawn" if verdict else f"Round {state.turn.round}" if state.turn.round else "Not started"
