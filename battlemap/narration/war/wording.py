"""The words, icon and importance of each event of a war, and how much of it the players are told."""

from functools import partial

from battlemap.narration import common
from battlemap.narration.log import Importance, Share, Words, say
from battlemap.narration.story import listed
from battlemap.rules.core.characters import Fate
from battlemap.rules.core.events import Who
from battlemap.rules.core.names import counted, few, listing, mid_sentence
from battlemap.rules.war import events
from battlemap.rules.war.state import Way, Why

_REGROUPINGS = {
    "raise": "gained {}",
    "merge": "took in {}",
    "split": "formed, of {}",
    "transfer": "received {}",
    "merge-units": "made one unit of {}",
    "swap-commanders": "exchanged the commanders of {}",
    "edit-unit": "had changes made to {}",
    "edit-hero": "had changes made to {}",
    "free": "got back the captives of {}",
    "disband": "disbanded {}",
}
ABSENCES = {
    events.Absence.REMNANT: "A unit under BR 1 waits to be merged, or given recruits",
    events.Absence.MACHINE: "A location battle has no machines",
    events.Absence.NO_CREW: "Reserves bring only the machines that their units can man",
    events.Absence.OTHER_PARTY: "Only one side of a location battle has a party",
    events.Absence.PARTY_FULL: "The party is full",
}
_FATES = {Fate.WELL: " is free again", Fate.CAPTURED: " was captured", Fate.DEAD: " was killed"}

words = common.for_mode("Day")
words.add(events.DayCame, "Day {day}", icon="start", importance=Importance.ROUND, players=Share.NOTE)
# What the players are told in full, unless it is a secret army's doing.
_news = partial(words.add, importance=Importance.SCORE, players=Share.NOTE)
_news(events.BattleJoined, "{name} began", icon="swords")
_news(events.MachineWrecked, "{army} lost a machine: {name}", icon="machine")
_news(events.EngineTaken, "{army} captured a machine: {name}", icon="machine")
_news(events.AccountGiven, "{name}", "{words}", icon=common.HANDOUT)
_news(
    events.Surrendered,
    "{army} surrendered",
    "No road was open to it",
    icon="destroyed",
    importance=Importance.MOMENT,
)
words.add(
    events.Rejoined,
    "{army} got back its hurt",
    "{heads:,} rejoined on day {day}",
    icon="heal",
    importance=Importance.SCORE,
    players=Share.FIGURES,
)
words.add(events.BackdropChanged, "The map's picture is changed", icon="picture")


@words.of(events.SetOut, icon="move", players=Share.NOTE)
def _set_out(event: events.SetOut) -> Words:
    if not event.days:
        return say(event.army, " halted at ", event.to)
    return say(event.army, " set out for ", event.to, note=f"A march of {counted(event.days, 'day')}")


@words.of(events.Arrived, icon="move", importance=Importance.SCORE, players=Share.NOTE)
def _arrived(event: events.Arrived) -> Words:
    return _dated(event, " reached ")


@words.of(events.Took, icon="banner", importance=Importance.MOMENT, players=Share.NOTE)
def _took(event: events.Took) -> Words:
    return _dated(event, " took ")


def _dated(event: events.Arrived | events.Took, verb: str) -> Words:
    """Put the day into the title of news that is told under a later day's heading."""
    if event.earlier:
        return say(event.army, verb, event.place, f" on day {event.day}")
    return say(event.army, verb, event.place, note=f"On day {event.day}")


@words.of(events.Met, icon="swords", importance=Importance.MOMENT, players=Share.NOTE)
def _met(event: events.Met) -> Words:
    armies = event.armies or (event.place,)
    ours = listed([(each,) for each in armies if each.side == armies[0].side])
    theirs = listing(mid_sentence(each.name) for each in armies if each.side != armies[0].side)
    return say(*ours, " met ", theirs, " at ", event.place)


@words.of(events.BattleDecided, icon="victory", importance=Importance.MOMENT, players=Share.NOTE)
def _battle_decided(event: events.BattleDecided) -> Words:
    costs, why = "; ".join(map(_cost, event.costs)), ""
    title: tuple[str | Who, ...] = (f" won {mid_sentence(event.name)}",)
    if event.way is Way.WITHDRAWN:
        title = (" kept the field at ", event.place)
        costs = costs if any(map(any, (each[1:] for each in event.costs))) else ""
        why = "The enemy withdrew" if costs else "The enemy withdrew without a fight"
    elif event.why is Why.AHEAD:
        why = (
            "The battle had no winner, so it went to the side that had lost the smaller share of its strength"
        )
        if any(each.percent == 100 for each in event.costs if each.side not in (event.winner, *event.allies)):
            why = "The enemy had no unit left"
        elif len(event.costs) > 1 and len({each.percent for each in event.costs}) == 1:
            why = "The battle had no winner, and both sides had lost about the same share of their strength"
    winners = listed([(side,) for side in (event.winner, *event.allies)])
    return say(*winners, *title, note=". ".join(filter(None, (why, costs))))


@words.of(events.JoinedArmy, icon="banner", importance=Importance.SCORE, players=Share.FIGURES)
def _joined_army(event: events.JoinedArmy) -> Words:
    if event.left:
        return say(f"{event.name} went over from ", event.left, " to ", event.army)
    return say(f"{event.name} joined ", event.army)


def _cost(cost: events.Cost) -> str:
    counts = {"dead": cost.dead, "hurt": cost.recovering, "taken": cost.captive}
    lost = listing(f"{n:,} {word}" for word, n in counts.items() if n) or "no losses"
    share = "" if cost.percent is None else f" ({cost.percent}% of its strength)"
    return f"{cost.side.name}: {lost}{share}"


@words.of(events.FellBack, icon="rout", importance=Importance.SCORE, players=Share.NOTE)
def _fell_back(event: events.FellBack) -> Words:
    if not event.days:
        return say(event.army, " fell back to ", event.to)
    return say(event.army, " fell back towards ", event.to, note=f"It has {counted(event.days, 'day')} to go")


@words.of(events.SatOut, icon="hidden", importance=Importance.SCORE)
def _sat_out(event: events.SatOut) -> Words:
    return say(event.army, f" fights without {few(event.names, 'of its own')}", note=ABSENCES[event.why])


@words.of(events.HeroFared, icon="hero", importance=Importance.MOMENT, players=Share.FIGURES)
def _hero_fared(event: events.HeroFared) -> Words:
    fate = _FATES.get(event.fate, " went down") if event.fate else " came away with lasting harm"
    return say(f"{event.name}, of ", event.army, f",{fate}", note="; ".join(event.harm))


@words.of(events.AlliancesChanged, icon="banner")
def _alliances_changed(event: events.AlliancesChanged) -> Words:
    camps = [listing(side.name for side in allies) for allies in event.alliances]
    return say(f"Allies now: {'; '.join(camps)}" if camps else "No sides are allies now")


@words.of(events.Regrouped)
def _regrouped(event: events.Regrouped) -> Words:
    return say(event.army, " " + _REGROUPINGS[event.order].format(few(event.members, "of its own")))


@words.of(events.RoadChanged, icon="road")
def _road_changed(event: events.RoadChanged) -> Words:
    change = f" takes {counted(event.days, 'day')}" if event.days else " is gone"
    return say("The road from ", event.one, " to ", event.other, change)
