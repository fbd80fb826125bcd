"""Machines and walls: which to man, when to leave one, and where to make a breach."""

from typing import NamedTuple

from battlemap.rules.core.modifiers import net_edge
from battlemap.rules.grid import orders
from battlemap.rules.grid.abilities.vocabulary import Gift
from battlemap.rules.grid.combat.targets import can_fire, clash_of, distance, out_of_reach
from battlemap.rules.grid.model.geometry import SQUARE_FEET, Arc, Box, arc_of, squares_apart
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.unit_card import MOST_SPACE
from battlemap.rules.grid.siege import crews
from battlemap.rules.grid.siege.wall_attacks import size_up_machine
from battlemap.tactics.grid import ability_use
from battlemap.tactics.grid.estimates import Fighter, average, chance_of
from battlemap.tactics.grid.goals import Brief
from battlemap.tactics.grid.known_field import Survey
from battlemap.tactics.pilot import Decision

# In BR: the first breach, any later one, and an enemy's manned machine.
_BREACH, _ANOTHER, _MACHINE = 25, 4, 8
_MOST_TRIED = 6
# The hit points that an army may take off a wall in a round.
_ARMY_DAMAGE = 25
# In rounds: an army keeps together better at a wall that faces it.
_ASIDE = 3


class Battery(NamedTuple):
    value: float
    target: Machine
    firing: bool


def is_artillery(machine: Machine) -> bool:
    return (machine.range or 0) > 2 * SQUARE_FEET


def is_assault(survey: Survey, machine: Machine) -> bool:
    """A ram or a tower: of use only at a wall."""
    climbers = survey.battle.lore.standing.get(Gift.REACHES_WALLS, {})
    rams = machine.range is not None and machine.damage is not None
    return not is_artillery(machine) and (rams or any(held.id in climbers for held in machine.abilities))


def beside(survey: Survey, box: Box, squares: int = 1) -> int:
    """Where the unit would be within so many squares of the box."""
    return survey.board.covering((box[0] - squares, box[1] - squares, box[2] + squares, box[3] + squares))


def damage_to(survey: Survey, target: Machine, *, firing: bool) -> float:
    """On average, for one attack."""
    odds = size_up_machine(survey.table, clash_of(survey.table, survey.unit, target, firing=firing))
    return chance_of(odds.needed, net_edge(odds.to_hit)) * max(0, average(odds.damage(0)))


def weakest_first(survey: Survey, walls: list[Machine]) -> list[Machine]:
    """Damage draws more, so an army's blows gather on one section."""
    return sorted(walls, key=lambda wall: wall.hp + 1.5 * squares_apart(wall.at, survey.unit.at))


def bombardment(survey: Survey) -> Battery | None:
    """The best machine or wall that it could fire or shoot at from here."""
    table, unit, firing = survey.table, survey.unit, can_fire(survey.table, survey.unit)
    if not firing and not (survey.me.kit.shoots and Gift.SHOOTS_AT_FLAMMABLE in survey.battle.lore.standing):
        return None
    breached = any(
        m.wall and not m.on_field and table.hostile(unit, m) for m in survey.battle.machines.values()
    )
    manned = [m for m in survey.machines if m.guard and not m.wall and table.hostile(unit, m)]
    facing_it = [wall for wall in survey.walls[1] if arc_of(unit.at, wall.at, wall.facing) is Arc.FRONT]
    found = []
    for group, worth in ((manned, _MACHINE), (facing_it, _ANOTHER if breached else _BREACH)):
        near = [
            each
            for each in weakest_first(survey, group)[:_MOST_TRIED]
            if firing or distance(unit, each) > SQUARE_FEET
        ]
        if target := next(
            (each for each in near if not out_of_reach(table, unit, each, firing=firing)), None
        ):
            share = min(1, damage_to(survey, target, firing=firing) / target.hp)
            found.append(Battery(worth * share, target, firing))
    return max(found, key=lambda each: each.value, default=None)


def batter(survey: Survey, target: Machine, *, firing: bool) -> Decision:
    used = tuple(ability.id for ability in ability_use.declared(survey, None, firing=firing))
    aim = "to make a breach" if target.wall else "to silence it"
    why = f"{'fire at' if firing else 'attack'} {target.name}, {aim} ({target.hp} hit points left)"
    kind = orders.Fire if firing else orders.Attack
    return survey.order(kind, why, target=target.id, **({"use": used} if used else {}))


def batter_from_here(survey: Survey, wall: Machine) -> Decision | None:
    ways = [True] * can_fire(survey.table, survey.unit) + [False]
    able = [way for way in ways if not out_of_reach(survey.table, survey.unit, wall, firing=way)]
    if not able or survey.turn.acted:
        return None
    return batter(survey, wall, firing=max(able, key=lambda way: damage_to(survey, wall, firing=way)))


