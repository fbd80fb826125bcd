"""The words for moving and engaging."""

from battlemap.narration.log import Importance, Share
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
words.add(e.Moved, "{who} {flying:flew|moved} to {to}", "From {origin}", icon="move", players=Share.FIGURES)
words.add(e.Stalled, "", working="It stays, and moves no more this turn", importance=Importance.PART)
