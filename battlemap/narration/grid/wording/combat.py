"""The words for attacks, casualties, morale and ambush."""

from battlemap.narration.log import Sum, Words, say
from battlemap.narration.workings import number, pool_working, terms, working
from battlemap.rules.core.events import Event, Who
from battlemap.rules.grid.combat import events as e
from battlemap.rules.grid.combat.events import Result
from battlemap.rules.grid.definitions.reasons import Occasion, Opening, Reason, Why
from battlemap.rules.grid.derived.figures import BASE_DR

_VERDICTS = {
    Result.FUMBLE: "a natural 1",
    Result.MISS: "a miss",
    Result.REPULSED: "the higher BR wins the contest",
    Result.EVEN: "equal BR, so each suffers 1",
    Result.HIT: "a hit",
    Result.CRITICAL: "a natural 20",
}
_WHY = {Why.RULING: "The GM's ruling", Why.FAILED_CHECK: "It failed a retreat check"}


def words(event: Event) -> Words | None:
    return _blows(event) or _morale(event) or _ambush(event)


def _blows(event: Event) -> Words | None:
    match event:
        case e.Attacked():
            return _attack(event)
        case e.Suffered():
            return _casualties(event)
        case e.PaidForAttack():
            return say(event.who, " paid for it")
        case e.Struck(by=Reason(Why.INTERLUDE)):
            return say("The interlude cost ", event.who)
        case e.Struck():
            return say(f"{event.by.name or 'The GM'} struck ", event.who)
        case e.Destroyed():
            notes = [
                event.why and event.why.label,
                event.commander and f"{event.commander} fell with the unit",
            ]
            return say(event.who, " destroyed", note="; ".join(filter(None, notes)))
        case e.Healed():
            return _healing(event)
    return None


def opening(occasion: Occasion) -> list[str]:
    """The start of an attack's title, unless it is the unit's action."""
    return [] if occasion.opening is Opening.ACTION else [f"{occasion.label}: "]


def _attack(event: e.Attacked) -> Words:
    result, score, dr = event.result, event.throw.total, event.dr
    verb = (" flanked " if event.flanked_from else " hit ") if result.hit else " missed "
    verdict = _VERDICTS[result]
    if result in (Result.HIT, Result.MISS) and (score == dr or (result.hit and score < dr)):
        verdict += f", by BR {event.ratings[0]} against {event.ratings[1]}"
    workings: list[str] = [
        working(event.throw, f" against DR {dr}: {verdict}"),
        Sum(f"DR {dr}", f"{BASE_DR}{terms(event.defence)}"),
    ]
    if result.hit and event.flanked_from:
        workings.append(f"From the {event.flanked_from}: +1d4 casualties and a retreat check")
    if result.hit and event.ambush:
        workings.append("An ambush: +1d4 casualties and a retreat check")
    return say(
        *opening(event.occasion),
        event.attacker,
        " tied with " if result is Result.EVEN else verb,
        event.target,
        note=f"{score} against DR {dr}" + (", a natural 1" if result is Result.FUMBLE else ""),
        workings=workings,
    )


def _casualties(event: e.Suffered) -> Words:
    workings: list[str] = [pool_working("Casualties", event.pool)]
    if event.fatal:
        workings.append(f"{event.fatal}: none of them escape")
    if not event.lost:
        return say(note="No casualties", workings=workings)
    note = f"BR {event.br} falls to {event.br - event.lost}"
    return say(note=note, workings=workings, badge=f"−{event.lost}", harmful=True)


def _healing(event: e.Healed) -> Words:
    return say(
        f"{event.by.name or 'The GM'} healed ",
        event.who,
        note=f"BR {event.br} rises to {event.br + event.gained}"
        if event.hurt
        else "Already at full strength",
        workings=[pool_working("Healing", event.pool, f", up to its starting BR of {event.starting_br}")],
        badge=f"+{event.gained}",
    )


def _morale(event: Event) -> Words | None:
    match event:
        case e.MoraleChecked():
            return _check(event)
        case e.CheckWaived():
            return say(event.who, " made no retreat check", note=event.why.name or "It is already routing")
        case e.MoraleShifted():
            verb = " lost heart" if event.after.rank < event.before.rank else " took heart"
            return say(event.who, verb, note=f"{event.before.label} to {event.after}: {event.why.label}")
        case e.Routed():
            return say(event.who, " routed", note=_why(event.why))
        case e.Rallied():
            return say(event.who, " rallied", note=_why(event.why))
    return None


def _why(reason: Reason) -> str:
    return reason.name or _WHY.get(reason.why, reason.label)


def _check(event: e.MoraleChecked) -> Words:
    score, cause = event.throw.total, ", ".join(reason.label for reason in event.reasons)
    return say(
        event.who,
        " held" if score >= event.needed else " wavered",
        note=f"{'Retreat' if event.retreat else 'Morale'} check {number(score)}, needed {event.needed}",
        workings=[working(event.throw, f" against {event.needed}"), f"Cause: {cause}"],
    )


def _ambush(event: Event) -> Words | None:
    match event:
        case e.TookCover():
            return say(event.who, " took cover")
        case e.StayedHidden():
            return _stealth(event, event.who, " stayed hidden")
        case e.Spotted():
            return _stealth(event, event.watcher, " spotted ", event.who)
        case e.AmbushSprung():
            note = "Until the end of its second turn, its hits add 1d4 casualties and force a retreat check"
            return say(event.who, " sprang an ambush", note=note)
        case e.AmbushEnded():
            return say("The ambush of ", event.who, " was over")
        case e.Discovered():
            return say(event.who, " discovered", note="An enemy is close enough to see through the cloak")
        case e.Pinpointed():
            return _search(event)
    return None


def _stealth(event: e.StayedHidden | e.Spotted, *title: str | Who) -> Words:
    seen = event.perception
    if seen.dice:
        watching = working(seen)
    else:
        watching = Sum(
            seen.total, f"passive Perception {seen.modifiers[0].amount}{terms(seen.modifiers[1:])}"
        )
    note = f"Stealth {number(event.throw.total)} against Perception {number(seen.total)}"
    return say(*title, note=note, workings=[working(event.throw), watching])


def _search(event: e.Pinpointed) -> Words:
    note, how = f"Perception {event.throw.total}, needed {event.needed}", f" against {event.needed}"
    if not event.target:
        return say(event.who, " searched in vain", note=note, workings=[working(event.throw, how)])
    workings = [working(event.throw, how), "From now on it may attack them, with disadvantage"]
    return say(event.who, " pinpointed ", event.target, note=note, workings=workings)
