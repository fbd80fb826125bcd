"""What a unit may do, and what each order would come to, asked of the rules before any is given."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.gm.preparing import filled
from battlemap.rules.core.names import listing
from battlemap.rules.core.schema import Order
from battlemap.rules.grid import orders
from battlemap.rules.grid.abilities import triggers
from battlemap.rules.grid.combat import ambush
from battlemap.rules.grid.combat.targets import can_fire, height_of, out_of_reach, out_of_sight, struck
from battlemap.rules.grid.conditions.entering import entered_by
from battlemap.rules.grid.conditions.perils import would_harm
from battlemap.rules.grid.definitions.ability import Ability
from battlemap.rules.grid.definitions.vocabulary import ChosenWith
from battlemap.rules.grid.derived import figures
from battlemap.rules.grid.model.geometry import (
    SPAN,
    SQUARE_FEET,
    Facing,
    Square,
    facing_towards,
    feet,
    squares_for,
)
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable, Piece
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import UnitType
from battlemap.rules.grid.movement import moving, paths
from battlemap.rules.grid.movement.flight_and_charge import (
    charge_square,
    contact_squares,
    flight_owed,
    nearest_charge,
    reach_of,
)
from battlemap.rules.grid.movement.reach import Reach
from battlemap.rules.grid.play.actions import no_action, not_its_turn
from battlemap.rules.grid.play.hero_options import hero_candidates, walkable
from battlemap.rules.grid.rulebook import rehearse
from battlemap.rules.grid.siege import crews


@dataclass(frozen=True)
class Plan:
    """An order that has yet to be given. `objection` is why the rules would refuse it."""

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

    @property
    def firing(self) -> bool:
        order = self.order
        return order.fire if isinstance(order, orders.Charge) else isinstance(order, orders.Fire)

    @property
    def used(self) -> tuple[str, ...]:
        return self.order.use if isinstance(self.order, orders.Attack | orders.Fire | orders.Charge) else ()


class Planner:
    """What the active unit can reach and attack in one state of the battle, and plans for any unit."""

    def __init__(self, battle: GridBattle) -> None:
        self.battle = battle
        self.table = table = GridTable(battle)
        active = battle.units.get(battle.turn.active or "")
        self.active = active if active and active.on_field and not not_its_turn(table, active) else None
        self.reach: Reach | None = reach_of(table, self.active) if self.active else None
        # What the active unit can attack from where it stands, fire its machine at, and charge.
        self.targets: list[str] = []
        self.marks: list[str] = []
        self.charges: dict[str, Square] = {}
        # The abilities that the GM has chosen to go with its next attack.
        self.armed: list[Ability] = []
        if self.active and self.reach and not no_action(table, self.active):
            self._find_targets(self.active, self.reach)

    def _find_targets(self, unit: Unit, reach: Reach) -> None:
        table = self.table
        pieces: list[Piece] = [
            *table.near(unit.at, self._farthest(unit)),
            *map(table.machine, table.machines),
        ]
        enemies = [each for each in pieces if each.on_field and each.side and table.hostile(unit, each)]
        enemies.sort(
            key=lambda e: (not isinstance(e, Unit), abs(e.at[0] - unit.at[0]) + abs(e.at[1] - unit.at[1]))
        )
        armed, on_foot = can_fire(table, unit), UnitType.SKIRMISHER not in unit.card.types
        for enemy in enemies:
            if armed and not out_of_reach(table, unit, enemy, firing=True):
                self.marks.append(enemy.id)
            if struck(table, unit, enemy) is not enemy:
                continue
            if not out_of_reach(table, unit, enemy):
                self.targets.append(enemy.id)
            elif (
                on_foot and not out_of_sight(table, unit, enemy) and (square := nearest_charge(reach, enemy))
            ):
                self.charges[enemy.id] = square

    def _farthest(self, unit: Unit) -> int:
        """Return how many squares away the centre of a unit can be and still be attacked this turn."""
        table, reaches = self.table, [int(figures.movement_left(self.table, unit)) + SQUARE_FEET]
        if UnitType.SKIRMISHER in unit.card.types:
            lowest = min(ground.height for ground in self.battle.field.grounds)
            reaches.append(figures.shooting_range(table, unit) + height_of(table, unit) - lowest)
        if unit.machine:
            reaches.append((table.machines[unit.machine].range or 0) + SPAN * SQUARE_FEET)
        return squares_for(max(reaches))

    def _use(self, firing: bool = False) -> tuple[str, ...]:
        return tuple(each.id for each in self.armed if firing or each.chosen_with is ChosenWith.ATTACK)

    def cannot_use(self, unit: Unit, ability: Ability) -> str | None:
        """Say why a ready, chosen ability would be of no use now, or return None."""
        needs_action = ability.chosen_with or ability.takes_action or unit.routing
        if needs_action and (reason := no_action(self.table, unit)):
            return reason
        picking = ability.picking
        nobody = picking and not triggers.reached(self.table, unit, ability, picking)
        return f"{ability.name}: there is no target for it" if nobody else None

    def objection(self, order: Order) -> str | None:
        """Say why the rules would refuse the order, or return None if they would not."""
        try:
            rehearse(self.battle, order)
        except Refusal as refusal:
            return refusal.reason
        return None

    def move(self, unit: Unit, to: Square, via: Sequence[Square] = ()) -> Plan | None:
        if to == unit.at:
            return None
        return self._route(orders.Move(unit=unit.id, to=to, via=tuple(via)), unit, None)

    def charge(
        self, unit: Unit, target: Piece, point: tuple[float, float], via: Sequence[Square] = ()
    ) -> Plan | None:
        """Plan a charge onto the side of the target that `point`, in squares, is nearest to."""
        reach = self.reach if unit is self.active and not via else None
        squarest = contact_squares(target, facing_towards(target.at, point))[0]
        to = (reach and charge_square(reach, target, point)) or self.battle.field.board.clamp(squarest)
        if to == unit.at and not via:
            return self.attack(unit, target)
        return self._charge(unit, target, to, via)

    def _charge(self, unit: Unit, target: Piece, to: Square, via: Sequence[Square] = ()) -> Plan:
        """Plan a charge to that square. Against a machine, a unit fires its own, such as a ram, if it can."""
        rams = isinstance(target, Machine) and can_fire(self.table, unit)
        if rams:
            there = self.table.fork(self.table.answerer)
            rams = not out_of_reach(there, there.change(unit.id, at=to), target, firing=True)
        keys = {"via": tuple(via), "use": self._use(rams), "fire": rams}
        order = orders.Charge(unit=unit.id, target=target.id, to=to, **filled(keys))
        return self._route(order, unit, target.id)

    def attack(self, unit: Unit, target: Piece, firing: bool | None = None) -> Plan:
        """Plan an attack with the unit's machine, or from where it stands, or else by the nearest charge."""
        near = target.id in self.charges and target.id not in self.marks
        if firing is None and unit is self.active and near and isinstance(target, Machine):
            return self._charge(unit, target, self.charges[target.id])
        if self._would_fire(unit, target) if firing is None else firing:
            fire = orders.Fire(unit=unit.id, target=target.id, use=self._use(True))
            return Plan(fire, unit, unit.at, unit.facing, objection=self.objection(fire), target=target.id)
        target = struck(self.table, unit, target)
        if unit is self.active and target.id in self.charges:
            return self._charge(unit, target, self.charges[target.id])
        strike = orders.Attack(unit=unit.id, target=target.id, use=self._use())
        return Plan(strike, unit, unit.at, unit.facing, objection=self.objection(strike), target=target.id)

    def _would_fire(self, unit: Unit, target: Piece) -> bool:
        """Choose between firing and striking. In melee a unit strikes, unless an ability needs firing."""
        if not can_fire(self.table, unit):
            return False
        if self._use(True) != self._use():
            return True
        if target.id in self.marks:
            return not (isinstance(target, Unit) and self.table.in_melee(unit, target))
        return not (target.id in self.targets or (target.id in self.charges and isinstance(target, Unit)))

    def turn(self, unit: Unit, to: Facing) -> Plan | None:
        if to is unit.facing:
            return None
        order = orders.Face(unit=unit.id, to=to)
        cost = unit.facing.turns_to(to) * figures.turning_cost(self.table, unit)
        spare = figures.movement_left(self.table, unit) - cost
        title, detail = f"Face {to}: {feet(cost)}", f"{feet(spare)} to spare"
        return Plan(order, unit, unit.at, to, title=title, detail=detail, objection=self.objection(order))

    def place(self, unit: Unit, to: Square) -> Plan:
        order = orders.Place(unit=unit.id, to=to)
        title, detail = "Place here", "No cost, and no attacks"
        return Plan(order, unit, to, unit.facing, title=title, detail=detail, objection=self.objection(order))

    def flight(self) -> Plan | None:
        """Plan the move that the rules propose for a routing unit that has yet to move."""
        unit = self.active
        return self.move(unit, to) if unit and (to := flight_owed(self.table, unit)) else None

    def under_way(self, order: Order) -> Plan | None:
        """Return the plan of an attack or charge that is waiting for dice, before the unit has moved."""
        if not isinstance(order, orders.Attack | orders.Fire | orders.Charge):
            return None
        unit, target = self.table.find(order.unit), self.table.find_piece(order.target)
        if isinstance(order, orders.Charge) and order.to != unit.at:
            return self._route(order, unit, target.id)
        return Plan(order, unit, unit.at, unit.facing, target=target.id)

    def _route(self, order: orders.Move | orders.Charge, unit: Unit, target: str | None) -> Plan:
        table = self.table
        route = paths.plan(table, unit, order.to, order.via)
        met = paths.newly_met(table, unit, *paths.last_step(unit, route.path))
        threats = moving.opportunists(table, unit, route.path) + moving.guards_among(table, unit, met)
        detail = f"{feet(figures.movement_left(table, unit) - route.cost)} to spare"
        hazards = [each.name for each in entered_by(table, unit, route.path) if would_harm(table, each, unit)]
        if route.surprises:
            detail = f"Stopped by {listing(table[key].short_name for key in route.surprises)}, in hiding"
        elif threats:
            detail = f"Attacked by {listing([*(each.short_name for each in threats), *hazards])}"
        elif hazards:
            detail = f"Runs into {listing(hazards)}"
        elif unit.routing and self.battle.field.at_edge(order.to):
            detail = "Flees the field"
        elif met and not target:
            detail = "Contact ends the move"
        return Plan(
            order,
            unit,
            route.path[-1] if route.path else unit.at,
            unit.facing,
            path=route.path,
            title=feet(route.cost),
            detail=detail,
            objection=self.objection(order),
            target=target,
            threats=(*(threat.id for threat in threats), *route.surprises),
        )


