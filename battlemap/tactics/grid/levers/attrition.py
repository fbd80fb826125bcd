"""A guess at how a grid battle would go, from how fast each army wears the other down. Nothing is played.

It only has to put the search for odds near its answer. Its figures were fitted to play-outs of typed battles.
"""

from math import exp, hypot, log
from typing import NamedTuple

# The rounds that a battle takes besides the wearing down: the march, and the last flight.
_MARCH = 3.0
# How many units can get at each of the enemy's, in the open and on a wall.
_CROWD = 3.5
_CROWD_AT_WALLS = 1.5
# In hits a round: what shooters, great monsters, each point of a machine's shot, and each hero's level do.
_SHOOTER = 1.5
_MONSTER = 1.4
_SHOT = 0.019
_HERO_LEVEL = 0.28
# The difference in BR that changes the chance to hit by a factor of e.
_SKILL = 100.0
# The share of its harm that an army does through walls, and that it keeps for each round of delay.
_THROUGH_WALLS = 0.94
_DELAYED = 0.76
# The hits that beat an army, for each point of its BR and for each unit.
_HITS_A_POINT = 0.17
_HITS_A_UNIT = 0.26
# How far those grow with its chance to pass a retreat check, and fall with the breaking point.
_NERVE = 0.61
_BREAKING = 1.7
# How much of the time that a clock leaves the attackers can use.
_IN_TIME = 0.96
# How far the odds follow from the ratio of two armies' lives, and how that grows with the number of units.
_STEEPNESS = 1.2
_SURER = 0.25
# An army that is worn down more slowly than the other keeps the battle going for so much longer.
_LINGERING = 1.9


class Might(NamedTuple):
    """What the guess knows of an army."""

    units: int
    shooters: int
    monsters: int
    # The average casualties of all its machines' shots.
    shots: float
    hero_levels: int
    walled: bool
    br: float = 0
    # Its units' mean chance to pass a retreat check.
    nerve: float = 0.55
    # The rounds by which its units come late, on average.
    delay: float = 0


class Guess(NamedTuple):
    # The logarithm of the first army's odds.
    lean: float
    rounds: float


def _lasts(army: Might, enemy: Might, breaking_point: int) -> float:
    """Guess for how many rounds of fighting an army lasts, if the enemy never weakens."""
    near = max(0, enemy.units - enemy.shooters - enemy.monsters)
    crowd = (_CROWD_AT_WALLS if army.walled else _CROWD) * army.units
    blows = near * crowd / hypot(near, crowd) + _SHOOTER * enemy.shooters + _SHOT * enemy.shots
    skill = 0.5 * exp(max(-30, min(30, enemy.br / enemy.units - army.br / army.units)) / _SKILL)
    troops = blows * skill * (_THROUGH_WALLS if army.walled else 1) * _DELAYED**enemy.delay
    hits = _HITS_A_POINT * army.br + _HITS_A_UNIT * army.units
    hits *= (army.nerve / 0.55) ** _NERVE * (1 - breaking_point / 100) ** _BREAKING
    return float(hits / (troops + _MONSTER * enemy.monsters + _HERO_LEVEL * enemy.hero_levels))


def guess(ours: Might, theirs: Might, breaking_point: int, clock: int = 0, *, we_hold: bool = True) -> Guess:
    """Guess at a battle in which one army wins if it lasts for `clock` more rounds, unless that is 0."""
    lives = [_lasts(ours, theirs, breaking_point), _lasts(theirs, ours, breaking_point)]
    rounds = _MARCH + _LINGERING / hypot(1 / lives[0], 1 / lives[1])
    if clock:
        lives[we_hold] = 1 / hypot(1 / lives[we_hold], 1 / (_IN_TIME * max(0.5, clock - _MARCH)))
    steepness = _STEEPNESS * (ours.units + theirs.units) ** _SURER
    return Guess(steepness * log(lives[0] / lives[1]), min(rounds, clock or rounds))
