"""The words for rounds, turns, reserves and victory."""

from battlemap.narration import common
from battlemap.narration.log import Words, say
from battlemap.rules.core.common_events import Won, WonBy
from battlemap.rules.core.events import Event
from battlemap.rules.core.modifiers import signed
from battlemap.rules.grid.model.geometry import spot
from battlemap.rules.grid.turns import events as e


def words(event: Event) -> Words | None:
    match event:
        case e.BattleBegan():
            return say("The battle began", note="The highest initiative goes first")
        case e.InitiativeRolled():
            return say(
                workings=[f"{event.who.full_name}, tied on {signed(event.initiative)}: d20 ({event.face})"]
            )
        case e.InitiativeChanged():
            note = f"Its initiative went from {signed(event.before)} to {signed(event.after)}"
            return say(event.who, " took a new place in the turn order", note=note)
        case e.Arrived():
            return say(event.who, " arrived", note=f"At {spot(event.at)}, with BR {event.br}")
        case e.FoundNoRoom():
            return say(event.who, " found no room to arrive", note="It stays in reserve")
        case e.StoodGuard():
            return say(event.who, " stood guard", note="Until its next turn starts")
        case e.Disengaged():
            return say(event.who, " disengaged", note="No opportunity attacks this turn")
        case Won():
            return common.victory(event, _won_by(event))
    return None


def _won_by(event: Won) -> str:
    if event.by is WonBy.LAST_STANDING:
        return "No enemy is still fighting" if event.winners else "Nobody fights on"
    return "The GM's decision"
