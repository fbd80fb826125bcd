"""The words for heroes' turns, deeds and fates."""

from battlemap.narration.log import Sum, Words, say
from battlemap.narration.workings import pool_working, working
from battlemap.rules.core.events import Event
from battlemap.rules.grid.heroes import events as e
from battlemap.rules.grid.model.geometry import feet
from battlemap.rules.grid.model.hero import HeroStatus
from battlemap.rules.grid.turns import events as turns

_FATES = {HeroStatus.CAPTURED: " was taken captive", HeroStatus.DEAD: " was slain"}


def words(event: Event) -> Words | None:
    return _comings(event) or _deeds(event) or _fates(event)


def _comings(event: Event) -> Words | None:
    match event:
        case turns.HeroArrived():
            return say(event.who, " arrived")
        case e.HeroMoved():
            return say(event.who, f" moved {feet(event.cost)}")
        case e.JoinedUnit():
            return say(event.who, " took command of " if event.leads else " joined ", event.unit)
        case e.LeftUnit():
            return say(event.who, " left ", event.unit)
        case e.ChoseToFlee() if event.stands:
            return say(event.who, " stood fast as ", event.unit, " ran")
        case e.ChoseToFlee():
            return say(event.who, " fled with ", event.unit)
    return None


def _deeds(event: Event) -> Words | None:
    match event:
        case e.Fought():
            wound = Sum(f"A wound of {event.damage * event.times}", f"{event.damage} damage × {event.times}")
            verb = " fought " if event.melee else " shot at "
            return say(event.who, verb, event.target, note=f"{event.damage} damage", workings=[wound])
        case e.Heartened():
            return say(event.who, " spoke to ", event.target)
        case e.Challenged():
            foe = f"{event.commander} of " if event.commander else "the commander of "
            return say(event.who, f" called out {foe}", event.target, note="Ten rounds of ordinary combat")
        case e.StuntTried():
            verb = " pulled off " if event.throw.total >= event.dc else " failed at "
            note, how = (
                f"{event.throw.total} against DC {event.dc}",
                working(event.throw, f" against DC {event.dc}"),
            )
            return say(
                event.who,
                f"{verb}a stunt{f': {event.what}' if event.what else ''}",
                note=note,
                workings=[how],
            )
    return None


def _fates(event: Event) -> Words | None:
    match event:
        case e.HeroStruck():
            damage = event.pool.total
            left = "" if event.hp is None else f"; {max(0, event.hp - damage)} hit points left"
            title = (event.by, " struck ", event.who) if event.by else (event.who, " was hurt")
            workings = [pool_working("Damage", event.pool)]
            return say(
                *title, note=f"{damage} damage{left}", workings=workings, badge=f"−{damage}", harmful=True
            )
        case e.HeroHealed():
            note = "" if event.hp is None else f"{event.hp} hit points"
            verb = " rose again" if event.revived else " was healed"
            return say(
                event.who,
                verb,
                note=note,
                workings=[pool_working("Healing", event.pool)],
                badge=f"+{event.pool.total}",
            )
        case e.HeroFell():
            return say(event.who, _FATES.get(event.fate, " went down"))
        case e.HeroEscaped():
            return say(event.who, " escaped the ruin of ", event.unit)
    return None
