"""The ways in which one unit can come at another, as far as the odds tell them apart."""

from enum import IntEnum

from battlemap.rules.grid.derived.modifiers import Clash, Manner
from battlemap.rules.grid.model.geometry import Arc


class Approach(IntEnum):
    """How an attack is made. A `CIRCLED` one would flank, but for a house rule."""

    FRONT = 0
    FLANK = 1
    REAR = 2
    CIRCLED_SIDE = 3
    CIRCLED_REAR = 4
    GUARD = 5
    SHOT = 6
    FIRE = 7
    FIRE_IN_MELEE = 8

    @property
    def flanking(self) -> bool:
        return self is Approach.FLANK or self is Approach.REAR

    @property
    def firing(self) -> bool:
        return self >= Approach.FIRE

    @property
    def from_afar(self) -> bool:
        return self is Approach.SHOT or self is Approach.FIRE


def melee_approach(arc: Arc, *, flanking: bool) -> Approach:
    if arc is Arc.FRONT:
        return Approach.FRONT
    if arc is Arc.REAR:
        return Approach.REAR if flanking else Approach.CIRCLED_REAR
    return Approach.FLANK if flanking else Approach.CIRCLED_SIDE


def approach_of(clash: Clash, *, in_melee: bool) -> Approach:
    """Return the approach of an attack as the rules have judged it."""
    if clash.manner is Manner.MELEE:
        return melee_approach(clash.arc, flanking=clash.flanking)
    if clash.manner is Manner.SHOT:
        return Approach.SHOT
    return Approach.FIRE_IN_MELEE if in_melee else Approach.FIRE
