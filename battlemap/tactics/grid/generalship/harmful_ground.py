"""Hazards and lasting areas: when a unit steps out of one, and when it goes through one after all."""

from battlemap.rules.grid import orders
from battlemap.rules.grid.conditions.entering import effects_of, entered_by
from battlemap.rules.grid.derived.zones import area_now
from battlemap.rules.grid.effects.delivery import WHOLE_UNIT, delivery_of
from battlemap.rules.grid.effects.harm import HINDERS_AT
from battlemap.rules.grid.magic.preview import outlook_on
from battlemap.rules.grid.model.areas import cells_of
from battlemap.rules.grid.model.condition import Condition
from battlemap.rules.grid.model.geometry import SQUARE_FEET, box_around
from battlemap.rules.grid.movement.paths import plan
from battlemap.tactics.grid import attack_options, marching
from battlemap.tactics.grid.approaches import Approach
from battlemap.tactics.grid.goals import Goals
from battlemap.tactics.grid.known_field import KnownField, outlasts_a_turn
from battlemap.tactics.pilot import Decision

# In casualties: a turn of being hindered, a turn spent waiting, and giving up a melee.
_HINDERED, _A_WAIT, _A_MELEE = 0.8, 0.6, 0.5
# How much more a wait costs a unit whose errand is urgent.
_URGENCY = 3
# A unit gives up its wall only to an area that takes this share of its BR in a turn.
_UNTENABLE = 0.5


def is_idle(decision: Decision) -> bool:
    """Return whether the unit means to do no more than stand where it is."""
    return decision.order.do in ("guard", "hide", "end") or bool(
        decision.order.do == "face" and decision.then
    )


def _toll(known: KnownField, ground: Condition, cells: int) -> float:
    """Return what one blow of it would cost the unit in casualties, on so many of its cells."""
    table, cells = known.table, cells if ground.area else WHOLE_UNIT
    delivery = delivery_of(table, ground)._replace(area=None, target=known.unit.id, cells_entered=cells)
    outlooks = [outlook_on(table, each, delivery, known.unit, cells) for each in effects_of(ground)]
    return sum(each.exact + _HINDERED * ((each.held or 0) >= HINDERS_AT) for each in outlooks)


def _toll_of_staying(known: KnownField) -> tuple[float, str]:
    """Return what it would cost to start its next turn here, and the name of the worst area."""
    table, tolls, box = known.table, [(0.0, "")], box_around(known.unit.at)
    # It cannot get away from an area that its opponent carries.
    carriers = {foe.id for foe in known.pressing}
    carriers |= {hero.id for key in carriers for hero in table.riders(key)}
    for each, squares in known.perils.items():
        if squares & known.here and outlasts_a_turn(table, each) and each.carrier not in carriers:
            tolls.append((_toll(known, each, cells_of(area_now(table, each)).count(box)), each.name))
    return sum(toll for toll, _ in tolls), max(tolls)[1]


def step_out(known: KnownField, goals: Goals, otherwise: Decision) -> Decision | None:
    """Leave the area that it stands in, in place of standing idle or of a melee that is worth less."""
    toll, name = _toll_of_staying(known)
    stops = marching.free_stops(known) & ~known.no_stopping if toll and known.feet >= SQUARE_FEET else 0
    if stops and known.me.walls:
        along = stops & known.covering(known.walls[0])
        stops = along or (stops if toll >= _UNTENABLE * known.unit.br else 0)
    elif stops and goals.keeps_to_walls and known.walls[0]:
        stops &= known.terrain.within(known.here, ~known.covering(known.walls[0]), known.me.steps)
    if not stops:
        return None
    if known.pressing and not known.turn.disengaged:
        paid = attack_options.opportunity_losses(known)
        blow = max(known.estimate(known.me, foe, Approach.FRONT).gain for foe in known.pressing)
        if not known.turn.acted and otherwise.order.do in ("attack", "guard"):
            # Striking and then walking off draws their blows; disengaging gives up its own.
            walks_off = known.mobile and paid <= blow and otherwise.order.do == "attack"
            if not walks_off and toll > blow + _A_MELEE and not known.turn.halted:
                return known.order(orders.Disengage, f"disengage, to get out of {name}")
        if toll <= paid + _A_MELEE:
            return None
    if not is_idle(otherwise) or not known.mobile:
        return None
    return known.move_into(stops & goals.goal or stops, f"get out of {name}")


def pays_to_cross(known: KnownField, goals: Goals, rash: Decision) -> bool:
    """Return whether a move or a charge through harmful ground costs less than waiting for that to go."""
    if not isinstance(order := rash.order, orders.Move | orders.Charge) or order.to == known.unit.at:
        return False
    if isinstance(order, orders.Move) and known.no_stopping & known.board.bit(order.to):
        return False
    path, now = plan(known.table, known.unit, order.to).path, known.turn.round
    met = {each: n for each, n in entered_by(known.table, known.unit, path).items() if each in known.perils}
    toll = sum(_toll(known, each, cells) for each, cells in met.items())
    # Its patience runs out as the battle wears on, so that nothing stalls it for good.
    waits = min(now, max((now if each.until is None else each.until - now for each in met), default=0))
    gain = _A_WAIT * waits * (_URGENCY if goals.urgent else 1)
    if isinstance(order, orders.Charge) and (foe := known.estimator.roster.fighters.get(order.target)):
        gain += known.estimate(known.me, foe, Approach.FRONT).gain / 2
    return bool(met) and toll < min(gain, known.unit.br - 1)
