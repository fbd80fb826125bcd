"""The words for abilities and timed modifiers."""

from battlemap.narration.log import Words, say
from battlemap.narration.workings import pool_working
from battlemap.rules.core.events import Event
from battlemap.rules.grid.abilities import events as e
from battlemap.rules.grid.abilities.wording import change_text, circumstances_text
from battlemap.rules.grid.model.geometry import feet


def words(event: Event) -> Words | None:
    match event:
        case e.AbilityChosen():
            return say(event.who, f" chose {event.ability}")
        case e.AbilityUsed():
            return say(event.who, f" used {event.ability}", note="" if event.reached else "It reached nobody")
        case e.AbilityEnded():
            return say(f"{event.ability} of ", event.who, " ended for good")
        case e.RechargeRolled():
            verb = " recharged for " if event.face >= event.needed else " did not recharge for "
            return say(event.ability + verb, event.who, note=f"d6 ({event.face}), needed {event.needed}")
        case e.ChainStopped():
            limit = f"a depth of {event.deepest}, or after {event.most} in all"
            return say(
                f"{event.ability} was not set off", note=f"Abilities that set each other off stop at {limit}"
            )
        case e.DeadRaised():
            return _raising(event)
        case e.HazardLaid():
            return say(f"{event.ability} set before ", event.who, note="On the 5 squares along its front")
        case e.RidingOn():
            note = f"It has {feet(event.left)} left, which may take it into or through them"
            return say(f"{event.ability}: ", event.who, " may ride on", note=note)
        case e.Reminded():
            return say(f"{event.ability}, for the GM to judge: ", event.who, note=event.text)
        case e.ModifierLaid():
            lasting = f"until this point in round {event.until}" if event.until else "until it is lifted"
            return say(f"{event.modifier.source} on ", event.who, note=f"{_effect(event)}, {lasting}")
        case e.ModifierLifted():
            return say(f"{event.modifier.source} lifted from ", event.who, note=_effect(event))
    return None


def _effect(event: e.ModifierLaid | e.ModifierLifted) -> str:
    return change_text(event.modifier, event.stat) + circumstances_text(event.only_if)


def _raising(event: e.DeadRaised) -> Words:
    gained = event.pool.total
    return say(
        f"{event.ability}: the dead rose for ",
        event.who,
        note=f"BR {event.br} rises to {event.br + gained}",
        workings=[pool_working("Raised", event.pool)],
        badge=f"+{gained}",
    )
