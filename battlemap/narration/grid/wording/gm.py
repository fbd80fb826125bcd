"""The words for the GM's orders: commanders and edits."""

from battlemap.narration import common
from battlemap.narration.log import Importance, Share, Weight, Words, say
from battlemap.narration.wordings import Wordings
from battlemap.rules.core.events import Change
from battlemap.rules.core.modifiers import signed
from battlemap.rules.core.names import few, listing
from battlemap.rules.grid.abilities.wording import plain_language
from battlemap.rules.grid.gm import events as e
from battlemap.rules.grid.model.geometry import spot
from battlemap.rules.grid.model.hero import COMMON_COMMANDER

_LABELS = {
    "current_br": "BR",
    "br": "Starting BR",
    "modifier": "BR modifier",
    "dr": "DR",
    "halted": "Stopped by contact",
    "acted": "Action taken",
    "ac": "AC",
    "hp": "Hit points",
    "full_hp": "Full hit points",
}

words = Wordings(listing=listing, plain_language=plain_language, spot=spot)
words.add(e.Recounted, "A new head count for {who}", "{before:,} to {after:,}")
words.add(e.Unfitted, "Every BR is by the book again")
words.add(e.Split, "{who} split", "{count:,} of them are now {part}")
words.add(
    e.CommanderDismissed,
    "{who} left without a commander",
    "Unorganized",
    icon="commander",
    players=Share.TITLE,
)
words.add(e.RitualBroke, "The ritual broke that bound {who}", "{why}", icon="ruling", players=Share.FIGURES)
words.add(e.Reordered, "The GM moved {who} in the turn order", "From {before} to {after}")
words.add(e.AbilityGiven, "The GM gave {ability} to {who}")
words.add(e.Placed, "The GM placed {who}", "From {origin:spot} to {to:spot}")
words.add(e.HazardsCleared, "The GM cleared {names:listing}")
words.add(e.AbilityWritten, "The GM wrote {ability.name}", "{ability:plain_language}")
words.add(e.Labelled, "The GM {removed:rubbed out|labelled} {text}")
words.add(e.MapChanged, "The GM changed the map", "{width} × {height} squares, with {pictured:a|no} picture")


@words.of(e.CommanderAppointed, icon="commander", players=Share.TITLE)
def _commander_appointed(event: e.CommanderAppointed) -> Words:
    figures = (f"Charisma {signed(event.charisma)}", f"Strength {signed(event.strength)}", *event.abilities)
    return say(f"{_title(event.commander)} now leads ", event.who, note=", ".join(figures))


@words.of(e.CommanderFell, icon="commander", importance=Importance.MOMENT, players=Share.TITLE)
def _commander_fell(event: e.CommanderFell) -> Words:
    return say(
        f"{event.commander or 'The commander'} of ", event.who, " fell", note="The unit is unorganized"
    )


@words.of(e.CommanderMoved, icon="commander", players=Share.TITLE)
def _commander_moved(event: e.CommanderMoved) -> Words:
    left, other = event.former.full_name, event.swapped_with
    note = f"{left}: unorganized" if other is None else f"{_title(other)} takes over {left}"
    return say(f"{_title(event.commander)} joined ", event.who, note=note)


def _title(commander: str) -> str:
    return commander or COMMON_COMMANDER.title


@words.of(e.Merged)
def _merged(event: e.Merged) -> Words:
    return say(event.who, f" took in {few([each.name for each in event.others], 'units')}")


@words.of(e.Brigaded)
def _brigaded(event: e.Brigaded) -> Words:
    units = few([each.name for each in event.units], "units")
    return say(f"{units} joined the brigade {event.name}" if event.name else f"No brigade for {units}")


@words.of(e.Commanded)
def _commanded(event: e.Commanded) -> Words:
    order = event.order.label if event.order else "As the autopilot sees fit"
    place = f", at {spot(event.to)}" if event.to else ""
    return say(f"An order for {event.brigade}, of ", event.side, note=order + place)


@words.of(e.StanceSet)
def _stance_set(event: e.StanceSet) -> Words:
    return say("A new stance for ", event.who, note=event.posture.label if event.posture else "None")


@words.of(e.Joined, icon="start", weight=Weight.HEADLINE, players=Share.FIGURES)
def _joined(event: e.Joined) -> Words:
    return say(event.who, " joined the battle", note=f"BR {event.br}, initiative {signed(event.initiative)}")


@words.of(e.Arranged)
def _arranged(event: e.Arranged) -> Words:
    waits = f"in reserve until round {event.arrives}" if event.arrives else "in reserve"
    lines = {
        f"moved by {spot(event.by)}": event.by != (0, 0),
        "turned": event.turn,
        "a new side": event.side,
        "hidden" if event.hidden else "not hidden": event.hidden is not None,
        waits if event.reserve else "on the field": event.reserve is not None,
        "announced to the players" if event.announced else "secret": event.announced is not None,
    }
    note = "; ".join(line for line, holds in lines.items() if holds).capitalize()
    return say(f"The GM arranged {common.some(event.pieces, 'pieces')}", note=note)


@words.of(e.Fitted)
def _fitted(event: e.Fitted) -> Words:
    note = listing(f"{side.name} at level {level:.3g}" for side, level in event.levels)
    return say("The BRs were fitted to the dice", note=note or "As the numbers fall")


@words.of(e.MachineAdded)
def _machine_added(event: e.MachineAdded) -> Words:
    return say(
        "The GM added ", event.machine, note=f"{event.sections} sections" if event.sections > 1 else ""
    )


@words.of(e.Marked)
def _marked(event: e.Marked) -> Words:
    note = f"With {event.rider.full_name}" if event.rider else f"At {spot(event.at)}"
    return say("The GM marked ", event.marker, note=note)


@words.of(e.AlliancesChanged)
def _alliances_changed(event: e.AlliancesChanged) -> Words:
    note = "; ".join(listing(side.name for side in allies) for allies in event.alliances)
    return say("The alliances changed", note=note or "Each side fights alone")


@words.of(e.ObjectiveChanged)
def _objective_changed(event: e.ObjectiveChanged) -> Words:
    note = event.objective.text(event.side, event.quarry) if event.objective else "There is none"
    return say("The objective changed", note=note)


@words.of(e.Painted)
def _painted(event: e.Painted) -> Words:
    what = [event.look or event.going, event.height is not None and f"a height of {event.height} ft"]
    return say(f"The GM painted {' and '.join(str(each) for each in what if each)}")


def describe(change: Change) -> str:
    """Word one edited figure, such as "BR: 10 to 7"."""
    label = _LABELS.get(change.key, "")
    if change.key in ("modifier", "attack"):
        return common.change_text(change, label, signed)
    if change.key == "movement_left":
        return common.change_text(change, label, "{:g}".format)
    return common.change_text(change, label)