def pinpointable(table: GridTable, unit: Unit) -> Iterator[str]:
    """Yield the ids of the cloaked enemies that the unit may try to pinpoint."""
    for other in map(table.__getitem__, table.battle.lurking):
        if other.cloak and other.on_field and not other.hidden:
            try:
                ambush.require_findable(table, unit, other)
            except Refusal:
                continue
            yield other.id


def legal_orders(battle: GridBattle, unit: str | None = None) -> list[Order]:
    """List the orders that the active unit may be given, or none if `unit` names another.

    There is one move for each square in reach, by the shortest way, and one charge for each enemy, to the
    nearest side. An attack is listed plain, and with each ability that may be chosen with it, one at a time.
    A spell or a power is listed once for each unit that it could be aimed at with no sally. Stunts and
    the GM's rulings are left out, and so are attacks on machines that are not an enemy's.
    """
    planner, key = Planner(battle), battle.turn.active
    if (unit is not None and planner.table.find_actor(unit).id != key) or not key:
        return []
    found = [*_candidates(planner, planner.reach)] if planner.reach else []
    found += [*hero_candidates(planner.table), orders.End(unit=key)]
    allowed = [order for order in found if not planner.objection(order)]
    squares = planner.reach.squares() if planner.reach else walkable(planner.table)
    moves = (orders.Move(unit=key, to=to) for to in squares)
    # After a charge, whether it may go somewhere can depend on its path.
    return [*allowed, *(move for move in moves if not (battle.turn.through and planner.objection(move)))]


