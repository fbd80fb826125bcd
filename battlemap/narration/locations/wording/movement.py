"""The words for moving and engaging."""

from battlemap.narration.log import Words, say
from battlemap.rules.core.events import Event
from battlemap.rules.locations.movement import events as e


def words(event: Event) -> Words | None:
    match event:
        case e.Relocated():
            return say()
        case e.Moved():
            return say(
                event.who,
                f" {'flew' if event.flying else 'moved'} to {event.to}",
                note=f"From {event.origin}",
            )
        case e.Stalled():
            return say(workings=["It stays, and moves no more this turn"])
        case e.CheckWaived():
            return say("The GM waived the Move check")
        case e.Engaged():
            return say(event.who, " engaged ", event.target)
        case e.Hastened():
            return say(event.who, " hastened ", event.friend, note="It may move twice in all")
    return None
