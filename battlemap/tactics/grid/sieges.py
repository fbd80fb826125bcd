"""Machines and walls: which to man, when to leave one, and where to make a breach."""

from typing import NamedTuple

from battlemap.rules.core.frozen import evolve
from battlemap.rules.grid import orders
from battlemap.rules.grid.combat.targets import can_fire, clash_of, distance, guard_of, out_of_reach
from battlemap.rules.grid.definitions.vocabulary import Gift
from battlemap.rules.grid.derived.modifiers import Manner
from battlemap.rules.grid.model.geometry import (
    SPAN,
    SQUARE_FEET,
    Arc,
    arc_of,
    squares_apart,
    straight_line,
)
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.siege import crews
from battlemap.tactics.grid import ability_use
from battlemap.tactics.grid.fighters import Fighter
from battlemap.tactics.grid.goals import RECKLESS, Goals
from battlemap.tactics.grid.known_field import KnownField
from battlemap.tactics.grid.machine_estimates import MachineEstimate
from battlemap.tactics.grid.terrain_map import union
from battlemap.tactics.pilot import Decision

# In BR: the first breach, any later one, and an enemy's manned machine.
_BREACH, _ANOTHER, _MACHINE = 25, 4, 8
_MOST_TRIED = 6
# The hit points that an army may take off a wall in a round.
_ARMY_DAMAGE = 25
# In rounds: an army keeps together better at a wall that faces it.
_ASIDE = 3
# In BR: how much more daring a besieger is that cannot climb.
_STORMING = 7


class MachineAttack(NamedTuple):
    value: float
    target: Machine
    firing: bool


def is_artillery(machine: Machine) -> bool:
    return (machine.range or 0) > 2 * SQUARE_FEET


def is_assault(known: KnownField, machine: Machine) -> bool:
    """Whether the machine is a ram or a tower, and so of use only at a wall."""
    climbers = known.battle.book.standing.get(Gift.REACHES_WALLS, {})
    rams = machine.range is not None and machine.damage is not None
    return not is_artillery(machine) and (rams or any(held.id in climbers for held in machine.abilities))


def storm(known: KnownField, goals: Goals) -> None:
    """Make a besieger go in, but not in the way of a ram. Waiting under a wall is worse than its odds."""
    if known.me.shoots:
        return
    climbs, fighters = known.table.climbs(known.unit), known.estimator.roster.fighters
    goals.daring = RECKLESS if climbs else goals.daring + _STORMING
    for ram in (fighters[key] for key in goals.rams) if climbs else ():
        if ram.unit.machine and known.table.machines[ram.unit.machine].damage:
            gates = weakest_first(known, [wall for wall in known.walls[1] if wall.gate])
            known.no_stopping |= lane(known, ram, gates[0]) if gates else 0


def beside(known: KnownField, machine: Machine) -> int:
    """Return the squares on which the unit would touch the machine."""
    left, top, right, bottom = machine.box
    return known.board.covering((left - 1, top - 1, right + 1, bottom + 1))


def estimate_on(known: KnownField, target: Machine, *, firing: bool) -> MachineEstimate:
    """Return the odds of one attack by the unit on a machine or wall."""
    table, unit, guard = known.table, known.unit, guard_of(known.table, target)
    return known.estimator.machines.attack(
        known.me,
        target,
        firing=firing,
        touching=clash_of(table, unit, target, firing=firing).manner is Manner.MELEE
        or distance(unit, target) <= SQUARE_FEET,
        manned=bool(target.guard and not table.unseen(table[target.guard], unit)),
        cloaked=bool(guard and guard.cloaked),
    )


def weakest_first(known: KnownField, walls: list[Machine]) -> list[Machine]:
    """Sort walls by hit points and distance, so that an army's blows gather on one section."""
    return sorted(walls, key=lambda wall: wall.hp + 1.5 * squares_apart(wall.at, known.unit.at))


