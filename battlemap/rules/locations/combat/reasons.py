"""Why a unit makes a check, breaks or is destroyed."""

from typing import NamedTuple

from battlemap.rules.core.names import Word


class Why(Word):
    # The reason's name is the GM's own words, the Critical Event's, the other unit's or the location's.
    RULING = "ruling"
    EVENT = "event"
    SHOT = "shot"
    STRUCK = "struck"
    GOING_TO = "going-to"
    GETTING_PAST = "getting-past"
    FRIENDLY_FIRE = "friendly-fire"
    BAD_ATTACK = "bad-attack"
    CRUSHED = "crushed"
    FAILED_CHECK = "failed-check"
    NO_MERCY = "no-mercy"
    SURE_KILL = "sure-kill"


_PROMPTS = {
    Why.SHOT: "shot by {}",
    Why.STRUCK: "struck by {}",
    Why.GOING_TO: "going to {}",
    Why.GETTING_PAST: "getting past {}, the closest",
    Why.FRIENDLY_FIRE: "friendly fire",
    Why.BAD_ATTACK: "its attack went badly",
    Why.CRUSHED: "a Crushing Defeat",
}


class Reason(NamedTuple):
    why: Why
    name: str = ""

    @property
    def label(self) -> str:
        """The reason in the words of a check's prompt."""
        return _PROMPTS.get(self.why, "{}").format(self.name) or "The GM's ruling"
