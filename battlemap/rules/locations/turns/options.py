"""What a gesture would do, asked of the rules before it is done."""

from dataclasses import dataclass
from fractions import Fraction

from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.odds import percent
from battlemap.rules.core.questions import Unanswered
from battlemap.rules.core.schema import Order
from battlemap.rules.locations import orders
from battlemap.rules.locations.combat.checks import Check
from battlemap.rules.locations.model import figures
from battlemap.rules.locations.model.state import Phase, Unit
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.movement import moving
from battlemap.rules.locations.system import rehearse
from battlemap.rules.locations.turns import activation
from battlemap.rules.locations.views.gm import LocationView


@dataclass(frozen=True)
class Plan:
    order: Order
    unit: Unit
    title: str
    detail: str = ""
    objection: str | None = None
    # What it is aimed at: a unit, or a location.
    target: str | None = None
    to: str | None = None


class Planner:
    """For one state of the battle."""

    def __init__(self, view: LocationView) -> None:
        self.view = view
        self.table = LocationTable(view.battle)
        # The GM waives the next Move check.
        self.waive = False

    def objection(self, order: Order) -> str | None:
        try:
            rehearse(self.view.battle, order)
        except Refusal as refusal:
            return refusal.reason
        except Unanswered:
            # It got as far as its dice, so nothing stands in its way.
            pass
        return None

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
        """Whatever this phase has one unit do to an enemy. One of its `targets` need not be checked."""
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
        return Plan(
            order,
            unit,
            f"{verb} {target.name}",
            detail,
            self.objection(order) if checked else None,
            target.id,
        )

    def go(self, unit: Unit, to: str) -> Plan:
        order = orders.Move(unit=unit.id, to=to, waive=self.waive)
        detail = self._going(moving.check_to_go(self.table, unit, to))
        return Plan(order, unit, f"To {self.table.region[to].name}", detail, self.objection(order), to=to)

    def anew(self, plan: Plan) -> Plan:
        """The plan as it is now that the waiver has changed."""
        if isinstance(plan.order, orders.Engage):
            return self.aim(plan.unit, self.table[plan.order.target])
        return self.go(plan.unit, plan.order.to) if isinstance(plan.order, orders.Move) else plan

    def place(self, unit: Unit, to: str, beside: Unit | None) -> Plan | None:
        """Outside the rules of movement: into a friend's place in the line-up, or engaged with an enemy."""
        title, order = f"Place at {self.table.region[to].name}", orders.Place(unit=unit.id, to=to)
        if beside and beside.side == unit.side:
            place = self.view.line_ups[to, unit.side].index(beside.id) + 1
            title, order = f"Number {place} in the line-up", orders.Place(unit=unit.id, to=to, place=place)
        elif beside:
            title, order = f"Engaged with {beside.name}", orders.Place(unit=unit.id, engage=beside.id)
        elif to == unit.at:
            return None
        return Plan(order, unit, title, "No cost, and no checks", None, beside.id if beside else None, to)

    def hastenings(self, scouts: Unit) -> list[Plan]:
        """For each friend that would gain a move by it."""
        table, plans = self.table, []
        for location in (scouts.at, *table.region.neighbours(scouts.at)):
            for friend in table.line_up(location, scouts.side):
                order = orders.Hasten(unit=scouts.id, target=friend.id)
                waiting = activation.left_to(table, friend) or friend.id == table.turn.activations.active
                if waiting and figures.moves(table, friend) < 2 and not self.objection(order):
                    plans.append(
                        Plan(
                            order,
                            scouts,
                            f"Hasten {friend.name}",
                            "It may move twice in all",
                            target=friend.id,
                        )
                    )
        return plans
