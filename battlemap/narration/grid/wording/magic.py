"""The words for spells and powers."""

from battlemap.narration.log import Importance, Share, Weight, Words, say
from battlemap.narration.wordings import Wordings
from battlemap.narration.workings import pool_working, working
from battlemap.rules.core.events import Who
from battlemap.rules.core.names import counted, listing
from battlemap.rules.grid.effects.events import SlotsRegained
from battlemap.rules.grid.magic import events as e
from battlemap.rules.grid.magic.wording import ordinal

words = Wordings()
words.add(e.ConcentrationDropped, "{who} let {name} go", icon="magic", players=Share.FIGURES)
words.add(e.Teleported, "{who} vanished, and appeared elsewhere", icon="move", players=Share.FIGURES)
words.add(e.Summoned, "{who} answered the call", "BR {br}", icon="magic", players=Share.FIGURES)
words.add(
    e.Vanished, "{who} vanished as the spell ended", icon="magic", weight=Weight.RESULT, players=Share.FIGURES
)


@words.of(e.SpellCast, icon="magic", importance=Importance.BLOW, players=Share.FIGURES)
def _cast(event: e.SpellCast) -> Words:
    if not event.who:
        return say(f"{event.name} struck")
    on = (" on ", event.target) if event.target else ()
    if event.again:
        return say(event.who, f" struck again with {event.name}", *on, workings=["It took no slot"])
    slot = [f"With a slot of {ordinal(event.slot)} level"] if event.slot else []
    slot += [] if event.left is None else [f"{counted(event.left, 'use')} left"]
    if event.by_hand:
        return say(event.who, f" used {event.name}", note="It is played at the table", workings=slot)
    return say(event.who, f" {'used' if event.slot is None else 'cast'} {event.name}", *on, workings=slot)


@words.of(e.SpellCountered, icon="magic", importance=Importance.BLOW, players=Share.FIGURES)
def _countered(event: e.SpellCountered) -> Words:
    verbs = ("failed to stop", "stopped") if event.caster else ("failed to end", "ended")
    whose: tuple[str | Who, ...] = (event.caster, "'s ") if event.caster else ()
    against = f" against DC {event.dc}"
    return say(
        event.who,
        f" {verbs[event.stopped]} ",
        *whose,
        f"{event.name} with {event.counter}",
        note=f"{event.throw.total}{against}" if event.throw else "",
        workings=[working(event.throw, against)] if event.throw else [],
    )


@words.of(e.SpellWritten)
def _spell_written(event: e.SpellWritten) -> Words:
    if event.given_to:
        return say(event.given_to, f" gained {event.name}")
    return say(f"The spell {event.name} was written")


@words.of(SlotsRegained, icon="magic", players=Share.FIGURES)
def _slots_regained(event: SlotsRegained) -> Words:
    levels = f"Of {listing(map(ordinal, event.levels))} level" if event.levels else ""
    return say(event.who, f" regained {counted(len(event.levels), 'spell slot')}", note=levels)


@words.of(e.CommanderWounded, icon="commander", players=Share.NOTE)
def _commander_wounded(event: e.CommanderWounded) -> Words:
    note = f"{event.pool.total} damage"
    workings = [pool_working("Damage", event.pool)]
    return say("The commander of ", event.who, " was wounded", note=note, workings=workings)
