"""The words for moving and turning."""

from battlemap.narration.log import Sum, Words, say
from battlemap.rules.core.events import Event
from battlemap.rules.core.names import listing
from battlemap.rules.grid.model.geometry import SQUARE_FEET, feet, spot
from battlemap.rules.grid.movement import events as e


def words(event: Event) -> Words | None:
    match event:
        case e.Moved():
            return _move(event)
        case e.Turned():
            quarters = Sum(feet(event.cost), f"{event.quarters} × a quarter of speed {event.speed}")
            return say(event.who, f" turned {event.to}", note=_spent(event), workings=[quarters])
        case e.NeverGotAway():
            return say(event.who, " never got away", note="The move is not made")
        case e.RanIntoHazard():
            return say(event.who, f" ran into {event.hazard}")
        case e.TookWall():
            return say(event.who, " climbed and took ", event.wall)
        case e.Fled():
            return say(event.who, " fled the field")
    return None


def _spent(event: e.Moved | e.Turned) -> str:
    return f"{feet(event.cost)} spent, {feet(event.left)} left"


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
