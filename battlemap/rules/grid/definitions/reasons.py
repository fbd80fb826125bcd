"""Why a unit attacks, and why something befalls it."""

from typing import NamedTuple

from battlemap.rules.core.names import Word


class Why(Word):
    ABILITY = "ability"
    RULING = "ruling"
    INTERLUDE = "interlude"
    CASUALTIES = "casualties"
    FLANKED = "flanked"
    AMBUSHED = "ambushed"
    CRITICAL_HIT = "critical-hit"
    HALF_STRENGTH = "half-strength"
    FAILED_CHECK = "failed-check"
    ROUTING = "routing"
    DESTROYED = "destroyed"
    OFF_THE_WALL = "off-the-wall"
    CHOICE = "choice"
    DUEL = "duel"


_PROMPTS = {
    Why.RULING: "the GM's ruling",
    Why.CRITICAL_HIT: "a critical hit",
    Why.HALF_STRENGTH: "at half strength",
    Why.DUEL: "its commander lost the duel",
}


class Reason(NamedTuple):
    """Why something befell a unit. `name` is the ability's, or the GM's own words."""

    why: Why
    name: str = ""

    @property
    def label(self) -> str:
        """The reason in the words of the prompt for a check."""
        return self.name or _PROMPTS.get(self.why, self.why.value)


class Opening(Word):
    ACTION = "action"
    OPPORTUNITY = "opportunity"
    GUARD = "guard"
    ABILITY = "ability"
    STRAY_SHOT = "stray-shot"


_OPENINGS = {
    Opening.ACTION: "Attack",
    Opening.OPPORTUNITY: "Opportunity attack",
    Opening.GUARD: "Guard's attack",
    Opening.STRAY_SHOT: "The same shot",
}


class Occasion(NamedTuple):
    """What lets a unit make an attack."""

    opening: Opening
    ability: str = ""

    @property
    def label(self) -> str:
        return self.ability or _OPENINGS[self.opening]
