"""The words for turns and phases, the points, and the battle's end."""

from battlemap.narration.log import Sum, Words, say
from battlemap.narration.workings import dice_working, working
from battlemap.rules.core.events import Event, Throw
from battlemap.rules.core.modifiers import signed
from battlemap.rules.locations.model.figures import ADVANCEMENTS
from battlemap.rules.locations.model.state import Advancement
from battlemap.rules.locations.turns import events as e
from battlemap.rules.locations.turns.after_battle import remnant_text

_EVENTS_WON = ("Neither event was won", "One event was won", "Both were won: +1 on this turn's roll too")


def words(event: Event) -> Words | None:
    match event:
        case e.PhaseBegan():
            return say(f"{event.phase.label} phase")
        case e.Passed():
            return say(event.side, " passed", note=f"For the rest of the {event.phase} phase")
        case e.Arrived():
            return say(event.who, " arrived", note=f"At {event.place}")
        case e.EventPointsScored():
            return _points(f"Event Points: {event.points}", event.gain, _EVENTS_WON[min(event.events_won, 2)])
        case e.VictoryPointsScored():
            note = f"The enemy lost {event.enemy_lost}, the party {event.party_lost}"
            rule = "+2 for at least one and twice the party's losses; +1 for at least as many"
            return _points(f"Victory Points: {event.points}", event.gain, note, rule)
        case e.ConfrontationPutOff():
            return _confrontation("No Final Confrontation yet", event.throw, event.needed)
        case e.ConfrontationBegan(throw=Throw() as throw):
            return _confrontation("The Final Confrontation begins", throw, event.needed)
        case e.ConfrontationBegan():
            why = f"The limit of {event.turn_limit} turns" if event.turn_limit else "The GM's decision"
            return say("The Final Confrontation begins", note=why)
        case e.ClimaxShown():
            return say(f"{event.foe}, stage {event.stage}" if event.stage else event.foe, note=event.words)
        case e.ClimaxPrepared():
            return say("The GM prepared the Final Confrontation", note=event.foe or "Nothing is prepared")
        case e.SurvivorsRolled():
            return _survivors(event)
        case e.AdvancementEarned():
            return _advancement(event)
    return None


def _points(title: str, gain: int, note: str, *workings: str) -> Words:
    return say(title, note=note, workings=workings, badge=signed(gain), harmful=gain < 0)


def _confrontation(title: str, throw: Throw, needed: int) -> Words:
    return say(title, note=f"{throw.total}, needed {needed}", workings=[working(throw)])


def _survivors(event: e.SurvivorsRolled) -> Words:
    workings = [Sum(event.face, "d4")]
    if event.coin:
        workings.append(dice_working(event.coin, then=", where a 2 keeps its advancements"))
    note = remnant_text(event.face, event.count, event.keeps)
    return say("Survivors of ", event.who, note=note, workings=workings)


def _advancement(event: e.AdvancementEarned) -> Words:
    *held, last = event.faces
    workings = [
        f"d10 ({face}) is {list(Advancement)[face - 1].label}, which it has: rolled again" for face in held
    ]
    earned = event.advancement
    return say(
        event.who,
        f" earned {earned.label}",
        note=ADVANCEMENTS[earned],
        workings=[*workings, Sum(last, "d10")],
    )
