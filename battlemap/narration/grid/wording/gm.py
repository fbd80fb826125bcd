"""The words for the GM's orders: commanders, the interlude, and edits."""

from battlemap.narration import common
from battlemap.narration.log import Words, say
from battlemap.rules.core import common_events
from battlemap.rules.core.events import Change, Event
from battlemap.rules.core.modifiers import signed
from battlemap.rules.core.names import few, listing
from battlemap.rules.grid.abilities.wording import plain_language
from battlemap.rules.grid.gm import events as e
from battlemap.rules.grid.model.geometry import spot
from battlemap.rules.grid.model.house_rules import HouseRules
from battlemap.rules.grid.model.unit_card import Commander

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


def words(event: Event) -> Words | None:
    return _commanders(event) or _interlude(event) or _regrouping(event) or _pieces(event) or _battle(event)


def _regrouping(event: Event) -> Words | None:
    match event:
        case e.Recounted():
            return say("A new head count for ", event.who, note=f"{event.before:,} to {event.after:,}")
        case e.Split():
            return say(event.who, " split", note=f"{event.count:,} of them are now {event.part.name}")
        case e.Merged():
            return say(event.who, f" took in {few([each.name for each in event.others], 'units')}")
        case e.Brigaded():
            units = few([each.name for each in event.units], "units")
            return say(
                f"{units} joined the brigade {event.name}" if event.name else f"No brigade for {units}"
            )
        case e.Commanded():
            order = event.order.label if event.order else "As the autopilot sees fit"
            return say(
                f"An order for {event.brigade}, of ",
                event.side,
                note=order + (f", at {spot(event.to)}" if event.to else ""),
            )
    return None


def _commanders(event: Event) -> Words | None:
    match event:
        case e.CommanderAppointed():
            figures = (
                f"Charisma {signed(event.charisma)}",
                f"Strength {signed(event.strength)}",
                *event.abilities,
            )
            return say(f"{_title(event.commander)} now leads ", event.who, note=", ".join(figures))
        case e.CommanderDismissed():
            return say(event.who, " left without a commander", note="Unorganized")
        case e.CommanderFell():
            return say(
                f"{event.commander or 'The commander'} of ",
                event.who,
                " fell",
                note="The unit is unorganized",
            )
        case e.CommanderMoved():
            left, other = event.former.full_name, event.swapped_with
            note = f"{left}: unorganized" if other is None else f"{_title(other)} takes over {left}"
            return say(f"{_title(event.commander)} joined ", event.who, note=note)
        case e.RitualBroke():
            return say("The ritual broke that bound ", event.who, note=event.why)
    return None


def _title(commander: str) -> str:
    return Commander(commander).title


def _interlude(event: Event) -> Words | None:
    match event:
        case e.InterludeBegan():
            units = listing(who.full_name for who in event.units if who.known_to is None)
            return say(
                "An interlude began", note=f"Up to {event.rounds} rounds of ordinary combat", workings=[units]
            )
        case e.InterludeCounted():
            return say(f"Interlude, round {event.round} of {event.rounds}")
        case e.InterludeEnded():
            return say(f"The interlude ended in its round {event.round}", note=event.outcome)
    return None


def _pieces(event: Event) -> Words | None:
    match event:
        case e.Joined():
            return say(
                event.who, " joined the battle", note=f"BR {event.br}, initiative {signed(event.initiative)}"
            )
        case common_events.Edited():
            return common.edited(event, _change)
        case e.Placed():
            return say("The GM placed ", event.who, note=f"From {spot(event.origin)} to {spot(event.to)}")
        case e.Arranged():
            return say(f"The GM arranged {common.some(event.pieces, 'pieces')}", note=_arrangement(event))
        case e.StanceSet():
            return say("A new stance for ", event.who, note=event.posture.label if event.posture else "None")
        case e.Reordered():
            return say(
                "The GM moved ", event.who, " in the turn order", note=f"From {event.before} to {event.after}"
            )
        case e.MachineAdded():
            return say(
                "The GM added ", event.machine, note=f"{event.sections} sections" * (event.sections > 1)
            )
        case e.Marked():
            note = f"With {event.rider.full_name}" if event.rider else f"At {spot(event.at)}"
            return say("The GM marked ", event.marker, note=note)
        case e.AbilityGiven():
            return say(f"The GM gave {event.ability} to ", event.who)
    return None


def _change(change: Change) -> str:
    label = _LABELS.get(change.key, "")
    if change.key in ("modifier", "attack"):
        return common.change_text(change, label, signed)
    if change.key == "movement_left":
        return common.change_text(change, label, "{:g}".format)
    return common.change_text(change, label)


def _arrangement(event: e.Arranged) -> str:
    waits = f"in reserve until round {event.arrives}" if event.arrives else "in reserve"
    lines = {
        f"moved by {spot(event.by)}": event.by != (0, 0),
        "turned": event.turn,
        "a new side": event.side,
        "hidden" if event.hidden else "not hidden": event.hidden is not None,
        waits if event.reserve else "on the field": event.reserve is not None,
    }
    return "; ".join(line for line, holds in lines.items() if holds).capitalize()


def _battle(event: Event) -> Words | None:
    match event:
        case common_events.HouseRulesChanged():
            return common.house_rules(event, HouseRules)
        case e.HazardsCleared():
            return say(f"The GM cleared {listing(event.names)}")
        case e.AbilityWritten():
            return say(f"The GM wrote {event.ability.name}", note=plain_language(event.ability))
        case e.AlliancesChanged():
            note = "; ".join(listing(side.name for side in allies) for allies in event.alliances)
            return say("The alliances changed", note=note or "Each side fights alone")
        case e.ObjectiveChanged():
            note = event.objective.text(event.side, event.quarry) if event.objective else "There is none"
            return say("The objective changed", note=note)
        case e.Painted():
            what = [event.look or event.going, event.height is not None and f"a height of {event.height} ft"]
            return say(f"The GM painted {' and '.join(str(each) for each in what if each)}")
        case e.Labelled():
            return say(f"The GM {'rubbed out' if event.removed else 'labelled'} {event.text}")
        case e.MapChanged():
            picture = "with a picture" if event.pictured else "with no picture"
            return say("The GM changed the map", note=f"{event.width} × {event.height} squares, {picture}")
    return None
