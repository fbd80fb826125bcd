"""A guess at how a grid battle would go, from how fast each army wears the other down. Nothing is played.

It only has to put the search for odds near its answer. Its figures were fitted to play-outs of typed battles.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from math import hypot, log, sqrt

from battlemap.rules.grid.model.hero import Hero
from battlemap.rules.grid.model.unit import Unit
from battlemap.rules.grid.model.unit_card import UnitType

# The rounds that pass before most blows are struck.
_MARCH = 1.5
# How many units can get at each of the enemy's.
_CROWD = 1.4
# Beside an ordinary unit: the harm that others do, and that a hero does for each level.
_SHOOTER, _MONSTER, _HERO_LEVEL = 1.2, 3.0, 0.15
# The share of its harm that an army does through walls, and that it keeps for each round of delay.
_THROUGH_WALLS, _DELAYED = 0.6, 0.96
# The share of its BR that an army loses in blows before it is beaten. Routs do the rest.
_BEATEN = 0.4


@dataclass(frozen=True, slots=True)
class Might:
    """What the guess knows of an army, apart from its BR."""

    units: int
    # In blows of an ordinary unit: those that must be in touch, and those that need not.
    near: float
    far: float
    walled: bool

    @staticmethod
    def of(units: list[Unit], heroes: Iterable[Hero], *, walled: bool) -> "Might":
        monsters = sum(bool(unit.card.great_monster) for unit in units)
        shooters = sum(UnitType.SKIRMISHER in unit.card.types for unit in units)
        far = _SHOOTER * shooters + _MONSTER * monsters + _HERO_LEVEL * sum(hero.level for hero in heroes)
        return Might(len(units), max(0, len(units) - monsters - shooters), far, walled)


def lasts(army: Might, br: float, enemy: Might, enemy_br: float, delay: int = 0) -> float:
    """Guess for how many rounds of fighting an army lasts, if the enemy never weakens."""
    hit = min(0.9, max(0.15, 0.53 + (enemy_br / enemy.units - br / army.units) / 120))
    crowd = _CROWD * army.units
    blows = enemy.near * crowd / hypot(enemy.near, crowd) + enemy.far
    harm = blows * hit * 2.5 * (_THROUGH_WALLS if army.walled else 1) * _DELAYED**delay
    return _BEATEN * br / harm


def rounds(ours: float, theirs: float) -> float:
    """Guess how many rounds a battle takes, from how long each army `lasts`."""
    return _MARCH + min(ours, theirs)


def against_the_clock(attackers: float, clock: int) -> float:
    """Return how long attackers have, who would last so long if they did not have to win by that round."""
    return 1 / hypot(1 / attackers, 1 / max(0.5, clock - _MARCH))


def lean(ours: float, theirs: float, units: int) -> float:
    """Guess the logarithm of an army's odds. The more units there are, the less is left to luck."""
    return sqrt(units) * log(ours / theirs)
