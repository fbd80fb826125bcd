"""The odds of an attack or a charge, from the rules that would resolve it."""

from dataclasses import dataclass
from fractions import Fraction

from battlemap.rules.core.odds import Job, outcomes
from battlemap.rules.grid.attack import attack
from battlemap.rules.grid.matchup import require_target
from battlemap.rules.grid.state import GridBattle, Status, Unit
from battlemap.rules.grid.table import GridTable


@dataclass(frozen=True, slots=True)
class Fate:
    """What may happen to one of the two units."""

    casualties: dict[int, Fraction]
    routs: Fraction
    destroyed: Fraction


@dataclass(frozen=True, slots=True)
class AttackOdds:
    hit: Fraction
    # The chance of a hit that causes each number of casualties.
    on_hit: dict[int, Fraction]
    target: Fate
    attacker: Fate
    exact: bool


def attack_table(battle: GridBattle, attacker: str, target: str) -> GridTable:
    """A table with this attack queued as things stand, whoever's turn it is."""
    table = GridTable(battle, quiet=True)
    table.find(target)
    unit, enemy = table.find_on_field(attacker), table.find_on_field(target)
    table.require(unit.fighting, f"{unit.name} can make no attack while routing")
    require_target(table, unit, enemy)
    table.then(attack, unit.id, enemy.id)
    return table


def attack_odds(table: GridTable, attacker: str, target: str) -> Job[AttackOdds]:
    """The odds of what is queued on the table, with any attacks that a charge draws."""
    unit, enemy = table.find(attacker), table.find(target)
    hit = ("hit", unit.id, enemy.id)
    ends = yield from outcomes(table)

    def fate(before: Unit) -> Fate:
        return Fate(
            ends.spread(lambda end: max(0, before.br - end[before.id].br)),
            ends.chance(lambda end: end[before.id].routing and not before.routing),
            ends.chance(lambda end: end[before.id].status is Status.DESTROYED),
        )

    on_hit = ends.spread(lambda end: max(0, enemy.br - end[enemy.id].br) if hit in end.marks else -1)
    on_hit.pop(-1, None)
    return AttackOdds(sum(on_hit.values(), Fraction()), on_hit, fate(enemy), fate(unit), ends.exact)
