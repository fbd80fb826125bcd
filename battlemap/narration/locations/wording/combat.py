"""The words for attacks, checks and losses."""

from battlemap.narration.log import Words, say
from battlemap.narration.workings import working
from battlemap.rules.core.events import Event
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
_WHY = {
    Why.FAILED_CHECK: "It failed a Morale check",
    Why.NO_MERCY: "No mercy: no roll",
    Why.SURE_KILL: "No save",
}


def words(event: Event) -> Words | None:
    return _attacks(event) or _checks_and_losses(event)


def _attacks(event: Event) -> Words | None:
    match event:
        case e.Attacked():
            return say(event.attacker, " shot at " if event.ranged else " attacked ", event.target)
        case e.SureKillUsed():
            return say(note="The party's sure kill: no roll")
        case e.OnesRolledAgain():
            again = " and ".join(str(face) for face in event.again if face)
            return say(workings=[f"Threw {event.first[0]} and {event.first[1]}; the 1s again gave {again}"])
        case e.AttackRolled():
            floor = f", which reads as {event.score}" * (event.throw.total < event.score)
            return say(note=f"{event.score}: {RESULTS[event.result]}", workings=[working(event.throw, floor)])
        case e.SawItComing():
            note = f"Proven tactics: the {RESULTS[event.result]} has no effect"
            return say(event.who, " saw it coming", note=note)
        case e.AmbushSprung():
            return say(event.who, f" sprang up at {event.place}", note="A new infantry unit")
        case e.NoAmbushCame():
            return say("No ambush came", note=f"A battle can have at most {event.most:,} units")
        case e.FootingShifted():
            now = signed(event.after)
            note = (
                f"Footing stays {now}, the limit" if event.after == event.before else f"Footing is now {now}"
            )
            return say(event.who, " gained ground" if event.improved else " lost ground", note=note)
        case e.Recovered():
            return say(event.who, " recovered", note="It destroyed an enemy")
    return None


def _checks_and_losses(event: Event) -> Words | None:
    match event:
        case e.Checked():
            return _check(event)
        case e.HeldFirm():
            return say(event.who, " held", note="It passes all Morale checks this turn")
        case e.FoundAWay():
            return say(event.who, " found a way after all", note="Pathfinders, once a battle")
        case e.Broke():
            return say(event.who, " broke", note=_why(event.why))
        case e.Fled(to=None):
            return say(note=f"{_why(event.why)}, with nowhere to flee")
        case e.Fled():
            counts = ", ".join(f"{place} {count}" for place, count in event.enemies)
            return say(
                note=f"{_why(event.why)}; fled to {event.to}", workings=[f"Enemies next door: {counts}"]
            )
        case e.LuckyEscape():
            return say(event.who, " had a lucky escape", note="Lucky mascot, once a battle")
        case e.Destroyed():
            return say(event.who, " destroyed", note=_end(event))
        case e.GotAway():
            return say(event.who, f" got away to {event.to}", note=f"From the fall of {event.unit.full_name}")
    return None


def _why(reason: Reason) -> str:
    """The GM's own words and an event's name stand as they were written."""
    if reason.why in (Why.RULING, Why.EVENT):
        return reason.label
    return _WHY.get(reason.why) or capitalised(reason.label)


def _end(event: e.Destroyed) -> str:
    why = event.why.why
    if event.save is e.Save.NO_ARMOUR and why in (Why.SHOT, Why.STRUCK, Why.FRIENDLY_FIRE):
        return f"{_why(event.why)}, with no Armour"
    return _why(event.why) + ": no save" * (event.save is e.Save.NOT_ALLOWED and why is Why.EVENT)


def _check(event: e.Checked) -> Words:
    test, cause = event.test, cause_of(event.why, event.harder)
    note = f"{NAMES[test]} {event.score}, needed {event.needed}"
    if test is Test.MOVE and not event.passed:
        # No later line says what it was for.
        note += f": {cause}"
    workings = [working(event.throw, f" against {test.title()} {event.needed}"), f"Cause: {cause}"]
    return say(event.who, _VERBS[test][event.passed], note=note, workings=workings)
