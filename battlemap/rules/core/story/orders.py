"""The orders that write the story, and those that play it."""

from battlemap.rules.core.pictures import Picture
from battlemap.rules.core.schema import Line, Name, Order
from battlemap.rules.core.story.specs import Aloud, BeatEntry, Objectives, Round


class PlayBeat(Order, do="beat"):
    id: Name


class AnswerDue(Order, do="beats-due"):
    """Put the beats that are due to the GM. The controller gives it after the order that brought them."""


class WriteBeat(Order, do="write-beat"):
    """Adds a beat, or replaces the one with its id."""

    beat: BeatEntry


class RemoveBeat(Order, do="remove-beat"):
    id: Name


class Show(Order, do="show"):
    """Show the players a handout. With nothing to show, it takes the last one away."""

    title: Line = ""
    words: Aloud = ""
    picture: Picture | None = None


class SetObjectives(Order, do="objectives"):
    """Sets the objectives or the last round. An objective that is given unchanged keeps its progress."""

    objectives: Objectives | None = None
    last_round: Round | None = None
