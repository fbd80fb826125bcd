"""The words for the GM's rulings and edits."""

from battlemap.narration import common
from battlemap.narration.log import Share, Weight, Words, say
from battlemap.narration.wordings import Wordings
from battlemap.rules.core import common_events
from battlemap.rules.core.events import Change
from battlemap.rules.core.modifiers import effect_text
from battlemap.rules.core.names import listing
from battlemap.rules.locations.gm import events as e
from battlemap.rules.locations.spotlight.wording import range_text

words = Wordings(some=common.some)
words.add(
    e.Rallied, "{who} rallied", "{why.label}", icon="rally", weight=Weight.RESULT, players=Share.FIGURES
)
words.add(e.Separated, "{who} drew apart", "{why.label}", icon="disengage", players=Share.FIGURES)
words.add(e.ModifierLifted, "{name} lifted from {who}", icon="effect", players=Share.FIGURES)
words.add(
    e.Joined,
    "{who} joined the battle",
    "{type}, at {place}",
    icon="start",
    weight=Weight.HEADLINE,
    players=Share.FIGURES,
)
words.add(e.MapLaidOut, "The GM laid out {name}", "{locations} locations")
words.add(e.BackdropChanged, "The GM changed what lies behind the map")
words.add(e.EntryWritten, "The GM wrote {name}")
words.add(common_events.Added, "The GM added {pieces:some}")
words.add(e.Arranged, "The GM placed {units:some}", "At {place}")


@words.of(e.ModifierLaid, icon="effect", players=Share.FIGURES)
def _modifier_laid(event: e.ModifierLaid) -> Words:
    effect = event.effect
    lasting = f"to the end of turn {effect.until}" if effect.until else "until it is lifted"
    note = f"{effect_text(effect.modifier, effect.test.label)}, {lasting}"
    return say(f"{effect.name} on ", event.who, note=note)


@words.of(e.Placed)
def _placed(event: e.Placed) -> Words:
    notes = (
        event.way and f"From {event.way[0]} to {event.way[1]}",
        event.number and f"Number {event.number} in the line-up",
        event.engaged and f"Engaged with {event.engaged.full_name}",
    )
    return say("The GM placed ", event.who, note=". ".join(note for note in notes if note))


@words.of(e.HeldBack)
def _held_back(event: e.HeldBack) -> Words:
    note = f"Until turn {event.arrives}" if event.arrives else "Until the GM's word"
    note += "; announced to the players" if event.announced else ""
    return say(f"The GM held back {common.some(event.units)}", note="" if event.new else note)


@words.of(e.PointsSet)
def _points_set(event: e.PointsSet) -> Words:
    title = f"The GM set the {common.label_of(event.change.key).title()}"
    return say(title, note=f"From {event.change.before} to {event.change.after}")


@words.of(e.RouteSet)
def _route_set(event: e.RouteSet) -> Words:
    title = f"The GM {'joined' if event.terrain else 'parted'} {' and '.join(event.between)}"
    return say(title, note=event.terrain.label if event.terrain else "")


@words.of(e.PlayChanged)
def _play_changed(event: e.PlayChanged) -> Words:
    return say("The GM changed what is played", note=listing(each.label for each in event.play))


@words.of(e.LocationChanged)
def _location_changed(event: e.LocationChanged) -> Words:
    routes = (common.change_text(each, f"Route to {each.key}") for each in event.routes)
    note = "; ".join([*map(_location_change, event.changes), *routes])
    return say(f"The GM changed {event.name}", note=note)


def _location_change(change: Change) -> str:
    particular = {
        "name": f"Renamed from {change.before}",
        "cover": "It gives cover" if change.after else "It gives no cover",
        "icon": f"Drawn as {change.after}",
        "position": "Moved on the map",
    }
    return particular.get(change.key) or common.change_text(change)


def describe(change: Change) -> str:
    """Word one edited figure, such as "Morale: 7 to 8"."""
    return common.change_text(change, shown=range_text if change.key == "range" else common.figure_text)
