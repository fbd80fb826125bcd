"""How many creatures of a unit are left after the battle."""

from dataclasses import dataclass

from battlemap.rules.grid.model.unit import Unit

ZOMBIES_A_POINT = 10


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
    """By group, were the battle over now. A tenth of the lost escape, unless their loss was fatal."""
    start, own = unit.card.br, unit.br - unit.raised
    lost = max(0, start - own)
    spared = max(0, lost - unit.fatal)
    groups = [
        Survivors(
            g.creature.name, g.count, g.count * (start - lost) // start, g.count * spared // start // 10
        )
        for g in unit.card.groups
    ]
    if groups and own and not any(group.total for group in groups):
        groups[0] = Survivors(groups[0].creature, groups[0].count, 1, 0)
    return groups
