"""The words for turns and phases, the points, and the battle's end."""

from battlemap.narration.common import HANDOUT
from battlemap.narration.log import Importance, Share, Sum, Weight, Words, say
from battlemap.narration.wordings import Wordings
from battlemap.narration.workings import dice_working, working
from battlemap.rules.core.common_events import BattleEnded
from battlemap.rules.core.events import Throw
from battlemap.rules.core.modifiers import signed
from battlemap.rules.locations.model.figures import ADVANCEMENTS
from battlemap.rules.locations.model.state import Advancement
from battlemap.rules.locations.turns import events as e
from battlemap.rules.locations.turns.after_battle import remnant_text

_EVENTS_WON = ("Neither event was won", "One event was won", "Both were won: +1 on this turn's roll too")

words = Wordings()
words.add(BattleEnded, "The GM ended the battle", icon="ruling", players=Share.NOTE, plain_to_see=True)
words.add(e.PhaseBegan, "{phase.label} phase", icon="heading", importance=Importance.PHASE)
words.add(
    e.Passed, "{side} passed", "For the rest of the {phase} phase", icon="effect", players=Share.FIGURES
)
words.add(
    e.Arrived, "{who} arrived", "At {place}", icon="start", weight=Weight.HEADLINE, players=Share.FIGURES
)


@words.of(
    e.EventPointsScored,
    icon="victory",
    importance=Importance.SCORE,
    weight=Weight.DETAIL,
    players=Share.NOTE,
    plain_to_see=True,
)
def _event_points(event: e.EventPointsScored) -> Words:
    note = _EVENTS_WON[min(event.events_won, 2)]
    return say(f"Event Points: {event.points}", note=note, badge=signed(event.gain))


@words.of(
    e.VictoryPointsScored,
    icon="victory",
    importance=Importance.SCORE,
    weight=Weight.DETAIL,
    players=Share.NOTE,
    plain_to_see=True,
)
def _victory_points(event: e.VictoryPointsScored) -> Words:
    note = f"The enemy lost {event.enemy_lost}, the party {event.party_lost}"
    rule = "+2 for at least one and twice the party's losses; +1 for at least as many"
    return say(f"Victory Points: {event.points}", note=note, workings=[rule], badge=signed(event.gain))


@words.of(e.ConfrontationPutOff, icon="effect", players=Share.FIGURES)
def _confrontation_put_off(event: e.ConfrontationPutOff) -> Words:
    return _confrontation("No Final Confrontation yet", event.throw, event.needed)


@words.of(
    e.ConfrontationBegan, icon="ruling", importance=Importance.MOMENT, players=Share.NOTE, plain_to_see=True
)
def _confrontation_began(event: e.ConfrontationBegan) -> Words:
    if event.throw:
        return _confrontation("The Final Confrontation begins", event.throw, event.needed)
    why = f"The limit of {event.turn_limit} turns" if event.turn_limit else "The GM's decision"
    return say("The Final Confrontation begins", note=why)


def _confrontation(title: str, throw: Throw, needed: int) -> Words:
    return say(title, note=f"{throw.total}, needed {needed}", workings=[working(throw)])


@words.of(e.ClimaxShown, icon=HANDOUT, importance=Importance.MOMENT, players=Share.NOTE, plain_to_see=True)
def _climax_shown(event: e.ClimaxShown) -> Words:
    return say(f"{event.foe}, stage {event.stage}" if event.stage else event.foe, note=event.words)


@words.of(e.ClimaxPrepared)
def _climax_prepared(event: e.ClimaxPrepared) -> Words:
    return say("The GM prepared the Final Confrontation", note=event.foe or "Nothing is prepared")


@words.of(e.SurvivorsRolled, icon="heal", players=Share.FIGURES)
def _survivors(event: e.SurvivorsRolled) -> Words:
    workings = [Sum(event.face, "d4")]
    if event.coin:
        workings.append(dice_working(event.coin, then=", where a 2 keeps its advancements"))
    note = remnant_text(event.face, event.count, event.keeps)
    return say("Survivors of ", event.who, note=note, workings=workings)


@words.of(
    e.AdvancementEarned, icon="victory", importance=Importance.VICTORY, players=Share.NOTE, plain_to_see=True
)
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
