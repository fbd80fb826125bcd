"""The words for rounds, turns, reserves and victory."""

from battlemap.narration import common
from battlemap.narration.log import Importance, Share, Weight, Words, say
from battlemap.narration.wordings import Wordings
from battlemap.rules.core.common_events import Won
from battlemap.rules.core.modifiers import signed
from battlemap.rules.grid.model.geometry import spot
from battlemap.rules.grid.turns import events as e

words = Wordings()
words.add(
    e.BattleBegan,
    "The battle began",
    "The highest initiative goes first",
    icon="start",
    players=Share.FIGURES,
)
words.add(e.HeroArrived, "{who} arrived", icon="hero", weight=Weight.HEADLINE, players=Share.FIGURES)
words.add(
    e.FoundNoRoom,
    "{who} found no room to arrive",
    "It stays in reserve",
    icon="ruling",
    players=Share.FIGURES,
)
words.add(
    e.StoodGuard, "{who} stood guard", "Until its next turn starts", icon="guard", players=Share.FIGURES
)
words.add(
    e.Disengaged,
    "{who} disengaged",
    "No opportunity attacks this turn",
    icon="disengage",
    players=Share.FIGURES,
)


@words.of(e.InitiativeRolled, importance=Importance.PART)
def _initiative_rolled(event: e.InitiativeRolled) -> Words:
    return say(workings=[f"{event.who.full_name}, tied on {signed(event.initiative)}: d20 ({event.face})"])


@words.of(e.InitiativeChanged, icon="turn", players=Share.TITLE)
def _initiative_changed(event: e.InitiativeChanged) -> Words:
    note = f"Its initiative went from {signed(event.before)} to {signed(event.after)}"
    return say(event.who, " took a new place in the turn order", note=note)


@words.of(e.Arrived, icon="start", weight=Weight.HEADLINE, players=Share.FIGURES)
def _arrived(event: e.Arrived) -> Words:
    return say(event.who, " arrived", note=f"At {spot(event.at)}, with BR {event.br}")


@words.of(e.ArmyBroke, icon="rout", importance=Importance.MOMENT, players=Share.TITLE, plain_to_see=True)
def _army_broke(event: e.ArmyBroke) -> Words:
    note = f"It had {event.percent}% of its strength left, and an army breaks below {event.breaking_point}%"
    return say("The army of ", event.side, " broke and fled", note=note)


@words.of(Won, icon="victory", importance=Importance.VICTORY, players=Share.NOTE)
def _won(event: Won) -> Words:
    said = common.victory(event)
    return said._replace(note=said.note or "The GM's decision")
