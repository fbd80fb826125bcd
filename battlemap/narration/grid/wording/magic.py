"""The words for spells, powers and blasts."""

from battlemap.narration.log import Words, say
from battlemap.narration.workings import pool_working
from battlemap.rules.core.events import Event
from battlemap.rules.grid.definitions.spell import Save
from battlemap.rules.grid.magic import events as e
from battlemap.rules.grid.magic.wording import ordinal


def words(event: Event) -> Words | None:
    match event:
        case e.SpellCast():
            return _cast(event)
        case e.AreaEntered():
            return say(event.who, f" went into {event.name}")
        case e.DamageRolled():
            rolled = list(zip(event.pools, event.types, strict=False))
            note = " and ".join(f"{pool.total} {kind}" for pool, kind in rolled) + _save(event.save, event.dc)
            return say(note=note, workings=[pool_working("Damage", pool) for pool, _ in rolled])
        case e.Caught():
            return _caught(event)
        case e.HeroCaught():
            return _hero_caught(event)
        case e.Hindered():
            return _hindered(event)
        case e.HindranceEnded():
            return say(event.who, f" shook off {event.name}")
        case e.SpellEnded():
            return say(f"{event.name} {'was broken' if event.early else 'ran its course'}")
        case e.GroundChanged():
            return say(f"{event.name} broke up the ground", note=f"{event.squares} squares are now difficult")
        case e.WallRaised():
            return say(event.wall, " rose from the ground", note=f"{event.hp} hit points")
        case e.SpellWritten() if event.given_to:
            return say(event.given_to, f" gained {event.name}")
        case e.SpellWritten():
            return say(f"The spell {event.name} was written")
    return None


def _save(save: Save | None, dc: int) -> str:
    return f", DC {dc} {save.label}" if save else ""


def _cast(event: e.SpellCast) -> Words:
    if not event.who:
        return say(f"{event.name} struck")
    on = (" on ", event.target) if event.target else ()
    slot = [f"With a slot of {ordinal(event.slot)} level"] if event.slot else []
    return say(event.who, f" {'used' if event.slot is None else 'cast'} {event.name}", *on, workings=slot)


def _caught(event: e.Caught) -> Words:
    caught = f"{event.caught} of {event.standing} caught; " if event.caught else ""
    carried = f", and {event.carried:+.2f} from its last harm" if event.carried else ""
    working = (
        f"{caught}{round(event.fallen, 1):g} creatures' worth fell, which is BR {event.exact:.2f}{carried}"
    )
    return say(f"{event.name} {'caught' if event.caught else 'wounded'} ", event.who, workings=[working])


def _hero_caught(event: e.HeroCaught) -> Words:
    damage = " and ".join(f"{n} {kind}" for n, kind in zip(event.damage, event.types, strict=False))
    save = f"DC {event.dc} {event.save.label} save" if event.save else ""
    saved = f"{save} for {'none' if event.save_cancels else 'half'}" if damage and save else save
    return say(
        f"{event.name} caught ",
        event.who,
        note="; ".join(filter(None, [damage and f"{damage} damage", saved])),
    )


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