def _candidates(planner: Planner, reach: Reach) -> Iterator[Order]:
    """Yield every order that the rules might allow the unit, but for moves and ending its turn."""
    table, unit, key = planner.table, reach.unit, reach.unit.id
    # The planner skips some charges that the rules allow: a skirmisher's, or one from within melee.
    enemies = (each for each in table.near(unit.at, reach.steps + SPAN) if table.hostile(unit, each))
    charges = {each.id: to for each in enemies if (to := nearest_charge(reach, each))} | planner.charges
    held = [planner.battle.book.abilities[each] for each in dict.fromkeys(h.id for h in table.held_by(unit))]
    for use in ((), *((ability.id,) for ability in held if ability.chosen_with)):
        yield from (orders.Attack(unit=key, target=target, use=use) for target in planner.targets)
        yield from (orders.Fire(unit=key, target=target, use=use) for target in planner.marks)
        yield from (orders.Charge(unit=key, target=target, to=to, use=use) for target, to in charges.items())
    for ability in (each for each in held if each.chosen):
        if picking := ability.picking:
            for other in triggers.reached(table, unit, ability, picking):
                yield orders.Use(unit=key, ability=ability.id, target=other.id)
        else:
            yield orders.Use(unit=key, ability=ability.id)
    for machine in map(table.machine, table.machines):
        if not crews.cannot_man(table, unit, machine):
            yield orders.Man(unit=key, machine=machine.id)
    yield from (orders.Pinpoint(unit=key, target=target) for target in pinpointable(table, unit))
    yield from (kind(unit=key) for kind in (orders.Abandon, orders.Guard, orders.Hide, orders.Disengage))
    yield from (orders.Face(unit=key, to=to) for to in Facing if to is not unit.facing)
