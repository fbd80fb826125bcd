"""The words for attacks, checks and losses."""

from battlemap.narration.log import Importance, Share, Weight, Words, say
from battlemap.narration.wordings import Wordings
from battlemap.narration.workings import working
from battlemap.rules.core.modifiers import signed
from battlemap.rules.core.names import capitalised
from battlemap.rules.locations.combat import events as e
from battlemap.rules.locations.combat.attack_modifiers import Result
from battlemap.rules.locations.combat.checks import NAMES, cause_of
from battlemap.rules.locations.combat.reasons import Reason, Why
from battlemap.rules.locations.model.state import Test

RESULTS = {
    Result.AMBUSH: "Ambush",
    Result.CRUSHED: "Crushing Defeat",
    Result.SHAKEN: "the attacker makes a Morale check",
    Result.GIVES_GROUND: "the target gains the better footing",
    Result.NOTHING: "no effect",
    Result.GAINS_GROUND: "the attacker gains the better footing",
    Result.MORALE: "the target makes a Morale check",
    Result.DESTROYS: "the target is destroyed, unless it saves",
}
_VERBS = {
    Test.ARMOUR: (" could not weather it", " weathered it"),
    Test.MOVE: (" found no way", " found a way"),
    Test.MORALE: (" wavered", " held"),
}
_CHECK_ICONS = {Test.ARMOUR: "guard", Test.MOVE: "move", Test.MORALE: "morale"}
_WHY = {
    Why.FAILED_CHECK: "It failed a Morale check",
    Why.NO_MERCY: "No mercy: no roll",
    Why.SURE_KILL: "No save",
}

words = Wordings()
words.add(
    e.SureKillUsed, "", "The party's sure kill: no roll", importance=Importance.PART, players=Share.FIGURES
)
words.add(
    e.AmbushSprung,
    "{who} sprang up at {place}",
    "A new infantry unit",
    icon="dagger",
    weight=Weight.HEADLINE,
    players=Share.FIGURES,
)
words.add(
    e.NoAmbushCame,
    "No ambush came",
    "A battle can have at most {most:,} units",
    icon="dagger",
    players=Share.FIGURES,
)
words.add(e.Recovered, "{who} recovered", "It destroyed an enemy", icon="rally", players=Share.FIGURES)
words.add(
    e.HeldFirm, "{who} held", "It passes all Morale checks this turn", icon="morale", players=Share.FIGURES
)
words.add(
    e.FoundAWay,
    "{who} found a way after all",
    "Pathfinders, once a battle",
    icon="move",
    players=Share.FIGURES,
)
words.add(
    e.LuckyEscape,
    "{who} had a lucky escape",
    "Lucky mascot, once a battle",
    icon="rally",
    players=Share.FIGURES,
)
words.add(
    e.GotAway,
    "{who} got away to {to}",
    "From the fall of {unit.full_name}",
    icon="rout",
    players=Share.FIGURES,
)
words.add(
    e.Attacked,
    "{attacker} {ranged:shot at|attacked} {target}",
    icon=lambda event: "shot" if event.ranged else "attack",
    importance=Importance.BLOW,
    players=Share.FIGURES,
)


@words.of(e.OnesRolledAgain, importance=Importance.PART)
def _ones_rolled_again(event: e.OnesRolledAgain) -> Words:
    again = " and ".join(str(face) for face in event.again if face)
    return say(workings=[f"Threw {event.first[0]} and {event.first[1]}; the 1s again gave {again}"])


@words.of(e.AttackRolled, importance=Importance.PART, players=Share.FIGURES)
def _attack_rolled(event: e.AttackRolled) -> Words:
    floor = f", which reads as {event.score}" if event.throw.total < event.score else ""
    return say(note=f"{event.score}: {RESULTS[event.result]}", workings=[working(event.throw, floor)])


@words.of(e.SawItComing, icon="rally", players=Share.FIGURES)
def _saw_it_coming(event: e.SawItComing) -> Words:
    return say(event.who, " saw it coming", note=f"Proven tactics: the {RESULTS[event.result]} has no effect")


@words.of(e.FootingShifted, icon="move", players=Share.FIGURES)
def _footing_shifted(event: e.FootingShifted) -> Words:
    now = signed(event.after)
    note = f"Footing stays {now}, the limit" if event.after == event.before else f"Footing is now {now}"
    return say(event.who, " gained ground" if event.improved else " lost ground", note=note)


@words.of(e.Checked, icon=lambda event: _CHECK_ICONS[event.test], players=Share.FIGURES)
def _check(event: e.Checked) -> Words:
    test, cause = event.test, cause_of(event.why, event.harder)
    note = f"{NAMES[test]} {event.score}, needed {event.needed}"
    if test is Test.MOVE and not event.passed:
        # No later line says what it was for.
        note += f": {cause}"
    workings = [working(event.throw, f" against {test.title()} {event.needed}"), f"Cause: {cause}"]
    return say(event.who, _VERBS[test][event.passed], note=note, workings=workings)


@words.of(e.Broke, icon="broken-shield", importance=Importance.MOMENT, players=Share.FIGURES)
def _broke(event: e.Broke) -> Words:
    return say(event.who, " broke", note=_why(event.why))


@words.of(e.Fled, importance=Importance.PART, players=Share.FIGURES)
def _fled(event: e.Fled) -> Words:
    if event.to is None:
        return say(note=f"{_why(event.why)}, with nowhere to flee")
    counts = ", ".join(f"{place} {count}" for place, count in event.enemies)
    return say(note=f"{_why(event.why)}; fled to {event.to}", workings=[f"Enemies next door: {counts}"])


@words.of(e.Destroyed, icon="destroyed", importance=Importance.MOMENT, players=Share.FIGURES)
def _destroyed(event: e.Destroyed) -> Words:
    why, note = event.why.why, _why(event.why)
    if event.save is e.Save.NO_ARMOUR and why in (Why.SHOT, Why.STRUCK, Why.FRIENDLY_FIRE):
        note += ", with no Armour"
    elif event.save is e.Save.NOT_ALLOWED and why is Why.EVENT:
        note += ": no save"
    return say(event.who, " destroyed", note=note)


def _why(reason: Reason) -> str:
    """Word a reason, leaving the GM's own words and an event's name as they were written."""
    if reason.why in (Why.RULING, Why.EVENT):
        return reason.label
    return _WHY.get(reason.why) or capitalised(reason.label)
