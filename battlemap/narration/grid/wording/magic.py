"""The words for spells, powers and blasts."""

from battlemap.narration.log import Importance, Share, Weight, Words, say
from battlemap.narration.wordings import Wordings, result_if_ordered
from battlemap.narration.workings import pool_working
from battlemap.rules.grid.magic import events as e
from battlemap.rules.grid.magic.wording import ordinal

words = Wordings()
words.add(e.AreaEntered, "{who} went into {name}", icon="magic", weight=Weight.RESULT, players=Share.FIGURES)
words.add(e.HindranceEnded, "{who} shook off {name}", icon="effect", players=Share.FIGURES)
words.add(
    e.GroundChanged,
    "{name} broke up the ground",
    "{squares} squares are now difficult",
    icon="magic",
    players=Share.FIGURES,
)
words.add(e.WallRaised, "{wall} rose from the ground", "{hp} hit points", icon="magic", players=Share.FIGURES)


@words.of(e.SpellCast, icon="magic", importance=Importance.BLOW, players=Share.FIGURES)
def _cast(event: e.SpellCast) -> Words:
    if not event.who:
        return say(f"{event.name} struck")
    on = (" on ", event.target) if event.target else ()
    slot = [f"With a slot of {ordinal(event.slot)} level"] if event.slot else []
    return say(event.who, f" {'used' if event.slot is None else 'cast'} {event.name}", *on, workings=slot)


@words.of(e.DamageRolled, importance=Importance.PART, players=Share.NOTE)
def _damage_rolled(event: e.DamageRolled) -> Words:
    rolled = list(zip(event.pools, event.types, strict=False))
    damage = " and ".join(f"{pool.total} {kind}" for pool, kind in rolled)
    save = f", DC {event.dc} {event.save.label}" if event.save else ""
    return say(note=damage + save, workings=[pool_working("Damage", pool) for pool, _ in rolled])


@words.of(e.Caught, icon="flame", weight=result_if_ordered, players=Share.FIGURES)
def _caught(event: e.Caught) -> Words:
    caught = f"{event.caught} of {event.standing} caught; " if event.caught else ""
    carried = f", and {event.carried:+.2f} from its last harm" if event.carried else ""
    working = (
        f"{caught}{round(event.fallen, 1):g} creatures' worth fell, which is BR {event.exact:.2f}{carried}"
    )
    return say(f"{event.name} {'caught' if event.caught else 'wounded'} ", event.who, workings=[working])


@words.of(e.HeroCaught, icon="flame", players=Share.NOTE)
def _hero_caught(event: e.HeroCaught) -> Words:
    damage = " and ".join(f"{n} {kind}" for n, kind in zip(event.damage, event.types, strict=False))
    save = f"DC {event.dc} {event.save.label} save" if event.save else ""
    saved = f"{save} for {'none' if event.save_cancels else 'half'}" if damage and save else save
    return say(
        f"{event.name} caught ",
        event.who,
        note="; ".join(filter(None, [damage and f"{damage} damage", saved])),
    )


@words.of(e.Hindered, icon="effect", players=Share.FIGURES)
def _hindered(event: e.Hindered) -> Words:
    working = [
        f"{event.percent}% of it was caught and failed the save. 10% hinders it, and 50% costs its action"
    ]
    if not event.takes_hold:
        return say(event.who, f" shrugged off {event.name}", workings=working)
    effects = ["A retreat check" if event.fear else "Disadvantage until its next turn ends"]
    note = ", and ".join(effects + ["it loses its next action"] * event.stalls)
    return say(
        f"{event.name} {'shook' if event.fear else 'held up'} ", event.who, note=note, workings=working
    )


@words.of(e.SpellEnded, icon="effect", players=Share.FIGURES)
def _spell_ended(event: e.SpellEnded) -> Words:
    return say(f"{event.name} {'was broken' if event.early else 'ran its course'}")


@words.of(e.SpellWritten)
def _spell_written(event: e.SpellWritten) -> Words:
    if event.given_to:
        return say(event.given_to, f" gained {event.name}")
    return say(f"The spell {event.name} was written")
