"""The words, icons and importance of the events that every mode has."""

from collections.abc import Callable, Iterable, Sequence

from battlemap.narration.log import Importance, Words, say
from battlemap.rules.core import common_events as e
from battlemap.rules.core.events import Change, Event, Figure, Who
from battlemap.rules.core.names import few
from battlemap.rules.core.schema import Schema
from battlemap.rules.core.sides import Roller

# The icons by which the report knows the planned story.
BEAT, HANDOUT = "beat", "handout"
ICONS: dict[type[Event], str] = {
    e.RoundBegan: "heading",
    e.Won: "victory",
    e.SideHalved: "broken-shield",
    e.Reasoned: "commander",
    e.Overruled: "ruling",
    e.BattleEnded: "ruling",
    e.PlayedOn: "ruling",
    e.DiceChangedHands: "dice",
    e.ModifierEnded: "effect",
    e.BeatPlayed: BEAT,
    e.BeatDropped: "cross",
    e.LeftOut: "warning",
    e.HandoutShown: HANDOUT,
    e.ObjectiveMet: "victory",
    e.Escaped: "run",
}
IMPORTANCES: dict[type[Event], Importance] = {
    e.RoundBegan: Importance.ROUND,
    e.Won: Importance.VICTORY,
    e.BeatPlayed: Importance.SCORE,
    **dict.fromkeys((e.SideHalved, e.HandoutShown, e.ObjectiveMet, e.Escaped), Importance.MOMENT),
}
_WON_BY = {e.WonBy.OBJECTIVE: "The objective is met", e.WonBy.POINTS: "On points"}
_ROLLED = {Roller.APP: "the app rolls", Roller.TYPED: "real dice"}


def words(event: Event, chapter: str) -> Words:
    match event:
        case e.RoundBegan():
            return say(f"{chapter} {event.number}")
        case e.Won():
            return victory(event)
        case e.SideHalved():
            return say("Less than half of ", event.side, " still stands")
        case e.Reasoned():
            return say("The autopilot", note=event.why)
        case e.Overruled():
            return say("The GM overrules", note=event.refusal)
        case e.BattleEnded():
            return say("The GM ended the battle")
        case e.PlayedOn():
            return say("The battle goes on")
        case e.DiceChangedHands():
            return _dice(event)
        case e.ModifierEnded():
            return say(f"{event.name} ended for ", event.who)
        case e.HouseRulesChanged():
            return house_rules(event, Schema)
        case e.BattleDescribed():
            return say("The GM described the battle", note=event.name)
        case e.SideChanged():
            return say(f"The GM changed {event.side.name}", note="Its name, colour, emblem or temper")
        case e.PictureChanged():
            return say(f"The GM changed the picture of {some(event.units, 'units')}")
        case e.Added():
            return say(f"The GM added {some(event.pieces, 'pieces')}")
        case e.Edited():
            return edited(event, change_text)
        case e.Removed():
            return say("The GM removed ", event.who, note=event.why)
    return _story(event, chapter)


def _story(event: Event, chapter: str) -> Words:
    match event:
        case e.BeatPlayed():
            return say(f"Beat: {event.title}", note=event.notes)
        case e.BeatDropped():
            return say(f"The GM dropped the beat {event.title}")
        case e.LeftOut():
            return say(f'The order "{event.order}" was left out of {event.beat}', note=event.why)
        case e.HandoutShown():
            return say(event.title or "The GM shows the players something", note=event.words)
        case e.HandoutTaken():
            return say("The GM took the handout away")
        case e.BeatWritten():
            return say(f"The GM {'removed' if event.removed else 'wrote'} the beat {event.title}")
        case e.ObjectivesChanged():
            last = f", and it ends after {chapter.lower()} {event.last_round}" * bool(event.last_round)
            return say("The objectives changed", note=f"The battle has {event.count or 'none'}{last}")
        case e.ObjectiveMet():
            points = f"{event.points} point{'s' * (event.points != 1)}"
            return say(points, " to ", event.side, f" for {event.name or 'an objective'}")
        case e.Escaped():
            return say(event.who, " got away")
    raise LookupError(f"{type(event).__name__} has no wording")


def some(pieces: Iterable[Who], what: str) -> str:
    return few([who.full_name for who in pieces], what)


def victory(event: e.Won, note: str = "") -> Words:
    title: list[str | Who] = []
    for side in event.winners:
        title += [" and " if title else "Victory to ", side]
    return say(*(title or ["The battle is drawn"]), note=event.words or _WON_BY.get(event.by, note))


def house_rules(event: e.HouseRulesChanged, rules: type[Schema]) -> Words:
    titles = {key: field.title for key, field in rules.model_fields.items()}
    lines = [f"{titles.get(c.key) or label_of(c.key)}: {str(c.after).lower()}" for c in event.changes]
    return _listed(["The house rules changed"], lines)


def edited(event: e.Edited, text_of: Callable[[Change], str]) -> Words:
    """The GM's notes are not quoted."""
    lines = ["Notes" if change.key == "notes" else text_of(change) for change in event.changes]
    return _listed(["The GM edited ", event.who], lines)


def label_of(key: str) -> str:
    return key.replace("_", " ").capitalize()


def figure_text(value: Figure) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = ", ".join(map(str, value)) if isinstance(value, tuple) else "" if value is None else str(value)
    return text or "none"


def change_text(change: Change, label: str = "", shown: Callable[..., str] = figure_text) -> str:
    return f"{label or label_of(change.key)}: {shown(change.before)} to {shown(change.after)}"


def _dice(event: e.DiceChangedHands) -> Words:
    rollers = [(side.name, roller) for side, roller in event.sides] + list(event.players)
    rollers += [("The GM's rulings", event.gm)] if event.gm else []
    return _listed(["The dice changed hands"], [f"{name}: {_ROLLED[roller]}" for name, roller in rollers])


def _listed(title: Sequence[str | Who], lines: list[str]) -> Words:
    return say(*title, note="; ".join(lines), workings=lines)
