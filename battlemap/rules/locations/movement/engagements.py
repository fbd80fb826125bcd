"""Who is locked with whom, and who stands where."""

from battlemap.rules.locations.model.state import Unit, other_side
from battlemap.rules.locations.model.table import LocationTable
from battlemap.rules.locations.movement.events import Relocated


def lock(table: LocationTable, one: str, other: str) -> None:
    """Engage two units that are not yet engaged with each other."""
    table.change(one, engaged=(*table[one].engaged, other))
    table.change(other, engaged=(*table[other].engaged, one))


def release(table: LocationTable, unit: str) -> None:
    """End all the unit's engagements. Footing goes back to a unit's own with its last one."""
    for opponent in table[unit].engaged:
        for one, other in ((unit, opponent), (opponent, unit)):
            left = tuple(each for each in table[one].engaged if each != other)
            table.change(one, engaged=left, footing=table[one].footing if left else table[one].own_footing)


def closest(table: LocationTable, unit: Unit) -> Unit | None:
    """Return the first unengaged enemy in the unit's location, or else the first enemy there."""
    enemies = table.line_up(unit.at, other_side(unit.side))
    return next((enemy for enemy in enemies if not enemy.engaged), enemies[0] if enemies else None)


def relocate(table: LocationTable, unit: str, to: str) -> None:
    """Put a unit at the end of another location's line-up, with any PCs who are with it."""
    release(table, unit)
    table.change(unit, at=to, rank=table.last_rank(to, table[unit].side))
    for hero in table.party.values():
        if hero.unit == unit:
            table.change_hero(hero.id, at=to)
    if not table.quiet:
        table.record(Relocated(table.who(table[unit]), to))
