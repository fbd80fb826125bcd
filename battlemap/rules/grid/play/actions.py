"""What a unit does on its turn."""

from battlemap.rules.core.errors import BadInput, Refusal
from battlemap.rules.grid import orders
from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.abilities.events import AbilityChosen
from battlemap.rules.grid.abilities.wording import plain_language
from battlemap.rules.grid.attacks.attack import ACTION, attack
from battlemap.rules.grid.combat import ambush
from battlemap.rules.grid.combat.targets import (
    can_fire,
    guard_of,
    in_contact,
    out_of_reach,
    out_of_sight,
    require_enemy,
    require_target,
    struck,
    weapon_of,
)
from battlemap.rules.grid.definitions.reasons import Why
from battlemap.rules.grid.definitions.vocabulary import ChosenWith, When
from battlemap.rules.grid.model.geometry import Square, spot
from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.table import GridTable
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.movement import moving
from battlemap.rules.grid.movement.flight_and_charge import flight_owed
from battlemap.rules.grid.movement.routing import must_flee_far
from battlemap.rules.grid.siege import crews
from battlemap.rules.grid.turns.events import Disengaged, StoodGuard


def at_a_halt(table: GridTable) -> str | None:
    """Say why nobody at all may act, or return None if play can go on."""
    if table.battle.verdict:
        return "The GM has ended the battle"
    if not table.turn.round:
        return "The battle has not started"
    return "The battle waits for the interlude to end" if table.battle.interlude else None


def not_its_turn(table: GridTable, unit: Unit | Hero) -> str | None:
    waits = None if table.turn.active == unit.id else f"It is not the turn of {unit.name}"
    return at_a_halt(table) or waits


def no_action(table: GridTable, unit: Unit) -> str | None:
    """Say why the unit cannot take an action on its turn, or return None if it can."""
    if unit.routing:
        return f"{unit.name} can take no action while routing"
    if table.turn_of(unit.id).acted:
        for each in table.conditions_on(unit):
            if each.rules.no_action and each.turns <= 1:
                return f"{unit.name} lost this turn's action to {each.name}"
        return f"{unit.name} already took an action this turn"
    return None


def acting(table: GridTable, name: str) -> Unit:
    """Find the named unit, and refuse the order if it is not that unit's turn."""
    unit = table.find_on_field(name)
    table.refuse_if(not_its_turn(table, unit))
    return unit


def spend_action(table: GridTable, name: str) -> Unit:
    unit = acting(table, name)
    table.refuse_if(no_action(table, unit))
    table.note_turn(unit.id, acted=True)
    return unit


def face(table: GridTable, order: orders.Face) -> None:
    unit = acting(table, order.unit)
    if must_flee_far(table, unit) and flight_owed(table, unit):
        table.refuse(f"{unit.name} is routing, and must flee before it turns (house rule)")
    moving.face(table, unit, order.to)


def strike(table: GridTable, order: orders.Attack | orders.Fire) -> None:
    firing = isinstance(order, orders.Fire)
    table.find_piece(order.target)
    unit = spend_action(table, order.unit)
    target = table.find_target(order.target)
    target = target if firing else struck(table, unit, target)
    require_target(table, unit, target, firing=firing)
    table.then(_attack_with, unit.id, target.id, firing, _declare(table, unit, order.use, firing))


def _declare(table: GridTable, unit: Unit, names: tuple[str, ...], firing: bool) -> tuple[str, ...]:
    """Check the abilities that are chosen with an attack, and return their ids."""
    abilities = {each.id: each for each in (triggers.require_ready(table, unit, name) for name in names)}
    for ability in abilities.values():
        if ability.chosen_with is None or (ability.chosen_with is ChosenWith.FIRING and not firing):
            raise Refusal(
                f"{ability.name} is not chosen with {'firing' if firing else 'an attack'}", final=True
            )
    return tuple(abilities)


def _attack_with(table: GridTable, attacker: str, target: str, firing: bool, used: tuple[str, ...]) -> None:
    """Announce the chosen abilities, spend those that have no triggers, and make the attack."""
    if ambush.tested_first(table, attacker, target):
        table.then(_attack_with, attacker, target, firing, used)
        return
    for ability in map(table.battle.book.abilities.__getitem__, used):
        ambush.give_away(table, attacker)
        table.record(AbilityChosen(table.who(table[attacker]), ability.name))
        if not ability.triggers:
            triggers.spend(table, attacker, ability)
    attack(table, attacker, target, ACTION, firing, used)


