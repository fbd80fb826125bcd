"""The words for moving and engaging."""

from battlemap.narration.log import Importance, Share, Words, say
from battlemap.narration.wordings import Wordings
from battlemap.rules.locations.movement import events as e

words = Wordings()
words.add(e.Relocated, "", importance=Importance.PART)
words.add(e.CheckWaived, "The GM waived the Move check", icon="ruling")
words.add(
    e.Engaged, "{who} engaged {target}", icon="attack", importance=Importance.BLOW, players=Share.FIGURES
)
words.add(
    e.Hastened, "{who} hastened {friend}", "It may move twice in all", icon="spyglass", players=Share.FIGURES
)


@words.of(e.Moved, icon="move", players=Share.FIGURES)
def _moved(event: e.Moved) -> Words:
    return say(
        event.who, f" {'flew' if event.flying else 'moved'} to {event.to}", note=f"From {event.origin}"
    )


@words.of(e.Stalled, importance=Importance.PART)
def _stalled(event: e.Stalled) -> Words:
    return say(workings=["It stays, and moves no more this turn"])
