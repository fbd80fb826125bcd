"""The words for attacks, casualties, morale and ambush."""

from battlemap.narration.log import Importance, Share, Sum, Weight, Words, say
from battlemap.narration.wordings import Wordings, result_if_ordered
from battlemap.narration.workings import number, pool_working, terms, working
from battlemap.rules.core.events import Who
from battlemap.rules.grid.combat import events as e
from battlemap.rules.grid.combat.events import Result
from battlemap.rules.grid.definitions.reasons import Occasion, Opening, Reason, Why
from battlemap.rules.grid.derived.figures import BASE_DR
from battlemap.rules.grid.derived.modifiers import Manner
from battlemap.rules.grid.siege.events import MachineAttacked

_VERDICTS = {
    Result.FUMBLE: "a natural 1",
    Result.MISS: "a miss",
    Result.REPULSED: "the higher BR wins the contest",
    Result.EVEN: "equal BR, so each suffers 1",
    Result.HIT: "a hit",
    Result.CRITICAL: "a natural 20",
}
_WHY = {Why.RULING: "The GM's ruling", Why.FAILED_CHECK: "It failed a retreat check"}

words = Wordings()
words.add(e.PaidForAttack, "{who} paid for it", icon="retaliation", players=Share.FIGURES)
words.add(e.TookCover, "{who} took cover", icon="hidden", players=Share.FIGURES)
words.add(
    e.AmbushSprung,
    "{who} sprang an ambush",
    "Until the end of its second turn, its hits add 1d4 casualties and force a retreat check",
    icon="ambush",
    importance=Importance.MOMENT,
    players=Share.FIGURES,
)
words.add(
    e.RegenerationStopped,
    "{who} did not regenerate",
    "Fire or acid has hurt it since its last turn",
    icon="flame",
    players=Share.FIGURES,
)
words.add(e.AmbushEnded, "The ambush of {who} was over", icon="effect", players=Share.FIGURES)
words.add(
    e.Discovered,
    "{who} discovered",
    "An enemy is close enough to see through the cloak",
    icon="spotted",
    players=Share.TITLE,
)


def opening(occasion: Occasion) -> list[str]:
    """Return the start of an attack's title, such as "Opportunity attack: ". An action has none."""
    return [] if occasion.opening is Opening.ACTION else [f"{occasion.label}: "]


def attack_icon(event: e.Attacked | MachineAttacked) -> str:
    return "attack" if event.manner is Manner.MELEE else "shot"


def _result_unless_ability(event: e.Struck | e.Healed) -> Weight:
    """Weigh casualties or healing as a result, unless they belong to whatever set off an ability."""
    return Weight.DETAIL if event.by.why is Why.ABILITY else Weight.RESULT


@words.of(e.Attacked, icon=attack_icon, importance=Importance.BLOW, players=Share.FIGURES)
def _attack(event: e.Attacked) -> Words:
    result, score, dr = event.result, event.throw.total, event.dr
    verb = (" flanked " if event.flanked_from else " hit ") if result.hit else " missed "
    verdict = _VERDICTS[result]
    if result is Result.MISS and event.throw.natural == 1:
        verdict = "a natural 1, which for a great monster is only a miss"
    elif result in (Result.HIT, Result.MISS) and (score == dr or (result.hit and score < dr)):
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


@words.of(e.Suffered, importance=Importance.PART, players=Share.FIGURES)
def _casualties(event: e.Suffered) -> Words:
    workings: list[str] = [pool_working("Casualties", event.pool)]
    if event.fatal:
        workings.append(f"{event.fatal}: none of them escape")
    note = f"BR {event.br} falls to {event.br - event.lost}"
    if event.wounded:
        before, left, whole = event.hp
        workings += [note] if event.lost else []
        told = f"Takes {before - left}, and has {left} of {whole} hit points left" if whole else "Wounded"
        return say(note=told, workings=workings, badge=f"−{before - left}" if whole else "")
    if not event.lost:
        return say(note="No casualties", workings=workings)
    return say(note=note, workings=workings, badge=f"−{event.lost}")


