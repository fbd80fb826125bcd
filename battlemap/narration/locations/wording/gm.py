"""The words for the GM's rulings and edits."""

from battlemap.narration import common
from battlemap.narration.log import Words, say
from battlemap.rules.core import common_events
from battlemap.rules.core.events import Change, Event
from battlemap.rules.core.modifiers import effect_text
from battlemap.rules.core.names import listing
from battlemap.rules.locations.gm import events as e
from battlemap.rules.locations.model.house_rules import HouseRules
from battlemap.rules.locations.spotlight.wording import range_text


def words(event: Event) -> Words | None:
    return _units(event) or _battle(event)


def _units(event: Event) -> Words | None:
    match event:
        case e.Rallied():
            return say(event.who, " rallied", note=event.why.label)
        case e.Separated():
            return say(event.who, " drew apart", note=event.why.label)
        case e.ModifierLaid(effect=effect):
            lasting = f"to the end of turn {effect.until}" if effect.until else "until it is lifted"
            note = f"{effect_text(effect.modifier, effect.test.label)}, {lasting}"
            return say(f"{effect.name} on ", event.who, note=note)
        case e.ModifierLifted():
            return say(f"{event.name} lifted from ", event.who)
        case e.Joined():
            return say(event.who, " joined the battle", note=f"{event.type}, at {event.place}")
        case common_events.Added():
            return say(f"The GM added {common.some(event.pieces, 'units')}")
        case common_events.Edited():
            return common.edited(event, _unit_change)
        case e.Placed():
            return say("The GM placed ", event.who, note=_placing(event))
        case e.Arranged():
            return say(f"The GM placed {common.some(event.units, 'units')}", note=f"At {event.place}")
        case e.HeldBack():
            note = f"Until turn {event.arrives}" if event.arrives else "Until the GM's word"
            return say(
                f"The GM held back {common.some(event.units, 'units')}", note="" if event.new else note
            )
    return None


def _unit_change(change: Change) -> str:
    return common.change_text(change, shown=range_text if change.key == "range" else common.figure_text)


def _placing(event: e.Placed) -> str:
    notes = (
        event.way and f"From {event.way[0]} to {event.way[1]}",
        event.number and f"Number {event.number} in the line-up",
        event.engaged and f"Engaged with {event.engaged.full_name}",
    )
    return ". ".join(note for note in notes if note)


def _battle(event: Event) -> Words | None:
    match event:
        case common_events.HouseRulesChanged():
            return common.house_rules(event, HouseRules)
        case e.PointsSet(change=change):
            title = f"The GM set the {common.label_of(change.key).title()}"
            return say(title, note=f"From {change.before} to {change.after}")
        case e.LocationChanged():
            routes = (common.change_text(each, f"Route to {each.key}") for each in event.routes)
            note = "; ".join([*map(_location_change, event.changes), *routes])
            return say(f"The GM changed {event.name}", note=note)
        case e.RouteSet(between=(one, other)):
            title = f"The GM {'joined' if event.terrain else 'parted'} {one} and {other}"
            return say(title, note=event.terrain.label if event.terrain else "")
        case e.MapLaidOut():
            return say(f"The GM laid out {event.name}", note=f"{event.locations} locations")
        case e.BackdropChanged():
            return say("The GM changed what lies behind the map")
        case e.EntryWritten():
            return say(f"The GM wrote {event.name}")
        case e.PlayChanged():
            return say("The GM changed what is played", note=listing(each.label for each in event.play))
    return None


def _location_change(change: Change) -> str:
    particular = {
        "name": f"Renamed from {change.before}",
        "cover": "It gives cover" if change.after else "It gives no cover",
        "icon": f"Drawn as {change.after}",
        "position": "Moved on the map",
    }
    return particular.get(change.key) or common.change_text(change)
