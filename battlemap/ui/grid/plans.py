"""What a gesture would do, asked of the rules before it is done."""

from collections.abc import Sequence
from dataclasses import dataclass

from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.names import listing
from battlemap.rules.core.schema import Order
from battlemap.rules.grid import figures, movement, orders, routes
from battlemap.rules.grid.actions import no_action, not_its_turn
from battlemap.rules.grid.cards import UnitType
from battlemap.rules.grid.geometry import HALF, Facing, Square, facing_towards, feet
from battlemap.rules.grid.proposals import charge_square, contact_squares, flight, nearest_charge, reach_of
from battlemap.rules.grid.reach import Reach
from battlemap.rules.grid.state import GridBattle, Unit
from battlemap.rules.grid.system import rehearse
from battlemap.rules.grid.table import GridTable
from battlemap.rules.grid.targeting import out_of_reach


@dataclass(frozen=True)
class Plan:
    order: Order
    unit: Unit
    # Where the unit would stand, and how it would get there.
    at: Square
    facing: Facing
    path: tuple[Square, ...] = ()
    title: str = ""
    detail: str = ""
    objection: str | None = None
    target: str | None = None
    # The enemies whose attacks it would draw.
    threats: tuple[str, ...] = ()


class Planner:
    """For one state of the battle."""

    def __init__(self, battle: GridBattle) -> None:
        self.battle = battle
        self.table = table = GridTable(battle)
        active = table[battle.turn.active] if battle.turn.active else None
        self.active = active if active and active.on_field and not not_its_turn(table, active) else None
        self.reach: Reach | None = reach_of(table, self.active) if self.active else None
        # The enemies that the active unit can attack from where it stands, and those that it can charge.
        self.targets: list[str] = []
        self.charges: dict[str, Square] = {}
        if self.active and self.reach and not no_action(table, self.active):
            self._find_targets(self.active, self.reach)

    def _find_targets(self, unit: Unit, reach: Reach) -> None:
        enemies = [
            other for other in self.table.units() if other.on_field and self.table.hostile(unit, other)
        ]
        enemies.sort(key=lambda enemy: abs(enemy.at[0] - unit.at[0]) + abs(enemy.at[1] - unit.at[1]))
        for enemy in enemies:
            if not out_of_reach(self.table, unit, enemy):
                self.targets.append(enemy.id)
            elif UnitType.SKIRMISHER not in unit.card.types and (square := nearest_charge(reach, enemy)):
                self.charges[enemy.id] = square

    def objection(self, order: Order) -> str | None:
        try:
            rehearse(self.battle, order)
        except Refusal as refusal:
            return refusal.reason
        return None

    def on_map(self, square: Square) -> Square:
        field = self.battle.field
        return min(max(square[0], HALF), field.width - HALF - 1), min(
            max(square[1], HALF), field.height - HALF - 1
        )

    def move(self, unit: Unit, to: Square, via: Sequence[Square] = ()) -> Plan | None:
        return (
            self._route(orders.Move(unit=unit.id, to=to, via=tuple(via)), unit, None)
            if to != unit.at
            else None
        )

    def charge(
        self, unit: Unit, target: Unit, point: tuple[float, float], via: Sequence[Square] = ()
    ) -> Plan | None:
        """Onto the side of the target that `point`, in squares, is nearest to."""
        reach = self.reach if unit is self.active and not via else None
        squarest = contact_squares(target, facing_towards(target.at, point))[0]
        to = (reach and charge_square(reach, target, point)) or self.on_map(squarest)
        if to == unit.at and not via:
            return self.attack(unit, target)
        return self._route(
            orders.Charge(unit=unit.id, target=target.id, to=to, via=tuple(via)), unit, target.id
        )

    def attack(self, unit: Unit, target: Unit) -> Plan:
        """From where it stands or, failing that, by the nearest charge."""
        if unit is self.active and target.id in self.charges:
            order = orders.Charge(unit=unit.id, target=target.id, to=self.charges[target.id])
            return self._route(order, unit, target.id)
        strike = orders.Attack(unit=unit.id, target=target.id)
        return Plan(strike, unit, unit.at, unit.facing, objection=self.objection(strike), target=target.id)

    def turn(self, unit: Unit, to: Facing) -> Plan | None:
        if to is unit.facing:
            return None
        order, cost = (
            orders.Face(unit=unit.id, to=to),
            unit.facing.turns_to(to) * figures.turning_cost(self.table, unit),
        )
        spare = figures.movement_left(self.table, unit) - cost
        return Plan(
            order,
            unit,
            unit.at,
            to,
            (),
            f"Face {to}: {feet(cost)}",
            f"{feet(spare)} to spare",
            self.objection(order),
        )

    def place(self, unit: Unit, to: Square) -> Plan:
        order = orders.Place(unit=unit.id, to=to)
        return Plan(
            order, unit, to, unit.facing, (), "Place here", "No cost, and no attacks", self.objection(order)
        )

    def flight(self) -> Plan | None:
        """What the app proposes for a routing unit that has yet to move."""
        unit, turn = self.active, self.battle.turn
        if not unit or not unit.routing or turn.began_at != unit.at:
            return None
        to = flight(self.table, unit)
        return self.move(unit, to) if to else None

    def under_way(self, order: Order) -> Plan | None:
        """An attack or charge that is waiting for dice. The unit itself has not moved yet."""
        if not isinstance(order, orders.Attack | orders.Charge):
            return None
        unit, target = self.table.find(order.unit), self.table.find(order.target)
        if isinstance(order, orders.Charge) and order.to != unit.at:
            return self._route(order, unit, target.id)
        return Plan(order, unit, unit.at, unit.facing, target=target.id)

    def _route(self, order: orders.Move | orders.Charge, unit: Unit, target: str | None) -> Plan:
        table = self.table
        route = routes.plan(table, unit, order.to, order.via)
        met = routes.newly_met(table, unit, *routes.last_step(unit, route.path))
        threats = movement.opportunists(table, unit) + movement.guards_among(table, unit, met)
        detail = f"{feet(figures.movement_left(table, unit) - route.cost)} to spare"
        if threats:
            detail = f"Attacked by {listing(each.short_name for each in threats)}"
        elif unit.routing and self.battle.field.at_edge(order.to):
            detail = "Flees the field"
        elif met and not target:
            detail = "Contact ends the move"
        ids = tuple(threat.id for threat in threats)
        return Plan(
            order,
            unit,
            order.to,
            unit.facing,
            route.path,
            feet(route.cost),
            detail,
            self.objection(order),
            target,
            ids,
        )
