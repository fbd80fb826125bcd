"""Losing Battle Rating, and what is left of a unit afterwards."""

from collections.abc import Sequence
from dataclasses import dataclass

from battlemap.rules.core.log import Cue, pool_working
from battlemap.rules.core.modifiers import Modifier
from battlemap.rules.core.overlay import named
from battlemap.rules.core.questions import Faces
from battlemap.rules.core.table import narration
from battlemap.rules.grid.state import Status, Unit
from battlemap.rules.grid.table import GridTable


def suffer(table: GridTable, unit: str, pool: Sequence[Modifier], roller: str | None) -> int:
    """Roll the pool and take it off the unit, under the last log entry. Returns what it lost."""
    before = table[unit]
    rolled, faces = table.roll_pool(pool, f"Casualties on {before.name}", roller, before.br)
    lost = min(rolled, before.br)
    if lost:
        table.change(unit, br=before.br - lost)
    _tell_loss(table, before, lost, pool, faces)
    if lost == before.br:
        destroy(table, unit)
    return lost


def destroy(table: GridTable, unit: str) -> None:
    commander = table[unit].commander
    fallen = table.change(unit, br=0, status=Status.DESTROYED, guarding=False, flanked=False)
    note = f"{commander.name} fell with the unit" if commander and commander.name else ""
    table.say("destroyed", named(fallen), " destroyed", note=note)


@narration
def _tell_loss(table: GridTable, before: Unit, lost: int, pool: Sequence[Modifier], faces: Faces) -> None:
    note = f"BR {before.br} falls to {before.br - lost}" if lost else "No casualties"
    table.add(f"Casualties: {pool_working(pool, faces)}", note=note, badge=f"−{lost}" if lost else "")
    if lost:
        table.cues.append(Cue("loss", before.id, text=f"−{lost}"))


@dataclass(frozen=True, slots=True)
class Survivors:
    creature: str
    count: int
    standing: int
    escaped: int

    @property
    def total(self) -> int:
        return self.standing + self.escaped


def survivors(unit: Unit) -> list[Survivors]:
    """By group, were the battle over now. A tenth of the lost escape."""
    start = unit.card.br
    lost = max(0, start - unit.br)
    groups = [
        Survivors(g.creature.name, g.count, g.count * (start - lost) // start, g.count * lost // start // 10)
        for g in unit.card.groups
    ]
    if groups and unit.br and not any(group.total for group in groups):
        groups[0] = Survivors(groups[0].creature, groups[0].count, 1, 0)
    return groups
