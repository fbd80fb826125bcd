"""The GM's orders for the battle as a whole."""

from dataclasses import replace

from battlemap.rules.core.errors import BadInput, Refusal, require_at_most
from battlemap.rules.core.gm.battle_settings import set_house_rules
from battlemap.rules.core.names import fold
from battlemap.rules.core.sides import merge_alliances
from battlemap.rules.core.story.beats import note_plot
from battlemap.rules.grid import orders
from battlemap.rules.grid.definitions.ability import Ability
from battlemap.rules.grid.definitions.uses import AbilityGiver
from battlemap.rules.grid.definitions.vocabulary import Holder
from battlemap.rules.grid.gm.events import (
    AbilityGiven,
    AbilityWritten,
    AlliancesChanged,
    HazardsCleared,
    Marked,
    ObjectiveChanged,
    Reordered,
)
from battlemap.rules.grid.model.geometry import shared_squares, spot
from battlemap.rules.grid.model.hero import commander_id
from battlemap.rules.grid.model.markers import MOST_MARKERS
from battlemap.rules.grid.model.state import Turn
from battlemap.rules.grid.model.table import GridTable, Piece
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import is_rated, scaled_rating
from battlemap.rules.grid.scenario.enrolling import put_marker
from battlemap.rules.grid.siege.crews import mend_cloak
from battlemap.rules.grid.turns import rounds
from battlemap.rules.grid.turns.story import STORY


def change_rules(table: GridTable, order: orders.SetHouseRules) -> None:
    """Change the house rules. At a new scale, each unit keeps the share of its BR that it has left."""
    was = table.battle.house_rules.scale
    set_house_rules(table, order)
    if (scale := table.battle.house_rules.scale) != was:
        for unit in list(table.units()):
            if is_rated(unit.card, was):
                table.put(unit.rerated(scaled_rating(unit.card.groups, scale)))
            elif is_rated(unit.card.unfitted, was):
                book_br = scaled_rating(unit.card.groups, scale)
                table.change(unit.id, card=replace(unit.card, book_br=book_br))
            else:
                table.change(unit.id, card=replace(unit.card, typed_br=True))


def reorder(table: GridTable, order: orders.Reorder) -> None:
    """Move a unit or hero in the turn order. If it is active and has done nothing, it waits for its place."""
    unit, turn = table.find_actor(order.unit), table.turn
    if not turn.round:
        raise Refusal("The order is settled when the battle starts", final=True)
    shown = table.battle.turn_list
    if unit.id not in shown:
        raise Refusal(f"{unit.name} has no turn of their own", final=True)
    was, place = shown.index(unit.id), min(order.place, len(shown)) - 1
    if was == place:
        return
    units = [key for key in table.battle.order if key != unit.id]
    units.insert(units.index(shown[place]) + (place > was), unit.id)
    ranked_by = {key: score for key, score in table.battle.ranked_by.items() if key != unit.id}
    table.amend(order=tuple(units), ranked_by=ranked_by)
    table.record(Reordered(table.who(unit), was + 1, place + 1))
    if place > was and turn == Turn(
        turn.round, unit.id, turn.began_at, heroes=turn.heroes, entered=turn.entered
    ):
        for key in turn.heroes:
            table.change_hero(key, last_round=turn.round - 1)
        if isinstance(unit, Unit):
            table.change(unit.id, last_round=turn.round - 1)
        rounds.next_turn(table)


def ally(table: GridTable, order: orders.Ally) -> None:
    sides = table.battle.sides
    alliances = merge_alliances(order.alliances, sides)
    if alliances != table.battle.alliances:
        table.amend(alliances=alliances)
        table.record(
            AlliancesChanged(tuple(tuple(sides[side].who for side in allies) for allies in alliances))
        )


def mark(table: GridTable, order: orders.SetMarker) -> None:
    markers = table.battle.markers
    marker = order.marker.marker(table)
    if fold(marker.id) in map(fold, [*table.battle.everyone, *table.machines]):
        raise BadInput(f'there is already a unit or machine "{marker.id}"')
    marker = replace(marker, id=next((key for key in markers if fold(key) == fold(marker.id)), marker.id))
    require_at_most(MOST_MARKERS, len({*markers, marker.id}), "markers")
    if marker != markers.get(marker.id):
        put_marker(table, marker)
        table.record(
            Marked(
                table.marker_who(marker), marker.at, table.who(table[marker.unit]) if marker.unit else None
            )
        )


def clear_hazards(table: GridTable, order: orders.ClearHazards) -> None:
    there = [
        each for each in table.conditions if each.box and shared_squares(each.box, (*order.at, *order.at))
    ]
    if not there:
        raise Refusal(f"There is no hazard at {spot(order.at)}", final=True)
    table.conditions = tuple(each for each in table.conditions if each not in there)
    table.record(HazardsCleared(tuple(hazard.name for hazard in there)))


def define(table: GridTable, order: orders.Define) -> None:
    ability, book = order.ability, table.battle.book
    if ability != book.abilities.get(ability.id):
        table.amend(book=book.learn(ability))
        for key in table.battle.units:
            mend_cloak(table, key)
        table.record(AbilityWritten(ability))
    if order.give:
        _give(table, table.find_piece(order.give), ability)


def _give(table: GridTable, piece: Piece, ability: Ability) -> None:
    commander = (
        table.leader_of(piece) if isinstance(piece, Unit) and ability.holder is Holder.COMMANDER else None
    )
    holder = Holder.COMMANDER if commander else Holder.UNIT if isinstance(piece, Unit) else Holder.MACHINE
    had = commander.held if commander else piece.abilities
    abilities = AbilityGiver(table.battle.book).teach([*(held.id for held in had), ability.id], holder, had)
    if abilities == had:
        return
    if not isinstance(piece, Unit):
        table.change_machine(piece.id, abilities=abilities)
    elif commander:
        if not commander.id:
            commander = replace(commander, id=commander_id(piece.id, table.characters))
            table.change(piece.id, commander=commander.id)
        table.put_character(commander.holding(abilities))
    else:
        table.change(piece.id, abilities=abilities)
    if crew := piece.id if isinstance(piece, Unit) else piece.guard:
        mend_cloak(table, crew)
    table.record(AbilityGiven(table.who(table.piece(piece.id)), ability.name))


def set_objective(table: GridTable, order: orders.SetObjective) -> None:
    """Put an objective first in the list, in place of the main one."""
    names, plot = STORY.names(table.commit()), table.battle.plot
    main = order.objective.among(names, main=True) if order.objective else None
    if main == plot.main_objective:
        return
    others = tuple(each for each in plot.objectives if not each.main)
    note_plot(table, objectives=(main, *others) if main else others)
    side, piece = (names.sides[main.side], names.pieces.get(main.unit or "", "")) if main else ("", "")
    table.record(ObjectiveChanged(main, side, piece))