def charge(table: GridTable, order: orders.Charge) -> None:
    table.find_piece(order.target)
    unit = spend_action(table, order.unit)
    target = table.find_target(order.target)
    target = guard_of(table, target) or target
    require_enemy(table, unit, target)
    table.refuse_if(out_of_sight(table, unit, target))
    close = in_contact(table, unit, target, order.to)
    table.require(close, f"{spot(order.to)} is not in melee range of {target.name}")
    if order.fire:
        weapon_of(table, unit)
    used = _declare(table, unit, order.use, order.fire)
    if order.to != unit.at:
        moving.move(table, unit, order.to, order.via)
    table.then(_finish_charge, unit.id, target.id, order.to, unit.routing, used, order.fire)


def _finish_charge(
    table: GridTable,
    charger: str,
    key: str,
    to: Square,
    was_routing: bool,
    used: tuple[str, ...],
    firing: bool,
) -> None:
    """Make a charge's attack or, if the charger was stopped on the way, give its action back."""
    unit, target = table[charger], table.piece(key)
    stopped = unit.at != to or not unit.on_field or unit.routing != was_routing
    stopped = stopped or not target.on_field or (firing and not can_fire(table, unit))
    if not stopped and (table.force or not out_of_reach(table, unit, target, firing=firing)):
        _attack_with(table, charger, key, firing, used)
    else:
        table.note_turn(charger, acted=table.battle.turn.acted)


def use(table: GridTable, order: orders.Use) -> None:
    target = table.find_on_field(order.target) if order.target else None
    unit = acting(table, order.unit)
    ability = triggers.require_ready(table, unit, order.ability)
    if not ability.chosen:
        how = f"is chosen with {ability.chosen_with}" if ability.chosen_with else "works by itself"
        raise Refusal(f"{ability.name} {how}", final=True)
    picking = ability.picking
    if bool(picking) != bool(target):
        raise BadInput(f"target: {ability.name} {'needs one' if picking else 'takes none'}")
    if ability.takes_action:
        spend_action(table, unit.id)
    else:
        table.require(not unit.routing, f"{unit.name} can choose no ability while routing")
    if picking and target and target not in triggers.reached(table, unit, ability, picking):
        reason = triggers.cannot_pick(table, unit, ability, picking, target)
        table.refuse(reason or f"Not on {target.name}. {plain_language(ability)}")
    table.then(triggers.fire, When.CHOSEN, unit.id, ability.id, target.id if target else None)


def man(table: GridTable, order: orders.Man) -> None:
    machine = table.find_machine(order.machine)
    crews.man(table, spend_action(table, order.unit), machine)


def abandon(table: GridTable, order: orders.Abandon) -> None:
    unit = acting(table, order.unit)
    if not unit.machine:
        raise Refusal(f"{unit.name} mans no machine", final=True)
    crews.release(table, unit.id, Why.CHOICE)


def hide(table: GridTable, order: orders.Hide) -> None:
    unit = spend_action(table, order.unit)
    if unit.hidden:
        raise Refusal(f"{unit.name}: already hidden", final=True)
    table.require(not table.opponents(unit), f"{unit.name} cannot hide while in combat")
    table.then(ambush.hide, unit.id)


def pinpoint(table: GridTable, order: orders.Pinpoint) -> None:
    piece = table.find_target(order.target)
    unit, target = acting(table, order.unit), guard_of(table, piece)
    if not target:
        raise Refusal(f"{piece.name}: not a cloaked enemy", final=True)
    ambush.require_findable(table, unit, target)
    table.note_turn(unit.id, pinpointed=True)
    table.then(ambush.pinpoint, unit.id, target.id)


def guard(table: GridTable, order: orders.Guard) -> None:
    unit = table.change(spend_action(table, order.unit).id, guarding=True)
    if not table.quiet:
        table.record(StoodGuard(table.who(unit)))


def disengage(table: GridTable, order: orders.Disengage) -> None:
    unit = spend_action(table, order.unit)
    table.note_turn(unit.id, disengaged=True)
    table.record(Disengaged(table.who(unit)))