@words.of(
    e.Struck,
    icon=lambda event: "ability" if event.by.why is Why.ABILITY else "ruling",
    weight=_result_unless_ability,
    players=Share.FIGURES,
)
def _struck(event: e.Struck) -> Words:
    if event.by.why is Why.INTERLUDE:
        return say("The interlude cost ", event.who)
    return say(f"{event.by.name or 'The GM'} struck ", event.who)


@words.of(e.Destroyed, icon="destroyed", importance=Importance.MOMENT, players=Share.FIGURES)
def _destroyed(event: e.Destroyed) -> Words:
    notes = [event.why and event.why.label, event.commander and f"{event.commander} fell with the unit"]
    return say(
        event.who,
        " was slain" if event.great_monster or event.alone else " destroyed",
        note="; ".join(filter(None, notes)),
    )


@words.of(e.Healed, icon="heal", weight=_result_unless_ability, players=Share.FIGURES)
def _healing(event: e.Healed) -> Words:
    note, gained = f"BR {event.br} rises to {event.br + event.gained}", event.gained
    if any(event.hp):
        before, now, whole = event.hp
        note, gained = f"Regains {now - before}, and has {now} of {whole} hit points", now - before
    return say(
        f"{event.by.name or 'The GM'} healed ",
        event.who,
        note=note if event.hurt else "Already at full strength",
        workings=[pool_working("Healing", event.pool, f", up to its starting BR of {event.starting_br}")],
        badge=f"+{gained}",
    )


@words.of(e.MoraleChecked, icon="morale", players=Share.FIGURES)
def _check(event: e.MoraleChecked) -> Words:
    score, cause = event.throw.total, ", ".join(reason.label for reason in event.reasons)
    return say(
        event.who,
        " held" if score >= event.needed else " wavered",
        note=f"{'Retreat' if event.retreat else 'Morale'} check {number(score)}, needed {event.needed}",
        workings=[working(event.throw, f" against {event.needed}"), f"Cause: {cause}"],
    )


@words.of(e.CheckWaived, icon="morale", players=Share.FIGURES)
def _check_waived(event: e.CheckWaived) -> Words:
    return say(event.who, " made no retreat check", note=event.why.name or "It is already routing")


@words.of(e.MoraleShifted, icon="morale", players=Share.FIGURES)
def _morale_shifted(event: e.MoraleShifted) -> Words:
    verb = " lost heart" if event.after.rank < event.before.rank else " took heart"
    return say(event.who, verb, note=f"{event.before.label} to {event.after}: {event.why.label}")


@words.of(e.Routed, icon="rout", importance=Importance.MOMENT, players=Share.FIGURES)
def _routed(event: e.Routed) -> Words:
    return say(event.who, " routed", note=_why(event.why))


@words.of(e.Rallied, icon="rally", weight=result_if_ordered, players=Share.FIGURES)
def _rallied(event: e.Rallied) -> Words:
    return say(event.who, " rallied", note=_why(event.why))


def _why(reason: Reason) -> str:
    return reason.name or _WHY.get(reason.why, reason.label)


@words.of(e.StayedHidden, icon="hidden")
def _stayed_hidden(event: e.StayedHidden) -> Words:
    return _stealth(event, event.who, " stayed hidden")


@words.of(e.Spotted, icon="spotted", weight=Weight.HEADLINE, players=Share.TITLE)
def _spotted(event: e.Spotted) -> Words:
    return _stealth(event, event.watcher, " spotted ", event.who)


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


@words.of(e.Pinpointed, icon="spotted", players=Share.TITLE)
def _search(event: e.Pinpointed) -> Words:
    note, how = f"Perception {event.throw.total}, needed {event.needed}", f" against {event.needed}"
    if not event.target:
        return say(event.who, " searched in vain", note=note, workings=[working(event.throw, how)])
    workings = [working(event.throw, how), "From now on it may attack them, with disadvantage"]
    return say(event.who, " pinpointed ", event.target, note=note, workings=workings)
