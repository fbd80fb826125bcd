"""The words for moving and turning."""

from battlemap.narration.log import Importance, Share, Sum, Weight, Words, say
from battlemap.narration.wordings import Wordings
from battlemap.rules.core.names import listing
from battlemap.rules.grid.model.geometry import SQUARE_FEET, feet, spot
from battlemap.rules.grid.movement import events as e

words = Wordings()
words.add(e.NeverGotAway, "{who} never got away", "The move is not made", icon="move", players=Share.FIGURES)
words.add(
    e.TookWall, "{who} climbed and took {wall}", icon="machine", weight=Weight.HEADLINE, players=Share.FIGURES
)
words.add(e.Fled, "{who} fled the field", icon="rout", importance=Importance.MOMENT, players=Share.FIGURES)


@words.of(e.Moved, icon="move", players=Share.FIGURES)
def _move(event: e.Moved) -> Words:
    steps = len(event.path) - 1
    slow = event.cost // SQUARE_FEET - steps
    workings = [
        f"From {spot(event.path[0])} to {spot(event.path[-1])}",
        Sum(feet(event.cost), f"{steps} × 20 ft" + (f" + {slow} × 20 ft (difficult ground)" if slow else "")),
    ]
    if event.met:
        workings.append(f"Meeting {listing(enemy.full_name for enemy in event.met)} ends its movement")
    if event.met and not event.routing:
        return say(event.who, " closed with ", event.met[0], note=_spent(event), workings=workings)
    verb = " fell back" if event.routing else " flew" if event.flying else " moved"
    return say(event.who, verb, note=_spent(event), workings=workings)


@words.of(e.Turned, icon="turn", players=Share.FIGURES)
def _turned(event: e.Turned) -> Words:
    quarters = Sum(feet(event.cost), f"{event.quarters} × a quarter of speed {event.speed}")
    return say(event.who, f" turned {event.to}", note=_spent(event), workings=[quarters])


def _spent(event: e.Moved | e.Turned) -> str:
    return f"{feet(event.cost)} spent, {feet(event.left)} left"
