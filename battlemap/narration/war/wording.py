"""The words, icon and importance of each event of a war, and how much of it the players are told."""

from battlemap.narration import common
from battlemap.narration.log import Importance, Share, Words, say
from battlemap.rules.core.names import few, listing, mid_sentence
from battlemap.rules.war import events
from battlemap.rules.war.state import Way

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

words = common.for_mode("Day")
words.add(events.DayCame, "Day {day}", icon="start", importance=Importance.ROUND, players=Share.NOTE)
words.add(
    events.Arrived,
    "{army} reached {place}",
    "On day {day}",
    icon="move",
    importance=Importance.SCORE,
    players=Share.NOTE,
)
words.add(
    events.Took,
    "{army} took {place}",
    "On day {day}",
    icon="banner",
    importance=Importance.MOMENT,
    players=Share.NOTE,
)
words.add(
    events.Rejoined,
    "{army} got back its hurt",
    "{heads:,} rejoined on day {day}",
    icon="heal",
    importance=Importance.SCORE,
    players=Share.FIGURES,
)
words.add(events.BattleJoined, "{name} began", icon="swords", importance=Importance.SCORE, players=Share.NOTE)
words.add(
    events.FellBack, "{army} fell back to {to}", icon="rout", importance=Importance.SCORE, players=Share.NOTE
)
words.add(
    events.Surrendered,
    "{army} surrendered",
    "No road was open to it",
    icon="destroyed",
    importance=Importance.MOMENT,
    players=Share.NOTE,
)
words.add(
    events.EngineTaken,
    "{army} captured a machine: {name}",
    icon="machine",
    importance=Importance.SCORE,
    players=Share.NOTE,
)
words.add(events.BackdropChanged, "The map's picture is changed", icon="picture", importance=Importance.EDIT)


def days(count: int) -> str:
    return f"{count} day{'s' * (count != 1)}"


@words.of(events.SetOut, icon="move", players=Share.NOTE)
def _set_out(event: events.SetOut) -> Words:
    if not event.days:
        return say(event.army, " halted at ", event.to)
    return say(event.army, " set out for ", event.to, note=f"A march of {days(event.days)}")


@words.of(events.Met, icon="swords", importance=Importance.MOMENT, players=Share.NOTE)
def _met(event: events.Met) -> Words:
    first, *others = event.armies or (event.place,)
    return say(first, " met ", listing(mid_sentence(each.name) for each in others), " at ", event.place)


@words.of(events.BattleDecided, icon="victory", importance=Importance.MOMENT, players=Share.NOTE)
def _battle_decided(event: events.BattleDecided) -> Words:
    if event.way is Way.WITHDRAWN:
        return say(
            event.winner, " kept the field at ", event.place, note="The enemy withdrew without a fight"
        )
    return say(event.winner, f" won {mid_sentence(event.name)}", note="; ".join(map(_cost, event.costs)))


def _cost(cost: events.Cost) -> str:
    counts = {"dead": cost.dead, "hurt": cost.recovering, "taken": cost.captive}
    return f"{cost.side.name}: {listing(f'{n:,} {word}' for word, n in counts.items() if n) or 'no losses'}"


@words.of(events.Regrouped, importance=Importance.EDIT)
def _regrouped(event: events.Regrouped) -> Words:
    return say(event.army, " " + _REGROUPINGS[event.order].format(few(event.members, "of its own")))


@words.of(events.RoadChanged, icon="road", importance=Importance.EDIT)
def _road_changed(event: events.RoadChanged) -> Words:
    change = f" takes {days(event.days)}" if event.days else " is gone"
    return say("The road from ", event.one, " to ", event.other, change)
