"""How many creatures of a unit are left after the battle."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from battlemap.rules.grid.model.house_rules import Counting, HouseRules
from battlemap.rules.grid.model.unit import HeadCount, Unit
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


def escaping(lost: int) -> int:
    """Count those of so many lost who get away."""
    return lost // 10


def _shares(unit: Unit) -> tuple[Fraction, Fraction]:
    """Return the shares of its starting BR that a unit has left, and has lost but not fatally."""
    lost = max(0, unit.missing_br)
    return 1 - Fraction(lost, unit.card.br), Fraction(max(0, lost - unit.fatal), unit.card.br)


def counted_as(unit: Unit, heads: Sequence[tuple[int, int]]) -> Unit:
    """Return the unit with so many of each group standing and escaped. Later losses count from those."""
    standing, escaped = zip(*heads, strict=True) if heads else ((), ())
    if all(group.count == count for group, count in zip(unit.card.groups, standing, strict=True)):
        return replace(unit, head_count=None)
    return replace(unit, head_count=HeadCount(*_shares(unit), standing, escaped))


def _since_counted(unit: Unit, then: HeadCount) -> list[Survivors]:
    """Count each group's survivors from an earlier count, by the BR that was lost or healed since."""
    (left, spared), groups = _shares(unit), []
    for group, standing, escaped in zip(unit.card.groups, then.standing, then.escaped, strict=True):
        now = standing
        if left < then.left:
            now = standing * left // then.left
            not_fatal = min(Fraction(1), max(Fraction(), spared - then.spared) / (then.left - left))
            escaped += escaping(int((standing - now) * not_fatal))
        elif left > then.left and standing < group.count:
            now += (group.count - standing) * (left - then.left) // (1 - then.left)
            escaped = escaped * (group.count - now) // (group.count - standing)
        groups.append(Survivors(group.creature.name, group.count, now, escaped, group.mount))
    return groups


def survivors(unit: Unit, rules: HouseRules | None = None) -> list[Survivors]:
    """Count each group's survivors, were the battle over now. A tenth of non-fatal losses escape."""
    card, own = unit.card, unit.br - unit.raised
    lost = max(0, unit.missing_br)
    left, spared = card.br - lost, max(0, lost - unit.fatal)
    if unit.head_count and len(unit.head_count.standing) == len(card.groups):
        return _since_counted(unit, unit.head_count)
    whole: int | Fraction = card.br
    if rules and rules.survivors is Counting.TABLE and is_rated(card, rules.scale):
        whole = max(whole, weight_of(card.groups) / rules.scale)
    groups = [
        Survivors(
            g.creature.name, g.count, g.count * left // whole, escaping(g.count * spared // whole), g.mount
        )
        for g in card.groups
    ]
    if groups and own and not any(group.total for group in groups):
        groups[0] = replace(groups[0], standing=1)
    return groups


def heads_left(unit: Unit, rules: HouseRules) -> list[Survivors]:
    """Count survivors, but give every head to a unit that has lost nothing, whatever the house rules."""
    return survivors(unit, rules if unit.missing_br > 0 else None)


def troops(groups: Sequence[Survivors]) -> list[Survivors]:
    """Return the groups that count as heads: not mounts, unless the unit is nothing else."""
    return [group for group in groups if not group.mount] or list(groups)


def in_the_ranks(unit: Unit, groups: Sequence[Survivors]) -> list[Survivors]:
    """Return the groups as they fight: each has one standing while the unit has BR of its own."""
    return [g if g.standing or unit.br <= unit.raised else replace(g, standing=1) for g in groups]


def heads_standing(unit: Unit, rules: HouseRules) -> int:
    return sum(group.standing for group in troops(in_the_ranks(unit, survivors(unit, rules))))