def bombardment(known: KnownField) -> MachineAttack | None:
    """Return the best attack on a machine or a wall that it could fire or shoot from here."""
    table, unit, firing = known.table, known.unit, can_fire(known.table, known.unit)
    if not firing and not (known.me.shoots and Gift.SHOOTS_AT_FLAMMABLE in known.battle.book.standing):
        return None
    breached = any(
        m.wall and not m.on_field and table.hostile(unit, m) for m in known.battle.machines.values()
    )
    manned = [m for m in known.machines if m.guard and not m.wall and table.hostile(unit, m)]
    facing_it = [wall for wall in known.walls[1] if arc_of(unit.at, wall.at, wall.facing) is Arc.FRONT]
    found = []
    for group, worth in ((manned, _MACHINE), (facing_it, _ANOTHER if breached else _BREACH)):
        tried = weakest_first(known, group)[:_MOST_TRIED]
        near = (each for each in tried if firing or distance(unit, each) > SQUARE_FEET)
        if target := next((m for m in near if not out_of_reach(table, unit, m, firing=firing)), None):
            share = estimate_on(known, target, firing=firing).loss / target.hp
            found.append(MachineAttack(worth * share, target, firing))
    return max(found, key=lambda each: each.value, default=None)


def batter(known: KnownField, target: Machine, *, firing: bool) -> Decision:
    """Return the order to attack a machine or a wall."""
    used = tuple(ability.id for ability in ability_use.declared(known, None, firing=firing))
    aim = "to make a breach" if target.wall else "to silence it"
    verb = "fire at" if firing and distance(known.unit, target) > 2 * SQUARE_FEET else "batter"
    why = f"{verb} {target.name}, {aim} ({target.hp} hit points left)"
    kind = orders.Fire if firing else orders.Attack
    return known.order(kind, why, target=target.id, **({"use": used} if used else {}))


def batter_from_here(known: KnownField, wall: Machine) -> Decision | None:
    """Attack the wall without moving, in whichever way does most damage, if it is in reach."""
    ways = (True, False) if can_fire(known.table, known.unit) else (False,)
    able = [way for way in ways if not out_of_reach(known.table, known.unit, wall, firing=way)]
    if not able or known.turn.acted:
        return None
    if len(able) > 1:
        able.sort(key=lambda way: -estimate_on(known, wall, firing=way).loss)
    return batter(known, wall, firing=able[0])


