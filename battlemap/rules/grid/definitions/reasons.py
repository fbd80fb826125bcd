"""Why a unit attacks, and why something befalls it."""

from typing import NamedTuple

from battlemap.rules.grid.definitions.vocabulary import Phrase


class Why(Phrase):
    ABILITY = "ability"
    RULING = "ruling", "the GM's ruling"
    INTERLUDE = "interlude"
    CASUALTIES = "casualties"
    FLANKED = "flanked"
    AMBUSHED = "ambushed"
    CRITICAL_HIT = "critical-hit", "a critical hit"
    HALF_STRENGTH = "half-strength", "at half strength"
    FAILED_CHECK = "failed-check"
    ROUTING = "routing"
    DESTROYED = "destroyed"
    OFF_THE_WALL = "off-the-wall"
    CHOICE = "choice"
    DUEL = "duel", "its commander lost the duel"


class Reason(NamedTuple):
    """Why something befell a unit. `name` is the ability's, or the GM's own words."""

    why: Why
    name: str = ""

    @property
    def label(self) -> str:
        """The reason in the words of the prompt for a check."""
        return self.name or self.why.text


class Opening(Phrase):
    ACTION = "action", "Attack"
    OPPORTUNITY = "opportunity", "Opportunity attack"
    GUARD = "guard", "Guard's attack"
    ABILITY = "ability"
    STRAY_SHOT = "stray-shot", "The same shot"


class Occasion(NamedTuple):
    """What lets a unit make an attack."""

    opening: Opening
    ability: str = ""

    @property
    def label(self) -> str:
        return self.ability or self.opening.text
