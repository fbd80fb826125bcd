"""The words, icons and importance of the events that every mode has."""

from collections.abc import Callable, Iterable, Sequence

from battlemap.narration.log import Importance, Share, Words, say
from battlemap.narration.told import Told
from battlemap.narration.wordings import Wordings
from battlemap.rules.core import common_events as e
from battlemap.rules.core.events import Change, Figure, Who
from battlemap.rules.core.names import few, listing, mid_sentence, plural
from battlemap.rules.core.schema import Schema
from battlemap.rules.core.sides import Roller

# The icons by which the report knows the planned story.
BEAT, HANDOUT = "beat", "handout"
# Winners and losers read the same words, so none speaks of "the enemy", or of an objective without its side.
_WON_BY = {
    e.WonBy.LAST_STANDING: "No troops are still fighting against {}",
    e.WonBy.OBJECTIVE: "The objective of {} is met",
    e.WonBy.POINTS: "On points",
    e.WonBy.BREAKING: "The beaten army has broken",
}
_DRAWN_BY = {
    e.WonBy.LAST_STANDING: "Nobody fights on",
    e.WonBy.POINTS: "Time is up, and no side is ahead",
    e.WonBy.BREAKING: "Nobody fights on",
}
_ROLLED = {Roller.APP: "the app rolls", Roller.TYPED: "real dice"}

words = Wordings()
words.add(e.Reasoned, "The autopilot", "{why}", icon="commander")
words.add(e.Overruled, "The GM overrules", "{refusal}", icon="ruling")
words.add(e.BattleEnded, "The GM ended the battle", icon="ruling")
words.add(e.PlayedOn, "The battle goes on", icon="ruling")
words.add(e.ModifierEnded, "{name} ended for {who}", icon="effect", players=Share.FIGURES)
words.add(
    e.SideHalved,
    "Less than half of {side} still stands",
    icon="broken-shield",
    importance=Importance.MOMENT,
    players=Share.NOTE,
)
words.add(
    e.Escaped,
    "{who} got away",
    icon="run",
    importance=Importance.MOMENT,
    players=Share.NOTE,
    plain_to_see=True,
)
words.add(
    e.WentOver, "{who} went over to {side}", icon="banner", importance=Importance.MOMENT, players=Share.NOTE
)
words.add(e.BeatPlayed, "Beat: {title}", "{notes}", icon=BEAT, importance=Importance.SCORE)
words.add(e.BeatDropped, "The GM dropped the beat {title}", icon="cross")
words.add(e.LeftOut, 'The order "{order}" was left out of {beat}', "{why}", icon="warning")
words.add(e.HandoutTaken, "The GM took the handout away")
words.add(e.BattleDescribed, "The GM described the battle", "{name}")
words.add(e.SideChanged, "The GM changed {side.name}", "Its name, colour, emblem or temper")
words.add(e.Removed, "The GM removed {who}", "{why}")
words.add(e.BeatWritten, "The GM {removed:removed|wrote} the beat {title}")
words.of(
    Told,
    icon=lambda line: line.icon,
    importance=lambda line: line.importance,
    players=lambda line: line.share,
    plain_to_see=lambda line: line.plain_to_see,
)(Told.words)


@words.of(e.Won, icon="victory", importance=Importance.VICTORY, players=Share.NOTE, plain_to_see=True)
def victory(event: e.Won) -> Words:
    """Name the winners, or say that the battle is drawn."""
    title: list[str | Who] = []
    for side in event.winners:
        title += [" and " if title else "Victory to ", side]
    why = (_WON_BY if event.winners else _DRAWN_BY).get(event.by, "")
    winners = listing(mid_sentence(side.name) for side in event.winners)
    return say(*(title or ["The battle is drawn"]), note=event.words or why.format(winners))


@words.of(e.DiceChangedHands, icon="dice")
def _dice_changed_hands(event: e.DiceChangedHands) -> Words:
    rollers = [(side.name, roller) for side, roller in event.sides] + list(event.players)
    rollers += [("The GM's rulings", event.gm)] if event.gm else []
    return _listed(["The dice changed hands"], [f"{name}: {_ROLLED[roller]}" for name, roller in rollers])


@words.of(e.HandoutShown, icon=HANDOUT, importance=Importance.MOMENT, players=Share.NOTE, plain_to_see=True)
def _handout_shown(event: e.HandoutShown) -> Words:
    return say(event.title or "The GM shows the players something", note=event.words)


@words.of(e.ObjectiveMet, icon="victory", importance=Importance.MOMENT, players=Share.NOTE, plain_to_see=True)
def _objective_met(event: e.ObjectiveMet) -> Words:
    points = f"{event.points} {plural('point', event.points)}"
    return say(points, " to ", event.side, f" for {event.name or 'an objective'}")


@words.of(e.PictureChanged)
def _picture_changed(event: e.PictureChanged) -> Words:
    return say(f"The GM changed the picture of {some(event.units)}")


@words.of(e.Added)
def _added(event: e.Added) -> Words:
    return say(f"The GM added {some(event.pieces, 'pieces')}")


def some(pieces: Iterable[Who], what: str = "units") -> str:
    """Name up to three pieces, or else count them."""
    return few([who.full_name for who in pieces], what)


def label_of(key: str) -> str:
    """Turn a key such as "full_hp" into "Full hp"."""
    return key.replace("_", " ").capitalize()


def figure_text(value: Figure) -> str:
    """Word a figure: yes or no, a list with commas, or "none" if it is empty."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    text = ", ".join(map(str, value)) if isinstance(value, tuple) else "" if value is None else str(value)
    return text or "none"


def change_text(change: Change, label: str = "", shown: Callable[..., str] = figure_text) -> str:
    """Word one change, such as "Speed: 30 to 40"."""
    return f"{label or label_of(change.key)}: {shown(change.before)} to {shown(change.after)}"


def for_mode(
    chapter: str = "Round",
    house_rules: type[Schema] = Schema,
    describe: Callable[[Change], str] = change_text,
) -> Wordings:
    """Return the common wordings, in a mode's own words for a round, its house rules and an edited figure."""
    own = Wordings()
    own.update(words)
    own.add(e.RoundBegan, chapter + " {number}", icon="heading", importance=Importance.ROUND)

    @own.of(e.ObjectivesChanged)
    def objectives_changed(event: e.ObjectivesChanged) -> Words:
        last = f", and it ends after {chapter.lower()} {event.last_round}" if event.last_round else ""
        return say("The objectives changed", note=f"The battle has {event.count or 'none'}{last}")

    @own.of(e.HouseRulesChanged)
    def house_rules_changed(event: e.HouseRulesChanged) -> Words:
        titles = {key: field.title for key, field in house_rules.model_fields.items()}
        lines = [f"{titles.get(c.key) or label_of(c.key)}: {str(c.after).lower()}" for c in event.changes]
        return _listed(["The house rules changed"], lines)

    @own.of(e.Edited)
    def edited(event: e.Edited) -> Words:
        # The GM's notes are not quoted.
        lines = ["Notes" if change.key == "notes" else describe(change) for change in event.changes]
        return _listed(["The GM edited ", event.who], lines)

    return own


def _listed(title: Sequence[str | Who], lines: list[str]) -> Words:
    return say(*title, note="; ".join(lines), workings=lines)
