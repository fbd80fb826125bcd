"""The words, icon and importance of each event of a war, and how much of it the players are told."""

from battlemap.narration import common
from battlemap.narration.log import Importance, Words, say
from battlemap.narration.players import Share
from battlemap.rules.core import common_events
from battlemap.rules.core.events import Event
from battlemap.rules.core.names import few, listing, mid_sentence
from battlemap.rules.war import events
from battlemap.rules.war.state import Way

_KINDS: dict[type[Event], tuple[str, Importance, Share]] = {
    events.DayCame: ("start", Importance.ROUND, Share.NOTE),
    events.SetOut: ("move", Importance.DETAIL, Share.NOTE),
    events.Arrived: ("move", Importance.SCORE, Share.NOTE),
    events.Took: ("banner", Importance.MOMENT, Share.NOTE),
    events.Rejoined: ("heal", Importance.SCORE, Share.FIGURES),
    events.Met: ("swords", Importance.MOMENT, Share.NOTE),
    events.BattleJoined: ("swords", Importance.SCORE, Share.NOTE),
    events.BattleDecided: ("victory", Importance.MOMENT, Share.NOTE),
    events.FellBack: ("rout", Importance.SCORE, Share.NOTE),
    events.Surrendered: ("destroyed", Importance.MOMENT, Share.NOTE),
    events.EngineTaken: ("machine", Importance.SCORE, Share.NOTE),
    events.Regrouped: ("edit", Importance.EDIT, Share.NOTHING),
    events.BackdropChanged: ("picture", Importance.EDIT, Share.NOTHING),
    events.RoadChanged: ("road", Importance.EDIT, Share.NOTHING),
}
ICONS = {**common.ICONS, **{kind: icon for kind, (icon, _, _) in _KINDS.items()}}
IMPORTANCES = {**common.IMPORTANCES, **{kind: importance for kind, (_, importance, _) in _KINDS.items()}}
SHARES = {kind: share for kind, (_, _, share) in _KINDS.items()} | {common_events.HandoutShown: Share.NOTE}
_REGROUPINGS = {
    "raise": "gained {}",
    "merge": "took in {}",
    "split": "formed, of {}",
    "transfer": "received {}",
    "merge-units": "made one unit of {}",
    "swap-commanders": "exchanged the commanders of {}",
    "edit-unit": "had changes made to {}",
    "free": "got back the captives of {}",
    "disband": "disbanded {}",
}


def days(count: int) -> str:
    return f"{count} day{'s' * (count != 1)}"


def _cost(cost: events.Cost) -> str:
    counts = {"dead": cost.dead, "hurt": cost.recovering, "taken": cost.captive}
    return f"{cost.side.name}: {listing(f'{n:,} {word}' for word, n in counts.items() if n) or 'no losses'}"


def words(event: Event) -> Words | None:
    match event:
        case events.DayCame():
            return say(f"Day {event.day}")
        case events.SetOut() if not event.days:
            return say(event.army, " halted at ", event.to)
        case events.SetOut():
            return say(event.army, " set out for ", event.to, note=f"A march of {days(event.days)}")
        case events.Arrived():
            return say(event.army, " reached ", event.place, note=f"On day {event.day}")
        case events.Took():
            return say(event.army, " took ", event.place, note=f"On day {event.day}")
        case events.Rejoined():
            return say(event.army, " got back its hurt", note=f"{event.heads:,} rejoined on day {event.day}")
        case events.Met():
            first, *others = event.armies or (event.place,)
            return say(
                first, " met ", listing(mid_sentence(each.name) for each in others), " at ", event.place
            )
        case events.BattleJoined():
            return say(f"{event.name} began")
        case events.BattleDecided() if event.way is Way.WITHDRAWN:
            return say(
                event.winner, " kept the field at ", event.place, note="The enemy withdrew without a fight"
            )
        case events.BattleDecided():
            return say(
                event.winner, f" won {mid_sentence(event.name)}", note="; ".join(map(_cost, event.costs))
            )
        case events.FellBack():
            return say(event.army, " fell back to ", event.to)
        case events.Surrendered():
            return say(event.army, " surrendered", note="No road was open to it")
        case events.EngineTaken():
            return say(event.army, f" captured a machine: {event.name}")
        case events.Regrouped():
            return say(event.army, " " + _REGROUPINGS[event.order].format(few(event.members, "of its own")))
        case events.BackdropChanged():
            return say("The map's picture is changed")
        case events.RoadChanged():
            return say(
                "The road from ",
                event.one,
                " to ",
                event.other,
                f" takes {days(event.days)}" if event.days else " is gone",
            )
    return None