def wall_to_breach(survey: Survey, goal: int) -> Machine | None:
    """The section to break or climb, if no way round is quicker."""
    walls, here = survey.walls[1], survey.here
    shut = survey.covering(walls)
    if not walls or survey.unit.flying or shut & here:
        return None
    (way_round, far), (way_through, near) = survey.way_to(goal, 0, shut), survey.way_to(goal, 0, 0)
    steps = max(1, survey.unit.card.speed // SQUARE_FEET)
    if not way_through or (way_round and far <= near + steps):
        return None
    wall = _easiest(survey, goal, shut)
    if not wall or not way_round or survey.table.climbs(survey.unit):
        return wall
    return wall if near + steps * wall.hp / _battering(survey, wall) < far else None


def _battering(survey: Survey, wall: Machine) -> float:
    machine = survey.table.machines.get(survey.unit.machine or "")
    return max(0.1, damage_to(survey, wall, firing=bool(machine and machine.damage and machine.range)))


def _easiest(survey: Survey, goal: int, shut: int) -> Machine | None:
    """The section that it would be through soonest, if possible one that has the goal behind it."""
    chart, rated = survey.chart, []
    for wall in weakest_first(survey, survey.walls[1])[:_MOST_TRIED]:
        way, steps = survey.way_to(beside(survey, wall.box), 0, shut)
        if way:
            aside = _ASIDE * (arc_of(survey.unit.at, wall.at, wall.facing) is not Arc.FRONT)
            rated.append((steps / max(1, survey.me.kit.steps) + wall.hp / _ARMY_DAMAGE + aside, wall))
    walls = [wall for _, wall in sorted(rated, key=lambda pair: pair[0])]
    leading = (
        each for each in walls if chart.flood(goal, chart.land & ~shut, 0, beside(survey, each.box))[0]
    )
    return next(leading, walls[0] if walls else None)


def machine_to_man(survey: Survey, brief: Brief, *, breaching: bool) -> Machine | None:
    """One that is of use and within two moves, if no friend who could man it is nearer."""
    unit, table = survey.unit, survey.table
    if unit.machine or unit.hidden:
        return None

    def suits(crew: Fighter, machine: Machine) -> bool:
        free = crew.fighting and not (crew.unit.machine or crew.kit.rides or crew.unit.flying)
        fits = crews.space_taken(table, machine) + crew.unit.card.space <= MOST_SPACE
        outranged = not crew.kit.shoots or (machine.range or 0) > crew.unit.card.range
        return free and fits and outranged

    def apart(crew: Fighter, machine: Machine) -> int:
        return squares_apart(crew.at, machine.at)

    for machine in sorted((m for m in survey.machines if not m.guard), key=lambda m: apart(survey.me, m)):
        armed = is_artillery(machine) or (bool(machine.abilities) and (brief.walled or brief.rooted))
        useful = breaching if not machine.wall and is_assault(survey, machine) else armed
        if machine.wall:
            useful = useful and not crews.cannot_man(table, unit, machine)
        mine = apart(survey.me, machine)
        if useful and suits(survey.me, machine) and mine <= 2 * survey.me.kit.steps + 4:
            rivals = (
                f for f in survey.friends if suits(f, machine) and not f.unit.player and not f.unit.stance
            )
            if not crews.cannot_man(table, unit, machine) or all(
                apart(each, machine) >= mine for each in rivals
            ):
                return machine
    return None


def man(survey: Survey, machine: Machine) -> Decision | None:
    if survey.turn.acted or crews.cannot_man(survey.table, survey.unit, machine):
        return None
    use = (
        "to fire it"
        if is_artillery(machine)
        else "to take it to the wall"
        if is_assault(survey, machine)
        else "to defend with it"
    )
    return survey.order(orders.Man, f"man {machine.name}, {use}", machine=machine.id)


def abandon(survey: Survey, *, breaching: bool) -> Decision | None:
    """For a unit on the march, whose machine would only slow it."""
    machine = survey.table.machines.get(survey.unit.machine or "")
    if not machine or machine.wall or is_artillery(machine):
        return None
    if is_assault(survey, machine):
        needed = breaching
    else:
        close = bool(survey.foes) and survey.foes[0][0] <= survey.unit.card.speed // SQUARE_FEET
        needed = survey.me.kit.shoots or (not close and 2 * machine.speed >= survey.unit.card.speed)
    why = f"leave {machine.name}, which would only slow it"
    return None if needed else survey.order(orders.Abandon, why)
