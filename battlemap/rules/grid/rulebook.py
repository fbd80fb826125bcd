"""Which rule resolves each order."""

from collections.abc import Callable
from functools import partial
from typing import Any

from battlemap.rules.core.errors import BadInput
from battlemap.rules.core.gm.battle_settings import COMMON_RULES, Start
from battlemap.rules.core.gm.preparing import PREPARING_RULES, Portray
from battlemap.rules.core.questions import Answerer
from battlemap.rules.core.schema import Order, Together
from battlemap.rules.grid import hero_orders, magic_orders, orders
from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.combat import ambush
from battlemap.rules.grid.conditions import clock
from battlemap.rules.grid.gm import (
    battle_settings,
    brigades,
    commanders,
    deploying,
    hero_edits,
    interlude,
    machine_edits,
    map_editing,
    regrouping,
    rulings,
    unit_edits,
)
from battlemap.rules.grid.heroes import fates
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.play import actions, deeds, hero_turns
from battlemap.rules.grid.play import spells as magic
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
)
RULES: dict[type[Order], Callable[[GridTable, Any], None]] = {
    orders.Move: hero_turns.move,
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
    orders.End: hero_turns.end,
    orders.Casualties: rulings.casualties,
    orders.Heal: rulings.heal,
    orders.MoraleCheck: rulings.morale_check,
    orders.Rout: rulings.rout,
    orders.Rally: rulings.rally,
    orders.Modify: rulings.modify,
    orders.Lift: rulings.lift,
    orders.Edit: unit_edits.edit,
    orders.Place: hero_edits.place,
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
    Start: lambda table, _: rounds.start(table),
    orders.Reorder: battle_settings.reorder,
    orders.Ally: battle_settings.ally,
    orders.SetHouseRules: battle_settings.change_rules,
    regrouping.Recount: regrouping.recount,
    regrouping.SplitUnit: regrouping.split,
    regrouping.Merge: regrouping.merge,
    brigades.FormBrigade: brigades.form,
    brigades.Command: brigades.command,
    deploying.Deploy: deploying.deploy,
    deploying.Arrange: deploying.arrange,
    deploying.RemoveSide: deploying.remove_side,
    map_editing.Paint: map_editing.paint,
    map_editing.SetLabel: map_editing.set_label,
    map_editing.EditMap: map_editing.edit_map,
    Together: together,
    magic_orders.Cast: deeds.cast,
    hero_orders.Fight: deeds.fight,
    hero_orders.Hearten: deeds.hearten,
    hero_orders.Challenge: deeds.challenge,
    hero_orders.Stunt: partial(deeds.stunt, give=_reward),
    hero_orders.Join: hero_turns.join,
    hero_orders.Leave: hero_turns.leave,
    hero_orders.AddHero: hero_edits.add,
    hero_orders.EditHero: hero_edits.edit,
    hero_orders.MakeHero: hero_edits.make,
    magic_orders.UsePower: magic.use_power,
    magic_orders.Blast: magic.blast,
    magic_orders.Wound: magic.wound,
    magic_orders.Dispel: magic.dispel,
    magic_orders.DefineSpell: magic.define,
    **PREPARING_RULES,
    Portray: hero_edits.portray,
    **COMMON_RULES,
}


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
    if battle.conditions:
        table.then(clock.end_with_the_fallen)
    table.then(ambush.uncover_the_met)
    return table


STORY.not_the_gms = PLAYS - {"finish"}
STORY.join(RULES, table_for)
