"""How many creatures of a unit are left after the battle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from battlemap.rules.grid.model.house_rules import Counting, HouseRules
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import is_rated, weight_of

ZOMBIES_A_POINT = 10


@dataclass(frozen=True, slots=True)
class Survivors:
    creature: str
    count: int
    standing: int
    escaped: int
    mount: bool = False

    @property
    def total(self) -> int:
        return self.standing + self.escaped


def survivors(unit: Unit, rules: HouseRules | None = None) -> list[Survivors]:
    """Count each group's survivors, were the battle over now. A tenth of non-fatal losses escape."""
    card, own = unit.card, unit.br - unit.raised
    lost = max(0, card.br - own)
    left, spared = card.br - lost, max(0, lost - unit.fatal)
    whole: int | Fraction = card.br
    if rules and rules.survivors is Counting.TABLE and is_rated(card, rules.scale):
        whole = max(whole, weight_of(card.groups) / rules.scale)
    groups = [
        Survivors(g.creature.name, g.count, g.count * left // whole, g.count * spared // whole // 10, g.mount)
        for g in card.groups
    ]
    if groups and own and not any(group.total for group in groups):
        groups[0] = replace(groups[0], standing=1)
    return groups


def troops(groups: Sequence[Survivors]) -> list[Survivors]:
    """Return the groups that count as heads: not mounts, unless the unit is nothing else."""
    return [group for group in groups if not group.mount] or list(groups)


def heads_standing(unit: Unit, rules: HouseRules) -> int:
    return sum(group.standing for group in troops(survivors(unit, rules)))
