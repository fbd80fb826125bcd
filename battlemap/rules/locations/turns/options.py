"""What a unit may do, and what each order would come to, asked of the rules before any is given."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.odds import percent
from battlemap.rules.core.questions import Unanswered
from battlemap.rules.core.schema import Order
from battlemap.rules.locations import orders
from battlemap.rules.locations.combat.checks import Check
from battlemap.rules.locations.model import figures
from battlemap.rules.locations.model.state import LocationBattle, Phase, Unit
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.movement import moving
from battlemap.rules.locations.rulebook import rehearse
from battlemap.rules.locations.turns import activation
from battlemap.rules.locations.views.gm import LocationView


@dataclass(frozen=True)
class Plan:
    """An order that has yet to be given. `objection` is why the rules would refuse it."""

    order: Order
    unit: Unit
    title: str
    detail: str = ""
    objection: str | None = None
    # What it is aimed at: a unit, or a location.
    target: str | None = None
    to: str | None = None


class Planner:
    """Finds whom each unit can attack and where it can go, and makes plans, for one state of the battle."""

    def __init__(self, view: LocationView) -> None:
        self.view = view
        self.table = LocationTable(view.battle)
        # The GM waives the next Move check.
        self.waive = False

    def objection(self, order: Order) -> str | None:
        return objection(self.view.battle, order)

    def targets(self, unit: Unit) -> list[str]:
        return list(activation.targets(self.table, unit)) if self.view.units[unit.id].up else []

    def destinations(self, unit: Unit) -> list[str]:
        return activation.destinations(self.table, unit) if self.view.units[unit.id].up else []

    def _going(self, check: Check | None) -> str:
        if not check or self.waive:
            return "Move check waived" if check else "No Move check"
        roll = check.roll()
        return f"Move check: {roll.needed} or more, {percent(roll.chance() or Fraction())}. V waives it"

    def aim(self, unit: Unit, target: Unit, *, checked: bool = True) -> Plan:
        """Plan what this phase has a unit do to an enemy. The rules may object only if it is `checked`."""
        phase = self.table.turn.phase
        if phase is Phase.MOVEMENT and target.at != unit.at:
            return self.go(unit, target.at)
        order: orders.Aimed
        if phase is Phase.MOVEMENT:
            order = orders.Engage(unit=unit.id, target=target.id, waive=self.waive)
            verb, detail = "Engage", self._going(moving.check_to_engage(self.table, unit, target))
        elif phase is Phase.RANGED:
            order, verb, detail = orders.Shoot(unit=unit.id, target=target.id), "Shoot at", ""
        else:
            order, verb, detail = orders.Attack(unit=unit.id, target=target.id), "Attack", ""
        refused = self.objection(order) if checked else None
        return Plan(order, unit, f"{verb} {target.name}", detail, refused, target.id)

    def go(self, unit: Unit, to: str) -> Plan:
        order = orders.Move(unit=unit.id, to=to, waive=self.waive)
        detail = self._going(moving.check_to_go(self.table, unit, to))
        return Plan(order, unit, f"To {self.table.region[to].name}", detail, self.objection(order), to=to)

    def anew(self, plan: Plan) -> Plan:
        """Return the plan made again, after the waiver has changed."""
        if isinstance(plan.order, orders.Engage):
            return self.aim(plan.unit, self.table[plan.order.target])
        return self.go(plan.unit, plan.order.to) if isinstance(plan.order, orders.Move) else plan

    def place(self, unit: Unit, to: str, beside: Unit | None) -> Plan | None:
        """Plan the GM's placing of a unit: in a location, at a friend's place in line, or engaged."""
        title, order = f"Place at {self.table.region[to].name}", orders.Place(unit=unit.id, to=to)
        if beside and beside.side == unit.side:
            place = self.view.line_ups[to, unit.side].index(beside.id) + 1
            title, order = f"Number {place} in the line-up", orders.Place(unit=unit.id, to=to, place=place)
        elif beside:
            title, order = f"Engaged with {beside.name}", orders.Place(unit=unit.id, engage=beside.id)
        elif to == unit.at:
            return None
        return Plan(order, unit, title, "No cost, and no checks", target=beside.id if beside else None, to=to)

    def hastenings(self, scouts: Unit) -> list[Plan]:
        """Return a plan to hasten each friend that would gain a move by it."""
        table, plans = self.table, []
        for order in _hastenings(table, scouts):
            friend = table[order.target]
            waiting = activation.actions_left(table, friend) or friend.id == table.turn.activations.active
            if waiting and figures.moves(table, friend) < 2:
                title = f"Hasten {friend.name}"
                plans.append(Plan(order, scouts, title, "It may move twice in all", target=friend.id))
        return plans


def objection(battle: LocationBattle, order: Order) -> str | None:
    """Return why the rules would refuse the order, or None."""
    try:
        rehearse(battle, order)
    except Refusal as refusal:
        return refusal.reason
    except Unanswered:
        # It got as far as its dice, so nothing stands in its way.
        pass
    return None


def units_up(table: LocationTable, side: str | None) -> list[Unit]:
    """Return the unit that is part-way through acting, and then this side's others that can act."""
    active = table.turn.activations.active
    others = [unit for unit in table.units() if unit.side == side and unit.id != active]
    return [unit for unit in ([table[active]] if active else []) + others if activation.able(table, unit)]


def legal_orders(battle: LocationBattle, unit: str | None = None) -> list[Order]:
    """Return the orders that may be given now to the units that are up, or to `unit` alone.

    Without `unit`, the list ends with the pass of the side that is up, and the order for the next phase. The
    GM's rulings and the orders of the Party Spotlight are left out.
    """
    table = LocationTable(battle, quiet=True)
    named = None if unit is None else table.find(unit).id
    if activation.not_in_play(table):
        return []
    side = activation.side_up(table)
    up = [each for each in units_up(table, side) if named in (None, each.id)]
    found = [order for each in up for order in _orders_of(table, each)]
    if named:
        return found
    return [*found, *([orders.Pass(side=side)] if side else []), orders.Next()]


def _orders_of(table: LocationTable, unit: Unit) -> Iterator[Order]:
    aimed = {Phase.RANGED: orders.Shoot, Phase.MELEE: orders.Attack}.get(table.turn.phase, orders.Engage)
    yield from (aimed(unit=unit.id, target=target) for target in activation.targets(table, unit))
    yield from (orders.Move(unit=unit.id, to=to) for to in activation.destinations(table, unit))
    if table.kind(unit).hastens:
        yield from _hastenings(table, unit)


def _hastenings(table: LocationTable, scouts: Unit) -> Iterator[orders.Hasten]:
    """Yield an order for each friend that the scouts may hasten now."""
    for location in (scouts.at, *table.region.neighbours(scouts.at)):
        for friend in table.line_up(location, scouts.side):
            if not objection(table.battle, order := orders.Hasten(unit=scouts.id, target=friend.id)):
                yield order
