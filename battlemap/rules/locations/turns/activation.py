"""The sides take turns, a unit at a time: who may act, and on whom."""

from collections.abc import Iterator

from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.names import counted
from battlemap.rules.core.sides import find_side
from battlemap.rules.locations import orders
from battlemap.rules.locations.model import figures
from battlemap.rules.locations.model.book import ANY_RANGE
from battlemap.rules.locations.model.house_rules import First
from battlemap.rules.locations.model.state import ENEMY, PARTY, Phase, Unit, other_side
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.turns.events import Passed


def not_in_play(table: LocationTable) -> str | None:
    """Return why no unit can act at all, or None if the battle is being played."""
    if table.battle.verdict:
        return "The GM has ended the battle"
    if table.turn.phase is Phase.FINAL:
        return "The Final Confrontation has begun"
    return None if table.battle.started else "The battle has not started"


def require_phase(table: LocationTable, phase: Phase) -> None:
    if reason := not_in_play(table):
        table.refuse(reason)
    else:
        table.require(
            table.turn.phase is phase, f"That is for the {phase} phase; this is the {table.turn.phase} phase"
        )


def cannot_shoot(unit: Unit) -> str | None:
    if unit.range is None:
        return f"{unit.name} cannot shoot"
    return f"{unit.name} cannot shoot while engaged" if unit.engaged else None


def out_of_range(table: LocationTable, unit: Unit, location: str) -> str | None:
    distance = table.region.distances(unit.at).get(location, ANY_RANGE)
    if unit.range is None or distance <= unit.range:
        return None
    name = table.region[location].name
    if distance == ANY_RANGE:
        return f"No route leads to {name}"
    return f"{name} is {counted(distance, 'route')} away, and the range is {unit.range}"


def cannot_move(table: LocationTable, unit: Unit) -> str | None:
    if unit.id in table.turn.frozen:
        return f"{unit.name} cannot move this turn"
    if any(not table[opponent].broken for opponent in unit.engaged):
        return f"{unit.name} cannot move while engaged"
    return None


def targets(table: LocationTable, unit: Unit) -> Iterator[str]:
    """Yield the enemies that the unit could shoot, engage or attack in this phase."""
    phase, enemy = table.turn.phase, other_side(unit.side)
    if phase is Phase.MELEE:
        yield from unit.engaged
    elif phase is Phase.MOVEMENT and not cannot_move(table, unit):
        yield from (each.id for each in table.line_up(unit.at, enemy) if each.id not in unit.engaged)
    elif phase is Phase.RANGED and not cannot_shoot(unit):
        # Nearest first, so the first place out of range ends the search.
        reach = table.region.locations if unit.range == ANY_RANGE else table.region.distances(unit.at)
        for location in filter(table.held_by(enemy).__contains__, reach):
            if unit.range != ANY_RANGE and out_of_range(table, unit, location):
                return
            yield from (each.id for each in table.line_up(location, enemy))


def destinations(table: LocationTable, unit: Unit) -> list[str]:
    if table.turn.phase is not Phase.MOVEMENT or cannot_move(table, unit):
        return []
    return table.region.ways_out(unit.at, flying=table.kind(unit).flies)


def actions_left(table: LocationTable, unit: Unit) -> int:
    """Return how many moves or attacks the unit still has in this phase."""
    so_far = table.turn.activations
    allowed = (figures.moves if table.turn.phase is Phase.MOVEMENT else figures.attacks)(table, unit)
    if unit.id == so_far.active:
        return max(0, allowed - so_far.used)
    return 0 if unit.id in so_far.done or unit.side in so_far.passed else allowed


def able(table: LocationTable, unit: Unit) -> bool:
    """Return whether the unit has something that it can still do in this phase."""
    if not unit.on_field or not actions_left(table, unit):
        return False
    return bool(destinations(table, unit) or next(targets(table, unit), None))


def side_up(table: LocationTable) -> str | None:
    """Return the side that activates the next unit, skipping one that has none to activate."""
    so_far, first = table.turn.activations, table.battle.house_rules.first
    starts = (PARTY if table.turn.number % 2 else ENEMY) if first is First.ALTERNATE else first.value
    side = so_far.next or starts
    for each in (side, other_side(side)):
        if any(
            unit.side == each and unit.id != so_far.active and able(table, unit) for unit in table.units()
        ):
            return each
    return None


def activate(table: LocationTable, unit: Unit, phase: Phase) -> None:
    """Spend one of the unit's moves or attacks."""
    require_phase(table, phase)
    if table.turn.phase is not phase:
        return
    so_far, sides = table.turn.activations, table.battle.sides
    if not actions_left(table, unit):
        acted = unit.id in so_far.done
        table.refuse(
            f"{unit.name} already acted in this phase" if acted else f"{sides[unit.side].name} passed"
        )
    elif unit.id != so_far.active and (up := side_up(table)) and up != unit.side and able(table, unit):
        table.refuse(f"{sides[up].name} must act or pass first")
    table.note_phase(
        active=unit.id,
        used=so_far.used + 1 if unit.id == so_far.active else 1,
        done=so_far.done if unit.id in so_far.done else (*so_far.done, unit.id),
        next=other_side(unit.side),
    )
    if phase is Phase.RANGED and table.turn.activations.used > table.kind(unit).attacks:
        table.note_turn(raged=(*table.turn.raged, unit.id))


def pass_phase(table: LocationTable, order: orders.Pass) -> None:
    side, so_far = table.battle.sides[find_side(order.side, table.battle.sides)], table.turn.activations
    table.refuse_if(not_in_play(table))
    if table.turn.phase in (Phase.SPOTLIGHT, Phase.FINAL):
        raise Refusal("A side can pass only in the ranged, movement and melee phases", final=True)
    own = so_far.active and table[so_far.active].side == side.id
    if own or side.id not in so_far.passed:
        table.note_phase(
            passed=tuple(dict.fromkeys((*so_far.passed, side.id))), active=None if own else so_far.active
        )
        table.record(Passed(side.who, table.turn.phase))
