"""The words for interludes and duels. A foe's figures are only in parts that the players are not told."""

from battlemap.narration.log import Importance, Share, Weight, Words, say
from battlemap.narration.story import listed
from battlemap.narration.wordings import Wordings
from battlemap.narration.workings import pool_working, working
from battlemap.rules.core.events import Who
from battlemap.rules.core.names import listing
from battlemap.rules.grid.duel import events as e
from battlemap.rules.grid.magic.wording import ordinal
from battlemap.rules.grid.model.interlude import Ending

words = Wordings(ordinal=ordinal)
words.add(
    e.InterludeCounted,
    "{duel:The duel|Interlude}, round {round} of {rounds}",
    icon="interlude",
    players=Share.TITLE,
)
words.add(
    e.JoinedDuel,
    "{who} joined the duel with {foe}",
    icon="interlude",
    importance=Importance.BLOW,
    players=Share.TITLE,
)
words.add(e.Withdrew, "{who} withdrew from the duel", icon="run", players=Share.TITLE)
words.add(e.FoeBrokeOff, "{foe} broke off", icon="run", players=Share.TITLE)
words.add(
    e.SlotSpent, "{who} spent a slot of {slot:ordinal} level", "{why}", icon="ability", players=Share.NOTE
)


@words.of(e.InterludeBegan, icon="interlude", players=Share.TITLE)
def _began(event: e.InterludeBegan) -> Words:
    units = listing(who.full_name for who in event.units if who.known_to is None)
    return say("An interlude began", note=f"Up to {event.rounds} rounds of ordinary combat", workings=[units])


@words.of(e.Challenged, icon="interlude", importance=Importance.MOMENT, players=Share.FIGURES)
def _challenged(event: e.Challenged) -> Words:
    foe = "" if event.monster else f"{event.commander or 'the commander'} of "
    return say(event.who, f" called out {foe}", event.target, note="Ten rounds of ordinary combat")


@words.of(e.FoeWounded, icon="attack", importance=Importance.BLOW, players=Share.FIGURES)
def _wounded(event: e.FoeWounded) -> Words:
    if event.damage:
        return say(event.who, " hit ", event.foe, f" for {event.damage}")
    return say(event.who, " missed ", event.foe)


@words.of(e.FoeHealed, icon="heal", players=Share.FIGURES)
def _healed(event: e.FoeHealed) -> Words:
    workings = [pool_working("Healing", event.pool)]
    return say(event.foe, " was healed", note=f"{event.pool.total} healing", workings=workings)


@words.of(e.FoeAttacked, icon="attack", importance=Importance.BLOW, players=Share.TITLE)
def _attacked(event: e.FoeAttacked) -> Words:
    verb = " landed a critical hit on " if event.critical else " hit " if event.hit else " missed "
    return say(event.foe, verb, event.target)


@words.of(e.FoeSwung, importance=Importance.PART)
def _swung(event: e.FoeSwung) -> Words:
    natural = {1: ", on a natural 1", 20: ", and a critical one"}.get(event.roll.natural, "")
    against = "" if event.ac is None else f" against AC {event.ac}"
    roll = working(event.roll, f"{against}: a {'hit' if event.pool else 'miss'}{natural}")
    return say(workings=[roll, *([pool_working("Damage", event.pool)] if event.pool else [])])


def verdict(event: e.InterludeEnded) -> list[str | Who]:
    """Say who won a duel."""
    heroes, foe = listed([[each] for each in event.heroes]), event.foe or "the foe"
    if not heroes:
        return (
            [foe, " fell in a duel"] if event.ending is Ending.FOE_FELL else ["The duel with ", foe, " ended"]
        )
    match event.ending:
        case Ending.FOE_FELL:
            return [*heroes, " struck down ", foe, " in a duel"]
        case Ending.BROKE_OFF:
            return [*heroes, " drove off ", foe, " in a duel"]
        case Ending.HEROES_DOWN:
            return [foe, " beat ", *heroes, " in a duel"]
        case Ending.WITHDREW:
            return [foe, " drove back ", *heroes, " in a duel"]
    return [*heroes, " fought ", foe, " to a draw"]


@words.of(
    e.InterludeEnded,
    icon="interlude",
    importance=lambda event: Importance.MOMENT if event.foe else Importance.DETAIL,
    weight=lambda event: Weight.HEADLINE if event.foe else Weight.RESULT,
    players=lambda event: Share.NOTE if event.foe else Share.TITLE,
)
def _ended(event: e.InterludeEnded) -> Words:
    if event.foe:
        return say(*verdict(event), note=event.outcome or f"It ended in round {event.round}")
    return say(f"The interlude ended in its round {event.round}", note=event.outcome)
