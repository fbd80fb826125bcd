"""The words for abilities."""

from battlemap.narration.log import Share, Words, say
from battlemap.narration.wordings import Wordings, result_if_ordered
from battlemap.rules.grid.abilities import events as e

words = Wordings()
words.add(e.AbilityChosen, "{who} chose {ability}", icon="ability", players=Share.FIGURES)
words.add(e.AbilityEnded, "{ability} of {who} ended for good", icon="ability", players=Share.FIGURES)
words.add(
    e.ChainStopped,
    "{ability} was not set off",
    "Abilities that set each other off stop at a depth of {deepest}, or after {most} in all",
    icon="warning",
)


@words.of(e.AbilityUsed, icon="ability", weight=result_if_ordered, players=Share.FIGURES)
def _used(event: e.AbilityUsed) -> Words:
    return say(event.who, f" used {event.ability}", note="" if event.reached else "It reached nobody")


# Whether the dragon has its breath back is for the players to find out.
@words.of(e.RechargeRolled, icon="ability", players=Share.NOTHING)
def _recharge_rolled(event: e.RechargeRolled) -> Words:
    verb = " recharged for " if event.face >= event.needed else " did not recharge for "
    return say(event.ability + verb, event.who, note=f"d6 ({event.face}), needed {event.needed}")
