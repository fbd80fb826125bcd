"""The orders that write the story, and those that play it."""

from typing import Literal

from battlemap.rules.core.pictures import Picture
from battlemap.rules.core.schema import Line, Name, Order
from battlemap.rules.core.story.specs import Aloud, BeatEntry, Objectives, Round


class PlayBeat(Order):
    do: Literal["beat"] = "beat"
    id: Name


class AnswerDue(Order):
    """Put the beats that are due to the GM. The controller gives it after the order that brought them."""

    do: Literal["beats-due"] = "beats-due"


class WriteBeat(Order):
    """Adds a beat, or replaces the one with its id."""

    do: Literal["write-beat"] = "write-beat"
    beat: BeatEntry


class RemoveBeat(Order):
    do: Literal["remove-beat"] = "remove-beat"
    id: Name


class Show(Order):
    """Show the players a handout. With nothing to show, it takes the last one away."""

    do: Literal["show"] = "show"
    title: Line = ""
    words: Aloud = ""
    picture: Picture | None = None


class SetObjectives(Order):
    """Sets the objectives or the last round. An objective that is given unchanged keeps its progress."""

    do: Literal["objectives"] = "objectives"
    objectives: Objectives | None = None
    last_round: Round | None = None