def wall_to_breach(known: KnownField, goal: int) -> Machine | None:
    """Return the section to break or climb, if no way round to the goal is quicker."""
    shut = known.covering(known.walls[1])
    if not shut or known.unit.flying or shut & known.here:
        return None
    # A section that a friend has taken by ladder is no way in for the rest.
    shut |= known.ramparts.closed & ~known.covering(_own_gates(known, opened=False))
    (way_round, far), (way_through, near) = known.way_to(goal, 0, shut), known.way_to(goal, 0, 0)
    steps = max(1, known.unit.card.speed // SQUARE_FEET)
    if not way_through or (way_round and far <= near + steps):
        return None
    wall = _easiest(known, goal, shut)
    if not wall or not way_round or known.table.climbs(known.unit):
        return wall
    return wall if near + steps * wall.hp / _battering(known, wall) < far else None


def lane(known: KnownField, ram: Fighter, wall: Machine) -> int:
    """Return the squares on which a unit would be in the way between the ram and the wall."""
    way = (ram.at, *straight_line(ram.at, wall.at)[SPAN - 1 :: SPAN], wall.at)
    return union(known.board.around(square, SPAN - 1) for square in way)


def _own_gates(known: KnownField, *, opened: bool) -> list[Machine]:
    gates = [m for m in known.machines if m.gate and m.open is opened and m.side]
    gates = [gate for gate in gates if not known.table.hostile(known.unit, gate)]
    return sorted(gates, key=lambda gate: squares_apart(gate.at, known.unit.at))


def open_the_gate(known: KnownField, goal: int) -> Decision | None:
    """Open its own nearest gate, if that is all that keeps it from the goal."""
    if not (gates := _own_gates(known, opened=False)) or known.unit.flying or known.way_to(goal, 0)[0]:
        return None
    if not known.way_to(goal, 0, known.ramparts.closed & ~known.board.covering(gates[0].box))[0]:
        return None
    return Decision.by(known.unit, orders.Gate(machine=gates[0].id), f"open {gates[0].name}, to go out")


def shut_the_gate(known: KnownField) -> Decision | None:
    """Shut its own gate, once every friend is inside and nobody stands in it."""
    for gate in _own_gates(known, opened=True):
        there, everyone = known.board.covering(gate.box), (*known.army, *(e for _, e in known.enemies))
        clear = not any(known.board.bit(each.at) & there for each in everyone)
        if clear and all(known.is_inside(each) for each in known.army if each.fighting):
            return Decision.by(known.unit, orders.Gate(machine=gate.id, open=False), f"shut {gate.name}")
    return None


def _battering(known: KnownField, wall: Machine) -> float:
    """Return the mean damage of the unit's attack on the wall."""
    machine = known.table.machines.get(known.unit.machine or "")
    return max(
        0.1, estimate_on(known, wall, firing=bool(machine and machine.damage and machine.range)).damage
    )


def _easiest(known: KnownField, goal: int, shut: int) -> Machine | None:
    """Return the section that it would be through soonest, if possible one with the goal behind it."""
    land, rated = known.terrain.land & ~shut, []
    for wall in weakest_first(known, known.walls[1])[:_MOST_TRIED]:
        way, steps = known.way_to(beside(known, wall), 0, shut)
        if way:
            aside = _ASIDE * (arc_of(known.unit.at, wall.at, wall.facing) is not Arc.FRONT)
            rated.append((steps / max(1, known.me.steps) + wall.hp / _ARMY_DAMAGE + aside, wall))
    walls = [wall for _, wall in sorted(rated, key=lambda pair: pair[0])]
    leading = (each for each in walls if known.terrain.flood(goal, land, 0, beside(known, each))[0])
    return next(leading, walls[0] if walls else None)


def machine_to_man(known: KnownField, goals: Goals, *, breaching: bool) -> Machine | None:
    """Return a machine that is of use and within two moves, if no friend who could man it is nearer."""
    unit, table = known.unit, known.table
    if unit.machine or unit.hidden:
        return None

    def suits(crew: Fighter, machine: Machine) -> bool:
        free = crew.fighting and not (crew.unit.machine or crew.rides or crew.unit.flying)
        if not free or (crew.shoots and not machine.wall and (machine.range or 0) <= crew.unit.card.range):
            return False
        return not crews.cannot_man(table, evolve(crew.unit, {"at": machine.at}), machine)

    unmanned = (m for m in known.machines if not m.guard and (not m.wall or m in known.me.walls))
    defends = goals.keeps_to_walls or goals.stays_put
    for machine in sorted(unmanned, key=lambda m: squares_apart(unit.at, m.at)):
        if (mine := squares_apart(unit.at, machine.at)) > 2 * known.me.steps + 4:
            break
        if not machine.wall and is_assault(known, machine):
            useful = breaching
        else:
            useful = is_artillery(machine) or (defends and bool(machine.abilities))
        # Nobody leaves the walls to fetch one.
        outside = goals.keeps_to_walls and not known.is_inside(machine)
        if not useful or outside or not suits(known.me, machine):
            continue
        if not crews.cannot_man(table, unit, machine):
            return machine
        rivals = (f for f in known.friends if suits(f, machine) and not (f.unit.player or f.unit.stance))
        if not machine.wall and all(squares_apart(each.at, machine.at) >= mine for each in rivals):
            return machine
    return None


def man(known: KnownField, machine: Machine) -> Decision | None:
    if known.turn.acted or crews.cannot_man(known.table, known.unit, machine):
        return None
    if is_artillery(machine):
        use = "to fire it"
    else:
        use = "to take it to the wall" if is_assault(known, machine) else "to defend with it"
    return known.order(orders.Man, f"man {machine.name}, {use}", machine=machine.id)


def abandon(known: KnownField, *, breaching: bool) -> Decision | None:
    """Leave a machine that would only slow the unit on the march."""
    machine = known.table.machines.get(known.unit.machine or "")
    if not machine or machine.wall or is_artillery(machine):
        return None
    if is_assault(known, machine):
        needed = breaching
    else:
        close = bool(known.foes) and known.foes[0][0] <= known.unit.card.speed // SQUARE_FEET
        needed = known.me.shoots or (not close and 2 * machine.speed >= known.unit.card.speed)
    why = f"leave {machine.name}, which would only slow it"
    return None if needed else known.order(orders.Abandon, why)
