"""The words for abilities and timed modifiers."""

from battlemap.narration.log import Share, Words, say
from battlemap.narration.wordings import Wordings, result_if_ordered
from battlemap.narration.workings import pool_working
from battlemap.rules.grid.abilities import events as e
from battlemap.rules.grid.abilities.wording import change_text, circumstances_text
from battlemap.rules.grid.model.geometry import feet

words = Wordings()
words.add(e.AbilityChosen, "{who} chose {ability}", icon="ability", players=Share.FIGURES)
words.add(e.AbilityEnded, "{ability} of {who} ended for good", icon="ability", players=Share.FIGURES)
words.add(
    e.ChainStopped,
    "{ability} was not set off",
    "Abilities that set each other off stop at a depth of {deepest}, or after {most} in all",
    icon="warning",
)
words.add(
    e.HazardLaid,
    "{ability} set before {who}",
    "On the 5 squares along its front",
    icon="ability",
    players=Share.FIGURES,
)
words.add(e.Reminded, "{ability}, for the GM to judge: {who}", "{text}", icon="reminder")


@words.of(e.AbilityUsed, icon="ability", weight=result_if_ordered, players=Share.FIGURES)
def _used(event: e.AbilityUsed) -> Words:
    return say(event.who, f" used {event.ability}", note="" if event.reached else "It reached nobody")


@words.of(e.RechargeRolled, icon="ability", players=Share.FIGURES)
def _recharge_rolled(event: e.RechargeRolled) -> Words:
    verb = " recharged for " if event.face >= event.needed else " did not recharge for "
    return say(event.ability + verb, event.who, note=f"d6 ({event.face}), needed {event.needed}")


@words.of(e.DeadRaised, icon="ability", players=Share.FIGURES)
def _raising(event: e.DeadRaised) -> Words:
    gained = event.pool.total
    return say(
        f"{event.ability}: the dead rose for ",
        event.who,
        note=f"BR {event.br} rises to {event.br + gained}",
        workings=[pool_working("Raised", event.pool)],
        badge=f"+{gained}",
    )


@words.of(e.RidingOn, icon="ability", players=Share.FIGURES)
def _riding_on(event: e.RidingOn) -> Words:
    note = f"It has {feet(event.left)} left, which may take it into or through them"
    return say(f"{event.ability}: ", event.who, " may ride on", note=note)


@words.of(e.ModifierLaid, icon="effect", players=Share.FIGURES)
def _modifier_laid(event: e.ModifierLaid) -> Words:
    lasting = f"until this point in round {event.until}" if event.until else "until it is lifted"
    return say(f"{event.modifier.source} on ", event.who, note=f"{_effect(event)}, {lasting}")


@words.of(e.ModifierLifted, icon="effect", players=Share.FIGURES)
def _modifier_lifted(event: e.ModifierLifted) -> Words:
    return say(f"{event.modifier.source} lifted from ", event.who, note=_effect(event))


def _effect(event: e.ModifierLaid | e.ModifierLifted) -> str:
    return change_text(event.modifier, event.stat) + circumstances_text(event.only_if)
