"""The odds of an attack or a charge, from the rules that would resolve it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from battlemap.rules.core.errors import Refusal
from battlemap.rules.core.odds import Job, Outcomes, outcomes
from battlemap.rules.grid.attacks.attack import ACTION, attack
from battlemap.rules.grid.combat.targets import can_fire, out_of_reach, require_target, struck
from battlemap.rules.grid.model.machine import Machine
from battlemap.rules.grid.model.state import GridBattle
from battlemap.rules.grid.model.table import GridTable, Piece
from battlemap.rules.grid.model.unit import Unit


@dataclass(frozen=True, slots=True)
class Prospect:
    """What may happen to one piece. A machine's casualties are hit points."""

    casualties: dict[int, Fraction]
    routs: Fraction
    destroyed: Fraction
    # The chance that its base morale drops, and the BR that it gains on average.
    shaken: Fraction = Fraction()
    gain: Fraction = Fraction()


@dataclass(frozen=True, slots=True)
class AttackOdds:
    hit: Fraction
    # The chance of a hit that causes each number of casualties.
    on_hit: dict[int, Fraction]
    target: Prospect
    attacker: Prospect
    exact: bool


@dataclass(frozen=True, slots=True)
class AbilityOdds:
    fates: dict[str, Prospect]
    exact: bool


def attack_table(battle: GridBattle, attacker: str, target: str) -> tuple[GridTable, str, str]:
    """Queue an attack on a fresh table, whoever's turn it is. Return the table and the two pieces' ids.

    The machine is fired if it is named as the attacker, or if its guard unit cannot reach the target itself.
    """
    table = GridTable(battle, quiet=True)
    table.find_piece(target)
    named = table.find_piece(attacker)
    if isinstance(named, Machine) and not named.guard:
        raise Refusal(f"{named.name} cannot fire while it is unmanned", final=True)
    unit = table.find_on_field(named.id if isinstance(named, Unit) else named.guard or "")
    enemy = table.find_target(target)
    own = struck(table, unit, enemy)
    firing = isinstance(named, Machine) or (can_fire(table, unit) and bool(out_of_reach(table, unit, own)))
    enemy = enemy if firing else own
    table.require(unit.fighting, f"{unit.name} can make no attack while routing")
    require_target(table, unit, enemy, firing=firing)
    table.then(attack, unit.id, enemy.id, ACTION, firing)
    return table, unit.id, enemy.id


def _lost(before: Piece, end: GridTable) -> int:
    if isinstance(before, Unit):
        return before.br - end[before.id].br
    return before.hp - end.machines[before.id].hp


def _prospect(ends: Outcomes[GridTable], before: Piece) -> Prospect:
    changes = ends.spread(lambda end: _lost(before, end))
    losses: dict[int, Fraction] = {}
    for change, chance in changes.items():
        losses[max(0, change)] = losses.get(max(0, change), Fraction()) + chance
    if isinstance(before, Machine):
        return Prospect(losses, Fraction(), changes.get(before.hp, Fraction()))
    key, rank = before.id, before.morale.rank
    return Prospect(
        losses,
        Fraction() if before.routing else ends.chance(lambda end: end[key].routing),
        changes.get(before.br, Fraction()),
        ends.chance(lambda end: end[key].morale.rank < rank),
        sum((-change * chance for change, chance in changes.items() if change < 0), Fraction()),
    )


def attack_odds(table: GridTable, attacker: str, target: str) -> Job[AttackOdds]:
    """Work out the odds of the attack that is queued on the table, with any attacks that a charge draws."""
    unit, enemy = table.find(attacker), table.find_piece(target)
    hit = ("hit", unit.id, enemy.id)
    ends = yield from outcomes(table)
    on_hit = ends.spread(lambda end: max(0, _lost(enemy, end)) if hit in end.marks else -1)
    on_hit.pop(-1, None)
    # Summing the thousands of ends of a volley is too long for one slice.
    yield
    theirs = _prospect(ends, enemy)
    yield
    return AttackOdds(sum(on_hit.values(), Fraction()), on_hit, theirs, _prospect(ends, unit), ends.exact)


def ability_odds(table: GridTable, units: Sequence[str]) -> Job[AbilityOdds]:
    """Work out what the ability that is queued on the table may do to each of these units."""
    before = [table[key] for key in units]
    ends = yield from outcomes(table)
    return AbilityOdds({unit.id: _prospect(ends, unit) for unit in before}, ends.exact)
