"""Summoned units: finding room for one, calling it up, and sending it away as its spell ends."""

from collections.abc import Collection
from dataclasses import replace
from itertools import product

from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.names import Namer, plural
from battlemap.rules.grid import orders
from battlemap.rules.grid.definitions.effect import Effect
from battlemap.rules.grid.effects import laying
from battlemap.rules.grid.effects.delivery import Delivery
from battlemap.rules.grid.fitting import fitted_card
from battlemap.rules.grid.gm import unit_edits
from battlemap.rules.grid.magic.events import Summoned, Vanished
from battlemap.rules.grid.model.geometry import HALF, SPAN, Facing, Square, spot, squares_apart
from battlemap.rules.grid.model.state import MOST_UNITS
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import Card, Creature, Group, card_of, scaled_rating
from battlemap.rules.grid.turns import rounds


def card_for(table: GridTable, effect: Effect, delivery: Delivery) -> Card:
    """Return the card of the unit that the effect summons. However few, they have BR 1 at least."""
    name, count = effect.creature or "", max(1, effect.dice(delivery.upcast).bonus)
    creature = Creature(name, effect.cr or "0", speed=effect.speed or 30, flying=effect.flies)
    groups = [Group(replace(creature, type=effect.creature_type, hp=effect.hp, ac=effect.ac), count)]
    br = scaled_rating(groups, table.battle.house_rules.scale)
    card = card_of(name if count == 1 else plural(name), groups, br or 1)
    side = table.actor(delivery.user or "").side
    return fitted_card(table.battle, side, replace(card, typed_br=not br), summoned=True)


def place_for(table: GridTable, delivery: Delivery, *, knowing_all: bool = False) -> Square | None:
    """Return the free centre nearest to the aim from which a unit covers it, as far as its caster knows."""
    assert delivery.area and delivery.user
    (x, y), user, field = delivery.area.centres[0], table.actor(delivery.user), table.battle.field
    board = field.board
    free = board.all & ~field.masks(board)[0]
    for unit in table.near((x, y), SPAN + HALF):
        if knowing_all or not table.unseen(unit, user):
            free &= ~board.around(unit.at, SPAN - 1)
    for machine in map(table.machine, table.machines):
        if machine.blocks or (machine.on_field and not machine.guard):
            free &= ~board.covering(machine.box)
    steps = sorted(product(range(-HALF, HALF + 1), repeat=2), key=lambda step: step[0] ** 2 + step[1] ** 2)
    return next((at for east, south in steps if free & board.bit(at := (x + east, y + south))), None)


def require_room(table: GridTable, effect: Effect, delivery: Delivery) -> None:
    assert delivery.area
    if len(table.battle.units) >= MOST_UNITS or not place_for(table, delivery):
        raise Refusal(f"There is no room for a unit at {spot(delivery.area.centres[0])}", final=True)


def summon(table: GridTable, effect: Effect, delivery: Delivery) -> None:
    """Put the unit on the field, facing the nearest enemy. It belongs to the caster's player."""
    at = place_for(table, delivery, knowing_all=True) or place_for(table, delivery)
    if not at or not delivery.user:
        return
    user, card = table.actor(delivery.user), card_for(table, effect, delivery)
    namer = Namer(table.battle.piece_ids(), {unit.name for unit in table.battle.units.values()})
    card = replace(card, name=namer.name_for(card.name))
    foes = [
        each.at for each in table.units() if each.fighting and table.hostile(user, each) and not each.secret
    ]
    x, y = min(foes, key=lambda square: squares_apart(at, square), default=at)
    facing = max(Facing, key=lambda way: way.step[0] * (x - at[0]) + way.step[1] * (y - at[1]))
    unit = Unit(
        namer.id_for(card.name), user.side, card, at, card.br, facing, commander="", player=user.player
    )
    rounds.join_order(table, unit)
    # One that stays for good is no longer magic, and cannot be dispelled.
    slot = delivery.slot if delivery.concentration or effect.rounds else 0
    laying.put(table, laying.condition_from(table, effect, delivery._replace(slot=slot), unit.id))
    table.record(Summoned(table.who(unit), delivery.name, unit.br))


def send_away(table: GridTable, summoned: Collection[str]) -> None:
    """Remove those of these units whose spell has ended. The spell of one that has fallen is spent."""
    table.conditions = tuple(
        replace(each, concentration=False, until=None, slot=0)
        if each.kind == "summon" and not table[each.on].on_field
        else each
        for each in table.conditions
    )
    bound = {each.on for each in table.conditions if each.kind == "summon"}
    if gone := [key for key in sorted(summoned) if key in table.battle.units and key not in bound]:
        for key in gone:
            table.record(Vanished(table.who(table[key])))
        unit_edits.remove(table, orders.Remove(units=tuple(gone)), recorded=False)
        # If it was their turn, the next one may end another such spell.
        table.then(send_away, summoned)
